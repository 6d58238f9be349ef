//! The fast path for the moves that make up nearly all of any PGN file, as in `e4`, `exd5`, `Nf3`
//! and `Rfxe1+`. The next move's form is unpredictable, so this branches only to give up.
//! A move is resolved backwards from its target square, without a move list.

use core::hint::select_unpredictable;

use crate::{Bitboard, File, Move, Position, Rank, Role, Square};

/// What a byte means before the target square.
#[derive(Clone, Copy)]
struct Meaning {
    /// The role of a move that starts with it. A file's letter starts a pawn move.
    role: Option<Role>,
    /// How many letters such a move may have before its `x` or its target.
    max_letters: u8,
    /// Where such a move may start.
    origins: Bitboard,
    /// Where it may end, without a promotion.
    targets: Bitboard,
    /// Where a move may start that has this byte after its piece's letter.
    origins_as_hint: Bitboard,
}

static MEANINGS: [Meaning; 256] = {
    let (none, all) = (Bitboard::EMPTY, Bitboard::FULL);
    let nothing =
        Meaning { role: None, max_letters: 0, origins: none, targets: none, origins_as_hint: none };
    let mut meanings = [nothing; 256];
    let mut index = 0;
    while index < 8 {
        let (file, rank) = (File::ALL[index], Rank::ALL[index]);
        meanings[file.to_char() as usize] = Meaning {
            role: Some(Role::Pawn),
            max_letters: 1,
            origins: Bitboard::file(file),
            targets: Bitboard(!Bitboard::BACK_RANKS.0),
            origins_as_hint: Bitboard::file(file),
        };
        meanings[rank.to_char() as usize].origins_as_hint = Bitboard::rank(rank);
        if index > Role::Pawn.index() && index < Role::ALL.len() {
            let role = Role::ALL[index];
            meanings[role.to_char() as usize] =
                Meaning { role: Some(role), max_letters: 2, origins: all, targets: all, ..nothing };
        }
        index += 1;
    }
    meanings
};

impl Position {
    /// Resolves a move backwards from its target square, without a move list. It gives up on
    /// whatever else it meets, errors included.
    #[inline(always)]
    pub(crate) fn parse_plain_san(&self, text: &[u8]) -> Option<Move> {
        let (role, origins, to) = read(text)?;
        self.resolve_plain_san(role, origins, to)
    }

    #[inline(always)]
    pub(crate) fn resolve_plain_san(
        &self,
        role: Role,
        origins: Bitboard,
        to: Square,
    ) -> Option<Move> {
        let mut candidates = self.origins_if_unblocked(role, to) & origins;
        if candidates.more_than_one() {
            candidates &= self.origins(role, to);
        }
        let from = candidates.first()?;
        let is_legal = !candidates.more_than_one()
            && self.is_clear(from, to)
            && self.board().keeps_king_safe(self.turn(), role, from, to, to);
        is_legal.then(|| Move::normal(role, from, to))
    }
}

/// The role, the possible origins and the target.
#[inline(always)]
pub(crate) fn read(text: &[u8]) -> Option<(Role, Bitboard, Square)> {
    let &[first, second, ..] = text else { return None };
    let has_mark = matches!(text.last()?, b'+' | b'#');
    let (prefix, &[file, rank]) = text[..text.len() - usize::from(has_mark)].split_last_chunk()?;
    let to = Square::from_ascii(file, rank)?;
    let letters = prefix.len() - usize::from(text[prefix.len().saturating_sub(1)] == b'x');

    let (start, hint) = (&MEANINGS[usize::from(first)], &MEANINGS[usize::from(second)]);
    // `ee4` and `exe4` are no moves.
    let repeats_file = (first == file) & (letters > 0);
    if letters > usize::from(start.max_letters) || repeats_file || !start.targets.contains(to) {
        return None;
    }
    let origins = select_unpredictable(letters == 2, hint.origins_as_hint.0, start.origins.0);
    Some((start.role?, Bitboard(origins), to))
}
