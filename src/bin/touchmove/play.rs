//! `touchmove play`: two people at one terminal.

mod files;
mod screen;
mod table;

use std::{
    io::{self, BufReader, Write},
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use table::{Reply, Table};
use touchmove::{
    Bitboard, GameOptions, TimeControl,
    text::{LineError, Lines},
    variant::VariantPosition,
};

use crate::{
    failure::{Answer, Failure, printable},
    position_args::PositionArgs,
    rules_args::Start,
};

/// One type serves every game, since `load` can bring any variant to the table.
type Game = touchmove::Game<VariantPosition>;

/// Referee a game between two people at this terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove play --clock 300+2")]
pub struct Arguments {
    /// The time control in seconds, like 300, 180+2, 40/5400+30:1800+30, 300d5, 300b5, 60/move or *60
    #[arg(long, value_name = "CONTROL")]
    clock: Option<TimeControl>,
    /// Go on with a saved game; PGN of a variant of your own also needs its --variant
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "fen", "start", "moves", "chess960"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(arguments: &Arguments) -> Result<Answer, Failure> {
    let mut table = match &arguments.load {
        Some(file) => {
            Table::load(file, arguments.position.rules.variant()).map_err(Failure::unreadable)?
        }
        None => {
            let options = arguments
                .clock
                .clone()
                .into_iter()
                .fold(GameOptions::new(), GameOptions::time_control);
            let usual = match arguments.position.rules.start() {
                Start::Standard(usual) => usual.into(),
                Start::Variant(usual) => usual,
            };
            Table::new(arguments.position.query().game(&usual, options)?)
        }
    };
    // Input has a thread of its own, so that a flag can fall while nobody types.
    let (sender, lines) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || {
        Lines::new(BufReader::new(io::stdin())).try_for_each(|line| sender.send(line))
    })?;

    let mut output = anstream::stdout();
    let mut reply = Reply::Board("Type a move, like e4 or e2e4, or help.".into(), Bitboard::EMPTY);
    let mut last_tick = Instant::now();
    loop {
        match reply {
            Reply::Board(text, marked) => {
                writeln!(output, "\n{}\n{}", screen::board(&table.game, marked), printable(text))?
            }
            Reply::Text(text) => writeln!(output, "{}", printable(text))?,
            Reply::Quit => return Ok(Answer::Yes),
        }
        write!(output, "{}", screen::prompt(&table.game))?;
        output.flush()?;

        let was_running = table.game.outcome().is_none();
        let line = lines.recv_timeout(
            table.game.time_until_flag().filter(|_| was_running).unwrap_or(Duration::MAX),
        );
        // Whole milliseconds keep a saved game's clock readings short. The rest counts next time.
        let elapsed = Duration::from_millis(last_tick.elapsed().as_millis() as u64);
        last_tick += elapsed;
        let has_flag_fallen = table.game.pass_time(elapsed).is_some() && was_running;
        reply = match line {
            _ if has_flag_fallen => Reply::Board("Time is up.".into(), Bitboard::EMPTY),
            Ok(Ok(line)) => table.obey(&line),
            Ok(Err(LineError::Io(error))) => return Err(error.into()),
            Ok(Err(error)) => Reply::Text(error.to_string()),
            Err(RecvTimeoutError::Timeout) => Reply::Text(String::new()),
            Err(RecvTimeoutError::Disconnected) => writeln!(output).map(|()| Reply::Quit)?,
        };
    }
}
