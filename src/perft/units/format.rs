//! The lines of plans and of result files. Every later release must read what this one writes.

use std::{
    fmt,
    io::{self, BufReader, Read, Write},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{UnitsError, UnitsErrorKind};
use crate::{
    perft::frontier::Tally,
    text::{self, LineError, Lines},
    variant::Variant,
};

/// Units that are positions are version 1, or version 2 in a variant. Ranges of groups are version 3.
pub(super) const VERSION: u64 = 3;
pub(super) const PLAN: &str = "touchmove-units";
pub(super) const RESULTS: &str = "touchmove-results";

/// What is counted and where it is split. These determine the units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) fen: String,
    pub(super) depth: u32,
    pub(super) tally: Tally,
    pub(super) split: Split,
    pub(super) variant: Option<Rules>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    /// The units are the distinct positions after so many plies.
    Plies(u32),
    /// The units are so many ranges of the frontier's groups.
    Groups(usize),
}

impl Split {
    pub(super) fn plies(self) -> Option<u32> {
        if let Self::Plies(plies) = self { Some(plies) } else { None }
    }
}

/// A variant, as a saved game has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rules {
    name: String,
    file: Option<String>,
}

impl Rules {
    pub(super) fn of(variant: &Variant) -> Option<Self> {
        let file = variant.source().map(String::from);
        (!variant.is_standard()).then(|| Self { name: variant.name().into(), file })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, " in {}", self.name.escape_debug())?;
        let digest = self.file.as_ref().map(|text| xxh3_64(text.as_bytes()));
        digest.map_or(Ok(()), |digest| write!(f, " (its file's hash is {digest:016x})"))
    }
}

#[derive(Serialize)]
struct Header<'a> {
    format: &'a str,
    version: u64,
    fen: &'a str,
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'a Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<bool>,
    units: usize,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct UnitLine {
    pub(super) unit: usize,
    pub(super) fen: String,
    pub(super) depth: u32,
    pub(super) multiplicity: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ResultLine {
    pub(super) unit: usize,
    nodes: Nodes,
    check: Option<String>,
}

/// Decimal numbers: one for a position, and a list for a range of groups.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Nodes {
    One(String),
    Many(Vec<String>),
}

impl ResultLine {
    /// The numbers, if they are well formed.
    pub(super) fn nodes(&self) -> Option<Vec<u128>> {
        match &self.nodes {
            Nodes::One(nodes) => Some(vec![nodes.parse().ok()?]),
            Nodes::Many(list) => list.iter().map(|nodes| nodes.parse().ok()).collect(),
        }
    }

    /// Whether the line has no checksum, or that of these `nodes` in this count.
    pub(super) fn passes_check(&self, identity: &Identity, nodes: &[u128]) -> bool {
        self.check.is_none() || self.check == identity.result_line(self.unit, nodes).check
    }
}

impl Identity {
    pub(super) fn write_header(
        &self,
        format: &str,
        units: usize,
        output: impl Write,
    ) -> io::Result<()> {
        let (plies, variant) = (self.split.plies(), self.variant.as_ref());
        let version = plies.map_or(VERSION, |_| if variant.is_some() { 2 } else { 1 });
        let stats = plies.is_none().then_some(self.tally == Tally::Stats);
        let (fen, depth) = (&*self.fen, self.depth);
        write_line(output, &Header { format, version, fen, depth, plies, variant, stats, units })
    }

    /// The line's checksum ties it to this count, so that a stray line or a changed digit is noticed.
    pub(super) fn result_line(&self, unit: usize, nodes: &[u128]) -> ResultLine {
        let (Self { fen, depth, split, variant, .. }, numbers) =
            (self, nodes.iter().map(u128::to_string).collect::<Vec<_>>());
        let joined = numbers.join(" ");
        let (split, nodes) = match *split {
            Split::Plies(plies) => (plies as usize, Nodes::One(joined.clone())),
            Split::Groups(units) => (units, Nodes::Many(numbers)),
        };
        let name = variant.as_ref().map(|it| format!(" {}", it.name)).unwrap_or_default();
        let text = format!("{fen} {depth} {split} {unit} {joined}{name}");
        ResultLine { unit, nodes, check: Some(format!("{:016x}", xxh3_64(text.as_bytes()))) }
    }

    /// What is counted, in words.
    pub(super) fn count(&self) -> String {
        let variant = self.variant.as_ref().map(Rules::to_string).unwrap_or_default();
        let stats = if self.tally == Tally::Stats { "the statistics of " } else { "" };
        format!("{stats}depth {} from {}{variant}", self.depth, self.fen.escape_debug())
    }

    pub(super) fn foreign(&self, expected: impl ToString) -> UnitsError {
        UnitsErrorKind::Foreign { expected: expected.to_string(), found: self.to_string() }.into()
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.split {
            Split::Plies(plies) => write!(f, "{}, split at ply {plies}", self.count()),
            Split::Groups(units) => write!(f, "{}, in {units} units", self.count()),
        }
    }
}

/// Writes a whole line at once, so that only a failing system can tear it.
pub(super) fn write_line(mut output: impl Write, line: &impl Serialize) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    output.write_all(&bytes)
}

/// A line that is not blank.
pub(super) struct Record {
    pub(super) line: u64,
    text: String,
    /// `None` if the text is not JSON.
    value: Option<Value>,
}

pub(super) fn records(input: &mut dyn Read) -> impl Iterator<Item = Result<Record, UnitsError>> {
    Lines::new(BufReader::new(input)).zip(1..).filter_map(|(text, line)| match text {
        Ok(text) if text.is_empty() => None,
        Ok(text) => Some(Ok(Record { line, value: serde_json::from_str(&text).ok(), text })),
        Err(LineError::Io(error)) => Some(Err(error.into())),
        Err(error) => Some(Err(UnitsError::malformed(error.to_string()).at(line))),
    })
}

impl Record {
    pub(super) fn is_json(&self) -> bool {
        self.value.is_some()
    }

    pub(super) fn is_header(&self) -> bool {
        self.field("format").is_some()
    }

    fn field(&self, name: &str) -> Option<&Value> {
        self.value.as_ref()?.get(name)
    }

    /// Reads the header of a file in `format`.
    pub(super) fn header(&self, format: &str) -> Result<Identity, UnitsError> {
        let what = format!("the header of a {format} file");
        if self.field("format").and_then(Value::as_str) != Some(format) {
            return Err(self.is_not(&what));
        }
        let (mut tally, mut variant) = (Tally::Nodes, None);
        // A field of another version is ignored, like any unknown field.
        let split = match self.read("version", &what)? {
            1 => Split::Plies(self.read("plies", &what)?),
            2 if self.field("variant").is_some_and(Value::is_object) => {
                variant = Some(self.read("variant", &what)?);
                Split::Plies(self.read("plies", &what)?)
            }
            VERSION => {
                if self.read("stats", &what)? {
                    tally = Tally::Stats;
                }
                Split::Groups(self.read("units", &what)?)
            }
            other => return Err(UnitsError::from(UnitsErrorKind::Version(other)).at(self.line)),
        };
        let (fen, depth) = (self.read("fen", &what)?, self.read("depth", &what)?);
        Ok(Identity { fen, depth, tally, split, variant })
    }

    /// The field with this `name`, in a line that should be `what`.
    fn read<T: DeserializeOwned>(&self, name: &str, what: &str) -> Result<T, UnitsError> {
        self.field(name).and_then(|it| T::deserialize(it).ok()).ok_or_else(|| self.is_not(what))
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, what: &str) -> Result<T, UnitsError> {
        let object = self.value.as_ref().filter(|value| value.is_object());
        object.and_then(|object| T::deserialize(object).ok()).ok_or_else(|| self.is_not(what))
    }

    pub(super) fn is_not(&self, what: &str) -> UnitsError {
        UnitsError::malformed(format!("{} is not {what}", text::excerpt(&self.text))).at(self.line)
    }
}
