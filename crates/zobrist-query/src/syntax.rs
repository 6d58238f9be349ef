//! The tree of a query. `material`, `contains` and every comparison become [`Test::Sum`].

use std::ops::{BitOr, RangeInclusive};

use zobrist::{Bitboard, CastlingSide, Color, File, Piece, Rank, Role};

/// Something that holds, or does not, at each ply of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// The terms add up to a number in the range.
    Sum(Vec<Term>, RangeInclusive<i64>),
    Turn(Color),
    Check,
    Checkmate,
    Stalemate,
    Move(MovePattern),
    Captures(Group),
    Not(Box<Test>),
    And(Vec<Test>),
    Or(Vec<Test>),
    For(Box<Test>, u32),
    Next(Box<[Test; 2]>),
    Then(Box<[Test; 2]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub is_subtracted: bool,
    pub quantity: Quantity,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Count(Group),
    /// How many of some files have no pawn. Each file is given by its square on the first rank.
    OpenFiles(Bitboard),
    Ply,
    Repetitions,
    Halfmoves,
    /// A game may lack this and the next, and the test is then false.
    Eval,
    Clock,
}

/// The pieces of some kinds that stand on some squares and have all of some properties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub pieces: PieceSet,
    pub squares: Bitboard,
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Passed,
    Isolated,
    Doubled,
    Pinned,
    OnOpenFile,
    OnHalfOpenFile,
    AttacksSquares(Bitboard),
    Attacks(Group),
    AttackedBy(Group),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MovePattern {
    pub shape: MoveShape,
    pub must_capture: bool,
    pub must_check: bool,
    pub must_mate: bool,
    /// One of the six that judge a move.
    pub glyph: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveShape {
    Castling(CastlingSide),
    EnPassant,
    /// Any move but castling. Without a role, it is any piece's.
    Piece {
        role: Option<Role>,
        from: Place,
        to: Place,
        promotion: Promotion,
    },
}

/// A square, a file, a rank, or the whole board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: Option<File>,
    pub rank: Option<Rank>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Promotion {
    Free,
    Any,
    To(Role),
}

/// Some of the twelve kinds of piece: a bit for each role, White's in the low byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceSet(u16);

pub(crate) fn all_pieces() -> impl Iterator<Item = Piece> {
    Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|color| role.of(color)))
}

impl PieceSet {
    pub const ALL: PieceSet = PieceSet(0x3f3f);

    pub fn side(color: Color) -> PieceSet {
        PieceSet(color.pick(0x003f, 0x3f00))
    }

    pub fn role(role: Role) -> PieceSet {
        PieceSet(0x0101 << role.index())
    }

    #[inline(always)]
    pub fn contains(self, piece: Piece) -> bool {
        self.0 & PieceSet::from(piece).0 != 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Piece> {
        let bits = Bitboard(self.0.into()).into_iter().map(|bit| bit.index());
        bits.map(|bit| Role::ALL[bit % 8].of(Color::ALL[bit / 8]))
    }
}

impl From<Piece> for PieceSet {
    #[inline(always)]
    fn from(piece: Piece) -> PieceSet {
        PieceSet(1 << (8 * piece.color.index() + piece.role.index()))
    }
}

impl BitOr for PieceSet {
    type Output = PieceSet;

    fn bitor(self, other: PieceSet) -> PieceSet {
        PieceSet(self.0 | other.0)
    }
}

impl Place {
    pub fn squares(self) -> Bitboard {
        self.file.map_or(Bitboard::FULL, Bitboard::file)
            & self.rank.map_or(Bitboard::FULL, Bitboard::rank)
    }
}

impl Group {
    pub fn new(pieces: PieceSet, squares: Bitboard) -> Group {
        Group { pieces, squares, properties: Vec::new() }
    }

    fn reflect(&mut self, reflection: Reflection) {
        if reflection == Reflection::Colors {
            self.pieces = PieceSet(self.pieces.0.swap_bytes());
        }
        self.squares = reflection.of(self.squares);
        for property in &mut self.properties {
            match property {
                Property::AttacksSquares(squares) => *squares = reflection.of(*squares),
                Property::Attacks(group) | Property::AttackedBy(group) => group.reflect(reflection),
                _ => {}
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reflection {
    /// Swaps the colours and flips the ranks.
    Colors,
    Files,
}

impl Reflection {
    fn of(self, squares: Bitboard) -> Bitboard {
        match self {
            Reflection::Colors => squares.flip_vertical(),
            Reflection::Files => squares.flip_horizontal(),
        }
    }
}

impl Test {
    pub fn count(group: Group, range: RangeInclusive<i64>) -> Test {
        Test::Sum(vec![Term { is_subtracted: false, quantity: Quantity::Count(group) }], range)
    }

    /// Such a piece stands on each of the squares.
    pub fn filled(piece: Piece, squares: Bitboard) -> Test {
        Test::count(Group::new(piece.into(), squares), squares.count().into()..=i64::MAX)
    }

    /// The board has these pieces, which include the kings, and no others.
    pub fn material(pieces: &[Piece]) -> Test {
        let exactly = |set, count: usize| {
            Test::count(Group::new(set, Bitboard::FULL), count as i64..=count as i64)
        };
        // The total comes first, since it holds at the fewest plies.
        let (mut tests, mut absent) =
            (vec![exactly(PieceSet::ALL, pieces.len())], PieceSet::default());
        for piece in all_pieces().filter(|piece| piece.role != Role::King) {
            match pieces.iter().filter(|&&other| other == piece).count() {
                0 => absent = absent | piece.into(),
                count => tests.push(exactly(piece.into(), count)),
            }
        }
        tests.push(exactly(absent, 0));
        Test::And(tests)
    }

    pub fn reflect(&mut self, reflection: Reflection) {
        let swaps_colors = reflection == Reflection::Colors;
        match self {
            Test::Sum(terms, _) => {
                for term in terms {
                    match &mut term.quantity {
                        Quantity::Count(group) => group.reflect(reflection),
                        Quantity::OpenFiles(files) if !swaps_colors => {
                            *files = reflection.of(*files)
                        }
                        Quantity::Eval => term.is_subtracted ^= swaps_colors,
                        _ => {}
                    }
                }
            }
            Test::Turn(color) if swaps_colors => *color = !*color,
            Test::Move(MovePattern { shape: MoveShape::Piece { from, to, .. }, .. }) => {
                for place in [from, to] {
                    if swaps_colors {
                        place.rank = place.rank.map(|rank| rank.relative_to(Color::Black));
                    } else {
                        place.file = place.file.map(|file| File::ALL[7 - file.index()]);
                    }
                }
            }
            Test::Move(MovePattern { shape: MoveShape::Castling(side), .. }) if !swaps_colors => {
                *side = CastlingSide::ALL[usize::from(*side == CastlingSide::ALL[0])];
            }
            Test::Turn(_) | Test::Check | Test::Checkmate | Test::Stalemate | Test::Move(_) => {}
            Test::Captures(group) => group.reflect(reflection),
            Test::Not(test) | Test::For(test, _) => test.reflect(reflection),
            Test::And(tests) | Test::Or(tests) => {
                tests.iter_mut().for_each(|test| test.reflect(reflection))
            }
            Test::Next(tests) | Test::Then(tests) => {
                tests.iter_mut().for_each(|test| test.reflect(reflection))
            }
        }
    }

    /// How many plies before a match its run begins, if the test ends with `for`.
    pub fn run_length(&self) -> Option<usize> {
        match self {
            Test::For(test, plies) => {
                Some((*plies as usize - 1).saturating_add(test.run_length().unwrap_or(0)))
            }
            Test::Or(tests) => tests[0]
                .run_length()
                .filter(|&first| tests[1..].iter().all(|test| test.run_length() == Some(first))),
            _ => None,
        }
    }
}
