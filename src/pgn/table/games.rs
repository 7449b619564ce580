//! The rows of a table of games: each game's tags, typed where they are numbers or dates.

use std::{borrow::Cow, collections::BTreeMap};

use chrono::NaiveDate;

use super::{Column, Values};
use crate::pgn::{
    GameError, RawGame, Warning, tag,
    tag_values::{self, Kind, TagName},
};

pub(super) const USUAL_COLUMNS: [&str; 28] = [
    "game",
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "WhiteRatingDiff",
    "BlackRatingDiff",
    "WhiteTitle",
    "BlackTitle",
    "WhiteFideId",
    "BlackFideId",
    "ECO",
    "Opening",
    "Variation",
    "TimeControl",
    "Termination",
    "UTCDate",
    "UTCTime",
    "EventDate",
    "Variant",
    "FEN",
    "plies",
    "other_tags",
];

#[derive(Clone, Debug)]
pub(super) enum Field {
    Game,
    Plies,
    Tag(TagName),
    /// The tags that have no column, and those whose values do not fit theirs.
    OtherTags,
}

impl Field {
    pub(super) fn named(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase() {
            "game" => Some(Self::Game),
            "plies" => Some(Self::Plies),
            "other_tags" => Some(Self::OtherTags),
            _ => tag::is_name(name).then(|| Self::Tag(TagName::new(name))),
        }
    }

    pub(super) fn values(&self) -> Values {
        match self {
            Self::Game => Values::Int64(Vec::new()),
            Self::Plies => Values::Int32(Vec::new()),
            Self::Tag(name) if name.kind() == Kind::Number => Values::Int32(Vec::new()),
            Self::Tag(name) if name.kind() == Kind::Date => Values::Date(Vec::new()),
            Self::Tag(_) => Values::text(),
            Self::OtherTags => Values::Json(Vec::new(), vec![0]),
        }
    }
}

/// Checks `game`, and adds its row.
pub(super) fn add(
    fields: &[Field],
    columns: &mut [Column],
    game: &RawGame<'_>,
    number: i64,
) -> Result<Vec<Warning>, GameError> {
    let mut summary = game.check()?;
    let wants_others = fields.iter().any(|field| matches!(field, Field::OtherTags));
    let (mut values, mut others) = (vec![None; fields.len()], BTreeMap::new());
    let mut has_repeats = false;
    for tag in game.raw_tags() {
        let is_its = |field: &Field| matches!(field, Field::Tag(name) if name.is(tag.name));
        let earlier = match fields.iter().position(is_its) {
            Some(place) => values[place].replace(tag.value(game.guess)),
            None if wants_others => others.insert(tag.name(), tag.value(game.guess)),
            None => None,
        };
        has_repeats |= earlier.is_some();
    }
    if has_repeats {
        summary.warnings.append(&mut game.replaced_tags());
    }

    for ((field, column), value) in fields.iter().zip(&mut *columns).zip(values) {
        match field {
            Field::Game => column.push_number(Some(number)),
            Field::Plies => column.push_number(i32::try_from(summary.plies).ok()),
            Field::Tag(TagName { name, .. }) => {
                // As everywhere, the result after the moves stands in for a tag that has none.
                let lacks_result = name.eq_ignore_ascii_case("Result")
                    && value.as_deref().is_none_or(|it| it == "*" || tag_values::is_unknown(it));
                let result = || summary.odd_score.clone().unwrap_or(summary.result.to_string());
                let value = if lacks_result { Some(Cow::from(result())) } else { value };
                let known = value.filter(|it| !tag_values::is_unknown(it.trim()));
                if !push_tag(column, known.as_deref()) {
                    others.extend(known.map(|value| (name.as_str(), value)));
                }
            }
            Field::OtherTags => {}
        }
    }
    if let Some(place) = fields.iter().position(|field| matches!(field, Field::OtherTags)) {
        columns[place].push_text(serde_json::to_vec(&others).ok().as_deref());
    }
    Ok(summary.warnings)
}

/// Adds a row with a tag's `value`, and says whether the column could hold it.
fn push_tag(column: &mut Column, value: Option<&str>) -> bool {
    let read = match column.values {
        Values::Int32(_) => whole_number,
        Values::Date(_) => day,
        _ => {
            column.push_text(value.map(str::as_bytes));
            return true;
        }
    };
    let number = value.map(str::trim).and_then(read);
    column.push_number(number);
    number.is_some()
}

fn whole_number(text: &str) -> Option<i32> {
    tag_values::number(text).filter(|&it| f64::from(it as i32) == it).map(|it| it as i32)
}

fn day(text: &str) -> Option<i32> {
    let span = tag_values::date(text).filter(|span| span.start() == span.end())?;
    let [year, month, day] = *span.start();
    Some(NaiveDate::from_ymd_opt(year as i32, month, day)?.to_epoch_days())
}
