//! The arguments of `material` and `contains`.

use zobrist::{Bitboard, Color, File, Piece, Rank, Role, Square};

use super::{Cursor, Parsed};
use crate::syntax::{Test, all_pieces};

impl Cursor<'_> {
    pub(super) fn material(&mut self) -> Parsed<Test> {
        let text = self.argument();
        let sides = text.split_once("vs").or_else(|| text.split_once(['v', 'V']));
        let pieces = sides.and_then(|(white, black)| {
            Some([side(white, Color::White)?, side(black, Color::Black)?].concat())
        });
        let pieces =
            pieces.ok_or_else(|| self.unexpected(text, "material such as `KRPvKR`", ""))?;
        self.skip(text);
        Ok(Test::material(&pieces))
    }

    pub(super) fn placement(&mut self) -> Parsed<Test> {
        let (text, mut placed) = (self.argument(), Vec::new());
        if text.split('/').count() != Rank::ALL.len() {
            return Err(self.unexpected(
                text,
                "the eight ranks of a FEN, with `/` between them",
                "",
            ));
        }
        for (row, rank) in text.rsplit('/').zip(Rank::ALL) {
            let bad_row = || {
                let what = format!("the eight squares of rank {rank}");
                self.unexpected(if row.is_empty() { text } else { row }, &what, "")
            };
            let squares = File::ALL.map(|file| Square::new(file, rank));
            placed.extend(squares.into_iter().zip(pieces_of_row(row).ok_or_else(bad_row)?));
        }
        self.skip(text);
        // Pawns come first, as they rule out the most plies.
        let tests = all_pieces().filter_map(|piece| {
            let own = placed.iter().filter(|(_, other)| *other == Some(piece));
            let squares: Bitboard = own.map(|&(square, _)| square).collect();
            squares.any().then(|| Test::filled(piece, squares))
        });
        Ok(Test::And(tests.collect()))
    }
}

/// The king may be left out.
fn side(letters: &str, color: Color) -> Option<Vec<Piece>> {
    let others = letters.replacen(['K', 'k'], "", 1);
    let roles = others.chars().map(|c| Role::from_char(c).filter(|&role| role != Role::King));
    let pieces = roles.chain([Some(Role::King)]).map(|role| Some(role?.of(color)));
    pieces.collect::<Option<_>>().filter(|_| !letters.is_empty())
}

fn pieces_of_row(row: &str) -> Option<[Option<Piece>; 8]> {
    let mut pieces = Vec::new();
    for letter in row.chars() {
        match letter.to_digit(10) {
            Some(empty @ 1..) => pieces.extend((0..empty).map(|_| None)),
            _ => pieces.push(Some(Piece::from_char(letter)?)),
        }
    }
    pieces.try_into().ok()
}
