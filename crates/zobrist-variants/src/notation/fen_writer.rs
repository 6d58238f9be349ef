//! Writing FEN. The core writes the fields of standard chess, and the variant's are put among them.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, iter};

use zobrist::{Bitboard, Color, Role};

use crate::{Variant, VariantState, rules::three_check::CHECKS_TO_WIN};

// The places of some fields, from 0.
const BOARD_FIELD: usize = 0;
const CASTLING_FIELD: usize = 2;
const CHECKS_FIELD: usize = 4;

impl VariantState {
    pub(crate) fn fen(&self, rights_as_files: bool) -> String {
        let mut fields: Vec<_> = self.to_setup().to_string().split(' ').map(String::from).collect();
        if rights_as_files && self.castling_rooks.any() {
            fields[CASTLING_FIELD] = Color::ALL.map(|color| self.castling_files(color)).concat();
        }
        if self.variant == Variant::Crazyhouse {
            let board = with_marks(&fields[BOARD_FIELD], self.promoted);
            let [white, black] = Color::ALL.map(|color| self.pocket_letters(color));
            fields[BOARD_FIELD] = format!("{board}[{white}{black}]");
        } else if self.variant == Variant::ThreeCheck {
            let [white, black] = self.checks_given.map(|given| CHECKS_TO_WIN - given);
            fields.insert(CHECKS_FIELD, format!("{white}+{black}"));
        }
        fields.join(" ")
    }

    /// The kingside right comes first.
    fn castling_files(&self, color: Color) -> String {
        let rooks = (self.castling_rooks & self.by_color(color)).flip_horizontal().into_iter();
        let files = rooks.map(|rook| rook.flip_horizontal().file().to_char());
        files.map(|file| color.pick(file.to_ascii_uppercase(), file)).collect()
    }

    /// The strongest piece comes first.
    fn pocket_letters(&self, color: Color) -> String {
        let pieces = Role::ALL.into_iter().rev().map(|role| role.of(color));
        pieces
            .flat_map(|piece| iter::repeat_n(piece.to_char(), self.pocket(piece).into()))
            .collect()
    }
}

/// The board field with a `~` after each promoted piece.
fn with_marks(board: &str, promoted: Bitboard) -> String {
    // The text starts at the eighth rank, and a bitboard at the first.
    let (mut text, mut ahead) = (String::new(), promoted.flip_vertical().0);
    for symbol in board.chars() {
        text.push(symbol);
        if symbol != '/' {
            text.extend((ahead & 1 == 1).then_some('~'));
            ahead >>= symbol.to_digit(10).unwrap_or(1);
        }
    }
    text
}

impl fmt::Display for VariantState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen(false))
    }
}
