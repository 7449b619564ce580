//! A position that knows its variant.

use std::{
    fmt,
    hash::{Hash, Hasher},
    string::String,
    vec::Vec,
};

use super::{
    Layout, MoveSets, Playable, Scene, Variant, VariantMove, View, fen_write::in_case_of,
    playable::Sealed,
};
use crate::{
    notation::{Diagram, FenError, FenStyle, Figures, San, Svg, Uci},
    position::{EnPassantMode, Faults, IllegalNullMove, Position, Setup},
    rules::{Attempt, Outcome, Reason},
    types::{Bitboard, CastlingMode, Color, Role, Square},
};

/// What a FEN says.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    pub(super) layout: Layout,
    pub(super) castling_mode: CastlingMode,
    pub(super) halfmove_clock: u16,
    pub(super) fullmove_number: u16,
}

impl Fields {
    pub(super) fn empty() -> Self {
        let castling_mode = CastlingMode::Standard;
        Self { layout: Layout::empty(), castling_mode, halfmove_clock: 0, fullmove_number: 1 }
    }
}

/// One playable position of a [`Variant`]. Most of its methods are those of [`Playable`].
///
/// ```
/// use touchmove::{Playable, variant::Variant};
///
/// let zh = Variant::named("crazyhouse").unwrap();
/// let position = zh.position("2k5/8/8/8/8/8/8/4K3[Qn] w - - 0 1")?;
/// assert_eq!(position.legal_moves().len(), 67);
/// assert_eq!(position.after("Q@c2")?.fen(), "2k5/8/8/8/8/8/2Q5/4K3[n] b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Two positions are `==` when they [repeat](Playable::repeats) each other and have the same
/// counters and [`CastlingMode`].
#[derive(Clone)]
pub struct VariantPosition {
    variant: Variant,
    pub(super) fields: Fields,
}

impl VariantPosition {
    pub(super) fn new(variant: Variant, fields: Fields) -> Self {
        Self { variant, fields }
    }

    /// The pieces, the pockets and the rules' state.
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        Scene { rules: &self.variant.0, layout: self.fields.layout }
    }

    /// The position after a move, in any form that [`Playable::judge`] takes.
    ///
    /// # Errors
    ///
    /// Why the move is refused.
    pub fn after<'a>(&self, attempt: impl Into<Attempt<'a, VariantMove>>) -> Result<Self, Reason> {
        self.judge(attempt).map(|mv| self.after_unchecked(mv))
    }

    /// `mv` in Standard Algebraic Notation.
    ///
    /// # Errors
    ///
    /// Why `mv` is not legal here.
    pub fn san(&self, mv: VariantMove) -> Result<San, Reason> {
        self.judge(mv).map(|mv| self.write_san(mv))
    }

    /// The square that a pawn has just passed over, if `mode` asks for it.
    pub fn en_passant(&self, mode: EnPassantMode) -> Option<Square> {
        let (passed, mut moves) = (self.fields.layout.passed?, MoveSets::default());
        match mode {
            EnPassantMode::Always => return Some(passed),
            EnPassantMode::Attacked => self.scene().offer_moves(&mut moves),
            EnPassantMode::Legal => self.scene().fill_with_legal_moves(&mut moves),
        }
        moves.iter().any(VariantMove::is_en_passant).then_some(passed)
    }

    /// The same position with the fast types, if its variant is [standard](Variant::is_standard).
    pub fn to_standard(&self) -> Option<Position> {
        let fen = self.variant.is_standard().then(|| self.fen_with(every_right()))?;
        Setup::from_fen(&fen, self.castling_mode()).ok()?.to_position().ok()
    }

    /// The identity of the variant, for hash tables.
    pub(crate) fn variant_id(&self) -> u64 {
        self.variant.0.id
    }

    fn followed_by(&self, next: Scene<'_>, is_progress: bool) -> Self {
        let Fields { castling_mode, halfmove_clock, fullmove_number, .. } = self.fields;
        let halfmove_clock = if is_progress { 0 } else { halfmove_clock.saturating_add(1) };
        let fullmove_number = fullmove_number.saturating_add((self.turn() == Color::Black).into());
        let fields = Fields { layout: next.layout, castling_mode, halfmove_clock, fullmove_number };
        Self::new(self.variant.clone(), fields)
    }

    fn figures(&self) -> Figures {
        let scene = self.scene();
        let letter =
            |square| scene.piece_at(square).map(|(by, role)| in_case_of(by, role.letter()));
        let king = scene.king(self.turn()).filter(|_| self.is_check());
        Figures::new(letter, self.turn(), king.map_or(Bitboard::EMPTY, Square::bitboard))
    }

    fn layout_without_en_passant(&self) -> Layout {
        Layout { passed: None, ..self.fields.layout }
    }

    /// What `==` and `Hash` look at beyond [`Playable::repeats`].
    fn counters_and_mode(&self) -> (u16, u16, CastlingMode) {
        (self.halfmove_clock(), self.fullmove_number(), self.castling_mode())
    }
}

fn every_right() -> FenStyle {
    FenStyle::new().en_passant(EnPassantMode::Always)
}

impl Playable for VariantPosition {
    type Move = VariantMove;
    type Moves = Vec<VariantMove>;
    type Kind = Role;

    fn variant(&self) -> Variant {
        self.variant.clone()
    }

    fn with_fen(&self, fen: &str) -> Result<(Self, Faults), FenError> {
        let (fields, dropped) = self.variant.0.read_fen(fen, self.castling_mode())?;
        let mut faults = Faults::default();
        self.variant.0.find_unplayable(fields.layout, &mut faults);
        if faults.is_empty() {
            Ok((Self::new(self.variant(), fields), dropped))
        } else {
            Err(faults.into())
        }
    }

    fn turn(&self) -> Color {
        self.fields.layout.turn
    }

    fn castling_mode(&self) -> CastlingMode {
        self.fields.castling_mode
    }

    fn halfmove_clock(&self) -> u16 {
        self.fields.halfmove_clock
    }

    fn fullmove_number(&self) -> u16 {
        self.fields.fullmove_number
    }

    fn is_check(&self) -> bool {
        self.scene().is_check()
    }

    fn legal_moves(&self) -> Vec<VariantMove> {
        let mut moves = MoveSets::default();
        self.scene().fill_with_legal_moves(&mut moves);
        moves.iter().collect()
    }

    fn judge<'a>(
        &self,
        attempt: impl Into<Attempt<'a, VariantMove>>,
    ) -> Result<VariantMove, Reason> {
        self.scene().judge(attempt.into())
    }

    fn after_unchecked(&self, mv: VariantMove) -> Self {
        let scene = self.scene();
        self.followed_by(scene.after_unchecked(mv), mv.piece() == 'P' || scene.victim(mv).is_some())
    }

    fn after_null(&self) -> Result<Self, IllegalNullMove> {
        let scene = self.scene();
        let is_game_over = scene.ending_by_rule().is_some();
        if is_game_over || scene.is_check() {
            return Err(IllegalNullMove { is_game_over });
        }
        Ok(self.followed_by(scene.passed(), false))
    }

    fn moved_by(&self, mv: VariantMove) -> Role {
        self.variant.0.role(mv.piece())
    }

    fn captured_by(&self, mv: VariantMove) -> Option<Role> {
        let scene = self.scene();
        scene.piece_at(scene.victim(mv)?).map(|(_, role)| role)
    }

    fn uci(&self, mv: VariantMove) -> Uci {
        self.write_uci(mv)
    }

    fn san_unchecked(&self, mv: VariantMove) -> San {
        self.write_san(mv)
    }

    fn repeats(&self, other: &Self) -> bool {
        self.layout_without_en_passant() == other.layout_without_en_passant()
            && self.variant == other.variant
            && self.en_passant(EnPassantMode::Legal) == other.en_passant(EnPassantMode::Legal)
    }

    fn ending(&self) -> Option<Outcome> {
        let scene = self.scene();
        let without_moves = || scene.moves().is_empty().then(|| scene.ending_without_moves());
        scene.ending_by_rule().or_else(without_moves)
    }

    fn cannot_mate(&self, color: Color) -> bool {
        match self.to_standard() {
            Some(standard) => standard.cannot_mate(color),
            None => match self.ending() {
                Some(outcome) => outcome.winner != Some(color),
                None => self.lacks_material(color),
            },
        }
    }

    fn diagram(&self) -> Diagram {
        Diagram(self.figures())
    }

    fn svg(&self) -> Svg {
        Svg::new(self.figures(), &self.fen())
    }
}

impl Sealed<VariantMove> for VariantPosition {
    fn view(&self) -> View<'_> {
        View::Variant(self)
    }

    fn start_of(variant: Option<&Variant>, mode: CastlingMode) -> Option<Self> {
        Some(variant.cloned().unwrap_or_else(Variant::standard).start_in(mode))
    }

    fn styled_fen(&self, style: FenStyle) -> String {
        self.fen_with(style)
    }

    fn lacks_material(&self, color: Color) -> bool {
        match (self.to_standard(), &self.variant.0.settings.cannot_mate) {
            (Some(standard), _) => standard.has_insufficient_material(color),
            (None, proof) => proof.as_ref().is_some_and(|proof| proof(&self.scene(), color)),
        }
    }

    /// Drops and effects can bring back what a capture or a pawn move has changed.
    fn reversible_plies(&self) -> usize {
        usize::MAX
    }

    fn plies_toward_a_draw(&self) -> u16 {
        if self.variant.0.settings.has_move_count_draws { self.halfmove_clock() } else { 0 }
    }
}

impl From<Position> for VariantPosition {
    fn from(position: Position) -> Self {
        let start = Variant::standard().start_in(position.castling_mode());
        // Only an unchecked illegal move makes a position that cannot be read back.
        start.with_fen(&position.fen_with(every_right())).map_or(start, |(read, _)| read)
    }
}

impl PartialEq for VariantPosition {
    fn eq(&self, other: &Self) -> bool {
        self.repeats(other) && self.counters_and_mode() == other.counters_and_mode()
    }
}

impl Eq for VariantPosition {}

impl Hash for VariantPosition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.layout_without_en_passant(), self.counters_and_mode()).hash(hasher);
    }
}

/// Writes the position's [FEN](VariantPosition::fen).
impl fmt::Display for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VariantPosition").field(&self.variant.name()).field(&self.fen()).finish()
    }
}
