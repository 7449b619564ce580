//! A small authoritative game server on loopback. `cargo run --example server -- 7878`
//!
//! A client sends lines. The first is `join GAME white`, `black` or `spectator`. Players may then
//! send `move MOVE`, `draw` and `resign`. Everyone at a game hears `played`, `offered` and `over`
//! in the same order, and only its sender hears that a line is `refused`.

#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    error::Error,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, SyncSender},
    },
    thread,
};

use touchmove::{Color, Game};

const LONGEST_LINE: u64 = 256;
/// A client that falls this many lines behind is dropped, so that it never holds up a game.
const BACKLOG: usize = 4096;

/// One game and its people, all behind one lock: moves are judged and announced one at a time.
#[derive(Default)]
struct Room {
    game: Game,
    is_seated: [bool; 2],
    audience: Vec<SyncSender<String>>,
}

/// Its lock is held only to look a room up, so games never wait for each other.
type Lobby = Mutex<HashMap<String, Arc<Mutex<Room>>>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Room {
    fn announce(&mut self, line: String) {
        self.audience.retain(|listener| listener.try_send(line.clone()).is_ok());
    }

    /// The colour comes from the connection, never from the line, and the game does the rest.
    fn obey(&mut self, seat: Option<Color>, line: &str) -> Result<(), Box<dyn Error>> {
        let color = seat.ok_or("spectators only watch")?;
        match line.split_once(' ').unwrap_or((line, "")) {
            ("move", text) => {
                let played = self.game.play(color, text)?;
                self.announce(format!(
                    "played {} {} {}",
                    color.name(),
                    played.san,
                    self.game.position()
                ));
            }
            ("draw", "") => self
                .game
                .offer_draw(color)
                .map(|_| self.announce(format!("offered {}", color.name())))?,
            ("resign", "") => self.game.resign(color).map(drop)?,
            _ => return Err("say move MOVE, draw or resign".into()),
        }
        if let Some(outcome) = self.game.outcome() {
            self.announce(format!("over {} {}", outcome.result(), outcome.reason.name()));
        }
        Ok(())
    }
}

/// The client's lines, until it leaves or sends one that is too long.
fn lines(stream: &TcpStream) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        line.ends_with(b"\n").then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
}

fn attend(
    stream: &TcpStream,
    lobby: &Lobby,
    outbox: &SyncSender<String>,
) -> Result<(), Box<dyn Error>> {
    let mut lines = lines(stream);
    let first = lines.next().unwrap_or_default();
    let (name, seat) = match first.split(' ').collect::<Vec<_>>()[..] {
        ["join", name, "white"] => (name, Some(Color::White)),
        ["join", name, "black"] => (name, Some(Color::Black)),
        ["join", name, "spectator"] => (name, None),
        _ => return Err("say join GAME and then white, black or spectator".into()),
    };
    let room = Arc::clone(lock(lobby).entry(name.to_owned()).or_default());
    {
        let mut room = lock(&room);
        if seat.is_some_and(|color| std::mem::replace(&mut room.is_seated[color.index()], true)) {
            return Err("that seat is taken".into());
        }
        outbox.try_send(format!("joined {}", room.game.position()))?;
        room.audience.push(outbox.clone());
    }
    for line in lines {
        let mut room = lock(&room);
        if room
            .obey(seat, &line)
            .is_err_and(|refusal| outbox.try_send(format!("refused {refusal}")).is_err())
        {
            break;
        }
    }
    if let Some(color) = seat {
        lock(&room).is_seated[color.index()] = false;
    }
    Ok(())
}

/// Serves one client. A thread of its own writes to it, so that no lock is held during a write.
fn converse(stream: TcpStream, lobby: &Lobby) {
    let (outbox, letters) = mpsc::sync_channel::<String>(BACKLOG);
    thread::scope(|scope| {
        let stream = &stream;
        scope.spawn(move || {
            let mut letters = letters.iter().take_while(|line| !line.is_empty());
            let _ =
                letters.try_for_each(|line| (&mut &*stream).write_all((line + "\n").as_bytes()));
            let _ = stream.shutdown(Shutdown::Both);
        });
        if let Err(refusal) = attend(stream, lobby, &outbox) {
            let _ = outbox.send(format!("refused {refusal}"));
        }
        // An empty line tells the writer that this is the end.
        let _ = outbox.send(String::new());
    });
}

fn serve(listener: &TcpListener) {
    let lobby = Lobby::default();
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            scope.spawn(|| converse(stream, &lobby));
        }
    });
}

fn main() -> io::Result<()> {
    let port =
        std::env::args().nth(1).map_or(Ok(0), |port| port.parse()).map_err(io::Error::other)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    println!("listening on {}", listener.local_addr()?);
    serve(&listener);
    Ok(())
}
