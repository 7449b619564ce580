//! The arguments that say how to run another engine, and ending it when we are interrupted.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use signal_hook::{consts, flag, low_level};
use touchmove::{
    AnyPosition,
    uci::{Client, ClientError, Launch},
};

use crate::failure::tell;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// How to ask the engine [default: uci, or script if it exits without answering `uci`]
    #[arg(long, requires = "engine")]
    protocol: Option<Protocol>,
    /// The engine's command that counts, as in 'perft depth N' [default: the usual ones are tried]
    #[arg(long, value_name = "COMMAND", requires = "engine", conflicts_with = "protocol")]
    perft_command: Option<String>,
    /// Report a hang after ten times the expected time plus this many seconds [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "engine")]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// UCI, with a command such as `go perft N`
    Uci,
    /// A perftree script, run as COMMAND DEPTH FEN [MOVES]
    Script,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 2.5")
}

fn fatal_signals() -> Vec<i32> {
    let signals = [consts::SIGINT, consts::SIGTERM].into_iter();
    // Away from a terminal we may be under `nohup`, which a handler for the hang-up would undo.
    #[cfg(unix)]
    let signals = signals
        .chain([consts::SIGQUIT])
        .chain(std::io::IsTerminal::is_terminal(&std::io::stderr()).then_some(consts::SIGHUP));
    signals.collect()
}

impl EngineArgs {
    /// Does `work` with the engine. A signal that would end this program ends the engine first.
    pub fn with_engine<T>(
        &self,
        launch: Launch,
        rules: &AnyPosition,
        work: impl FnOnce(&mut Client) -> Result<T, ClientError>,
    ) -> Result<T, ClientError> {
        let (stop, caught) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
        let is_over = Arc::new(AtomicBool::new(false));
        for signal in fatal_signals() {
            // Without a handler the engine still sees its input end, so a failure is no reason to stop.
            let _ = flag::register_conditional_default(signal, Arc::clone(&is_over));
            let _ = flag::register_usize(signal, Arc::clone(&caught), signal as usize);
            let _ = flag::register(signal, Arc::clone(&stop));
        }

        let mut launch = match self.protocol {
            None => launch,
            Some(Protocol::Uci) => launch.uci(),
            Some(Protocol::Script) => launch.script(),
        };
        if let Some(command) = &self.perft_command {
            launch = launch.perft_command(command);
        }
        if let Some(timeout) = self.timeout {
            launch = launch.timeout(timeout);
        }
        let outcome = launch.stop_flag(stop).start().and_then(|mut engine| {
            if let Some(option) = engine.unlisted_option(rules) {
                tell(format_args!(
                    "warning: the engine does not list {option}, so it may be playing other rules"
                ));
            }
            work(&mut engine)
        });

        is_over.store(true, Relaxed);
        if let signal @ 1.. = caught.load(Relaxed) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
        outcome
    }
}
