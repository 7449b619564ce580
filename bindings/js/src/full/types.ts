import type { Square } from "../chess/names.js";

export type { Square };
export type Color = "white" | "black";
export type Result = "1-0" | "0-1" | "1/2-1/2" | "*";
export type Claim = "threefold_repetition" | "fifty_moves";

/** A built-in variant. */
export interface Variant {
  name: string;
  title: string;
  /** Whether it has Chess960 starts, as every variant with castling does. */
  hasChess960: boolean;
}

/** The rules to play by. */
export interface Rules {
  /** The name of a built-in variant. It is `chess` unless given. */
  variant?: string;
  /** True to castle as in Chess960, or the number of a start, from 0 to 959. */
  chess960?: boolean | number;
}

export interface Piece {
  color: Color;
  /** A capital, such as `N`. */
  letter: string;
  /** Such as `knight`. */
  name: string;
}

/** A legal move. Its pieces are capitals. */
export interface Move {
  san: string;
  uci: string;
  /** Null in a drop. */
  from: Square | null;
  /** In Chess960, a castling king goes to its rook. */
  to: Square;
  piece: string;
  captured: string | null;
  promotion: string | null;
  castling: "kingside" | "queenside" | null;
}

/** A move in SAN or UCI notation, one from a list, or two squares. */
export type Attempt = string | Move | { from: string; to: string; promotion?: string };

/** The end of a game. */
export interface Outcome {
  winner: Color | null;
  /** Such as `checkmate`, `flag_fall` or a variant's own. */
  reason: string;
  result: Result;
  /** Such as "White wins by checkmate". */
  text: string;
}

/** A move's part of a count. */
export interface Share {
  move: Move;
  nodes: bigint;
}
