//! Tables of games and of moves, in columns that Arrow and Parquet take as they are.

mod column;
mod games;
mod moves;

use std::io::{self, Write};

pub use column::{Column, Values};

use super::{GameError, RawGame, SelectionError, Warning};
use crate::position::Position;

/// The longest game in a table of moves, whose rows are held in memory together. The seventy-five-move
/// rule ends every game before 18,000 plies.
pub(super) const MOST_PLIES: usize = 100_000;

/// Rows of games or of moves. `docs/finding-games.md` describes the columns.
///
/// For a large file, clone the empty table for each [`Batch`](super::Batch).
///
/// ```
/// use touchmove::pgn::{Games, Table};
///
/// let mut table = Table::of_moves(&["ply", "san"])?;
/// for game in Games::new(b"1. e4 *") {
///     table.add(&game, game.number())?;
/// }
/// let mut lines = Vec::new();
/// table.write_json_lines(&mut lines)?;
/// assert_eq!(lines, b"{\"ply\":0,\"san\":\"e4\"}\n{\"ply\":1,\"san\":null}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    fields: Fields,
    columns: Vec<Column>,
    /// Whether the user named the columns.
    is_chosen: bool,
}

/// What each column holds.
#[derive(Clone, Debug)]
enum Fields {
    Games(Vec<games::Field>),
    Moves(Vec<moves::Field>),
}

impl Table {
    /// An empty table with a row for each game. A column is `game`, `plies`, `other_tags` or the name
    /// of a tag. With no `columns`, it has the usual ones.
    ///
    /// # Errors
    ///
    /// If a name cannot be a tag's, or comes twice.
    pub fn of_games(columns: &[&str]) -> Result<Self, SelectionError> {
        let names = if columns.is_empty() { &games::USUAL_COLUMNS[..] } else { columns };
        let example = "game, plies, other_tags, or a tag such as WhiteElo";
        let fields = read_each(names, games::Field::named, example)?;
        let values = fields.iter().map(games::Field::values).collect();
        Ok(Self::new(Fields::Games(fields), names, values, !columns.is_empty()))
    }

    /// An empty table with a row for each position of a main line, and the move that was played from
    /// it. With no `columns`, it has them all.
    ///
    /// # Errors
    ///
    /// If there is no column of some name, or a name comes twice.
    pub fn of_moves(columns: &[&str]) -> Result<Self, SelectionError> {
        let all = moves::FIELDS.map(|(name, _)| name);
        let names = if columns.is_empty() { &all[..] } else { columns };
        let named = |name: &str| {
            moves::FIELDS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
        };
        let fields = read_each(names, named, &format!("one of {}", all.join(", ")))?;
        let values = fields.iter().map(|field| field.values()).collect();
        Ok(Self::new(Fields::Moves(fields), names, values, !columns.is_empty()))
    }

    fn new(fields: Fields, names: &[&str], values: Vec<Values>, is_chosen: bool) -> Self {
        let column = |(name, values): (&&str, _)| Column {
            name: name.trim().into(),
            values,
            has_value: Vec::new(),
        };
        Self { fields, columns: names.iter().zip(values).map(column).collect(), is_chosen }
    }

    /// Checks `game`, adds its rows with this `number` in the column `game`, and returns its warnings.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong with the game. No row is added then.
    pub fn add(&mut self, game: &RawGame<'_>, number: u64) -> Result<Vec<Warning>, GameError> {
        let (rows, columns, number) = (self.len(), &mut self.columns, number as i64);
        let added = match &self.fields {
            Fields::Games(fields) => games::add(fields, columns, game, number),
            Fields::Moves(fields) if game.is_standard() => {
                moves::add(fields, columns, &game.read_as::<Position>(), number)
            }
            Fields::Moves(fields) => moves::add(fields, columns, game, number),
        };
        added.inspect_err(|_| columns.iter_mut().for_each(|column| column.truncate(rows)))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns[0].has_value.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns, in the order in which they were named.
    pub fn into_columns(self) -> Vec<Column> {
        self.columns
    }

    /// The tags that were named as columns, and that no game has had so far in this table or a clone of
    /// it. They are probably misspelt.
    pub fn unseen_tags(&self) -> impl Iterator<Item = &str> {
        let fields = match &self.fields {
            Fields::Games(fields) if self.is_chosen => &fields[..],
            _ => &[],
        };
        fields.iter().filter_map(|field| match field {
            games::Field::Tag(name) => name.if_unseen(),
            _ => None,
        })
    }

    /// Writes each row as a JSON object on a line of its own.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write_json_lines(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut line = Vec::new();
        for row in 0..self.len() {
            line.clear();
            for column in &self.columns {
                // A column's name has nothing to escape.
                line.extend(if line.is_empty() { b"{\"" } else { b",\"" });
                line.extend(column.name.as_bytes());
                line.extend(b"\":");
                column.write_json(row, &mut line)?;
            }
            line.extend(b"}\n");
            output.write_all(&line)?;
        }
        Ok(())
    }
}

fn read_each<F>(
    names: &[&str],
    read: impl Fn(&str) -> Option<F>,
    example: &str,
) -> Result<Vec<F>, SelectionError> {
    let field = |(place, name): (usize, &&str)| {
        if names[..place].iter().any(|earlier| earlier.trim().eq_ignore_ascii_case(name.trim())) {
            return Err(SelectionError::expected(name, "each column only once"));
        }
        read(name.trim()).ok_or_else(|| SelectionError::expected(name, example))
    };
    names.iter().enumerate().map(field).collect()
}
