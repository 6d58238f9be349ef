//! Reading the board field, without a branch on what each symbol is.
//!
//! A cursor counts the squares in the order of the text, from a8 = 0 to h1 = 63. Every symbol marks
//! the cursor's square in a set of its own kind, and then advances the cursor:
//!
//! ```text
//! symbol    r      3      k      2      r      /      p    ...
//! cursor    0      1      4      5      7      8      8
//! set       r    digits   k    digits   r   slashes   p
//! ```
//!
//! The text is judged only at the end. It is a board if the cursor has reached 64, and the slashes
//! have marked the first square of each rank after the eighth, once each.

use super::fields::Fields;
use crate::{Bitboard, FenError, File, Piece, Rank, Setup};

/// What one byte of the board field does.
#[derive(Clone, Copy)]
struct Symbol {
    /// The set in which it marks the cursor's square: a piece's, `DIGITS`, `SLASHES` or `BAD`.
    set: u8,
    /// The squares that it covers, or `ONE_SLASH`, so that one sum counts squares and slashes.
    progress: u16,
}

/// A multiple of 64, so that slashes do not move the cursor.
const ONE_SLASH: u16 = 1 << 10;
/// The longest board: 64 squares and 8 slashes. Its squares cannot add up to `ONE_SLASH`.
const MAX_BOARD_LENGTH: usize = 72;

/// The pieces' sets come first, at twice the role's index plus the colour's.
const PIECE_SETS: usize = 12;
const DIGITS: usize = PIECE_SETS;
const SLASHES: usize = PIECE_SETS + 1;
const BAD: usize = PIECE_SETS + 2;

/// Where the cursor stands at the seven slashes: at 8, 16 and so on to 56.
const RANK_STARTS: u64 = Bitboard::file(File::A).0 << 8;

static SYMBOLS: [Symbol; 256] = {
    let mut symbols = [Symbol { set: BAD as u8, progress: 1 }; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        let (set, progress) = match (Piece::from_char(byte as char), byte) {
            (Some(piece), _) => (2 * piece.role.index() + piece.color.index(), 1),
            (_, b'1'..=b'8') => (DIGITS, (byte - b'0') as u16),
            (_, b'/') => (SLASHES, ONE_SLASH),
            _ => (BAD, 1),
        };
        symbols[byte as usize] = Symbol { set: set as u8, progress };
        byte += 1;
    }
    symbols
};

/// Puts the pieces of the next field on an empty setup.
#[inline(always)]
pub(super) fn read_board(fields: &mut Fields<'_>, setup: &mut Setup) -> Result<(), FenError> {
    debug_assert!(setup.occupied().is_empty());
    fields.skip_gap();
    let (mut sets, mut progress, mut length) = ([0u64; BAD], 0usize, 0);
    let text = &fields.0.as_bytes()[..fields.0.len().min(MAX_BOARD_LENGTH)];
    while let Some(&byte) = text.get(length) {
        let symbol = SYMBOLS[usize::from(byte)];
        // `BAD` has no set, so the bounds check is also the test for the end.
        let Some(set) = sets.get_mut(usize::from(symbol.set)) else { break };
        *set |= 1 << (progress % 64);
        progress += usize::from(symbol.progress);
        length += 1;
    }
    let (cursor, slashes) = (progress % usize::from(ONE_SLASH), progress / usize::from(ONE_SLASH));
    let field = fields.take_field(length).ok_or(FenError::Empty)?;

    // A slash after the last rank is harmless. It marks square 64, which wraps around to 0.
    let last_slash = field.ends_with('/');
    let has_eight_ranks = sets[SLASHES] == RANK_STARTS | u64::from(last_slash)
        && slashes == 7 + usize::from(last_slash);
    if length != field.len() || cursor != 64 || !has_eight_ranks {
        return Err(board_fault(field.strip_suffix('/').unwrap_or(field)));
    }

    for (index, &set) in sets[..PIECE_SETS].iter().enumerate() {
        // The text starts at the eighth rank, and a bitboard at the first.
        let squares = Bitboard(set).flip_vertical();
        setup.by_role[index / 2] |= squares;
        setup.by_color[index % 2] |= squares;
    }
    Ok(())
}

/// Reads a refused field again, to name what is wrong with it.
#[cold]
fn board_fault(field: &str) -> FenError {
    let symbol = |c: char| SYMBOLS[usize::from(u8::try_from(c).unwrap_or(0))];
    let ranks = field.split('/').count();
    let bad_piece = field.chars().find(|&c| usize::from(symbol(c).set) == BAD);
    let bad_rank = (field.split('/').zip(Rank::ALL.into_iter().rev()))
        .map(|(text, rank)| (rank, text.chars().map(|c| usize::from(symbol(c).progress)).sum()))
        .find(|&(_, squares)| squares != 8);
    match (ranks, bad_piece, bad_rank) {
        (2.., Some(c), _) => FenError::BadPiece(c),
        (8, _, Some((rank, squares))) => FenError::RankLength(rank, squares),
        _ => FenError::RankCount(ranks),
    }
}
