//! A located bug, and how it is told to the engine's author.

use std::{fmt, format, string::String, vec::Vec};

use crate::{
    notation::FenStyle,
    playable::Playable,
    position::{EnPassantMode, Position},
    rules::Reason,
    types::{CastlingMode, Move, Role},
    variant::VariantMove,
};

/// The exact place where an engine goes wrong. It prints as a report for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement<P: Playable = Position> {
    /// The position that was given, or that the hunt started from.
    pub root: P,
    /// The moves from `root` to `position`.
    pub path: Vec<P::Move>,
    /// Where the engine is wrong.
    pub position: P,
    /// Its FEN, with an en passant square that allows no capture if the bug needs that to show.
    pub fen: String,
    /// The shortest UCI `position` command that shows the bug.
    pub command: String,
    /// The depth to count to after that command.
    pub depth: u32,
    /// The part of the engine that the evidence points to.
    pub cause: Cause,
    /// The legal moves that the engine does not list.
    pub missing: Vec<P::Move>,
    /// The moves that it lists and that are not legal.
    pub extra: Vec<ExtraMove>,
    /// The legal moves that it lists more than once.
    pub duplicates: Vec<P::Move>,
    /// The first wrong count, if the moves are right.
    pub wrong_count: Option<WrongCount<P::Move>>,
    /// The kind of the first move in the `command`.
    pub(super) culprit: Option<String>,
    /// The wrong move was the engine's `bestmove`.
    pub(super) is_from_search: bool,
}

/// When an engine is wrong in a position, and so where its bug is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It lists the wrong moves when given the FEN.
    Generation,
    /// It is right when given the FEN, and wrong when it arrives by moves.
    Make,
    /// It is wrong only inside a deeper count.
    Unmake,
    /// It lists the right moves, and adds them up wrongly.
    Sum,
    /// It was wrong once, and right when asked again.
    Unsteady,
}

/// A move that an engine lists and that is not legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExtraMove {
    /// The move, in UCI notation unless the engine writes SAN.
    pub text: String,
    /// Why it is not legal.
    pub reason: Reason,
}

/// A count that an engine has wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongCount<M = Move> {
    /// The move that the count stands beside, or `None` for the total.
    pub below: Option<M>,
    /// The right count.
    pub expected: u128,
    /// The engine's count.
    pub found: u128,
}

impl Cause {
    /// `generation`, `make`, `unmake`, `sum` or `unsteady`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Generation => "generation",
            Self::Make => "make",
            Self::Unmake => "unmake",
            Self::Sum => "sum",
            Self::Unsteady => "unsteady",
        }
    }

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

impl<P: Playable> Disagreement<P> {
    /// The moves of [`Disagreement::path`], each with the position that it is played in.
    pub fn steps(&self) -> impl Iterator<Item = (P, P::Move)> {
        self.path.iter().scan(self.root.clone(), |position, &mv| {
            Some((std::mem::replace(position, position.after_unchecked(mv)), mv))
        })
    }

    /// A legal move in both notations, and its kind.
    fn describe(&self, mv: P::Move) -> String {
        let (position, parts): (_, VariantMove) = (&self.position, mv.into());
        let piece: Role = position.moved_by(mv).into();
        let promotion =
            position.variant().roles().find(|it| Some(it.letter()) == parts.promotion());
        let ranks =
            parts.from().map(|from| from.rank().index().abs_diff(parts.to().rank().index()));
        let kind =
            match (parts.castling(), promotion.map(Role::with_article), position.captured_by(mv)) {
                (Some(wing), ..) => format!("{wing} castling"),
                _ if parts.is_en_passant() => "capture en passant".into(),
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

impl<P: Playable> fmt::Display for Disagreement<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, fen, command, depth, .. } = self;
        writeln!(f, "The engine disagrees here, with {} to move:\n", position.turn())?;
        writeln!(f, "{}\n\nFEN:       {fen}", position.diagram())?;
        if !self.path.is_empty() {
            let root = self.root.fen_with(FenStyle::new().en_passant(EnPassantMode::Always));
            write!(f, "From:      {root}\nMoves:    ")?;
            self.steps().try_for_each(|(position, mv)| write!(f, " {}", position.uci(mv)))?;
            writeln!(f)?;
        }
        for &mv in &self.missing {
            writeln!(f, "Missing:   {}", self.describe(mv))?;
        }
        for ExtraMove { text, reason } in &self.extra {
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
        write!(f, "{command}\ngo {} {depth}", if self.is_from_search { "depth" } else { "perft" })
    }
}
