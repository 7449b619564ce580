//! `touchmove diff`.

pub mod engine;
mod report;

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use engine::EngineArgs;
use report::Verdict;
use serde_json::json;
use touchmove::{
    GameOptions, Playable,
    diff::Diff,
    perft::MAX_DEPTH,
    uci::{ClientError, ClientErrorKind, Launch},
};

use crate::{
    failure::{Answer, Failure, printable, tell},
    position_args::PositionArgs,
    progress::Progress,
};

/// Find the position in which another engine's moves are wrong
///
/// If no position is given, it tries built-in positions, and then random ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove diff --engine ./my-engine")]
pub struct Arguments {
    /// The engine and its arguments; no shell is run
    #[arg(long, value_name = "COMMAND")]
    engine: String,
    /// The greatest depth [default: 4, or up to five million nodes if a position is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// How long to search [default: 10, or until the built-in positions are finished at depth 2]
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    time: Option<Duration>,
    /// The seed of the random positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Continue after a bug, and list each distinct one
    #[arg(long)]
    keep_going: bool,
    /// Look past the bugs with this reason, as in 'missing underpromotion'; may be repeated
    #[arg(long, value_name = "REASON")]
    ignore: Vec<String>,
    /// For an engine with no perft: check that its move at `go depth 1` is legal
    #[arg(long, conflicts_with_all = ["depth", "protocol", "perft_command"])]
    bestmove: bool,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    launch: EngineArgs,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let usual = &arguments.position.rules.start();
    let game = || arguments.position.game(GameOptions::new());
    let given = arguments.position.is_given().then(game).transpose()?;
    let diff = Diff::new().seed(arguments.seed);
    let diff = arguments.depth.into_iter().fold(diff, Diff::depth);
    let diff = arguments.time.into_iter().fold(diff, Diff::time);
    let diff = arguments.ignore.iter().fold(diff, |diff, reason| diff.ignore(reason));
    let diff = if arguments.keep_going { diff.keep_going() } else { diff };
    let launch = Launch::new(&arguments.engine);
    let launch = if arguments.bestmove { launch.best_move() } else { launch };
    if arguments.bestmove && given.as_ref().is_some_and(|it| it.position().ending().is_some()) {
        return Err(Failure::unreadable("that position has no move for the engine to choose"));
    }

    let started = Instant::now();
    let outcome = arguments.launch.with_engine(launch, usual, |engine| {
        with_progress(arguments.time, || match &given {
            Some(game) => diff.compare(engine, game.start(), &game.moves().collect::<Vec<_>>()),
            None => diff.hunt(engine, usual),
        })
    });
    tell(format_args!("{:.3} s", started.elapsed().as_secs_f64()));
    let report = outcome.map_err(|error| refuse(&error, arguments.json))?;

    for reason in &arguments.ignore {
        if !report.ignored.iter().any(|it| it.reason.eq_ignore_ascii_case(reason.trim())) {
            tell(format_args!(
                "warning: no bug had the reason {reason:?}, which was to be ignored"
            ));
        }
    }
    if let (Some(found), false) = (&report.disagreement, arguments.json || arguments.keep_going) {
        tell(format_args!("If this is on purpose, add --ignore '{}'", found.reason));
    }

    let verdict = Verdict {
        report,
        is_given: given.is_some(),
        lists_all: arguments.keep_going,
        is_from_search: arguments.bestmove,
    };
    let text = if arguments.json { verdict.json().to_string() } else { verdict.to_string() };
    // A closed pipe must not turn a disagreement into an agreement.
    match writeln!(io::stdout(), "{}", printable(text)).map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(verdict.answer()),
        Err(failure) => Err(failure),
    }
}

fn refuse(error: &ClientError, is_json: bool) -> Failure {
    if is_json {
        let _ = writeln!(io::stdout(), "{}", json!({ "error": error }));
    }
    let cannot_count = matches!(error.kind(), ClientErrorKind::NoPerft);
    let advice = "\nIf it has another, name it with --perft-command. Until it has one, --bestmove checks that the moves that it chooses are legal.";
    Failure::unreadable(format_args!("{error}{}", if cannot_count { advice } else { "" }))
}

/// Does `work`, while a bar on a terminal shows how much of the time is gone. With no `limit`, a
/// slow engine takes longer than the usual time, and the user is told so.
fn with_progress<T>(limit: Option<Duration>, work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(100);
    let time = limit.unwrap_or(Duration::from_secs(10));
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let (progress, started) = (Progress::new(), Instant::now());
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let [gone, all] = [started.elapsed(), time].map(|it| it.as_millis() as u64);
                if limit.is_none() && gone > all + 1000 {
                    drop(progress);
                    return tell("going on until the result is conclusive; --time sets a limit");
                }
                progress.update(gone.min(all), all);
            }
        });
        let _running = running;
        work()
    })
}
