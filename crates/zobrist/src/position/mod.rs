//! A validated position, and what can be asked of it.

mod board;
mod carried;
mod changes;
mod children;
mod exchange;
mod generate;
mod legality;
mod play;
mod state;
mod status;
mod touch;

use core::{
    fmt,
    hash::{Hash, Hasher},
};

pub(crate) use board::Board;
pub use changes::PieceChanges;
pub use exchange::PieceValues;
pub use generate::Selection;
pub(crate) use generate::{generate_for, generate_specialised};
pub use play::{IllegalMoveError, Undo};
use state::{EnPassant, State};

use crate::{
    Bitboard, CastlingSide, Color, File, Key, Move, Piece, Rank, Role, Setup, Square, attacks,
};

/// A legal position of standard chess or Chess960, with its key. It is 80 bytes and `Copy`.
///
/// Two positions are equal when their FENs are, move counters included. For the sameness that the
/// repetition rule means, see [`Position::repeats`].
///
/// ```
/// use zobrist::{Color, Position};
///
/// let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
/// let mate = position.legal_moves().into_iter().find(|&mv| position.play(mv).is_checkmate());
///
/// assert_eq!(position.turn(), Color::White);
/// assert_eq!(position.san(mate.unwrap()), "Ra8#");
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    board: Board,
    key: Key,
    /// Too wide to overflow, so that a move need not check.
    halfmove_clock: u64,
    state: State,
}

impl Position {
    /// The start position of standard chess.
    pub const START: Position = Position {
        board: Board {
            us: Bitboard(0xffff),
            them: Bitboard(0xffff << 48),
            pawns: Bitboard(0x00ff_0000_0000_ff00),
            knights: Bitboard(0x4200_0000_0000_0042),
            diagonal: Bitboard(0x2c00_0000_0000_002c),
            orthogonal: Bitboard(0x8900_0000_0000_0089),
            castling: Bitboard::CORNERS,
        },
        key: Key::from_bits(0x463b_9618_1691_fc9c),
        halfmove_clock: 0,
        state: State::new(Color::White, 1, false),
    };

    /// The Chess960 start position with this number, from 0 to 959. Standard chess is 518.
    pub fn chess960_start(number: u32) -> Option<Position> {
        Position::double_chess960_start(number, number)
    }

    /// The start position of Double Chess960, where each side has a Chess960 number of its own.
    ///
    /// ```
    /// let start = zobrist::Position::double_chess960_start(518, 0).unwrap();
    /// assert_eq!(start.fen(), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    pub fn double_chess960_start(white: u32, black: u32) -> Option<Position> {
        Setup::chess960_start([white, black])?.validate().ok()
    }

    /// The position that a setup describes, if the caller has checked everything but checks.
    #[inline(always)]
    pub(crate) fn from_checked(setup: &Setup) -> Position {
        let (turn, roles) = (setup.turn, |role: Role| setup.by_role[role.index()]);
        let board = Board {
            us: setup.by_color[turn.index()],
            them: setup.by_color[(!turn).index()],
            pawns: roles(Role::Pawn),
            knights: roles(Role::Knight),
            diagonal: roles(Role::Bishop) | roles(Role::Queen),
            orthogonal: roles(Role::Rook) | roles(Role::Queen),
            castling: setup.castling_rooks,
        };
        let mut position = Position {
            board,
            key: Key::default(),
            halfmove_clock: setup.halfmove_clock.into(),
            state: State::new(turn, setup.fullmove_number.max(1), setup.chess960),
        };
        if let Some(target) = setup.en_passant {
            position.state = position.state.with(EnPassant::on(target, &position.board, turn));
        }
        Position { key: position.accumulate_all(Key::default()), ..position }
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.state.turn()
    }

    /// The key, which every move keeps up to date.
    #[inline]
    pub fn key(&self) -> Key {
        self.key
    }

    /// The plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        u32::try_from(self.halfmove_clock).unwrap_or(u32::MAX)
    }

    /// The move number, which starts at 1 and grows after Black's move.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.state.fullmove_number()
    }

    /// Whether this is a position of Chess960, where UCI writes castling as king takes rook.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        self.state.is_chess960()
    }

    /// Every square with a piece on it.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.board.occupied()
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        if color == self.turn() { self.board.us } else { self.board.them }
    }

    /// The squares of both sides' pieces of one role.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.board.by_role(role)
    }

    /// The squares of one side's pieces of one role.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The square of one side's king.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Role::King).first_or_a1()
    }

    /// The role of the piece on a square.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.occupied().contains(square).then(|| self.board.role_on(square))
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.board.us.contains(square) { self.turn() } else { !self.turn() };
        self.role_at(square).map(|role| role.of(color))
    }

    /// The rooks of both sides that still have the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.board.castling
    }

    /// The rook with which `color` still has the right to castle on `side`.
    #[inline]
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        (self.board.castling & Bitboard::home_rank(color) & side.beyond(self.king(color))).first()
    }

    /// The square where a pawn would land by capturing en passant, if that capture is legal.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.state.legal_en_passant().map(|file| self.en_passant_target(file))
    }

    /// The en passant square if a pawn attacks it, even one that may not capture.
    #[inline]
    pub(crate) fn attacked_en_passant(&self) -> Option<Square> {
        self.state.attacked_en_passant().map(|file| self.en_passant_target(file))
    }

    #[inline]
    fn en_passant_target(&self, file: File) -> Square {
        Square::new(file, Rank::Sixth.relative_to(self.turn()))
    }

    /// The role that a legal move would capture.
    #[inline]
    pub fn captured_role(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            return Some(Role::Pawn);
        }
        self.is_capture(mv).then(|| self.board.role_on(mv.to()))
    }

    /// Whether a legal move captures.
    #[inline]
    pub fn is_capture(&self, mv: Move) -> bool {
        (self.board.them.contains(mv.to()) & !mv.is_null()) | mv.is_en_passant()
    }

    /// Whether a legal move resets the halfmove clock, as captures and pawn moves do.
    ///
    /// ```
    /// let start = zobrist::Position::START;
    /// assert!(start.is_zeroing(start.parse_move("e4")?));
    /// assert!(!start.is_zeroing(start.parse_move("Nf3")?));
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    #[inline(always)]
    pub fn is_zeroing(&self, mv: Move) -> bool {
        (mv.role() == Role::Pawn) | self.is_capture(mv)
    }

    /// The pieces of `color` that attack `square`, pinned ones included.
    #[inline(always)]
    pub fn attackers(&self, color: Color, square: Square) -> Bitboard {
        self.attackers_through(square, self.occupied()) & self.by_color(color)
    }

    /// The pieces of both sides that would attack `square` if only those on `occupied` were on the
    /// board. Exchange evaluation uses this to see through pieces that have already captured.
    #[inline(always)]
    pub fn attackers_through(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let board = &self.board;
        let pawns = (attacks::pawn(self.turn(), square) & board.them)
            | (attacks::pawn(!self.turn(), square) & board.us);
        occupied
            & (board.sliders_attacking(square, occupied)
                | (pawns & board.pawns)
                | (attacks::knight(square) & board.knights)
                | (attacks::king(square) & board.kings()))
    }

    /// The pieces that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.board.enemies_attacking(self.turn(), self.board.our_king(), self.occupied())
    }

    /// The pieces of `color` that alone stand between their king and an enemy slider.
    #[inline]
    pub fn pinned(&self, color: Color) -> Bitboard {
        let (king, enemies) = (self.king(color), self.by_color(!color));
        (self.board.sliders_attacking(king, enemies) & enemies)
            .into_iter()
            .map(|slider| attacks::between(king, slider) & self.by_color(color))
            .filter(|shields| !shields.more_than_one())
            .fold(Bitboard::EMPTY, |pinned, shield| pinned | shield)
    }

    /// Whether the repetition rule counts the two as the same position: the same pieces, side to
    /// move, castling rights and legal en passant capture. Keys play no part in the answer.
    #[inline]
    pub fn repeats(&self, other: &Position) -> bool {
        self.board == other.board
            && self.turn() == other.turn()
            && self.en_passant() == other.en_passant()
    }

    /// The position with everything reset that [`Position::repeats`] ignores. Canonical positions
    /// are equal, hash alike and pack alike exactly when the originals repeat each other.
    #[must_use]
    pub fn canonical(&self) -> Position {
        let en_passant = self.state.legal_en_passant().map_or(EnPassant::None, EnPassant::Legal);
        let state = State::new(self.turn(), 1, self.to_setup().needs_chess960()).with(en_passant);
        Position { halfmove_clock: 0, state, ..*self }
    }

    /// The same position with the colours swapped, as [`Setup::mirror`] describes. An evaluation
    /// should give the side to move the same score in both.
    ///
    /// ```
    /// let position: zobrist::Position = "4k3/8/8/8/8/8/P7/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.mirror().fen(), "4k2r/p7/8/8/8/8/8/4K3 b k - 0 1");
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    #[must_use]
    pub fn mirror(&self) -> Position {
        Position::from_checked(&self.to_setup().mirror())
    }

    /// The position with the a-file and the h-file trading places, and without castling rights,
    /// as [`Setup::flip_horizontal`] describes.
    ///
    /// ```
    /// let position: zobrist::Position = "4k3/8/8/8/8/8/P7/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.flip_horizontal().fen(), "3k4/8/8/8/8/8/7P/R2K4 w - - 0 1");
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    #[must_use]
    pub fn flip_horizontal(&self) -> Position {
        Position::from_checked(&self.to_setup().flip_horizontal())
    }

    /// A setup to edit, which validates to this position.
    pub fn to_setup(&self) -> Setup {
        Setup {
            by_color: Color::ALL.map(|color| self.by_color(color)),
            by_role: Role::ALL.map(|role| self.by_role(role)),
            turn: self.turn(),
            castling_rooks: self.board.castling,
            en_passant: self.attacked_en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
            chess960: self.is_chess960(),
        }
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Checks, in debug builds, what holds for every position that legal moves lead to.
    #[inline(always)]
    fn debug_assert_invariants(&self) {
        let Board { us, them, pawns, knights, diagonal, orthogonal, castling } = self.board;
        let (sliders, kings) = (diagonal | orthogonal, self.board.kings());
        debug_assert!((us & them).is_empty(), "a piece has two colours");
        debug_assert!(
            ((pawns | knights | sliders) & !(us | them)).is_empty(),
            "a piece has no colour"
        );
        debug_assert!(
            ((pawns & knights) | ((pawns | knights) & sliders)).is_empty(),
            "roles overlap"
        );
        debug_assert!(
            [us, them].iter().all(|&side| (kings & side).count() == 1),
            "one king a side"
        );
        debug_assert!((castling & !self.by_role(Role::Rook)).is_empty(), "a right has no rook");
        debug_assert_eq!(self.key, Key::from_scratch(self), "the key has missed a change");
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::START
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Position) -> bool {
        self.repeats(other)
            && self.halfmove_clock() == other.halfmove_clock()
            && self.fullmove_number() == other.fullmove_number()
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.fen().as_str()).finish()
    }
}
