//! The tables of `perft --stats`.

use std::io::{self, Write};

use serde_json::{Value, json};
use touchmove::perft::Stats;

/// Each column's name in JSON, its heading, and its value.
fn columns(row: &Stats) -> [(&'static str, &'static str, u128); 9] {
    [
        ("nodes", "Nodes", row.nodes),
        ("captures", "Captures", row.captures),
        ("en_passant", "E.p.", row.en_passant),
        ("castles", "Castles", row.castles),
        ("promotions", "Promotions", row.promotions),
        ("checks", "Checks", row.checks),
        ("discovered_checks", "Discovered", row.discovered_checks),
        ("double_checks", "Double", row.double_checks),
        ("checkmates", "Mates", row.checkmates),
    ]
}

pub fn to_json(row: &Stats) -> Value {
    columns(row).into_iter().map(|(name, _, count)| (name, count.to_string())).collect()
}

pub fn depths_to_json(rows: &[Stats]) -> Value {
    let object = |(row, depth): (&Stats, u32)| {
        let counts = columns(row).map(|(name, _, count)| (name, json!(count.to_string())));
        [("depth", json!(depth))].into_iter().chain(counts).collect::<Value>()
    };
    rows.iter().zip(1..).map(object).collect()
}

/// Writes `rows`, each after its label. `heading` stands over the labels.
pub fn write_table(heading: &str, rows: impl Iterator<Item = (String, Stats)>) -> io::Result<()> {
    let headings = columns(&Stats::default()).map(|(_, heading, _)| heading.to_owned());
    let counts = rows.map(|(label, row)| (label, columns(&row).map(|(.., it)| it.to_string())));
    let table: Vec<_> = [(heading.to_owned(), headings)].into_iter().chain(counts).collect();
    let mut output = io::stdout().lock();
    for (label, cells) in &table {
        write!(output, "{label:>5}")?;
        for (column, cell) in cells.iter().enumerate() {
            let width = table.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0);
            write!(output, "  {cell:>width$}")?;
        }
        writeln!(output)?;
    }
    writeln!(output)
}
