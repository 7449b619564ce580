//! Splitting a stream into games, in bounded memory.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, Read},
    ops::Range,
    sync::Arc,
};

use super::{
    Batch, LONGEST_GAME, RawGame,
    batch::{Chunk, ENOUGH_TEXT, last_sure_start},
    games::Place,
    raw::{Ending, Record},
    split::Split,
    syntax::{ends_with_result, skip_filler, tag_line},
};
use crate::text::{Decoding, Encoding, Text, Texts, scan::skip_blanks};

/// A game's end is only trusted when this many bytes beyond it have been read.
const LOOKAHEAD: usize = 4096;
/// Small enough to stay in the cache between being read and being parsed.
const FIRST_BUFFER: usize = 128 << 10;
const LARGEST_BUFFER: usize = LONGEST_GAME + 2 * LOOKAHEAD;
/// The most games in a batch that the reader splits itself.
const ENOUGH_GAMES: usize = 1024;
/// The most chunks that the reader keeps while it waits for other threads to split them.
const MOST_UNSPLIT: usize = 64;

/// The games of a stream, one at a time. It holds no more than the longest of them.
///
/// zip, gzip, bzip2, Zstandard and UTF-16 are recognised by their first bytes, and any other encoding
/// than UTF-8 is guessed. There is no need for a `BufReader`. The [module](super) has an example.
pub struct Reader<R> {
    /// The file, or the member of an archive that is being read.
    text: Option<Text<R>>,
    later_texts: Texts<R>,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read and not yet handed out.
    pending: Range<usize>,
    /// How the text ended, once it has.
    ending: Option<Ending>,
    /// Held back until the games that came before it have been handed out.
    failure: Option<io::Error>,
    /// The rest of a game that was too long is still to be skipped.
    skipping: bool,
    /// No game or batch of this text has been handed out.
    is_untouched: bool,
    /// What has been handed out, apart from the `unsplit` chunks.
    place: Place,
    unsplit: VecDeque<Arc<Chunk>>,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, whose first bytes it reads at once.
    pub fn new(input: R) -> Self {
        Self::of(input, None)
    }

    /// A reader of `input` that is in this `encoding`, unless it starts with a byte-order mark.
    /// Bytes that the encoding lacks become U+FFFD.
    ///
    /// ```
    /// use touchmove::pgn::Reader;
    ///
    /// let mut reader = Reader::with_encoding(&b"[White \"\xd2\xe0\xeb\xfc\"] *"[..], "cp1251".parse()?);
    /// assert_eq!(reader.next_game()?.unwrap().tag("White").unwrap(), "Таль");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_encoding(input: R, encoding: Encoding) -> Self {
        Self::of(input, Some(encoding))
    }

    fn of(input: R, encoding: Option<Encoding>) -> Self {
        let mut texts = Texts::new(input, encoding, Decoding::OnlyMultibyte);
        Self {
            text: texts.next(),
            later_texts: texts,
            buffer: vec![0; FIRST_BUFFER],
            pending: 0..0,
            ending: None,
            failure: None,
            skipping: false,
            is_untouched: true,
            place: Place::default(),
            unsplit: VecDeque::new(),
        }
    }

    /// The next game, with or without errors, or `None` after the last.
    ///
    /// # Errors
    ///
    /// If the input cannot be read or unpacked. The whole games before that place come first. Nothing
    /// comes after the error, except the next member of an archive.
    pub fn next_game(&mut self) -> io::Result<Option<RawGame<'_>>> {
        self.count_unsplit(0);
        while self.text.is_some() {
            if !self.is_other_member()
                && let Some((range, record)) = self.cut()
            {
                self.is_untouched = false;
                let (guess, member) = (self.guess(), self.member());
                return Ok(Some(RawGame::new(&self.buffer[range], record, guess, member)));
            }
            self.next_text()?;
        }
        Ok(None)
    }

    /// The next few hundred games, which can be sent to another thread. A file with no games gives one
    /// empty batch, and so does each such member of an archive.
    ///
    /// # Errors
    ///
    /// As [`Reader::next_game`].
    pub fn next_batch(&mut self) -> io::Result<Option<Batch>> {
        while self.text.is_some() {
            let mut batch = None;
            if !self.is_other_member() {
                batch = self.unsplit_batch().or_else(|| self.split_batch());
            }
            if batch.is_some() {
                self.is_untouched = false;
                return Ok(batch);
            }
            let empty = self.is_untouched.then(|| self.batch(Arc::new(Chunk::new(b""))));
            self.next_text()?;
            if empty.is_some() {
                return Ok(empty);
            }
        }
        Ok(None)
    }

    /// How many games have been handed out, one by one or in batches.
    #[doc(hidden)]
    pub fn games_so_far(&mut self) -> u64 {
        self.count_unsplit(0);
        self.place.games
    }

    /// How many bytes of a zip archive have been taken from the input, and not yet unpacked.
    #[doc(hidden)]
    pub fn bytes_set_aside(&self) -> u64 {
        self.later_texts.bytes_set_aside()
    }

    fn guess(&self) -> Option<Encoding> {
        self.text.as_ref()?.guess()
    }

    fn member(&self) -> Option<&str> {
        self.text.as_ref()?.member.as_deref()
    }

    /// Whether the text is a member of an archive that is not PGN, such as a README: its name does
    /// not have `.pgn`, it does not start with move 1, and no line near its start is a tag.
    fn is_other_member(&mut self) -> bool {
        if !self.is_untouched || self.member().is_none_or(|it| it.to_lowercase().contains(".pgn")) {
            return false;
        }
        self.pass_gap();
        let text = &self.buffer[self.pending.clone()];
        !matches!(text[skip_filler(text, 0)..], [b'[', ..] | [b'1', b'.', ..])
            && tag_line(text, 0..text.len()).is_none()
    }

    /// Goes on to the archive's next member, and gives the error that ended the last one.
    fn next_text(&mut self) -> io::Result<()> {
        self.count_unsplit(0);
        self.place = Place { games: self.place.games, ..Place::default() };
        (self.pending, self.ending, self.skipping, self.is_untouched) = (0..0, None, false, true);
        // The last decoder's memory is freed before the next one takes its own.
        self.text = None;
        self.text = self.later_texts.next();
        self.failure.take().map_or(Ok(()), Err)
    }

    /// A batch whose games have places that count from the start of the text.
    fn batch(&self, chunk: Arc<Chunk>) -> Batch {
        let (member, guess) = (self.member().map(Into::into), self.guess());
        Batch { chunk, start: Place::default(), earlier: Vec::new(), member, guess }
    }

    /// The text up to a place where a game surely starts, if there is such a place.
    fn unsplit_batch(&mut self) -> Option<Batch> {
        self.pass_gap()?;
        while self.ending.is_none() && self.pending.len() < ENOUGH_TEXT * 3 / 4 {
            self.read_more();
        }
        self.count_unsplit(MOST_UNSPLIT);
        let text = &self.buffer[self.pending.clone()];
        let end = last_sure_start(&text[..text.len().min(ENOUGH_TEXT)])?;
        let (chunk, earlier) = (Arc::new(Chunk::new(&text[..end])), self.unsplit.clone().into());
        self.pending.start += end;
        self.unsplit.push_back(chunk.clone());
        Some(Batch { start: self.place, earlier, ..self.batch(chunk) })
    }

    fn split_batch(&mut self) -> Option<Batch> {
        self.count_unsplit(0);
        let (mut text, mut games) = (Vec::new(), Vec::new());
        while text.len() < ENOUGH_TEXT
            && games.len() < ENOUGH_GAMES
            && let Some((range, record)) = self.cut()
        {
            games.push((text.len()..text.len() + range.len(), record));
            text.extend_from_slice(&self.buffer[range]);
        }
        (!games.is_empty()).then(|| self.batch(Arc::new(Chunk::of_games(text, games))))
    }

    /// Adds to `place` the chunks that have been split since, and splits all but the `most` newest.
    fn count_unsplit(&mut self, most: usize) {
        while let Some(chunk) = self.unsplit.front()
            && (chunk.is_split() || self.unsplit.len() > most)
        {
            self.place = self.place + chunk.length();
            self.unsplit.pop_front();
        }
    }

    /// The next game, and where its text is in the buffer.
    fn cut(&mut self) -> Option<(Range<usize>, Record)> {
        loop {
            self.pass_gap()?;
            let text = &self.buffer[self.pending.clone()];
            let split @ Split { end, is_guess, .. } = Split::of(text);
            let has_ended = self.ending.is_some() || end + LOOKAHEAD <= text.len();
            let is_sure = self.ending.is_some() || has_ended && !is_guess;
            if !is_sure && text.len() < LARGEST_BUFFER {
                self.read_more();
                continue;
            }

            // If the input failed within a game, only the failure is reported, and not that game.
            let is_whole = self.failure.is_none() || end < text.len() || ends_with_result(text);
            let game = is_whole.then(|| self.place.take_game(text, split, self.ending));
            let Some((length, record)) = game.flatten() else {
                self.advance(end);
                continue;
            };
            let kept = self.pending.start..self.pending.start + length;
            let passed = if has_ended { end } else { text.len() - LOOKAHEAD };
            self.skipping = !has_ended;
            self.advance(passed);
            return Some((kept, record));
        }
    }

    /// Goes on to the first byte of the next game, if there is one.
    fn pass_gap(&mut self) -> Option<()> {
        loop {
            if self.ending.is_none() && self.pending.len() <= 2 * LOOKAHEAD {
                self.read_more();
                continue;
            }
            let text = &self.buffer[self.pending.clone()];
            text.first()?;
            let in_sight = text.len() - if self.ending.is_some() { 0 } else { LOOKAHEAD };
            let gap = if self.skipping {
                let next_game = tag_line(text, 0..in_sight);
                self.skipping = next_game.is_none();
                // The line break is kept, to show that a tag at the very edge starts a line.
                next_game.unwrap_or(in_sight - usize::from(self.ending.is_none()))
            } else {
                skip_blanks(&text[..in_sight], 0)
            };
            if gap == 0 {
                return Some(());
            }
            self.advance(gap);
        }
    }

    fn advance(&mut self, length: usize) {
        self.place.advance(&self.buffer[self.pending.clone()], length);
        self.pending.start += length;
    }

    /// At least doubles what is pending, so that a long game is not searched once for each read.
    fn read_more(&mut self) {
        self.buffer.copy_within(self.pending.clone(), 0);
        self.pending = 0..self.pending.len();
        let wanted = (2 * self.pending.end).clamp(1, LARGEST_BUFFER);
        if wanted > self.buffer.len() {
            self.buffer.resize(wanted, 0);
        }
        while self.ending.is_none() && self.pending.end < wanted {
            let room = &mut self.buffer[self.pending.end..];
            match self.text.as_mut().map_or(Ok(0), |text| text.read(room)) {
                Ok(0) => self.ending = Some(Ending::EndOfFile),
                Ok(length) => self.pending.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.ending, self.failure) = (Some(Ending::EndOfFile), Some(error)),
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("place", &self.place).finish_non_exhaustive()
    }
}
