//! Extended Position Description: a position, then operations such as `bm Nf3; id "x";`.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use super::{FenError, FenErrorKind};
use crate::{
    position::Setup,
    types::{CastlingMode, Label},
};

/// One line of an EPD file.
///
/// ```
/// use touchmove::{CastlingMode, Epd};
///
/// let epd = Epd::parse(r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id "a; b";"#, CastlingMode::Standard)?;
/// let position = epd.setup.to_position()?;
/// let best = &epd.operands("bm").unwrap()[0];
/// assert_eq!(position.uci(position.parse_san(best)?), "a1a8");
/// assert_eq!(epd.to_string(), r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id "a; b";"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The position. Its counters are read from a fifth and sixth field, or from the operations
    /// `hmvc` and `fmvn`. They are written as those operations, unless they have their defaults of
    /// 0 and 1.
    pub setup: Setup,
    operations: Vec<EpdOperation>,
}

/// An opcode and its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EpdOperation {
    pub(crate) opcode: String,
    pub(crate) operands: Vec<String>,
    is_quoted: bool,
}

impl EpdOperation {
    pub(crate) fn new(
        opcode: &str,
        operands: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self, FenError> {
        let is_opcode = opcode.starts_with(|first: char| first.is_ascii_alphabetic())
            && opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_opcode {
            return Err(FenError::in_operations(FenErrorKind::Opcode(Label::of(opcode.chars()))));
        }
        let operands = operands.into_iter().map(Into::into).collect();
        Ok(Self { opcode: opcode.into(), operands, is_quoted: false })
    }

    /// Parses the operations that follow a line's position.
    pub(crate) fn read_all(text: &str) -> Result<Vec<Self>, FenError> {
        split_operations(text)?.into_iter().collect()
    }
}

impl Epd {
    /// A position with no operations.
    pub fn new(setup: Setup) -> Self {
        Self { setup, operations: Vec::new() }
    }

    /// Reads one line. Semicolons may lead or end operations, and the position may be a whole FEN.
    /// `mode` is as in [`Setup::from_fen`].
    ///
    /// # Errors
    ///
    /// If the line is malformed.
    pub fn parse(line: &str, mode: CastlingMode) -> Result<Self, FenError> {
        let (fen, rest) = split_epd(line);
        let mut epd = Self::new(Setup::from_fen(fen, mode)?);
        for operation in EpdOperation::read_all(rest)? {
            epd.push(operation)?;
        }
        Ok(epd)
    }

    /// The operands, without their quotes, of the first operation with this opcode.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations().find_map(|(found, operands)| (found == opcode).then_some(operands))
    }

    /// Each opcode with its operands, in order. `hmvc` and `fmvn` are in [`Epd::setup`] instead.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.operations.iter().map(|operation| (&*operation.opcode, &*operation.operands))
    }

    /// Appends an operation. Any text may be an operand: it is quoted and escaped when written.
    ///
    /// # Errors
    ///
    /// If the opcode is not a letter followed by letters, digits and underscores, or if `hmvc` or
    /// `fmvn` is not given one number.
    pub fn add(
        &mut self,
        opcode: &str,
        operands: impl IntoIterator<Item: Into<String>>,
    ) -> Result<(), FenError> {
        self.push(EpdOperation::new(opcode, operands)?)
    }

    /// Removes every operation with this opcode.
    pub fn remove(&mut self, opcode: &str) {
        self.operations.retain(|operation| operation.opcode != opcode);
    }

    fn push(&mut self, operation: EpdOperation) -> Result<(), FenError> {
        let number =
            |kind| operation.operands.join(" ").parse().or(Err(FenError::in_operations(kind)));
        match &*operation.opcode {
            "hmvc" => self.setup.halfmove_clock = number(FenErrorKind::HalfmoveClock)?,
            "fmvn" => self.setup.fullmove_number = number(FenErrorKind::FullmoveNumber)?,
            _ => self.operations.push(operation),
        }
        Ok(())
    }

    /// Whether the EPD standard always quotes the operands of this opcode.
    #[doc(hidden)]
    pub fn takes_strings(opcode: &str) -> bool {
        matches!(opcode.as_bytes(), b"id" | b"eco" | b"nic" | [b'c' | b'v', b'0'..=b'9'])
    }

    /// One operation as text. The Python binding writes these after a variant's FEN, and always
    /// quotes a Python string, so that it does not read back as a move or a number.
    #[doc(hidden)]
    pub fn write_operation(
        opcode: &str,
        operands: Vec<String>,
        is_quoted: bool,
    ) -> Result<String, FenError> {
        Ok(EpdOperation { is_quoted, ..EpdOperation::new(opcode, operands)? }.to_string())
    }
}

/// Splits a line into its position and its operations. The position has four fields, and any
/// further fields that start with a digit or a plus sign, which are the counters and a variant's
/// own fields.
pub(crate) fn split_epd(line: &str) -> (&str, &str) {
    let before_semicolon = line.split(';').next().unwrap_or_default();
    let mut rest = before_semicolon;
    for field in 0.. {
        rest = rest.trim_ascii_start();
        if field >= 4 && !rest.starts_with(|first: char| first.is_ascii_digit() || first == '+') {
            break;
        }
        rest = rest.trim_start_matches(|next: char| !next.is_ascii_whitespace());
    }
    line.split_at(before_semicolon.len() - rest.len())
}

/// Each operation, or what is wrong with its opcode.
fn split_operations(text: &str) -> Result<Vec<Result<EpdOperation, FenError>>, FenError> {
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let operation = |words: &mut Vec<String>| {
        let mut words = words.drain(..);
        words.next().map(|opcode| EpdOperation::new(&opcode, words))
    };
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            operations.extend(operation(&mut words));
            rest = after;
        } else if let Some(quoted) = rest.strip_prefix('"') {
            let (word, after) =
                read_quoted(quoted).ok_or(FenError::in_operations(FenErrorKind::UnclosedQuote))?;
            words.push(word);
            rest = after;
        } else {
            let end =
                rest.find(|next: char| next == ';' || next.is_whitespace()).unwrap_or(rest.len());
            words.push(rest[..end].into());
            rest = &rest[end..];
        }
        rest = rest.trim_start();
    }
    operations.extend(operation(&mut words));
    Ok(operations)
}

/// Each character that is escaped within quotes, and the character that follows its backslash.
const ESCAPES: [(char, char); 4] = [('"', '"'), ('\\', '\\'), ('\n', 'n'), ('\r', 'r')];

/// The string up to the closing quote, and the text after that.
fn read_quoted(text: &str) -> Option<(String, &str)> {
    let mut word = String::new();
    let mut rest = text.chars();
    loop {
        let next = rest.next()?;
        match (next, ESCAPES.iter().find(|(_, code)| rest.as_str().starts_with(*code))) {
            ('"', _) => return Some((word, rest.as_str())),
            ('\\', Some((escaped, _))) => {
                word.push(*escaped);
                rest.next();
            }
            _ => word.push(next),
        }
    }
}

impl fmt::Display for EpdOperation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opcode)?;
        for operand in &self.operands {
            let is_bare = |next: char| !next.is_whitespace() && !matches!(next, ';' | '"');
            let needs_quotes =
                self.is_quoted || Epd::takes_strings(&self.opcode) || operand.is_empty();
            if !needs_quotes && operand.chars().all(is_bare) {
                write!(f, " {operand}")?;
                continue;
            }
            f.write_str(" \"")?;
            for next in operand.chars() {
                match ESCAPES.iter().find(|(escaped, _)| *escaped == next) {
                    Some((_, code)) => write!(f, "\\{code}")?,
                    None => write!(f, "{next}")?,
                }
            }
            f.write_str("\"")?;
        }
        f.write_str(";")
    }
}

impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.setup.fen().to_string();
        f.write_str(fen.rsplitn(3, ' ').last().unwrap_or_default())?;
        let counters =
            [("hmvc", self.setup.halfmove_clock, 0), ("fmvn", self.setup.fullmove_number, 1)];
        for (opcode, value, _) in counters.into_iter().filter(|(_, value, usual)| value != usual) {
            write!(f, " {opcode} {value};")?;
        }
        self.operations.iter().try_for_each(|operation| write!(f, " {operation}"))
    }
}
