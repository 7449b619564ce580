/** The squares and the pockets, played by pointer or by keyboard. */

import { SQUARES } from "../src/chess/names.js";
import type { Color, GameNode, Move, Square } from "../src/full.js";
import { byId, draw, made } from "./dom.js";

/** How far a pointer goes, in pixels, before a click becomes a drag. */
const SLACK = 4;

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

/** A square, or a piece in hand such as `N@`: what a move starts with in UCI notation. */
type Source = string;

export class BoardView {
  private readonly cells = SQUARES.map(() => made("button"));
  private bottom: Color = "white";
  private chosen: Source | undefined;
  private blamed: readonly Square[] = [];
  private legal: Move[] = [];

  constructor(
    private node: GameNode,
    private readonly attempt: (uci: string) => void,
  ) {
    byId("board").append(...this.cells);
    for (const [index, cell] of this.cells.entries()) {
      cell.tabIndex = index === 52 ? 0 : -1;
      cell.addEventListener("keydown", (event) => this.step(event, index));
      cell.addEventListener("focus", () => {
        for (const other of this.cells) other.tabIndex = other === cell ? 0 : -1;
      });
    }
    byId("table").addEventListener("pointerdown", (event) => this.press(event));
    byId("table").addEventListener("touchend", (event) => {
      // The click that follows a tap would land in the promotion's dialog, if the tap opened that.
      if (sourceOf(event.target) && event.cancelable) event.preventDefault();
    });
    byId("table").addEventListener("click", (event) => {
      // A click by keyboard or by a screen reader comes with no press.
      const source = sourceOf(event.target);
      if (source && event.detail === 0) this.choose(source);
    });
  }

  show(node: GameNode): void {
    this.node = node;
    this.legal = node.position.moves();
    this.blame([]);
  }

  blame(squares: readonly Square[]): void {
    this.blamed = squares;
    this.select(undefined);
  }

  flip(): void {
    this.bottom = this.bottom === "white" ? "black" : "white";
    this.select(this.chosen);
  }

  private isOurs(source: Source): boolean {
    const { pieces, turn } = this.node.position;
    return source.endsWith("@") || pieces[source as Square]?.color === turn;
  }

  private movesFrom(source: Source | undefined, to = ""): Move[] {
    return source ? this.legal.filter((move) => move.uci.startsWith(source + to)) : [];
  }

  private choose(source: Source): void {
    const { chosen } = this;
    const isMovable = this.isOurs(source) && this.movesFrom(chosen, source).length === 0;
    if (source === chosen) this.select(undefined);
    else if (chosen && !isMovable) this.go(chosen, source);
    else if (isMovable || source in this.node.position.pieces) this.select(source);
  }

  private go(from: Source, to: string): void {
    const promotions = this.movesFrom(from, to).filter((move) => move.promotion);
    if (promotions.length === 0) this.attempt(from + to);
    else this.offer(promotions);
  }

  private offer(promotions: Move[]): void {
    const { position } = this.node;
    const buttons = promotions.map((move) => {
      const button = made("button");
      button.ariaLabel = position.after(move).pieces[move.to]?.name ?? move.san;
      draw(button, { color: position.turn, letter: move.promotion ?? "" });
      button.addEventListener("click", () => this.attempt(move.uci));
      return button;
    });
    buttons.sort((a, b) => Number(b.ariaLabel === "queen") - Number(a.ariaLabel === "queen"));
    this.select(undefined);
    byId("choices").replaceChildren(...buttons, made("button", "", "Cancel"));
    byId<HTMLDialogElement>("promotion").showModal();
  }

  private step(event: KeyboardEvent, index: number): void {
    if (event.key === "Escape") this.select(undefined);
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const wraps = Math.abs(step) === 1 && (index + step) >> 3 !== index >> 3;
    if (!wraps) this.cells[index + step]?.focus();
  }

  private press(down: PointerEvent): void {
    const source = sourceOf(down.target);
    if (!source || down.button !== 0) return;
    // The focus stays off the board, so that the arrow keys go on stepping through the game.
    down.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    const held = made("div", "held piece");
    const picture = (down.target as HTMLElement).style.getPropertyValue("--piece");
    held.style.setProperty("--piece", picture);
    held.style.width = `${this.cells[0]?.offsetWidth}px`;

    const listening = new AbortController();
    const options = { signal: listening.signal };
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      const distance = Math.hypot(clientX - down.clientX, clientY - down.clientY);
      if (picture && !held.isConnected && distance > SLACK && this.isHandled(source)) {
        document.body.append(held);
        this.select(source);
      }
      Object.assign(held.style, { left: `${clientX}px`, top: `${clientY}px` });
    };
    const release = (up: PointerEvent): void => {
      const [wasDragged, to] = [held.isConnected, sourceOf(document.elementFromPoint(up.x, up.y))];
      listening.abort();
      held.remove();
      if (up.type === "pointercancel") return;
      if (!wasDragged) this.choose(source);
      else if (to && to !== source && !to.endsWith("@")) this.go(source, to);
    };
    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
  }

  /** A shaky click on a piece to be captured is no drag of that piece. */
  private isHandled(source: Source): boolean {
    return this.movesFrom(this.chosen, source).length === 0;
  }

  private select(source: Source | undefined): void {
    this.chosen = source;
    const { position, move: last } = this.node;
    const targets = this.movesFrom(source).map((move) => move.to);
    const checked = position.isCheck ? position.king(position.turn) : null;
    for (const [index, cell] of this.cells.entries()) {
      const square = SQUARES[this.bottom === "white" ? index : 63 - index] as Square;
      const [piece, isTarget] = [position.pieces[square], targets.includes(square)];
      const classes = {
        square: true,
        dark: (index + (index >> 3)) % 2 === 1,
        last: square === last?.from || square === last?.to,
        check: square === checked,
        chosen: square === source,
        target: isTarget,
        blamed: this.blamed.includes(square),
      };
      for (const [name, holds] of Object.entries(classes)) cell.classList.toggle(name, holds);
      draw(cell, piece);
      cell.dataset.source = square;
      cell.dataset.label = (index >= 56 ? square.charAt(0) : "") + (index % 8 ? "" : square[1]);
      const words = [square, piece && `${piece.color} ${piece.name}`, isTarget && "legal target"];
      cell.ariaLabel = words.filter(Boolean).join(", ");
      cell.ariaPressed = String(square === source);
    }
    this.fillPocket("pocket-bottom", this.bottom);
    this.fillPocket("pocket-top", this.bottom === "white" ? "black" : "white");
  }

  /** A button that has the focus, or a finger on it, is kept. */
  private fillPocket(id: string, color: Color): void {
    const { pockets, turn, fen } = this.node.position;
    const [pocket, held] = [byId(id), Object.entries(pockets[color])];
    pocket.hidden = !fen.includes("[");
    while (pocket.children.length > held.length) pocket.lastElementChild?.remove();
    for (const [index, [letter, count]] of held.entries()) {
      const button = (pocket.children[index] ?? pocket.appendChild(made("button"))) as HTMLElement;
      const isChosen = color === turn && this.chosen === `${letter}@`;
      Object.assign(button, {
        textContent: count,
        className: isChosen ? "chosen" : "",
        disabled: color !== turn,
        ariaLabel: `${color} ${letter} in hand: ${count}`,
        ariaPressed: String(isChosen),
      });
      button.dataset.source = color === turn ? `${letter}@` : "";
      draw(button, { color, letter });
    }
  }
}

function sourceOf(target: EventTarget | null): Source | undefined {
  return target instanceof HTMLElement ? target.dataset.source : undefined;
}
