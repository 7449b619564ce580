/** The game's moves, comments and variations. */

import type { GameNode, GameTree } from "../src/full.js";
import { byId, made } from "./dom.js";

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

export function titleOf({ tags, result }: GameTree): string {
  const known = (name: string): string => (tags[name] === "?" ? "" : (tags[name] ?? ""));
  const players =
    known("White") || known("Black") ? `${tags.White ?? "?"} – ${tags.Black ?? "?"}` : "";
  return [players, known("Event"), result === "*" ? "" : result].filter(Boolean).join(", ");
}

export function showMoves(tree: GameTree, current: GameNode, go: (node: GameNode) => void): void {
  const comments = (into: HTMLElement, texts: string[]): void => {
    for (const text of texts) into.append(made("span", "comment", text), " ");
  };
  const move = (into: HTMLElement, node: GameNode, isInterrupted: boolean): void => {
    const { turn, moveNumber } = (node.parent ?? node).position;
    const number = turn === "white" ? `${moveNumber}. ` : isInterrupted ? `${moveNumber}… ` : "";
    const glyphs = node.nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join("");
    const button = made("button", "link", number + (node.move?.san ?? "--") + glyphs);
    // The arrow keys reach every move, so Tab need not stop at each.
    button.tabIndex = -1;
    if (node === current) button.ariaCurrent = "step";
    button.addEventListener("click", () => go(node));
    comments(into, node.commentsBefore);
    into.append(button, " ");
    comments(into, node.comments);
  };
  const line = (into: HTMLElement, first: GameNode | undefined): void => {
    let isInterrupted = true;
    for (let node = first; node; node = node.children[0]) {
      move(into, node, isInterrupted);
      const [main, ...others] = node.parent?.children ?? [];
      const variations = main === node ? others : [];
      for (const variation of variations) {
        line(into.appendChild(made("span", "variation")), variation);
      }
      isInterrupted = variations.length + node.comments.length > 0;
    }
  };

  const [list, text] = [byId("moves"), made("div")];
  comments(text, tree.root.comments);
  line(text, tree.root.children[0]);
  list.replaceChildren(text);
  const shown = list.querySelector<HTMLElement>("[aria-current]");
  list.scrollTop = (shown?.offsetTop ?? 0) - list.clientHeight / 2;
  byId("players").textContent = titleOf(tree);
}
