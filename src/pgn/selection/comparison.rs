//! A comparison such as `>=2000`, and what it says of a tag's value.

use alloc::{borrow::Cow, string::String};
use core::cmp::Ordering;

use crate::pgn::tag_values::{self, Kind, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
}

impl Operator {
    /// The operator that `text` starts with, and the value after it, without its quotes.
    pub(super) fn read(text: &str) -> Option<(Self, &str)> {
        let spellings = [
            ("==", Self::Equal),
            ("!=", Self::Unequal),
            ("<>", Self::Unequal),
            ("<=", Self::AtMost),
            (">=", Self::AtLeast),
            ("≠", Self::Unequal),
            ("≤", Self::AtMost),
            ("≥", Self::AtLeast),
            ("=", Self::Equal),
            ("<", Self::Less),
            (">", Self::Greater),
            ("~", Self::Contains),
            ("contains ", Self::Contains),
        ];
        let read = |(sign, it)| Some((it, text.trim_start().strip_prefix(sign)?.trim()));
        let (operator, value) = spellings.into_iter().find_map(read)?;
        let unquoted = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
        // `=>` and `~=` are slips for other operators.
        let is_slip = value.starts_with(['=', '<', '>', '~']);
        (!is_slip).then(|| (operator, unquoted('"').or(unquoted('\'')).unwrap_or(value)))
    }

    /// Whether this holds between two values in this `order`.
    pub(super) fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::Contains => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// Whether this holds for all that `found` may mean. Whatever lies within `wanted` equals it.
    fn holds_for_all(self, found: &Span, wanted: &Span) -> bool {
        let order = |it| match it {
            _ if it < wanted.start() => Ordering::Less,
            _ if it > wanted.end() => Ordering::Greater,
            _ => Ordering::Equal,
        };
        let (first, last) = (order(found.start()), order(found.end()));
        self.holds(first) && self.holds(last) && (first == last || self != Self::Unequal)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Comparison(Operator, Wanted);

/// A value, with the function that reads a game's for comparison with it.
#[derive(Clone, Debug)]
enum Wanted {
    /// In lower case.
    Text(String),
    Number(f64, fn(&str) -> Option<f64>),
    Span(Span, fn(&str) -> Option<Span>),
}

impl Comparison {
    /// The comparison of a tag of this `kind` with `value`, or else what is expected of the value.
    pub(super) fn new(kind: Kind, operator: Operator, value: &str) -> Result<Self, &'static str> {
        let number = |read| tag_values::number(value).map(|it| Wanted::Number(it, read));
        let span = |read: fn(&str) -> Option<Span>| read(value).map(|it| Wanted::Span(it, read));
        let text = || Wanted::Text(lower_case(value).into());
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let wanted = match kind {
            _ if tag_values::is_unknown(value) => Err(
                "a value that is known, as in Result=1-0: an empty tag or ? matches no comparison",
            ),
            _ if operator == Operator::Contains => Ok(text()),
            Kind::Number => number(tag_values::number).ok_or("a number, as in WhiteElo>=2000"),
            Kind::Date => span(tag_values::date)
                .ok_or("a date that starts with its year, as in Date>=2024-05-01 or Date=2024"),
            Kind::Round => Ok(span(tag_values::round).unwrap_or_else(text)),
            Kind::TimeControl => number(tag_values::starting_seconds)
                .or_else(|| is_equality.then(text))
                .ok_or("seconds to compare with, as in TimeControl>=180"),
            Kind::Text => Ok(number(tag_values::number).unwrap_or_else(text)),
        };
        wanted.map(|wanted| Self(operator, wanted))
    }

    pub(super) fn holds(&self, value: &str) -> bool {
        let (Self(operator, wanted), value) = (self, value.trim());
        match wanted {
            _ if tag_values::is_unknown(value) => false,
            Wanted::Text(wanted) if *operator == Operator::Contains => {
                lower_case(value).contains(wanted)
            }
            Wanted::Text(wanted) => operator.holds((*lower_case(value)).cmp(wanted)),
            Wanted::Number(wanted, read) => match read(value) {
                Some(found) => found.partial_cmp(wanted).is_some_and(|it| operator.holds(it)),
                // A name is not equal to a number. The `-` of an unrated player is not known.
                None => *operator == Operator::Unequal && value.contains(char::is_alphanumeric),
            },
            Wanted::Span(wanted, read) => {
                read(value).is_some_and(|found| operator.holds_for_all(&found, wanted))
            }
        }
    }
}

pub(super) fn lower_case(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_uppercase) { text.to_lowercase().into() } else { text.into() }
}
