//! A game's saved form, which `docs/formats.md` specifies.
//!
//! Positions and clocks are not stored, but worked out again from the moves. The outcome is
//! stored, so that a release that proves more positions dead still opens the game as it was.

mod fields;

use std::{format, string::String};

use fields::{
    Added, List, Saved, SavedClocks, SavedMove, SavedPosition, SavedVariant, Undone, Version,
    too_long,
};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error},
};

use super::{Game, GameOptions, TimeControl, Turn};
use crate::{
    notation::FenStyle,
    playable::Playable,
    position::EnPassantMode,
    rules::{Attempt, Termination},
    text::excerpt,
    types::{Color, Label},
    variant::{Variant, VariantPosition},
};

impl<P: Playable> Game<P> {
    /// What version 2 adds, unless version 1 can hold the game.
    fn saved_clocks(&self) -> Option<SavedClocks> {
        let earlier = self.nodes[..self.last_ply()].iter().map(|node| node.turn);
        let turns = earlier.chain([self.last_turn()]).enumerate();
        let [white, black] = Color::ALL.map(|color| self.time_control_of(color));
        let clocks = SavedClocks {
            black_time_control: black.filter(|_| black != white).cloned(),
            start: self.clock_start(),
            added: List(turns.filter_map(|(ply, turn)| Added::any(ply, turn.added)).collect()),
            added_when_undone: Added::any(self.ply(), self.turn.added)
                .filter(|_| self.ply() < self.last_ply()),
        };
        let reason = self.last_turn().outcome.map(|outcome| outcome.reason);
        let is_needed = clocks != SavedClocks::default()
            || white.is_some_and(TimeControl::is_per_move)
            || matches!(reason, Some(Termination::Abandonment | Termination::Aborted));
        is_needed.then_some(clocks)
    }
}

impl<P: Playable> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.all_plies().zip(&self.nodes).map(|(ply, before)| {
            let Turn { elapsed, draw_offer, .. } = before.turn;
            SavedMove { uci: Label::of(ply.uci().text().chars()), elapsed, draw_offer }
        });
        let Turn { elapsed, draw_offer, .. } = self.turn;
        let (start, variant) = (self.start(), self.start().variant());
        let clocks = self.saved_clocks();
        Saved {
            version: Version(if clocks.is_some() { 2 } else { 1 }),
            variant: (!variant.is_standard()).then(|| SavedVariant {
                name: variant.name().into(),
                file: variant.source().map(String::from),
            }),
            start: SavedPosition {
                fen: start.fen_with(FenStyle::new().en_passant(EnPassantMode::Always)),
                castling_mode: start.castling_mode(),
            },
            time_control: self.time_control().cloned(),
            draw_policy: self.draw_policy(),
            moves: List(moves.collect()),
            last_turn: self.last_turn(),
            undone_to: (self.ply() < self.last_ply()).then_some(Undone {
                ply: self.ply(),
                elapsed,
                draw_offer,
            }),
            clocks,
        }
        .serialize(serializer)
    }
}

/// A `Game<VariantPosition>` loads a game of any built-in variant or variant file, chess included.
impl<'de, P: Playable> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::read(deserializer)?.load(None).map_err(D::Error::custom)
    }
}

/// Loads a game of a variant that was built in code, of which only the name is saved.
impl<'de> DeserializeSeed<'de> for &Variant {
    type Value = Game<VariantPosition>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        Saved::read(deserializer)?.load(Some(self)).map_err(D::Error::custom)
    }
}

impl SavedVariant {
    fn load(&self, own: Option<&Variant>) -> Result<Variant, String> {
        let name = excerpt(&self.name);
        match &self.file {
            Some(text) => Variant::from_toml(text)
                .map_err(|error| format!("the file of the variant {name}: {error}")),
            None => (own.filter(|own| own.name() == self.name).cloned())
                .or_else(|| Variant::named(&self.name))
                .ok_or_else(|| {
                    format!("the variant {name} is neither built in nor saved with the game")
                }),
        }
    }
}

impl Saved {
    fn start<P: Playable>(&self, own: Option<&Variant>) -> Result<P, String> {
        let variant = self.variant.as_ref().map(|saved| saved.load(own)).transpose()?;
        let rules = P::start_of(variant.as_ref(), self.start.castling_mode)
            .ok_or("the game is of a variant, so it loads only as a `Game<VariantPosition>`")?;
        match rules.with_fen(&self.start.fen) {
            Ok((start, void_rights)) if void_rights.is_empty() => Ok(start),
            Ok((_, void_rights)) => Err(format!("the start position: {void_rights}")),
            Err(error) => Err(format!("the start position: {error}")),
        }
    }

    /// `start`, or the same under a former rule if more of the moves are legal by that.
    fn under_its_rules<P: Playable>(&self, start: P) -> P {
        let legal_plies = |start: &P| {
            let play = |position: &mut P, mv: &SavedMove| {
                *position = position.after_unchecked(position.judge(Attempt::Uci(&mv.uci)).ok()?);
                Some(())
            };
            self.moves.0.iter().scan(start.clone(), play).count()
        };
        start
            .under_former_rules()
            .filter(|it| legal_plies(it) > legal_plies(&start))
            .unwrap_or(start)
    }

    /// The terms of the game, and the fields of version 2, which are empty in version 1.
    fn terms(&mut self) -> Result<(GameOptions, SavedClocks), String> {
        let mut clocks = match (self.version.0, self.clocks.take()) {
            (1, Some(_)) => return Err("unknown field `clocks` in a game of version 1".into()),
            (2, None) => return Err("missing field `clocks` in a game of version 2".into()),
            (_, clocks) => clocks.unwrap_or_default(),
        };
        let options = GameOptions::new().draw_policy(self.draw_policy).clock_start(clocks.start);
        match self.time_control.take() {
            Some(white) => {
                let black = clocks.black_time_control.take().unwrap_or_else(|| white.clone());
                Ok((options.time_controls(white, black), clocks))
            }
            None if clocks == SavedClocks::default() => Ok((options, clocks)),
            None => Err("the field `clocks` is filled in, but there is no time control".into()),
        }
    }

    fn load<P: Playable>(mut self, own: Option<&Variant>) -> Result<Game<P>, String> {
        let (options, SavedClocks { added, added_when_undone, .. }) = self.terms()?;
        let mut game = Game::<P>::unjudged(self.under_its_rules(self.start(own)?), options);
        let Self { moves: List(moves), last_turn, undone_to, .. } = self;
        let mut added = added.0.into_iter().peekable();
        let mut added_at = |ply| Added::times(added.next_if(|it| it.ply == ply));
        // With room for play to go on, so that the next move does not ask for twice as much.
        let room = moves.len() + moves.len().min(10_000);
        if game.nodes.try_reserve_exact(room).and(game.history.try_reserve(room)).is_err() {
            return Err(too_long(moves.len()));
        }
        for SavedMove { uci, elapsed, draw_offer } in moves {
            (game.turn.draw_offer, game.turn.added) = (draw_offer, added_at(game.ply()));
            game.replay_one(Attempt::Uci(&uci), elapsed)
                .map_err(|error| format!("{error} ({})", excerpt(&uci)))?;
        }
        game.turn = Turn { added: added_at(game.ply()), ..last_turn };
        let elsewhere = added_when_undone.filter(|it| Some(it.ply) != undone_to.map(|it| it.ply));
        if let Some(Added { ply, .. }) = added.next().or(elsewhere) {
            return Err(format!("the time added at ply {ply} is out of order, or at no turn"));
        }
        // A variant's own rule may be called `abandonment` or `aborted`.
        if let (Some(saved), Some(ending)) =
            (&mut game.turn.outcome, game.history.position().ending())
            && saved.reason.name() == ending.reason.name()
        {
            saved.reason = ending.reason;
        }
        if !game.is_outcome_plausible() {
            let outcome = last_turn
                .outcome
                .map_or("that play goes on".into(), |outcome| format!("\"{outcome}\""));
            return Err(format!(
                "the saved outcome, {outcome}, does not fit the last position and its clocks"
            ));
        }
        if let Some(Undone { ply, elapsed, draw_offer }) = undone_to {
            if ply >= game.last_ply() {
                return Err(format!(
                    "the game is undone to ply {ply}, but has only {} moves",
                    game.last_ply()
                ));
            }
            game.go_to(ply);
            game.turn =
                Turn { elapsed, draw_offer, outcome: None, added: Added::times(added_when_undone) };
            if game.is_out_of_time() {
                return Err(format!(
                    "the game is undone to ply {ply}, but the flag has fallen there"
                ));
            }
        }
        Ok(game)
    }
}
