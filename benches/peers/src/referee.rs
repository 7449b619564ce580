//! The referee's races: who cannot mate, and the `status` stream.

use std::{fs, hint::black_box, io::Write, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use touchmove::{CastlingMode, Color, Setup};

use crate::{
    binary::Touchmove,
    operations::samples,
    timing::{Runner, best_in_turn, seconds},
};

/// Asks of both sides in each position of a chasolver test file, where a line is `WB`, with `-` for
/// a side that cannot mate, and a FEN.
pub fn cannot_mate(file: &Path) -> Result<()> {
    let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let (mut labels, mut ours, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    for (label, fen) in
        text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
    {
        let mut setup = Setup::from_fen(fen, CastlingMode::Standard)?;
        setup.drop_void_rights();
        let position = setup.to_position()?;
        labels.extend(label.bytes().map(|mark| mark == b'-'));
        theirs.push(
            position.fen().parse::<chess::Board>().map_err(|error| anyhow!("{fen}: {error}"))?,
        );
        ours.push(position);
    }
    let by_us = || {
        ours.iter().flat_map(|it| Color::ALL.map(|side| it.cannot_mate(side))).collect::<Vec<_>>()
    };
    let by_peer = || {
        theirs
            .iter()
            .flat_map(|it| chess::ALL_COLORS.map(|side| chasolver::is_unwinnable_fast(it, side)))
            .collect::<Vec<_>>()
    };
    let programs: [(&str, &dyn Fn() -> Vec<bool>); 2] =
        [("touchmove", &by_us), ("chasolver, fast", &by_peer)];
    let runners =
        programs.map(|(_, ask)| Box::new(move || Ok(seconds(|| black_box(ask())).1)) as Runner<'_>);

    println!("\n{}: {} sides cannot mate", file.display(), labels.iter().filter(|&&it| it).count());
    for ((name, ask), time) in programs.into_iter().zip(best_in_turn(3, runners.into())?) {
        let claimed: Vec<_> =
            ask().into_iter().zip(&labels).filter_map(|(says, &is)| says.then_some(is)).collect();
        let found = claimed.iter().filter(|&&is_right| is_right).count();
        let micros = time * 1e6 / labels.len() as f64;
        println!(
            "{name:16} finds {found}, {} wrongly, at {micros:.2} microseconds a query",
            claimed.len() - found
        );
    }
    Ok(())
}

pub fn status_stream(ours: &Touchmove, games: &Path) -> Result<()> {
    const QUERIES: usize = 200_000;
    let mut queries = tempfile::NamedTempFile::new()?;
    let lines: String = samples(games)?
        .iter()
        .cycle()
        .take(QUERIES)
        .flat_map(|sample| [&*sample.fen, "\n"])
        .collect();
    queries.write_all(lines.as_bytes())?;
    let runner = || {
        let (answers, time) = seconds(|| ours.status(queries.path()));
        ensure!(answers? == QUERIES, "some queries got no answer");
        Ok(time)
    };
    let time = best_in_turn(3, vec![Box::new(runner)])?[0];
    println!("\nstatus - --json: {:.0} queries a second", QUERIES as f64 / time);
    Ok(())
}
