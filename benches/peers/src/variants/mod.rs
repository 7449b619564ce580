//! The built-in variants: races against shakmaty and Fairy-Stockfish, and agreement with shakmaty.

mod agreement;
mod fairy;
mod lichess;

use anyhow::{Context, Result, ensure};
use shakmaty::{
    CastlingMode, FromSetup, Position,
    fen::Fen,
    variant::{Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck},
};
use touchmove::{
    Playable,
    perft::Perft,
    variant::{Variant, VariantPosition},
};

use crate::timing::seconds;

/// One of shakmaty's types, which has the rules compiled in.
trait Peer: Position + FromSetup + Clone + Default + 'static {
    fn like(ours: &VariantPosition) -> Result<Self> {
        let is_chess960 = ours.castling_mode() == touchmove::CastlingMode::Chess960;
        let position = ours
            .fen()
            .parse::<Fen>()?
            .into_position::<Self>(CastlingMode::from_chess960(is_chess960));
        position.ok().with_context(|| format!("shakmaty refuses {ours}"))
    }
}

impl<P: Position + FromSetup + Clone + Default + 'static> Peer for P {}

/// Work to do for each of shakmaty's variants.
trait ForEach {
    fn run<P: Peer>(&mut self, variant: &Variant) -> Result<()>;

    fn run_all(&mut self) -> Result<()> {
        self.run::<ThreeCheck>(&named("3check")?)?;
        self.run::<KingOfTheHill>(&named("kingofthehill")?)?;
        self.run::<Crazyhouse>(&named("crazyhouse")?)?;
        self.run::<Atomic>(&named("atomic")?)?;
        self.run::<Antichess>(&named("antichess")?)?;
        self.run::<Horde>(&named("horde")?)?;
        self.run::<RacingKings>(&named("racingkings")?)
    }
}

fn named(name: &str) -> Result<Variant> {
    Ok(name.parse()?)
}

/// The position after twenty plies that a fixed rule picks.
fn middle_game(variant: &Variant) -> VariantPosition {
    let mut position = variant.start();
    for ply in 0..20 {
        let moves = position.legal_moves();
        let mut next: Vec<_> = moves.into_iter().map(|mv| position.after_unchecked(mv)).collect();
        next.retain(|it| it.ending().is_none());
        next.sort_by_key(|it| it.fen());
        position = next.swap_remove(ply * 7 % next.len());
    }
    position
}

/// The seconds that we take to count the `nodes`.
fn count(position: &VariantPosition, depth: u32, nodes: u64) -> Result<f64> {
    let (counted, time) = seconds(|| Perft::new().count(position, depth));
    ensure!(counted? == nodes.into(), "the counts differ at depth {depth} of {position}");
    Ok(time)
}

pub use agreement::check;
pub use fairy::race as race_fairy;
pub use lichess::race;
