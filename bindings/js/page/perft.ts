/** The divide table, and the worker that counts it. */

import { type Move, Position, type Share } from "../src/full.js";
import { byId, made, onSubmit, say } from "./dom.js";

type Job = Pick<Position, "fen" | "variant" | "chess960"> & { depth: number };

/** The worker's side: it posts each move's share, and then null. */
export function countOnRequest(): void {
  addEventListener("message", ({ data }: MessageEvent<Job>) => {
    for (const share of new Position(data.fen, data).divide(data.depth)) postMessage(share);
    postMessage(null);
  });
}

export class PerftView {
  private worker: Worker | undefined;

  /** The worker runs the page's own `script`. */
  constructor(
    private readonly script: string,
    private position: Position,
    private readonly play: (move: Move) => void,
  ) {
    onSubmit("perft", () => this.count(byId<HTMLInputElement>("depth").valueAsNumber));
    byId("stop").addEventListener("click", () => {
      this.stop("Stopped: the table is not complete.");
      byId("count").focus();
    });
  }

  show(position: Position): void {
    this.position = position;
    this.stop("");
    byId("shares").replaceChildren();
    byId("divide").hidden = true;
  }

  private count(depth: number): void {
    this.show(this.position);
    const { fen, variant, chess960 } = this.position;
    const [progress, started] = [byId<HTMLProgressElement>("progress"), performance.now()];
    let total = 0n;
    Object.assign(progress, { hidden: false, value: 0, max: this.position.moves().length || 1 });
    byId<HTMLButtonElement>("stop").disabled = byId("divide").hidden = false;
    say("total", "Counting…");

    const worker = new Worker(this.script);
    this.worker = worker;
    worker.addEventListener("error", (event) => this.stop(new Error(event.message)));
    worker.addEventListener("message", ({ data: share }: MessageEvent<Share | null>) => {
      if (this.worker !== worker) return;
      if (share) {
        total += share.nodes;
        progress.value += 1;
        this.addRow(share, depth);
      } else {
        const seconds = ((performance.now() - started) / 1000).toFixed(2);
        this.stop(`${total.toLocaleString("en")} nodes at depth ${depth}, in ${seconds} s`);
      }
    });
    worker.postMessage({ fen, variant, chess960, depth } satisfies Job);
  }

  private addRow({ move, nodes }: Share, depth: number): void {
    const row = byId<HTMLTableSectionElement>("shares").insertRow();
    const button = row.insertCell().appendChild(made("button", "link", move.san));
    row.insertCell().textContent = move.uci;
    row.insertCell().textContent = String(nodes);
    button.title = "Play this move, and count below it";
    row.addEventListener("click", () => {
      this.play(move);
      byId("count").focus({ preventScroll: true });
      if (depth === 1) return;
      byId<HTMLInputElement>("depth").valueAsNumber = depth - 1;
      this.count(depth - 1);
    });
  }

  private stop(message: string | Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    byId<HTMLButtonElement>("stop").disabled = byId("progress").hidden = true;
    say("total", message);
  }
}
