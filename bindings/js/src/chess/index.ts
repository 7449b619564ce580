/** The interface of chess.js 1.4. */

export { Chess, chess960Position, validateFen } from "./chess.js";
export { xoroshiro128 } from "./hash.js";
export { SEVEN_TAG_ROSTER } from "./headers.js";
export { Move } from "./move.js";
export * from "./names.js";
