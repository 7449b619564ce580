//! A deliberately naive move generator: an array of squares, each piece's geometry, and a look at
//! the king after trying the move. It shares no code with the library.

/// Squares are numbered from a1 = 0 to h8 = 63, and pieces are their FEN letters.
#[derive(Clone, Debug)]
pub struct Naive {
    pub squares: [Option<char>; 64],
    pub white_to_move: bool,
    pub castling_rooks: Vec<usize>,
    /// Set after every double push.
    pub en_passant: Option<usize>,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
}

/// Castling is the king's move onto its rook. A promotion is a lower-case letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NaiveMove {
    pub from: usize,
    pub to: usize,
    pub promotion: Option<char>,
}

const STRAIGHT: [(i32, i32); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
const SLANTED: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn walk(square: usize, (files, ranks): (i32, i32)) -> Option<usize> {
    let (file, rank) = (square as i32 % 8 + files, square as i32 / 8 + ranks);
    ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| (rank * 8 + file) as usize)
}

fn span(a: usize, b: usize) -> std::ops::RangeInclusive<usize> {
    a.min(b)..=a.max(b)
}

fn colored(letter: char, white: bool) -> Option<char> {
    Some(if white { letter.to_ascii_uppercase() } else { letter })
}

impl Naive {
    /// Reads a well-formed FEN of six fields whose castling rights are file letters.
    pub fn from_fen(fen: &str) -> Self {
        let fields: Vec<_> = fen.split(' ').collect();
        let mut squares = [None; 64];
        for (row, text) in fields[0].split('/').enumerate() {
            let mut square = 56 - 8 * row;
            for letter in text.chars() {
                squares[square] = Some(letter).filter(char::is_ascii_alphabetic);
                square += letter.to_digit(10).unwrap_or(1) as usize;
            }
        }
        let rook = |file: u8| usize::from(if file < b'a' { file - b'A' } else { file - b'a' + 56 });
        Self {
            squares,
            white_to_move: fields[1] == "w",
            castling_rooks: fields[2].bytes().filter(|&file| file != b'-').map(rook).collect(),
            en_passant: match *fields[3].as_bytes() {
                [file, rank] => Some(usize::from(file - b'a' + 8 * (rank - b'1'))),
                _ => None,
            },
            halfmove_clock: fields[4].parse().unwrap(),
            fullmove_number: fields[5].parse().unwrap(),
        }
    }

    fn is_of(&self, square: usize, white: bool) -> bool {
        self.squares[square].is_some_and(|piece| piece.is_ascii_uppercase() == white)
    }

    fn holds(&self, square: usize, letter: char, white: bool) -> bool {
        self.squares[square] == colored(letter, white)
    }

    /// The move as UCI writes it.
    #[allow(dead_code, reason = "not every test talks to an engine")]
    pub fn uci(&self, mv: NaiveMove, is_chess960: bool) -> String {
        let name =
            |square: usize| format!("{}{}", char::from(b'a' + square as u8 % 8), square / 8 + 1);
        let is_castling = self.king(self.white_to_move) == mv.from
            && self.castling_rooks.contains(&mv.to)
            && mv.from / 8 == mv.to / 8;
        let to = match is_castling && !is_chess960 {
            true if mv.to > mv.from => mv.from + 2,
            true => mv.from - 2,
            false => mv.to,
        };
        name(mv.from) + &name(to) + &String::from_iter(mv.promotion)
    }

    pub fn king(&self, white: bool) -> usize {
        (0..64).find(|&square| self.holds(square, 'k', white)).unwrap()
    }

    /// The squares in one direction, up to and including the first piece.
    fn ray(&self, from: usize, step: (i32, i32)) -> impl Iterator<Item = usize> {
        std::iter::successors(walk(from, step), move |&square| {
            walk(square, step).filter(|_| self.squares[square].is_none())
        })
    }

    pub fn attackers(&self, square: usize, white: bool) -> impl Iterator<Item = usize> {
        let back = if white { -1 } else { 1 };
        let leap =
            move |step, letter| walk(square, step).filter(|&from| self.holds(from, letter, white));
        let slide = move |step, letter| {
            let end = self.ray(square, step).last();
            end.filter(|&from| self.holds(from, letter, white) || self.holds(from, 'q', white))
        };
        let pawns = [(1, back), (-1, back)].into_iter().filter_map(move |step| leap(step, 'p'));
        pawns
            .chain(JUMPS.into_iter().filter_map(move |step| leap(step, 'n')))
            .chain(STRAIGHT.into_iter().chain(SLANTED).filter_map(move |step| leap(step, 'k')))
            .chain(STRAIGHT.into_iter().filter_map(move |step| slide(step, 'r')))
            .chain(SLANTED.into_iter().filter_map(move |step| slide(step, 'b')))
    }

    pub fn is_in_check(&self, white: bool) -> bool {
        self.attackers(self.king(white), !white).next().is_some()
    }

    fn pawn_destinations(&self, from: usize) -> Vec<usize> {
        let (forward, home) = if self.white_to_move { (1, 1) } else { (-1, 6) };
        let pushes = self.ray(from, (0, forward)).filter(|&to| self.squares[to].is_none());
        let captures =
            [(1, forward), (-1, forward)].into_iter().filter_map(|step| walk(from, step));
        pushes
            .take(if from / 8 == home { 2 } else { 1 })
            .chain(
                captures.filter(|&to| {
                    self.is_of(to, !self.white_to_move) || self.en_passant == Some(to)
                }),
            )
            .collect()
    }

    fn destinations(&self, from: usize, letter: char) -> Vec<usize> {
        let slides =
            |steps: &[(i32, i32)]| steps.iter().flat_map(|&step| self.ray(from, step)).collect();
        let leaps =
            |steps: &[(i32, i32)]| steps.iter().filter_map(|&step| walk(from, step)).collect();
        match letter {
            'p' => self.pawn_destinations(from),
            'n' => leaps(&JUMPS),
            'b' => slides(&SLANTED),
            'r' => slides(&STRAIGHT),
            'q' => slides(&[STRAIGHT, SLANTED].concat()),
            _ => leaps(&[STRAIGHT, SLANTED].concat()),
        }
    }

    /// Where the king and the rook land.
    fn castled(king: usize, rook: usize) -> (usize, usize) {
        let a_file = king / 8 * 8;
        if rook > king { (a_file + 6, a_file + 5) } else { (a_file + 2, a_file + 3) }
    }

    fn may_castle(&self, king: usize, rook: usize) -> bool {
        let (king_to, rook_to) = Self::castled(king, rook);
        let is_free =
            |square: usize| square == king || square == rook || self.squares[square].is_none();
        span(king, king_to).chain(span(rook, rook_to)).all(is_free)
            && span(king, king_to)
                .all(|square| self.attackers(square, !self.white_to_move).next().is_none())
    }

    /// The legal moves, sorted, each with the position that it leads to.
    pub fn moves(&self) -> Vec<(NaiveMove, Self)> {
        let white = self.white_to_move;
        let mut moves = Vec::new();
        for from in (0..64).filter(|&from| self.is_of(from, white)) {
            let letter = self.squares[from].unwrap().to_ascii_lowercase();
            for to in
                self.destinations(from, letter).into_iter().filter(|&to| !self.is_of(to, white))
            {
                if letter == 'p' && !(8..56).contains(&to) {
                    moves.extend("qrbn".chars().map(|letter| NaiveMove {
                        from,
                        to,
                        promotion: Some(letter),
                    }));
                } else {
                    moves.push(NaiveMove { from, to, promotion: None });
                }
            }
        }
        let king = self.king(white);
        let rooks = self
            .castling_rooks
            .iter()
            .filter(|&&rook| self.is_of(rook, white) && self.may_castle(king, rook));
        moves.extend(rooks.map(|&to| NaiveMove { from: king, to, promotion: None }));
        moves.sort();
        moves
            .into_iter()
            .map(|mv| (mv, self.after(mv)))
            .filter(|(_, next)| !next.is_in_check(white))
            .collect()
    }

    fn after(&self, NaiveMove { from, to, promotion }: NaiveMove) -> Self {
        let white = self.white_to_move;
        let (is_pawn, is_king) = (self.holds(from, 'p', white), self.holds(from, 'k', white));
        let mut next = self.clone();
        next.squares[from] = None;
        if self.is_of(to, white) {
            let (king_to, rook_to) = Self::castled(from, to);
            next.squares[to] = None;
            next.squares[king_to] = colored('k', white);
            next.squares[rook_to] = colored('r', white);
        } else {
            next.squares[to] =
                promotion.map_or(self.squares[from], |letter| colored(letter, white));
        }
        if is_pawn && self.en_passant == Some(to) {
            next.squares[from / 8 * 8 + to % 8] = None;
        }
        next.castling_rooks
            .retain(|&rook| rook != from && rook != to && !(is_king && self.is_of(rook, white)));
        next.en_passant = (is_pawn && from.abs_diff(to) == 16).then_some((from + to) / 2);
        next.halfmove_clock =
            if is_pawn || self.is_of(to, !white) { 0 } else { self.halfmove_clock + 1 };
        next.fullmove_number += u32::from(!white);
        next.white_to_move = !white;
        next
    }
}
