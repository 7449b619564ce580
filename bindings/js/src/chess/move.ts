import { Board } from "./board.js";
import type { Color, PieceSymbol, Square } from "./names.js";

/** @internal A move as the wasm writes it, between two boards. */
export interface Ply {
  readonly line: string;
  readonly before: Board;
  readonly after: Board;
}

/** @internal The ply on the three lines from `at`. */
export function readPly(before: Board, lines: string[], at = 0): Ply {
  return { line: lines[at] ?? "", before, after: Board.read(lines, at + 1) };
}

/** @internal */
export function sanOf(ply: Ply): string {
  return ply.line.slice(8);
}

/** A move, with the positions before and after it. */
export class Move {
  color: Color;
  from: Square;
  to: Square;
  piece: PieceSymbol;
  captured?: PieceSymbol;
  promotion?: PieceSymbol;
  /** @deprecated chess.js 2 drops it. Use `isCapture` and the other methods. */
  flags: string;
  san: string;
  lan: string;
  before: string;
  after: string;

  /** @internal */
  constructor(ply: Ply) {
    const { line, before, after } = ply;
    this.color = before.turn;
    this.from = line.slice(0, 2) as Square;
    this.to = line.slice(2, 4) as Square;
    this.piece = line[4] as PieceSymbol;
    this.flags = line.charAt(7);
    this.san = sanOf(ply);
    this.lan = line.slice(0, 4);
    this.before = before.fen;
    this.after = after.fen;
    if (line[5] !== "-") this.captured = line[5] as PieceSymbol;
    if (line[6] !== "-") {
      this.promotion = line[6] as PieceSymbol;
      this.flags += "p";
      this.lan += this.promotion;
    }
  }

  /** Whether it captures, other than en passant. */
  isCapture(): boolean {
    return this.flags.includes("c");
  }

  isPromotion(): boolean {
    return this.flags.includes("p");
  }

  isEnPassant(): boolean {
    return this.flags.includes("e");
  }

  isKingsideCastle(): boolean {
    return this.flags.includes("k");
  }

  isQueensideCastle(): boolean {
    return this.flags.includes("q");
  }

  /** Whether a pawn advances two squares. */
  isBigPawn(): boolean {
    return this.flags.includes("b");
  }
}
