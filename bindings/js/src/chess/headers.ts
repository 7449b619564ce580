/** A game's tags, as chess.js keeps them. One that is null is known, and has no value. */

export const SEVEN_TAG_ROSTER: Record<string, string> = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};

/** @internal */
export type Headers = Record<string, string | null>;

/** The PGN standard's supplemental tags, in its order. */
const SUPPLEMENTAL = `WhiteTitle BlackTitle WhiteElo BlackElo WhiteUSCF BlackUSCF WhiteNA BlackNA
  WhiteType BlackType EventDate EventSponsor Section Stage Board Opening Variation SubVariation ECO
  NIC Time UTCTime UTCDate TimeControl SetUp FEN Termination Annotator Mode PlyCount`;

let blank: Headers | undefined;

/** @internal */
export function blankHeaders(): Headers {
  blank ??= {
    ...SEVEN_TAG_ROSTER,
    ...Object.fromEntries(SUPPLEMENTAL.split(/\s+/).map((name) => [name, null])),
  };
  return { ...blank };
}

/** @internal The value that a tag has when it is not set. */
export function unset(name: string): string | null {
  return Object.hasOwn(SEVEN_TAG_ROSTER, name) ? (SEVEN_TAG_ROSTER[name] ?? null) : null;
}
