/** The position in the page's address: its rules, the game's start, and the moves since. */

import { type GameNode, GameTree, Position } from "../src/full.js";

export function writeAddress(node: GameNode): void {
  const moves: string[] = [];
  let start = node;
  for (; start.move && start.parent; start = start.parent) moves.push(start.move.uci);
  const { variant, chess960, fen } = start.position;
  const fields = new URLSearchParams();
  if (variant !== "chess") fields.set("variant", variant);
  if (chess960) fields.set("chess960", "1");
  if (fen !== new Position(undefined, { variant }).fen) fields.set("fen", fen);
  if (moves.length > 0) fields.set("moves", moves.reverse().join(" "));
  history.replaceState(null, "", `#${String(fields).replaceAll("%2F", "/")}`);
}

/** The game that the address holds. It throws if that is damaged. */
export function readAddress(): GameTree {
  const fields = new URLSearchParams(location.hash.slice(1));
  const rules = { variant: fields.get("variant") ?? "chess", chess960: fields.has("chess960") };
  const tree = new GameTree(new Position(fields.get("fen") ?? undefined, rules));
  const moves = fields.get("moves")?.split(" ").filter(Boolean) ?? [];
  moves.reduce((node, move) => node.play(move), tree.root);
  return tree;
}
