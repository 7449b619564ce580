//! A located bug, and its report as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{
    notation::FenStyle,
    playable::{AnyPosition, Playable},
    position::EnPassantMode,
    rules::Reason,
    types::{CastlingMode, Role},
    variant::VariantMove,
};

/// The exact place where an engine goes wrong. It displays as a report for people, and serializes
/// as the fields of `touchmove diff --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement {
    /// The kind of bug in a few words, such as `missing en passant`.
    pub reason: String,
    /// How often that reason was met.
    pub times: u64,
    /// The position that was given, or that the hunt started from.
    pub root: AnyPosition,
    /// The moves from `root` to `position`.
    pub path: Vec<VariantMove>,
    /// Where the engine is wrong.
    pub position: AnyPosition,
    /// Its FEN, with an en passant square that allows no capture if the bug needs that to show.
    pub fen: String,
    /// The shortest UCI `position` command that shows the bug.
    pub command: String,
    /// The depth to count to after that command.
    pub depth: u32,
    /// The legal moves that the engine does not list.
    pub missing: Vec<VariantMove>,
    /// The illegal moves that it lists, as it writes them, and why each is illegal.
    pub extra: Vec<(String, Reason)>,
    /// The legal moves that it lists more than once.
    pub duplicates: Vec<VariantMove>,
    /// The first wrong count, if the moves are right.
    pub(super) wrong_count: Option<WrongCount>,
    pub(super) cause: Cause,
    /// The kind of the first move in the `command`.
    pub(super) culprit: Option<String>,
    /// What follows the `command`, in the engine's own words.
    pub(super) perft_command: String,
}

/// The circumstances in which the engine is wrong, which point to the faulty part.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    /// It lists the wrong moves when given the FEN.
    Generation,
    /// It is right when given the FEN, and wrong when it arrives by moves.
    Make,
    /// It answers as if it had been given no moves.
    IgnoredMoves,
    /// It is wrong only inside a deeper count.
    Unmake,
    /// It lists the right moves, and adds them up wrongly.
    Sum,
    /// It was wrong once, and right when asked again.
    Unsteady,
}

/// An illegal move as an engine writes it, and why it is illegal.
pub(super) type ExtraMove = (String, Reason);

/// A count that an engine has wrong.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrongCount {
    /// The move that the count stands beside, or `None` for the total.
    pub(super) below: Option<VariantMove>,
    pub(super) expected: u128,
    pub(super) found: u128,
}

impl Cause {
    fn explanation(self) -> &'static str {
        match self {
            Self::Generation => {
                "The engine is wrong when given this FEN, so the bug is in its move generation\n\
                 (or in how it reads a FEN)."
            }
            Self::Make => {
                "The engine is right when given this FEN, but wrong when it arrives by moves, so the\n\
                 bug is in its make. Look at what the first move of the line below leaves behind."
            }
            Self::IgnoredMoves => {
                "The engine ignored the moves: it answers as if the line below had none, so the bug is\n\
                 in how it reads `moves` after `position fen`."
            }
            Self::Unmake => {
                "The engine is right about each position when asked for it alone, and wrong only inside\n\
                 this deeper count, so the bug is in its make or unmake (or in its perft hash table)."
            }
            Self::Sum => {
                "The engine lists the right moves, so the bug is in how its perft adds them up."
            }
            Self::Unsteady => {
                "The engine was right when asked again, so something lasts from one count to the next:\n\
                 look at its unmake, its hash table and what `position` resets."
            }
        }
    }
}

impl Disagreement {
    fn path_in_uci(&self) -> impl Iterator<Item = String> {
        self.path.iter().scan(self.root.clone(), |position, &mv| {
            Some(std::mem::replace(position, position.after_unchecked(mv)).uci(mv).to_string())
        })
    }

    /// A legal move in both notations, and its kind.
    fn describe(&self, mv: VariantMove) -> String {
        let position = &self.position;
        let piece = position.moved_by(mv);
        let promotion = position.variant().roles().find(|it| Some(it.letter()) == mv.promotion());
        let ranks = mv.from().map(|from| from.rank().index().abs_diff(mv.to().rank().index()));
        let kind =
            match (mv.castling(), promotion.map(Role::with_article), position.captured_by(mv)) {
                (Some(wing), ..) => format!("{wing} castling"),
                _ if mv.is_en_passant() => "capture en passant".into(),
                (_, Some(piece), Some(_)) => format!("capture with promotion to {piece}"),
                (_, Some(piece), None) => format!("promotion to {piece}"),
                (_, None, Some(victim)) => format!("{piece} takes {victim}"),
                _ if ranks.is_none() => format!("{piece} drop"),
                _ if piece.is_pawn() && ranks == Some(2) => "double pawn push".into(),
                _ => format!("quiet {piece} move"),
            };
        format!("{} ({}): {kind}", position.uci(mv), position.san_unchecked(mv))
    }
}

impl Serialize for Disagreement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let uci = |mv| self.position.uci(mv).to_string();
        let list = |moves: &[VariantMove]| moves.iter().copied().map(uci).collect::<Value>();
        let extra = || self.extra.iter().map(|(text, reason)| (text.as_str(), reason.to_string()));
        json!({
            "agree": false,
            "reason": self.reason,
            "fen": self.fen,
            "root": self.root.to_string(),
            "path": self.path_in_uci().collect::<Value>(),
            "missing": list(&self.missing),
            "extra": extra().map(|(text, _)| text).collect::<Value>(),
            "reasons": extra().collect::<Value>(),
            "duplicates": list(&self.duplicates),
            "count": self.wrong_count.map(|count| json!({
                "move": count.below.map(uci),
                "expected": count.expected.to_string(),
                "found": count.found.to_string(),
            })),
            "cause": self.cause,
            "command": self.command,
            "depth": self.depth,
        })
        .serialize(serializer)
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, fen, command, depth, perft_command, .. } = self;
        writeln!(f, "The engine disagrees here, with {} to move:\n", position.turn())?;
        writeln!(f, "{}\n\nFEN:       {fen}", position.diagram())?;
        if !self.path.is_empty() {
            let root = self.root.fen_with(FenStyle::new().en_passant(EnPassantMode::Always));
            write!(f, "From:      {root}\nMoves:    ")?;
            self.path_in_uci().try_for_each(|mv| write!(f, " {mv}"))?;
            writeln!(f)?;
        }
        for &mv in &self.missing {
            writeln!(f, "Missing:   {}", self.describe(mv))?;
        }
        for (text, reason) in &self.extra {
            writeln!(f, "Extra:     {text}: {reason}")?;
        }
        for &mv in &self.duplicates {
            writeln!(f, "Duplicate: {}", self.describe(mv))?;
        }
        if let Some(WrongCount { below, expected, found }) = self.wrong_count {
            let place = below.map_or("in all".into(), |mv| format!("for {}", position.uci(mv)));
            writeln!(f, "Count:     {found} {place} at depth {depth}, where {expected} is right")?;
        }
        writeln!(f, "\n{}\n\nTo see it, give the engine:\n", self.cause.explanation())?;
        if !position.variant().is_standard() {
            writeln!(f, "setoption name UCI_Variant value {}", position.variant())?;
        }
        if position.castling_mode() == CastlingMode::Chess960 {
            writeln!(f, "setoption name UCI_Chess960 value true")?;
        }
        write!(f, "{command}\n{perft_command}")
    }
}
