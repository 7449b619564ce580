//! The race of a whole program: one alpha-beta search over each library, on the same nodes.

mod cpp;
mod ours;
mod peers;
mod tree;

use anyhow::{Result, anyhow, ensure};
use cpp::CppSearch;
use ours::StagedSearch;
use peers::{Cozy, Gigachess, Shakmaty};
use shakmaty::{CastlingMode, fen::Fen};
use touchmove::Position;

use crate::timing::{Runner, best_in_turn, geometric_mean, seconds};

/// How many of the positions have at most, and have more than, `ENDING` pieces.
const EACH: usize = 8;
const ENDING: usize = 14;
/// Each search goes as deep as it takes to visit this many nodes.
const NODES: u64 = 300_000;

/// Races on some of the `fens`, half of them endings. Returns the mean ratio for the stages.
pub fn race(fens: &[String]) -> Result<f64> {
    let all = fens.iter().map(|fen| Position::from_fen(fen)).collect::<Result<Vec<_>, _>>()?;
    let (endings, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|position| position.occupied().len() <= ENDING);
    println!("\nSearch: times as fast as the best of cozy-chess, shakmaty and gigachess");
    println!(
        "{:>9} {:>9} {:>9} {:>9} {:>8}  position",
        "visitor", "stages", "C++", "C++/Rust", "ns/node"
    );
    let (cpp, mut ratios) = (CppSearch::build()?, [const { Vec::new() }; 4]);
    for positions in [others, endings] {
        let spread = positions.iter().step_by((positions.len() / EACH).max(1)).take(EACH);
        for &position in spread {
            let deep_enough = (1..16).find(|&depth| tree::nodes(&position, depth) >= NODES);
            let depth = deep_enough.unwrap_or(15);
            let visited = || tree::nodes(&position, depth);
            let (_, by_visitor) = times::<false>(position, depth, visited, None)?;
            let staged = || touchmove::with_backend(StagedSearch(position, depth));
            let (nodes, best) = times::<true>(position, depth, staged, Some(&cpp))?;
            let peer = |best: &[f64]| best[1].min(best[2]).min(best[3]);
            let row @ [visitor, stages, in_cpp, slowdown] = [
                peer(&by_visitor) / by_visitor[0],
                peer(&best) / best[0],
                peer(&best) / best[4],
                best[4] / best[0],
            ];
            let nanoseconds = 1e9 * best[0] / nodes as f64;
            println!(
                "{visitor:9.2} {stages:9.2} {in_cpp:9.2} {slowdown:9.2} {nanoseconds:8.0}  {position}"
            );
            ratios.iter_mut().zip(row).for_each(|(ratios, ratio)| ratios.push(ratio));
        }
    }
    let [visitor, stages, in_cpp, slowdown] = ratios.map(|ratios| geometric_mean(&ratios));
    println!("{visitor:9.2} {stages:9.2} {in_cpp:9.2} {slowdown:9.2} {:8}  geometric mean", "");
    Ok(stages)
}

/// The nodes, and the best times of `ours`, of the three peers, and of the search in C++ if given.
fn times<const PROMOTIONS: bool>(
    position: Position,
    depth: i32,
    ours: impl Fn() -> u64,
    cpp: Option<&CppSearch>,
) -> Result<(u64, Vec<f64>)> {
    let fen = position.to_string();
    let cozy = Cozy::<PROMOTIONS>(fen.parse().map_err(|error| anyhow!("{fen}: {error}"))?);
    let shakmaty =
        Shakmaty::<PROMOTIONS>(fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?);
    let gigachess = Gigachess::<PROMOTIONS>(
        gigachess::fen::parse_fen(&fen).map_err(|error| anyhow!("{fen}: {error}"))?,
    );
    let nodes = ours();
    let searches: [&dyn Fn() -> u64; 4] =
        [&ours, &|| tree::nodes(&cozy, depth), &|| tree::nodes(&shakmaty, depth), &|| {
            tree::nodes(&gigachess, depth)
        }];
    let checked = move |(visited, time): (u64, f64)| {
        ensure!(visited == nodes, "{position}: {visited} nodes, where touchmove has {nodes}");
        Ok(time)
    };
    let in_rust = searches.map(|it| -> Runner<'_> { Box::new(move || checked(seconds(it))) });
    let in_cpp =
        cpp.map(|it| -> Runner<'_> { Box::new(move || checked(it.run(position, depth)?)) });
    Ok((nodes, best_in_turn(7, in_rust.into_iter().chain(in_cpp).collect())?))
}
