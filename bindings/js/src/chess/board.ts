/** A board as the wasm writes it, and what can be read off its FEN. */

import { type Color, type Piece, type PieceSymbol, SQUARES, type Square } from "./names.js";

const INDEX = /* @__PURE__ */ new Map<unknown, number>(
  /* @__PURE__ */ SQUARES.map((square, index) => [square, index]),
);

/** The place of a square in `SQUARES`, if it is one. */
export function indexOf(square: unknown): number | undefined {
  return INDEX.get(square);
}

/** A piece's letter in a FEN, if it is a piece. */
export function letterOf({ type, color }: Piece): string | undefined {
  if (!/^[pnbrqk]$/.test(type)) return undefined;
  return color === "w" ? type.toUpperCase() : color === "b" ? type : undefined;
}

/** One position. It never changes. */
export class Board {
  readonly fen: string;
  private letters: string | undefined;

  /** `held` is what the wasm is told of it, and `fen` is empty if it is the same. */
  constructor(
    readonly held: string,
    fen: string,
  ) {
    this.fen = fen || held;
  }

  /** The board on the two lines from `at`. */
  static read(lines: string[], at = 0): Board {
    return new Board(lines[at] ?? "", lines[at + 1] ?? "");
  }

  get isChess960(): boolean {
    return this.held.startsWith("*");
  }

  /** The FEN with an en passant square that no legal move need reach. */
  get fullFen(): string {
    return this.isChess960 ? this.held.slice(1) : this.held;
  }

  get turn(): Color {
    return this.fen[this.fen.indexOf(" ") + 1] as Color;
  }

  get moveNumber(): number {
    return Number(this.fen.slice(this.fen.lastIndexOf(" ")));
  }

  /** The FEN without its counters. */
  get key(): string {
    return this.fen.slice(0, this.fen.lastIndexOf(" ", this.fen.lastIndexOf(" ") - 1));
  }

  /** A letter or a dot for each of the `SQUARES`. */
  get squares(): string {
    this.letters ??= this.fen
      .slice(0, this.fen.indexOf(" "))
      .replace(/[1-8/]/g, (gap) => (gap === "/" ? "" : ".".repeat(Number(gap))));
    return this.letters;
  }

  pieceAt(index: number | undefined): Piece | undefined {
    const letter = this.squares[index ?? -1] ?? ".";
    if (letter === ".") return undefined;
    const type = letter.toLowerCase() as PieceSymbol;
    return { type, color: type === letter ? "b" : "w" };
  }

  rows(): ({ square: Square; type: PieceSymbol; color: Color } | null)[][] {
    const cells = SQUARES.map((square, index) => {
      const piece = this.pieceAt(index);
      return piece ? { square, type: piece.type, color: piece.color } : null;
    });
    return Array.from({ length: 8 }, (_, row) => cells.slice(8 * row, 8 * row + 8));
  }

  ascii(): string {
    const edge = `   +${"-".repeat(24)}+`;
    const rows = Array.from({ length: 8 }, (_, row) => {
      return ` ${8 - row} | ${[...this.squares.slice(8 * row, 8 * row + 8)].join("  ")} |`;
    });
    return [edge, ...rows, edge, `     ${[..."abcdefgh"].join("  ")}`].join("\n");
  }
}
