//! Whether what is left of the horde could ever mate. With no king to help, a small horde needs
//! Black's own pieces to hem the king in.

use zobrist::{Bitboard, Color, Role};

use crate::VariantState;

/// Each least mate: the horde's pieces, and those of Black's that must stand beside the king.
///
/// A word is one piece, which may be any of the word's letters, and `*` is any piece at all. `L` and
/// `D` are bishops on light and dark squares, and each row also holds with the two exchanged.
const MATES: [(&str, &str); 19] = [
    ("PQ", "PR"),
    ("PQ", "L L"),
    ("R", "PR PN"),
    ("L", "PD PD"),
    ("PN", "PN PNR *"),
    ("PN", "L PNR PNDRQ"),
    ("PQ *", ""),
    ("R RN", ""),
    ("R L", "PNDRQ"),
    ("N N", "PNLD"),
    ("N L", "PD"),
    ("N L", "PNDRQ PNDRQ"),
    ("L D", "PLD"),
    ("L D", "N RQ"),
    ("L L", "PND PND"),
    ("N N NL", ""),
    ("L D *", ""),
    ("R L L", ""),
    ("N L L", "*"),
];

pub(super) fn is_possible(position: &VariantState) -> bool {
    let horde = position.by_color(Color::White);
    let helpers = position.by_color(Color::Black) & !position.by_role(Role::King);
    [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES].into_iter().any(|light| {
        let pieces_of = |letter| match letter {
            'L' => position.by_role(Role::Bishop) & light,
            'D' => position.by_role(Role::Bishop) & !light,
            _ => Role::from_char(letter).map_or(Bitboard::FULL, |role| position.by_role(role)),
        };
        MATES.iter().any(|(attackers, blockers)| {
            can_fill(attackers, horde, &pieces_of) && can_fill(blockers, helpers, &pieces_of)
        })
    })
}

/// Whether each of the words can have a piece of its own from `pieces`.
fn can_fill(words: &str, pieces: Bitboard, pieces_of: &dyn Fn(char) -> Bitboard) -> bool {
    let (word, rest) = words.split_once(' ').unwrap_or((words, ""));
    let mut choices = word.chars().flat_map(|letter| pieces_of(letter) & pieces);
    words.is_empty() || choices.any(|piece| can_fill(rest, pieces ^ piece, pieces_of))
}
