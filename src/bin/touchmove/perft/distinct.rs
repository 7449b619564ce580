//! `touchmove perft --distinct`.

use std::{
    io::{self, Write},
    time::Instant,
};

use serde_json::json;
use touchmove::{Position, perft::Perft};

use super::Arguments;
use crate::{
    failure::{Answer, Failure, tell},
    progress::Progress,
};

pub fn run(
    arguments: &Arguments,
    position: &Position,
    perft: Perft<'_>,
) -> Result<Answer, Failure> {
    let (Arguments { depth, count, .. }, started) = (arguments, Instant::now());
    let counts = Progress::new().during(0.0..1.0, perft, |it| it.distinct(position, *depth))?;
    let seconds = started.elapsed().as_secs_f64();
    tell(format_args!("{seconds:.3} s ({})", count.settings("distinct")));

    let (mut output, rows) = (io::stdout().lock(), (1_u32..).zip(&counts));
    if arguments.json {
        let rows =
            rows.map(|(depth, count)| json!({ "depth": depth, "positions": count.to_string() }));
        let object = json!({
            "fen": position.to_string(),
            "depth": depth,
            "distinct": rows.collect::<Vec<_>>(),
            "seconds": seconds,
            "method": "distinct",
            "threads": count.threads(),
        });
        writeln!(output, "{object}")?;
    } else {
        let width = counts.iter().map(|count| count.to_string().len()).fold(9, usize::max);
        writeln!(output, "Depth  {:>width$}", "Positions")?;
        for (depth, count) in rows {
            writeln!(output, "{depth:>5}  {count:>width$}")?;
        }
    }
    Ok(Answer::Yes)
}
