//! Reading the castling field, in FEN, X-FEN and Shredder-FEN.

use crate::{Bitboard, CastlingSide, Color, File, Rank, Role, Setup, Square};

/// Sets the rights that the field names, without judging them. `None` means it is unreadable.
#[inline(always)]
pub(super) fn read_castling(field: &str, setup: &mut Setup) -> Option<()> {
    // A file may show that this is Chess960, which changes what `KQkq` mean, so those wait.
    let mut outermost = [[false; 2]; 2];
    for letter in field.chars() {
        let color = Color::from_white(letter.is_ascii_uppercase());
        match letter.to_ascii_lowercase() {
            'k' => outermost[color.index()][CastlingSide::Kingside as usize] = true,
            'q' => outermost[color.index()][CastlingSide::Queenside as usize] = true,
            '-' => {}
            file => {
                let rook = Square::new(File::from_char(file)?, Rank::First.relative_to(color));
                setup.castling_rooks |= rook;
                setup.chess960 |= setup.needs_chess960();
            }
        }
    }
    for color in Color::ALL {
        for side in CastlingSide::ALL {
            if outermost[color.index()][side as usize] {
                setup.castling_rooks |=
                    outermost_rook(setup, color, side).map_or(Bitboard::EMPTY, Bitboard::square);
            }
        }
    }
    Some(())
}

/// Makes the setup one of Chess960 if only that keeps every right of a readable field.
#[cold]
pub(super) fn detect_chess960(field: &str, setup: &mut Setup) {
    let kept = |setup: &Setup| setup.clone().without_stale_rights().castling_rooks;
    let mut chess960 = setup.clone().with_chess960(true).with_castling_rooks(Bitboard::EMPTY);
    read_castling(field, &mut chess960);
    if kept(&chess960) != kept(setup) && kept(&chess960).count() == count_rights(field) {
        *setup = chess960;
    }
}

/// How many rights a field names. A repeated letter counts once.
pub(super) fn count_rights(field: &str) -> u32 {
    let letters = field.bytes().filter(u8::is_ascii_alphabetic);
    letters.fold(0u64, |seen, letter| seen | 1 << (letter - b'A')).count_ones()
}

/// The rook that `K`, `Q`, `k` or `q` names.
#[inline(always)]
pub(in crate::notation) fn outermost_rook(
    setup: &Setup,
    color: Color,
    side: CastlingSide,
) -> Option<Square> {
    if !setup.chess960 {
        return Some(side.corner(color));
    }
    let king = (setup.pieces(color, Role::King) & Bitboard::home_rank(color)).first()?;
    side.outermost(setup.pieces(color, Role::Rook) & side.beyond(king))
}
