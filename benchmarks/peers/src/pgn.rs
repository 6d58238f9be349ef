//! pgn-reader with shakmaty and an incremental Polyglot key.

use std::{fs::File, ops::ControlFlow};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, EnPassantMode, Position, zobrist::Zobrist64};

use crate::shak::play_keyed;

struct Totals {
    start_key: Zobrist64,
    plies: u64,
    key_sum: u64,
}

impl Visitor for Totals {
    type Tags = ();
    type Movetext = (Chess, Zobrist64);
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    // None of the games has a FEN tag.
    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Self::Movetext> {
        ControlFlow::Continue((Chess::new(), self.start_key))
    }

    fn san(&mut self, (position, key): &mut Self::Movetext, san: SanPlus) -> ControlFlow<()> {
        let mv = san.san.to_move(position).unwrap();
        *key = play_keyed(position, *key, mv, EnPassantMode::PseudoLegal);
        self.plies += 1;
        self.key_sum = self.key_sum.wrapping_add(key.0);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Self::Movetext) {}
}

pub fn scan(path: &str) -> (u64, u64) {
    let start_key = Chess::new().zobrist_hash(EnPassantMode::PseudoLegal);
    let mut totals = Totals { start_key, plies: 0, key_sum: 0 };
    Reader::new(File::open(path).unwrap()).visit_all_games(&mut totals).unwrap();
    (totals.plies, totals.key_sum)
}
