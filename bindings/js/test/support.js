import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Seeded chances, by a linear congruence. */
export function chances(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return {
    below,
    pick: (items) => items[below(items.length)],
    oneIn: (times) => below(times) === 0,
  };
}

/** A file of the repository. */
export function ours(path) {
  return readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
}

/** A public test file. */
export function publicFile(path) {
  if (!process.env.TOUCHMOVE_DATA)
    throw new Error("TOUCHMOVE_DATA must name the public test files");
  return readFileSync(join(process.env.TOUCHMOVE_DATA, path));
}

export const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
