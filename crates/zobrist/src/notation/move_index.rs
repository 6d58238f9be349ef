//! A number for each move that standard chess can have, for the outputs of a neural network.

use crate::{Role, Square, UciMove};

/// In the order of their letters.
const PROMOTIONS: [Role; 4] = [Role::Bishop, Role::Knight, Role::Queen, Role::Rook];
const NO_MOVE: u16 = u16::MAX;

/// The index of the plain move between two squares. Its promotions, if it has any, follow it.
static INDICES: [[u16; 64]; 64] = {
    let (mut table, mut next, mut pair) = ([[NO_MOVE; 64]; 64], 0, 0);
    while pair < 64 * 64 {
        let (from, to) = (by_name(pair / 64), by_name(pair % 64));
        let (files, ranks) = offsets(from, to);
        if files + ranks > 0 && (files == ranks || files * ranks == 0 || files * ranks == 2) {
            table[from.index()][to.index()] = next;
            next += if may_promote(from, to) { 1 + PROMOTIONS.len() as u16 } else { 1 };
        }
        pair += 1;
    }
    assert!(next as usize == UciMove::INDEX_COUNT);
    table
};

/// The squares in the order of their names: a1, a2, and so on to h8.
const fn by_name(number: usize) -> Square {
    Square::ALL[number % 8 * 8 + number / 8]
}

const fn offsets(from: Square, to: Square) -> (usize, usize) {
    (
        from.file().index().abs_diff(to.file().index()),
        from.rank().index().abs_diff(to.rank().index()),
    )
}

const fn may_promote(from: Square, to: Square) -> bool {
    matches!((from.rank().index(), to.rank().index()), (6, 7) | (1, 0)) && offsets(from, to).0 <= 1
}

impl UciMove {
    /// How many moves have an [index](UciMove::to_index).
    pub const INDEX_COUNT: usize = 1968;

    /// The move's place in the alphabetical list of all the moves of a queen or a knight on an empty
    /// board, and all the promotions. Every legal move of chess and Chess960 has one, and it never
    /// changes.
    ///
    /// ```
    /// use zobrist::UciMove;
    ///
    /// assert_eq!("a1a2".parse::<UciMove>()?.to_index(), Some(0));
    /// assert_eq!("h8h7".parse::<UciMove>()?.to_index(), Some(UciMove::INDEX_COUNT - 1));
    /// assert_eq!(UciMove::Null.to_index(), None);
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    #[inline]
    pub fn to_index(self) -> Option<usize> {
        let UciMove::Normal { from, to, promotion } = self else { return None };
        let plain = Some(INDICES[from.index()][to.index()]).filter(|&index| index != NO_MOVE)?;
        let offset = match promotion {
            None => 0,
            Some(_) if !may_promote(from, to) => return None,
            Some(role) => 1 + PROMOTIONS.iter().position(|&other| other == role)?,
        };
        Some(usize::from(plain) + offset)
    }

    /// The moves that have an index, in its order.
    pub fn indexed() -> impl Iterator<Item = UciMove> {
        let moves_between = |pair: usize| {
            let (from, to) = (by_name(pair / 64), by_name(pair % 64));
            let promotions = [None].into_iter().chain(PROMOTIONS.map(Some));
            promotions.map(move |promotion| UciMove::Normal { from, to, promotion })
        };
        (0..64 * 64).flat_map(moves_between).filter(|mv| mv.to_index().is_some())
    }
}

#[cfg(test)]
mod tests {
    use alloc::{string::ToString, vec::Vec};

    use super::*;

    #[test]
    fn indices_count_the_moves_in_alphabetical_order() {
        let names: Vec<_> = UciMove::indexed().map(|mv| mv.to_string()).collect();
        assert!(names.is_sorted_by(|a, b| a < b));
        // A queen has 1,456 moves, a knight 336, and each side's pawns 22 ways to the last rank.
        assert_eq!(names.len(), 1456 + 336 + 2 * 22 * 4);
        assert!(UciMove::indexed().map(UciMove::to_index).eq((0..names.len()).map(Some)));
    }
}
