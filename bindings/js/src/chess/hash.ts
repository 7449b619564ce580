/** The hash of chess.js, which programs have stored. It is not the library's key. */

import type { Board } from "./board.js";

const word = (number: bigint): bigint => BigInt.asUintN(64, number);
const rotated = (number: bigint, by: bigint): bigint =>
  word((number << by) | (number >> (64n - by)));

/** Blackman and Vigna's xoroshiro128**, from a `state` of 128 bits. */
export function xoroshiro128(state: bigint): () => bigint {
  let [low, high] = [word(state), word(state >> 64n)];
  return () => {
    const [result, mixed] = [word(rotated(word(low * 5n), 7n) * 9n), low ^ high];
    [low, high] = [rotated(low, 24n) ^ mixed ^ word(mixed << 16n), rotated(mixed, 37n)];
    return result;
  };
}

// Where each part's numbers start. Each piece has 128, for a board of sixteen files.
const EN_PASSANT = 12 * 128;
const CASTLING = EN_PASSANT + 8;
const BLACK_TO_MOVE = CASTLING + 16;

let numbers: bigint[] | undefined;

/** The hash of a board that has these of the `rights` KQkq. */
export function hashOf(board: Board, rights: string): string {
  const SEED = 0xa187eb39cdcaed8f31c4b365b102e01en;
  numbers ??= Array.from({ length: BLACK_TO_MOVE + 1 }, xoroshiro128(SEED));
  const parts = [[...rights].reduce((sum, right) => sum + (1 << "KQkq".indexOf(right)), CASTLING)];
  [...board.squares].forEach((letter, index) => {
    if (letter !== ".") parts.push(128 * "PNBRQKpnbrqk".indexOf(letter) + index + (index & 56));
  });
  const passed = board.held.split(" ")[3] ?? "-";
  if (passed !== "-") parts.push(EN_PASSANT + "abcdefgh".indexOf(passed.charAt(0)));
  if (board.turn === "b") parts.push(BLACK_TO_MOVE);
  return parts.reduce((hash, part) => hash ^ (numbers?.[part] ?? 0n), 0n).toString(16);
}
