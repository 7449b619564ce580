//! Finding out how a UCI engine counts, since UCI has no command for that.

use std::{
    cmp::Reverse,
    thread,
    time::{Duration, Instant},
};

use super::{
    ClientError, ClientErrorKind, Launch, Listing,
    dialogue::{Dialect, Dialogue, with_depth},
    listing::is_refusal,
    process::{Heard, Process},
};

/// The moves of the start position, which every trial asks for.
pub(super) const MOVES: u128 = 20;
/// The commands that engines count with, the commonest first.
const COMMANDS: [&str; 5] =
    ["go perft N", "perft N", "divide N", "perft depth N", "go perft depth N"];
/// How long to wait for them before the other commands get their turn.
const TRIAL: Duration = Duration::from_secs(2);
/// How long to keep waiting after `readyok`, which may arrive before the list.
pub(super) const GRACE: Duration = Duration::from_secs(1);
/// How long to wait after a lone total, for a `bestmove` that would show it to be a search's nodes.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);

/// Starts the engine and waits for `uciok`.
pub(super) fn greet(launch: &Launch) -> Result<Process, ClientError> {
    let mut process = Process::start(&launch.words, &launch.stop)?;
    process.send("uci");
    let (since, mut lines) = (Instant::now(), 0_u64);
    let failure = loop {
        match process.listen(since, launch.timeout)? {
            Heard::Line(line) if line == "uciok" => return Ok(process),
            Heard::Line(line) if line.ends_with(" uci") && is_refusal(&line) => {
                break ClientErrorKind::Nonsense(
                    "`uciok`, but it does not know `uci`. Some engines need an argument such as --uci",
                );
            }
            Heard::Line(line) => {
                lines += u64::from(!line.starts_with("id ") && !line.starts_with("option "));
                process.offers.take_line(&line);
            }
            Heard::Ended(status) => break ClientErrorKind::Crash(status),
            // One line may be a banner.
            Heard::Nothing if lines > 1 => break ClientErrorKind::Nonsense("`uciok`"),
            Heard::Nothing => break ClientErrorKind::Hang(launch.timeout),
        }
    };
    Err(process.failure(failure))
}

/// Finds the command that the engine counts with. Each is tried on a new process, since an engine
/// may take `go perft` for the start of an endless search.
pub(super) fn open(launch: &Launch, greeted: Process) -> Result<Dialogue, ClientError> {
    if let Some(command) = &launch.perft_command {
        return try_command(launch, greeted, command, Wait::InFull).outcome;
    }
    let first = try_command(launch, greeted, COMMANDS[0], Wait::Briefly);
    if first.outcome.as_ref().is_ok_and(|dialogue| dialogue.dialect.lists_moves) {
        return first.outcome;
    }
    let mut trials = try_at_once(launch, &COMMANDS[1..], Wait::Briefly);
    trials.insert(0, first);
    // An engine that has said nothing may only be slow to start.
    if trials.iter().all(|it| it.outcome.is_err()) {
        let (silent, mut answered): (Vec<_>, Vec<_>) =
            trials.into_iter().partition(|it| it.is_silent);
        let commands: Vec<_> = silent.into_iter().map(|it| it.command).collect();
        answered.append(&mut try_at_once(launch, &commands, Wait::InFull));
        trials = answered;
    }
    let best = trials.into_iter().max_by_key(Trial::merit);
    best.map_or(Err(ClientErrorKind::NoPerft.into()), |it| it.outcome)
}

/// How long to wait for an engine that says nothing.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    Briefly,
    InFull,
}

/// What came of one command.
struct Trial<'a> {
    command: &'a str,
    outcome: Result<Dialogue, ClientError>,
    /// The wait ended with no count, search, refusal or crash.
    is_silent: bool,
}

impl Trial<'_> {
    /// An engine that knows `perft N` may read `perft depth N` wrongly, so those forms come last.
    fn merit(&self) -> impl Ord + use<> {
        let is_usual = !self.command.contains("depth");
        let rank = match &self.outcome {
            Ok(dialogue) => 2 + 2 * u8::from(is_usual) + u8::from(dialogue.dialect.lists_moves),
            Err(error) => u8::from(is_usual && !matches!(error.kind, ClientErrorKind::NoPerft)),
        };
        (rank, Reverse(COMMANDS.iter().position(|it| *it == self.command)))
    }
}

/// An engine that ignores a command shows that only by its silence, so all of them wait at once.
fn try_at_once<'a>(launch: &Launch, commands: &[&'a str], wait: Wait) -> Vec<Trial<'a>> {
    let fresh = |command| match greet(launch) {
        Ok(process) => try_command(launch, process, command, wait),
        Err(error) => Trial { command, outcome: Err(error), is_silent: false },
    };
    thread::scope(|scope| {
        let start = |&it| (it, thread::Builder::new().spawn_scoped(scope, move || fresh(it)));
        let running: Vec<_> = commands.iter().map(start).collect();
        let ended = running.into_iter().map(|(command, thread)| {
            thread.ok().and_then(|it| it.join().ok()).unwrap_or_else(|| fresh(command))
        });
        ended.collect()
    })
}

/// A generator may be very wrong, but a number far from the right one is a time or an echo.
fn is_near(number: u128, right: u128) -> bool {
    (right / 5..=right * 3).contains(&number)
}

/// Whether an answer for the start position at depth 1 is a count of its moves.
pub(super) fn is_a_count(listing: &Listing) -> bool {
    !listing.moves.is_empty() || listing.total.is_some_and(|total| is_near(total, MOVES))
}

fn try_command<'a>(launch: &Launch, process: Process, command: &'a str, wait: Wait) -> Trial<'a> {
    let mut is_silent = false;
    Trial { command, outcome: hear_out(launch, process, command, wait, &mut is_silent), is_silent }
}

fn hear_out(
    launch: &Launch,
    mut process: Process,
    command: &str,
    wait: Wait,
    is_silent: &mut bool,
) -> Result<Dialogue, ClientError> {
    process.ask(&["position startpos", &with_depth(command, 1), "isready"]);
    let (started, mut warm_up) = (Instant::now(), None);
    let (mut listing, mut listed_when_ready) = (Listing::new(1, MOVES), None);
    let mut patience = launch.timeout;
    let is_search = |line: &str| {
        line.starts_with("bestmove") || line.contains(" pv ") || line.contains(" score ")
    };
    loop {
        if is_a_count(&listing) {
            warm_up.get_or_insert_with(|| started.elapsed());
        }
        let is_ready = listed_when_ready.is_some();
        let is_answered = is_ready && (listing.total.is_some() || listing.is_refusal());
        let more = match (wait, is_ready) {
            _ if is_answered && !listing.moves.is_empty() => break,
            _ if is_answered => AFTERTHOUGHT,
            (_, true) if wait == Wait::Briefly || warm_up.is_some() => GRACE,
            (Wait::Briefly, false) if warm_up.is_none() => TRIAL,
            _ => launch.timeout,
        };
        patience = patience.min(started.elapsed().saturating_add(more));
        match process.listen(started, patience)? {
            Heard::Line(line) if line == "readyok" && !is_ready => {
                listed_when_ready = Some(listing.moves.len());
                patience = started.elapsed().saturating_add(launch.timeout);
            }
            Heard::Line(line) if is_search(&line) && listing.moves.is_empty() => {
                return Err(process.failure(ClientErrorKind::NoPerft));
            }
            Heard::Line(line) => listing.take_line(&line),
            Heard::Ended(status) => return Err(process.failure(ClientErrorKind::Crash(status))),
            Heard::Nothing => break,
        }
    }
    let is_mute = !listing.has_other_lines() && listing.total.is_none();
    // What it printed may have been a note that it is starting.
    *is_silent = !listing.is_refusal() && listing.total.is_none();
    let failure = match listed_when_ready {
        Some(listed) if is_a_count(&listing) => {
            let dialect = Dialect {
                command: command.into(),
                warm_up: warm_up.unwrap_or_default(),
                lists_moves: !listing.moves.is_empty(),
                gives_total: listing.total.is_some_and(|total| is_near(total, MOVES)),
                is_overtaken: listed < listing.moves.len(),
            };
            return Ok(Dialogue::new(process, dialect));
        }
        Some(_) if is_mute || listing.is_refusal() => ClientErrorKind::NoPerft,
        None if !listing.has_other_lines() => ClientErrorKind::Hang(patience),
        _ => ClientErrorKind::Nonsense("a divide list in answer to its perft command"),
    };
    Err(process.failure(failure))
}
