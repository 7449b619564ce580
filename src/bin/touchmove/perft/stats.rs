//! The table of `perft --stats`.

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

pub fn to_json(rows: &[Stats]) -> Value {
    let object = |(row, depth): (&Stats, u32)| {
        let counts = columns(row).map(|(name, _, count)| (name, json!(count.to_string())));
        [("depth", json!(depth))].into_iter().chain(counts).collect::<Value>()
    };
    rows.iter().zip(1..).map(object).collect()
}

pub fn write_table(output: &mut impl Write, rows: &[Stats]) -> io::Result<()> {
    let headings = columns(&Stats::default()).map(|(_, heading, _)| heading.to_owned());
    let counts = rows.iter().map(|row| columns(row).map(|(.., count)| count.to_string()));
    let table: Vec<_> = [headings].into_iter().chain(counts).collect();
    for (depth, cells) in table.iter().enumerate() {
        write!(output, "{:>5}", if depth == 0 { "Depth".to_owned() } else { depth.to_string() })?;
        for (column, cell) in cells.iter().enumerate() {
            let width = table.iter().map(|cells| cells[column].len()).max().unwrap_or(0);
            write!(output, "  {cell:>width$}")?;
        }
        writeln!(output)?;
    }
    writeln!(output)
}
