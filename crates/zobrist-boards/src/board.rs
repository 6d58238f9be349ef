//! What every representation can do.

use zobrist::{Color, Key, Move, MoveList, Piece, Position, Square};

/// A way to hold a position of standard chess or Chess960. Move counters are no part of it.
///
/// ```
/// use zobrist::Position;
/// use zobrist_boards::{Board, PieceLists};
///
/// fn can_stop_all_replies(board: &mut impl Board) -> bool {
///     board.legal_moves().into_iter().any(|mv| {
///         let undo = board.make_unchecked(mv);
///         let is_over = board.legal_moves().is_empty();
///         board.unmake(undo);
///         is_over
///     })
/// }
///
/// let mut position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
/// assert!(can_stop_all_replies(&mut PieceLists::from_position(&position)));
/// assert!(can_stop_all_replies(&mut position));
/// # Ok::<(), zobrist::FenError>(())
/// ```
pub trait Board: Clone {
    /// A short name, such as `0x88`.
    const NAME: &'static str;

    /// The size of the look-up tables that all boards of this type share. The keys' numbers, which
    /// are the same for every type, do not count.
    const TABLE_BYTES: usize;

    /// What [`Board::unmake`] needs to take a move back.
    type Undo;

    /// Sets up the pieces, the side to move and the rights of `position`.
    fn from_position(position: &Position) -> Self;

    /// The side to move.
    fn turn(&self) -> Color;

    /// The key, kept up move by move. It equals [`Position::key`].
    fn key(&self) -> Key;

    /// The piece on a square.
    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// Whether a piece of `by` attacks `square`, even a pinned one.
    fn is_attacked(&self, square: Square, by: Color) -> bool;

    /// The legal moves, in no particular order.
    fn legal_moves(&self) -> MoveList;

    /// Plays a legal move, or [`Move::NULL`] for a side that is not in check.
    ///
    /// Any other move may panic, or leave a meaningless board.
    fn make_unchecked(&mut self, mv: Move) -> Self::Undo;

    /// Takes back the last move that is still on the board, given what playing it returned.
    fn unmake(&mut self, undo: Self::Undo);

    /// A drawing of how the pieces are stored, for people. It may change between releases.
    fn layout(&self) -> String;
}
