//! What `status` says of a game or of a bad query, as JSON and as text.

use std::{collections::BTreeMap, fmt};

use serde::{Serialize, Serializer};
use touchmove::{Claim, Color, Game, Outcome, Playable, San, Square, Uci, variant::VariantMove};

use crate::{failure::Answer, position_args::QueryError};

/// Anything that goes into JSON as its text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Text<T>(T);

impl<T: AsRef<str>> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.as_ref())
    }
}

#[derive(Serialize)]
pub struct Report {
    fen: String,
    turn: Color,
    check: bool,
    legal_moves: Vec<LegalMove>,
    outcome: Option<Ending>,
    claims: Vec<Claim>,
    claims_by_move: BTreeMap<Text<Uci>, Vec<Claim>>,
    cannot_mate: Vec<Color>,
}

#[derive(Serialize)]
struct LegalMove {
    uci: Text<Uci>,
    san: Text<San>,
}

#[derive(Serialize)]
struct Ending {
    result: &'static str,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Report {
    pub fn of(game: &Game<impl Playable>) -> Self {
        let position = game.position();
        let mut moves = position.legal_moves();
        let key = |square: Square| (square.file(), square.rank());
        moves.sort_unstable_by_key(|&mv| {
            let mv: VariantMove = mv.into();
            (mv.from().map(key), key(mv.to()), mv.promotion(), mv.piece())
        });
        let by_move = moves
            .iter()
            .map(|&mv| (mv, game.claims_with(mv)))
            .filter(|(_, claims)| !claims.is_empty());
        Self {
            fen: position.to_string(),
            turn: position.turn(),
            check: position.is_check(),
            legal_moves: moves
                .iter()
                .map(|&mv| LegalMove {
                    uci: Text(position.uci(mv)),
                    san: Text(position.san_unchecked(mv)),
                })
                .collect(),
            outcome: game.outcome().map(|outcome| Ending { result: outcome.result(), outcome }),
            claims: game.claims(),
            claims_by_move: by_move.map(|(mv, claims)| (Text(position.uci(mv)), claims)).collect(),
            cannot_mate: Color::ALL
                .into_iter()
                .filter(|&color| position.cannot_mate(color))
                .collect(),
        }
    }
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// One line, or with `{:#}` a line for each part.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match &self.outcome {
            Some(Ending { result, outcome }) => format!("{result}, {outcome}"),
            None => format!("{} to move{}", self.turn, if self.check { ", in check" } else { "" }),
        };
        let moves = joined(self.legal_moves.iter().map(|mv| mv.san.0), " ");
        let declared = self
            .claims_by_move
            .iter()
            .map(|(uci, claims)| format!("{} ({})", uci.0, joined(claims, ", ")));
        let parts = [
            ("FEN", self.fen.clone()),
            ("State", state),
            ("Legal moves", if moves.is_empty() { "none".to_owned() } else { moves }),
            ("May claim", joined(&self.claims, ", ")),
            ("May claim by declaring", joined(declared, ", ")),
            ("Cannot mate", joined(&self.cannot_mate, ", ")),
        ];
        let parts = parts
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| format!("{name}: {text}"));
        f.write_str(&joined(parts, if f.alternate() { "\n" } else { "; " }))
    }
}

#[derive(Serialize)]
pub struct Refusal {
    error: Cause,
    #[serde(skip)]
    pub answer: Answer,
}

#[derive(Serialize)]
struct Cause {
    kind: &'static str,
    message: String,
    #[serde(flatten)]
    refused_move: Option<RefusedMove>,
}

#[derive(Serialize)]
struct RefusedMove {
    /// Its place among the query's moves, from 1.
    ply: usize,
    reason: String,
    squares: Vec<Square>,
}

impl Refusal {
    pub fn new(kind: &'static str, answer: Answer, message: &dyn fmt::Display) -> Self {
        Self { error: Cause { kind, message: message.to_string(), refused_move: None }, answer }
    }

    pub fn of(error: &QueryError<impl Playable>) -> Self {
        let (kind, answer) = error.kind();
        let mut refusal = Self::new(kind, answer, error);
        if let QueryError::Move { before, reason, .. } = error {
            let squares = reason.squares().into_iter().collect();
            refusal.error.refused_move =
                Some(RefusedMove { ply: before.ply() + 1, reason: reason.name().into(), squares });
        }
        refusal
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.error.message)
    }
}
