//! `Game`, the referee.

use pyo3::{prelude::*, types::PyType};
use touchmove::{
    Attempt, Claim, DrawPolicy, GameOptions, Playable, Position, Role, variant::VariantPosition,
};

use crate::{
    board::Board,
    errors::{ActionError, excerpt, null_move_error, value_error},
    line::{Line, replayed},
    moves::MoveOrText,
    pgn::GameTree,
    records::{Outcome, PLAYED},
    rules::{Any, Rules, each, map_each},
    uci_move::UciMove,
    values::{self, PieceType, duration, is_white},
};

const POLICIES: [(&str, DrawPolicy); 2] =
    [("on_claim", DrawPolicy::OnClaim), ("automatic", DrawPolicy::Automatic)];
const NO_PASSING: &str = "a refereed game cannot have a null move";

/// A game between two players under the FIDE Laws. Whatever it refuses changes nothing.
///
/// It starts as a copy of `board`, with its moves, or else from the start position. `time_control`
/// is written as in PGN, such as `180+2`. With the `draw_policy` of `automatic`, threefold
/// repetition and the fifty-move rule end the game with no claim.
#[pyclass(module = "touchmove", eq)]
#[derive(Clone, PartialEq)]
pub struct Game(Any<touchmove::Game, touchmove::Game<VariantPosition>>);

fn refereed<L: Line>(line: &L, options: GameOptions) -> PyResult<touchmove::Game<L::Position>> {
    let moves: Option<Vec<_>> = line.plies().map(|ply| ply.map(Attempt::Move)).collect();
    let moves = moves.ok_or_else(|| null_move_error(NO_PASSING))?;
    touchmove::Game::replay(line.root(), options, moves).map_err(value_error)
}

fn action_error(error: touchmove::ActionError) -> PyErr {
    ActionError::new_err(error.to_string())
}

fn named_claim(name: &str) -> PyResult<Claim> {
    let claims = [Claim::ThreefoldRepetition, Claim::FiftyMoves];
    claims.into_iter().find(|claim| claim.name() == name).ok_or_else(|| {
        value_error(format_args!("{} is not threefold_repetition or fifty_moves", excerpt(name)))
    })
}

fn claim_names(claims: Vec<Claim>) -> Vec<&'static str> {
    claims.into_iter().map(Claim::name).collect()
}

fn piece_number(kind: impl Into<Role>) -> u8 {
    PieceType::from(kind.into()).number()
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (board=None, *, time_control=None, draw_policy="on_claim"))]
    fn new(board: Option<&Board>, time_control: Option<&str>, draw_policy: &str) -> PyResult<Self> {
        let Some((_, policy)) = POLICIES.into_iter().find(|&(name, _)| name == draw_policy) else {
            let given = excerpt(draw_policy);
            return Err(value_error(format_args!("{given} is not on_claim or automatic")));
        };
        let mut options = GameOptions::new().draw_policy(policy);
        if let Some(text) = time_control {
            let bad = |cause| value_error(format_args!("time control {}: {cause}", excerpt(text)));
            options = options.time_control(text.parse().map_err(bad)?);
        }
        Ok(Self(match board {
            Some(board) => map_each!(&board.line, line => refereed(line, options)?),
            None => Any::Standard(touchmove::Game::with_options(Position::start(), options)),
        }))
    }

    /// Makes that side's move, a `Move` or text in SAN or UCI notation, and presses the clock.
    ///
    /// Raises a `MoveError` with the reason, also out of turn or once the game is over.
    fn play<'py>(
        &mut self,
        py: Python<'py>,
        color: bool,
        r#move: MoveOrText,
    ) -> PyResult<Bound<'py, PyAny>> {
        if r#move.is_null() {
            return Err(null_move_error(NO_PASSING));
        }
        let class = PLAYED.class(py)?;
        class.call1(each!(&mut self.0, game => {
            let played = r#move.attempt(|attempt| game.play(values::color(color), attempt))?;
            (
                game.position().describe(Some(played.mv)),
                played.san.to_string(),
                piece_number(played.piece),
                played.captured.map(piece_number),
                played.is_check,
                played.outcome.map(Outcome),
            )
        }))
    }

    /// A new board with the position now, and the moves that led to it.
    fn board(&self) -> PyResult<Board> {
        Ok(map_each!(&self.0, game => replayed(game.start(), game.moves().map(Some))?).into())
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> bool {
        is_white(each!(&self.0, game => game.position().turn()))
    }

    /// How the game has ended, or None.
    fn outcome(&self) -> Option<Outcome> {
        each!(&self.0, game => game.outcome()).map(Outcome)
    }

    /// That side resigns, at any time. It is a draw if the opponent cannot mate.
    fn resign(&mut self, color: bool) -> PyResult<Outcome> {
        let color = values::color(color);
        each!(&mut self.0, game => game.resign(color)).map(Outcome).map_err(action_error)
    }

    /// Ends the game by an arbiter's decision. A `winner` of None is a draw.
    fn adjudicate(&mut self, winner: Option<bool>) -> PyResult<Outcome> {
        let winner = winner.map(values::color);
        each!(&mut self.0, game => game.adjudicate(winner)).map(Outcome).map_err(action_error)
    }

    /// The side whose draw offer stands, or None.
    #[getter]
    fn draw_offer(&self) -> Option<bool> {
        each!(&self.0, game => game.draw_offer()).map(is_white)
    }

    /// That side offers a draw. If the opponent's offer stands, this accepts it.
    fn offer_draw(&mut self, color: bool) -> PyResult<Option<Outcome>> {
        let answer = each!(&mut self.0, game => game.offer_draw(values::color(color)));
        Ok(answer.map_err(action_error)?.map(Outcome))
    }

    /// That side accepts the opponent's offer.
    fn accept_draw(&mut self, color: bool) -> PyResult<Outcome> {
        let color = values::color(color);
        each!(&mut self.0, game => game.accept_draw(color)).map(Outcome).map_err(action_error)
    }

    /// That side declines the opponent's offer.
    fn decline_draw(&mut self, color: bool) -> PyResult<()> {
        each!(&mut self.0, game => game.decline_draw(values::color(color))).map_err(action_error)
    }

    /// The draws that the player to move may claim now: `threefold_repetition`, `fifty_moves`.
    fn claims(&self) -> Vec<&'static str> {
        claim_names(each!(&self.0, game => game.claims()))
    }

    /// The draws that the player to move may claim by declaring this legal move.
    fn claims_with(&self, r#move: MoveOrText) -> PyResult<Vec<&'static str>> {
        Ok(claim_names(each!(&self.0, game => game.claims_with(r#move.judged(game.position())?))))
    }

    /// That side, whose turn it is, claims a draw in the position now.
    fn claim(&mut self, color: bool, claim: &str) -> PyResult<Outcome> {
        let (color, claim) = (values::color(color), named_claim(claim)?);
        each!(&mut self.0, game => game.claim(color, claim)).map(Outcome).map_err(action_error)
    }

    /// That side declares a move and claims the draw that it brings. Both are made, or neither.
    fn claim_with(&mut self, color: bool, claim: &str, r#move: MoveOrText) -> PyResult<Outcome> {
        let (color, claim) = (values::color(color), named_claim(claim)?);
        let answer = each!(&mut self.0, game => {
            r#move.attempt(|declared| match game.claim_with(color, claim, declared) {
                Err(touchmove::ActionError::Refused(reason)) => Err(reason),
                answer => Ok(answer),
            })?
        });
        answer.map(Outcome).map_err(action_error)
    }

    /// The time control, or None if the game has no clocks.
    #[getter]
    fn time_control(&self) -> Option<String> {
        each!(&self.0, game => game.time_control()).map(ToString::to_string)
    }

    /// `on_claim` or `automatic`.
    #[getter]
    fn draw_policy(&self) -> Option<&'static str> {
        let policy = each!(&self.0, game => game.draw_policy());
        POLICIES.into_iter().find(|&(_, known)| known == policy).map(|(name, _)| name)
    }

    /// Runs the clock of the player to move, and returns the outcome if the game is over.
    ///
    /// The game reads no clock of its own. Call this with the seconds since the last call before
    /// each move, claim or offer, and whenever `time_until_flag` has passed.
    fn pass_time(&mut self, seconds: f64) -> PyResult<Option<Outcome>> {
        let time = duration(seconds)?;
        Ok(each!(&mut self.0, game => game.pass_time(time)).map(Outcome))
    }

    /// The seconds on that side's clock, or None if the game has no clocks.
    fn time_left(&self, color: bool) -> Option<f64> {
        each!(&self.0, game => game.time_left(values::color(color))).map(|it| it.as_secs_f64())
    }

    /// How many more seconds the player to move can think, any delay included, or None.
    fn time_until_flag(&self) -> Option<f64> {
        each!(&self.0, game => game.time_until_flag()).map(|time| time.as_secs_f64())
    }

    /// How many moves led to the position now.
    fn ply(&self) -> usize {
        each!(&self.0, game => game.ply())
    }

    /// The greatest ply that `go_to` can reach.
    fn last_ply(&self) -> usize {
        each!(&self.0, game => game.last_ply())
    }

    /// Goes back to just before the last move, and returns that move, or None if there is none.
    fn undo(&mut self) -> Option<UciMove> {
        each!(&mut self.0, game => game.undo().map(|mv| game.position().describe(Some(mv))))
    }

    /// Plays again the move that was last undone, and returns it, or None if there is none.
    fn redo(&mut self) -> Option<UciMove> {
        each!(&mut self.0, game => game.redo().map(|mv| game.position().describe(Some(mv))))
    }

    /// Undoes or redoes moves until `ply` of them stand.
    fn go_to(&mut self, ply: i64) -> PyResult<()> {
        if usize::try_from(ply).is_ok_and(|ply| each!(&mut self.0, game => game.go_to(ply))) {
            return Ok(());
        }
        Err(value_error(format_args!("ply {ply} is not from 0 to {}", self.last_ply())))
    }

    /// The whole game as a saved game, which `touchmove play` loads too.
    fn to_json(&self) -> PyResult<String> {
        each!(&self.0, game => serde_json::to_string(game)).map_err(value_error)
    }

    /// Loads a saved game, and checks it.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let load = || {
            Ok(match serde_json::from_str::<serde_json::Value>(text)?["variant"].is_null() {
                true => Any::Standard(serde_json::from_str(text)?),
                false => Any::Variant(serde_json::from_str(text)?),
            })
        };
        let bad = |cause: serde_json::Error| value_error(format_args!("bad saved game: {cause}"));
        load().map(Self).map_err(bad)
    }

    /// The moves up to now as a game of PGN, with the clocks and the outcome.
    fn to_tree(&self) -> GameTree {
        GameTree(map_each!(&self.0, game => game.into()))
    }

    /// The main line of a game of PGN, with its result, and its clocks if it has a `TimeControl`.
    #[staticmethod]
    fn from_tree(tree: &GameTree) -> PyResult<Self> {
        Ok(Self(map_each!(&tree.0, tree => tree.try_into().map_err(value_error)?)))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.board()?.svg(true, None)
    }

    fn __repr__(&self) -> String {
        let state = self.outcome().map_or("in play".into(), |outcome| outcome.0.to_string());
        format!("<Game at ply {}: {state}>", self.ply())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// A saved game has a version of its own.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), String)> {
        Ok((py.get_type::<Self>(), (), self.to_json()?))
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        Self::from_json(state).map(|game| *self = game)
    }
}
