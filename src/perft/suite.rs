//! Reading files of positions with their expected counts.
//!
//! Three forms are read, even within one file:
//!
//! - EPD, where a line is a position and its counts: `FEN ;D1 20 ;D2 400`.
//! - Rows of a table, with the counts from depth 1 on: `FEN,20,400`.
//! - The `.perft` form: perhaps a line `id NAME`, a line `epd FEN`, and lines like `perft 2 400`.
//!
//! `#` starts a comment line. A position whose `id` has `960`, `frc` or `xfen` in it is read
//! as Chess960.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, BufReader, Read},
};

use super::MAX_DEPTH;
use crate::{
    notation::{EpdOperation, FenError, FenErrorKind, split_epd},
    playable::Playable,
    position::{Faults, Position},
    text::{self, LineError, Lines},
    types::CastlingMode,
};

/// A position and the counts that a suite expects of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case<P = Position> {
    /// The line that gives the position, from 1.
    pub line: u64,
    /// The position, without any void rights.
    pub position: P,
    /// The castling rights and en passant square that were void, and so dropped.
    pub dropped: Faults,
    /// The counts, in the file's order. There is at least one, unless the reader
    /// [allows none](SuiteReader::allowing_no_counts).
    pub expectations: Vec<Expectation>,
    /// The operations that are not counts, such as `id`.
    others: Vec<EpdOperation>,
}

impl<P> Case<P> {
    /// Adds a count, in the order of the depths.
    pub fn add_count(&mut self, depth: u32, nodes: u128) {
        self.expectations.push(Expectation { line: self.line, depth, nodes });
        self.expectations.sort_by_key(|it| it.depth);
    }
}

/// A line of a suite, such as `FEN ;D1 20 ;D2 400 ;id "start"`.
impl<P: Playable> fmt::Display for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.position)?;
        for Expectation { depth, nodes, .. } in &self.expectations {
            write!(f, " ;D{depth} {nodes}")?;
        }
        self.others
            .iter()
            .try_for_each(|it| write!(f, " ;{}", it.to_string().trim_end_matches(';')))
    }
}

/// One expected count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// The line that gives the count, from 1.
    pub line: u64,
    /// The depth, at most [`MAX_DEPTH`].
    pub depth: u32,
    /// The count.
    pub nodes: u128,
}

/// A line of a suite that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct SuiteError {
    line: u64,
    kind: Box<SuiteErrorKind>,
}

/// The cause of a [`SuiteError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SuiteErrorKind {
    /// The input failed. Nothing more is read.
    #[error(transparent)]
    Io(io::Error),
    /// The line is over 1 MiB.
    #[error("{}", LineError::TooLong)]
    LineTooLong,
    /// The position or its operations are malformed.
    #[error(transparent)]
    Epd(FenError),
    /// The position is not playable.
    #[error(transparent)]
    Faults(Faults),
    /// A castling right exists only in Chess960, and nothing says whether this is Chess960.
    #[error(
        "the castling rights exist only in Chess960: pass --chess960 or put 960 in the position's \
         id, or for standard chess take them out of the FEN"
    )]
    AmbiguousCastling,
    /// This text should have been a depth and a count.
    #[error("{} is not a depth up to {MAX_DEPTH} and a count, as in `D2 400` or `perft 2 400`", text::excerpt(.0))]
    Count(String),
    /// The position has no counts.
    #[error("the position has no counts, such as `;D1 20` or a line `perft 1 20`")]
    NoCounts,
    /// A `perft` line has no position.
    #[error("a `perft` line needs an `epd` line before it")]
    NoPosition,
}

impl SuiteError {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What went wrong.
    pub fn kind(&self) -> &SuiteErrorKind {
        &self.kind
    }
}

/// The cases of a suite, one by one. After a bad line it goes on with the next.
///
/// ```
/// use touchmove::{CastlingMode, perft::{Perft, SuiteReader}};
///
/// let file = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D2 66";
/// for case in SuiteReader::new(file.as_bytes(), CastlingMode::Standard) {
///     let case = case?;
///     for expected in &case.expectations {
///         assert_eq!(Perft::new().count(&case.position, expected.depth)?, expected.nodes);
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SuiteReader<'a, P = Position> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<BufReader<Box<dyn Read + Send + 'a>>>>,
    /// A position under the suite's rules.
    rules: P,
    /// What the last `id` line says, until a position takes it.
    name: Option<String>,
    needs_counts: bool,
    open: Open<P>,
    ready: VecDeque<Result<Case<P>, SuiteError>>,
}

/// What a `perft` line would belong to.
enum Open<P> {
    Nothing,
    Case(Box<Case<P>>),
    /// A position that has been reported as bad. Its counts are passed over.
    Refused,
}

impl<'a> SuiteReader<'a> {
    /// Reads from `input`, which needs no buffering. `mode` is as in
    /// [`Setup::from_fen`](crate::Setup::from_fen).
    pub fn new(input: impl Read + Send + 'a, mode: CastlingMode) -> Self {
        Self::with_rules(input, Position::start_in(mode))
    }
}

impl<'a, P: Playable> SuiteReader<'a, P> {
    /// Reads positions of the variant and the castling mode that `rules` has.
    pub fn with_rules(input: impl Read + Send + 'a, rules: P) -> Self {
        let input: Box<dyn Read + Send> = Box::new(text::open(input));
        Self {
            lines: Some(Lines::new(BufReader::new(input))),
            rules,
            name: None,
            needs_counts: true,
            open: Open::Nothing,
            ready: VecDeque::new(),
        }
    }

    /// Also gives the positions that have no counts.
    pub fn allowing_no_counts(self) -> Self {
        Self { needs_counts: false, ..self }
    }

    fn take_line(&mut self, line: u64, text: &str) -> Result<(), SuiteErrorKind> {
        let (keyword, rest) = text.split_once(' ').unwrap_or((text, ""));
        match keyword.to_ascii_lowercase().as_str() {
            comment
                if comment.is_empty() || comment.starts_with('#') || comment.starts_with("//") => {}
            "id" => {
                self.name = Some(rest.to_owned());
                self.close(Open::Nothing);
            }
            "perft" => match &mut self.open {
                Open::Case(case) => case.expectations.push(expectation(line, rest, text)?),
                Open::Nothing => return Err(SuiteErrorKind::NoPosition),
                Open::Refused => {}
            },
            _ if is_table_header(text) || is_table_filler(text) => {}
            keyword => {
                self.close(Open::Refused);
                let fen = if keyword == "epd" { rest } else { text };
                self.open = Open::Case(Box::new(self.case(line, fen)?));
            }
        }
        Ok(())
    }

    fn case(&mut self, line: u64, text: &str) -> Result<Case<P>, SuiteErrorKind> {
        let name = self.name.take();
        let is_named_chess960 = name.as_deref().is_some_and(names_chess960);
        let row = table_row(text);
        let (fen, rest) = row.as_ref().map_or_else(|| split_epd(text), |cells| (cells[0], ""));
        let operations = EpdOperation::read_all(rest);
        let mut ids = operations.iter().flatten().filter(|it| it.opcode == "id");
        let chess960 = (is_named_chess960 || ids.any(|it| names_chess960(&it.operands.join(" "))))
            .then(|| P::start_of(Some(&self.rules.variant()), CastlingMode::Chess960));
        let rules = chess960.flatten().unwrap_or_else(|| self.rules.clone());
        let (position, dropped) = rules.with_fen(fen).map_err(|error| match error.kind() {
            FenErrorKind::Faults(faults) => SuiteErrorKind::Faults(faults.clone()),
            FenErrorKind::AmbiguousCastling => SuiteErrorKind::AmbiguousCastling,
            _ => SuiteErrorKind::Epd(error),
        })?;
        let mut others = operations.map_err(SuiteErrorKind::Epd)?;
        let expectations = match row {
            Some(cells) => counts_in_cells(line, &cells)?,
            None => counts_in_operations(line, &others)?,
        };
        others.retain(|it| depth_in(&it.opcode).is_none());
        others.extend(name.and_then(|name| EpdOperation::new("id", [name]).ok()));
        Ok(Case { line, position, dropped, expectations, others })
    }

    /// Ends the open case, if any.
    fn close(&mut self, next: Open<P>) {
        match std::mem::replace(&mut self.open, next) {
            Open::Case(case) if self.needs_counts && case.expectations.is_empty() => {
                self.report(case.line, SuiteErrorKind::NoCounts)
            }
            Open::Case(case) => self.ready.push_back(Ok(*case)),
            Open::Nothing | Open::Refused => {}
        }
    }

    fn report(&mut self, line: u64, kind: SuiteErrorKind) {
        self.ready.push_back(Err(SuiteError { line, kind: Box::new(kind) }));
    }
}

/// Whether an `id` names Chess960, or X-FEN, which is its notation. A bare number is only a place
/// in the file.
fn names_chess960(id: &str) -> bool {
    let id = id.to_ascii_lowercase();
    ["960", "xfen", "x-fen", "frc"].iter().any(|it| id.contains(it))
        && id.trim().parse::<u64>().is_err()
}

/// The cells of a line, without their quotes. The first comma or semicolon is the separator.
fn cells(text: &str) -> Vec<&str> {
    let (separator, mut is_quoted) = (text.chars().find(|it| matches!(it, ',' | ';')), false);
    let cells = text.split(|it| {
        is_quoted ^= it == '"';
        !is_quoted && Some(it) == separator
    });
    cells.map(|cell| cell.trim().trim_matches('"')).collect()
}

/// The cells of a line that has a FEN and then bare numbers.
fn table_row(text: &str) -> Option<Vec<&str>> {
    let cells = cells(text);
    let first_count = cells[1..].iter().find(|cell| !cell.is_empty())?;
    let is_row = first_count.starts_with(|it: char| it.is_ascii_digit());
    (is_row && split_epd(cells[0]).1.trim().is_empty()).then_some(cells)
}

/// Whether a line is like `fen,depth 1,depth 2`, with the depths in order.
fn is_table_header(text: &str) -> bool {
    let cells = cells(text);
    let depth = |cell: &str| cell.trim_matches(|it: char| !it.is_ascii_digit()).parse().ok();
    ["fen", "epd", "position"].iter().any(|it| it.eq_ignore_ascii_case(cells[0]))
        && cells.iter().enumerate().skip(1).all(|(at, it)| it.is_empty() || depth(it) == Some(at))
}

/// Whether a line is a spreadsheet's empty row, or the line in which it names its separator.
fn is_table_filler(text: &str) -> bool {
    text.trim_matches([',', ';', ' ']).is_empty() || matches!(text, "sep=," | "sep=;")
}

/// The counts after the FEN. A cell's place is its depth, and an empty cell has no count.
fn counts_in_cells(line: u64, cells: &[&str]) -> Result<Vec<Expectation>, SuiteErrorKind> {
    let counts = cells.iter().enumerate().skip(1).filter(|(_, cell)| !cell.is_empty());
    let read = |(at, cell)| expectation(line, &format!("{at} {cell}"), &format!("D{at} {cell}"));
    counts.map(read).collect()
}

/// The counts of the operations that are like `D2 400`.
fn counts_in_operations(
    line: u64,
    operations: &[EpdOperation],
) -> Result<Vec<Expectation>, SuiteErrorKind> {
    let counts = operations.iter().filter_map(|operation| {
        let (opcode, operands) = (&*operation.opcode, operation.operands.join(" "));
        let depth = depth_in(opcode)?;
        Some(expectation(line, &[depth, &operands].join(" "), &[opcode, &operands].join(" ")))
    });
    counts.collect()
}

/// The digits of an opcode such as `D2`.
fn depth_in(opcode: &str) -> Option<&str> {
    opcode.strip_prefix(['D', 'd']).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Reads `numbers`, a depth and a count, which stand in the file within `written`.
fn expectation(line: u64, numbers: &str, written: &str) -> Result<Expectation, SuiteErrorKind> {
    let parse = || {
        let numbers = numbers.split('#').next()?.trim();
        let (depth, nodes) = numbers.split_once(' ')?;
        let depth = depth.parse().ok().filter(|&depth| depth <= MAX_DEPTH)?;
        Some(Expectation { line, depth, nodes: read_count(nodes.trim())? })
    };
    parse().ok_or_else(|| SuiteErrorKind::Count(written.to_owned()))
}

/// Reads a whole number, whose thousands may be set apart as published tables have them.
fn read_count(text: &str) -> Option<u128> {
    let groups: Vec<_> = text.split([',', '_', '\'']).collect();
    let is_grouped = groups.len() == 1
        || matches!(groups[0].len(), 1..=3) && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse().ok().filter(|_| is_grouped)
}

impl<P: Playable> Iterator for SuiteReader<'_, P> {
    type Item = Result<Case<P>, SuiteError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let (true, Some(lines)) = (self.ready.is_empty(), &mut self.lines) {
            let (next, line) = (lines.next(), lines.number());
            let outcome = match next {
                Some(Ok(text)) => self.take_line(line, &text),
                Some(Err(LineError::TooLong)) => {
                    self.close(Open::Refused);
                    Err(SuiteErrorKind::LineTooLong)
                }
                end => {
                    self.lines = None;
                    self.close(Open::Nothing);
                    match end {
                        Some(Err(LineError::Io(error))) => Err(SuiteErrorKind::Io(error)),
                        _ => Ok(()),
                    }
                }
            };
            if let Err(kind) = outcome {
                self.report(line, kind);
            }
        }
        self.ready.pop_front()
    }
}

impl<P: Playable> fmt::Debug for SuiteReader<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SuiteReader").field("rules", &self.rules).finish_non_exhaustive()
    }
}
