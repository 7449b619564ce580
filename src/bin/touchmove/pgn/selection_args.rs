//! The arguments that pick games.

use touchmove::pgn::{Selection, SelectionError};

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Picking games (a game must meet every condition)")]
pub struct SelectionArgs {
    /// Compare a tag by = != < <= > >= or ~ (contains), as in 'WhiteElo>=2000' or 'Date>=2024-05'
    #[arg(long, value_name = "CONDITION")]
    tag: Vec<String>,
    /// A player of either colour, whose name has each of these words
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The length of the main line, as in 40, '>=40' or 40..80
    #[arg(long, value_name = "CONDITION")]
    plies: Vec<String>,
    /// A position that the main line reaches: a FEN, or only its placement
    #[arg(long, value_name = "FEN")]
    position: Vec<String>,
    /// A material that the main line reaches, as in KRPvKR, with either colour as the first side
    #[arg(long, value_name = "PIECES")]
    material: Vec<String>,
}

type Add = fn(Selection, &str) -> Result<Selection, SelectionError>;

impl SelectionArgs {
    pub fn selection(&self) -> Result<Selection, Failure> {
        let options: [(_, _, Add); 5] = [
            ("tag", &self.tag, Selection::tag),
            ("player", &self.player, Selection::player),
            ("plies", &self.plies, Selection::plies),
            ("position", &self.position, Selection::position),
            ("material", &self.material, Selection::material),
        ];
        options.into_iter().try_fold(Selection::new(), |selection, (option, conditions, add)| {
            let added = conditions.iter().try_fold(selection, |it, condition| add(it, condition));
            added.map_err(|error| Failure::unreadable(format_args!("--{option} {error}")))
        })
    }
}
