/** What chess.js lacks: variants, reasons, a referee with clocks, variations and perft. */

export { Game, type GameOptions } from "./full/game.js";
export { IllegalMoveError } from "./full/native.js";
export { Position, pieceSvg, variants } from "./full/position.js";
export { GameNode, GameTree, PgnError, readPgn } from "./full/tree.js";
export type * from "./full/types.js";
