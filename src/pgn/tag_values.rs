//! The numbers and dates in tags, in the spellings that people write.

use alloc::{string::String, sync::Arc};
use core::{
    ops::RangeInclusive,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use arrayvec::ArrayVec;

/// What a tag holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Number,
    Date,
    /// Such as `6.10`, which comes after `6.9`.
    Round,
    TimeControl,
}

/// The name of a tag that a user has asked for. Its clones share whether any game had that tag.
#[derive(Clone, Debug)]
pub(super) struct TagName {
    pub(super) name: String,
    is_seen: Arc<AtomicBool>,
}

impl TagName {
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), is_seen: Arc::default() }
    }

    /// Whether a game's tag has this name, in any case.
    #[inline]
    pub(super) fn is(&self, name: &[u8]) -> bool {
        let is_same = name.eq_ignore_ascii_case(self.name.as_bytes());
        // Threads share the flag, so it is written only once.
        if is_same && !self.is_seen.load(Relaxed) {
            self.is_seen.store(true, Relaxed);
        }
        is_same
    }

    pub(super) fn if_unseen(&self) -> Option<&str> {
        (!self.is_seen.load(Relaxed)).then_some(&self.name)
    }

    pub(super) fn kind(&self) -> Kind {
        let name = self.name.to_ascii_lowercase();
        let numbers = ["elo", "rating", "ratingdiff", "fideid", "uscf", "plycount"];
        match &*name {
            "round" => Kind::Round,
            "timecontrol" => Kind::TimeControl,
            _ if name.ends_with("date") => Kind::Date,
            _ if numbers.iter().any(|end| name.ends_with(end)) => Kind::Number,
            _ => Kind::Text,
        }
    }
}

/// Whether a value says only that it is not known, as `?` and `????.??.??` do.
pub(super) fn is_unknown(value: &str) -> bool {
    value.is_empty() || value.starts_with('?') && value.bytes().all(|it| b"?.:-/".contains(&it))
}

/// Reads `2000`, `+5`, `-0.5` or `2,000`.
pub(super) fn number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    digits.starts_with(|it: char| it.is_ascii_digit()).then_some(())?;
    if digits.bytes().all(|it| it.is_ascii_digit() || it == b'.') {
        return text.parse().ok();
    }
    let mut groups = digits.split([',', '_', '\'', ' ']);
    let is_digits = |group: &str| group.bytes().all(|it| it.is_ascii_digit());
    let is_grouped = groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group));
    text.replace([',', '_', '\'', ' '], "").parse().ok().filter(|_| is_grouped)
}

/// The seconds that a time control starts with: 180 in `180+2`, and 7200 in `40/7200:3600`.
pub(super) fn starting_seconds(text: &str) -> Option<f64> {
    let period = text.split([':', '+']).next()?;
    number(period.rsplit('/').next()?.trim())
}

/// Everything from the first to the last day, or round, that a text may mean.
pub(super) type Span = RangeInclusive<[u32; 3]>;

fn span(known: &[u32]) -> Span {
    let part = |unknown| [0, 1, 2].map(|place| known.get(place).copied().unwrap_or(unknown));
    part(0)..=part(u32::MAX)
}

/// Reads `6`, `6.1` or `6.?`.
pub(super) fn round(text: &str) -> Option<Span> {
    let mut known = ArrayVec::<u32, 3>::new();
    for part in text.split('.').take_while(|part| *part != "?") {
        known.try_push(part.parse().ok()?).ok()?;
    }
    (!known.is_empty()).then(|| span(&known))
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Reads a year, a month or a day: `2025`, `2025-05`, `2025.05.??`, `20250501`, `1.5.2025` or
/// `May 1, 2025`. A day such as `1/5/2025` is not read, since it has two readings.
pub(super) fn date(text: &str) -> Option<Span> {
    let mut words = ArrayVec::<&str, 3>::new();
    if text.len() == 8 && text.bytes().all(|it| it.is_ascii_digit()) {
        words.extend([&text[..4], &text[4..6], &text[6..]]);
    } else {
        for word in text.split(['.', '-', '/', ' ', ',']).filter(|word| !word.is_empty()) {
            words.try_push(word).ok()?;
        }
    }
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    let is_over_twelve = |word: &str| word.parse::<u32>().is_ok_and(|it| it > 12);
    let (year, month, day) = match words[..] {
        [year] => (year, "?", "?"),
        [year, month] | [month, year] if year.len() == 4 && !is_name(year) => (year, month, "?"),
        [year, month, day] if year.len() == 4 && !is_name(year) => (year, month, day),
        [month, day, year] if is_name(month) || is_over_twelve(day) => (year, month, day),
        [day, month, year]
            if is_name(month) || is_over_twelve(day) || day == month || text.contains('.') =>
        {
            (year, month, day)
        }
        _ => return None,
    };
    // Some programs write zeros for what is not known.
    let is_blank = |word: &str| word.bytes().all(|it| it == b'?' || it == b'0');
    let year = year.parse().ok().filter(|_| year.len() == 4 && !is_blank(year))?;
    if is_blank(month) {
        return Some(span(&[year]));
    }
    let is_month = |name: &&str| {
        month.len() >= 3 && name.get(..month.len()).is_some_and(|it| it.eq_ignore_ascii_case(month))
    };
    let month = month.parse().ok().or_else(|| Some(MONTHS.iter().position(is_month)? as u32 + 1));
    let month = month.filter(|month| (1..=12).contains(month))?;
    if is_blank(day) {
        return Some(span(&[year, month]));
    }
    Some(span(&[year, month, day.parse().ok().filter(|day| (1..=31).contains(day))?]))
}
