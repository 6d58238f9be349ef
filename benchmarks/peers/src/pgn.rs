//! pgn-reader with shakmaty and an incremental key.

use std::{fs::File, hint::black_box, ops::ControlFlow};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, EnPassantMode, Position, variant, zobrist::Zobrist64};

use crate::shak::play_keyed;

/// The check value is the sum of the Polyglot keys, or for a variant that of each game's last occupied squares.
struct Totals<P, const IS_VARIANT: bool> {
    start: (P, Zobrist64),
    plies: u64,
    check: u64,
}

impl<P: Position + Clone, const IS_VARIANT: bool> Visitor for Totals<P, IS_VARIANT> {
    type Tags = ();
    type Movetext = (P, Zobrist64);
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    // None of the games has a FEN tag.
    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Self::Movetext> {
        ControlFlow::Continue(self.start.clone())
    }

    fn san(&mut self, (position, key): &mut Self::Movetext, san: SanPlus) -> ControlFlow<()> {
        let mv = san.san.to_move(position).unwrap();
        *key = play_keyed(position, *key, mv, EnPassantMode::PseudoLegal);
        self.plies += 1;
        if IS_VARIANT {
            black_box(key.0);
        } else {
            self.check = self.check.wrapping_add(key.0);
        }
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, (position, _): Self::Movetext) {
        if IS_VARIANT {
            self.check = self.check.wrapping_add(position.board().occupied().0);
        }
    }
}

fn replay<P: Position + Clone + Default, const IS_VARIANT: bool>(path: &str) -> (u64, u64) {
    let start = (P::default(), P::default().zobrist_hash(EnPassantMode::PseudoLegal));
    let mut totals = Totals::<P, IS_VARIANT> { start, plies: 0, check: 0 };
    Reader::new(File::open(path).unwrap()).visit_all_games(&mut totals).unwrap();
    (totals.plies, totals.check)
}

pub fn scan(job: &str) -> (u64, u64) {
    let name = job.trim_start_matches("scan-");
    let replay_variant = match name {
        "crazyhouse" => replay::<variant::Crazyhouse, true>,
        "antichess" => replay::<variant::Antichess, true>,
        "atomic" => replay::<variant::Atomic, true>,
        "horde" => replay::<variant::Horde, true>,
        "kingofthehill" => replay::<variant::KingOfTheHill, true>,
        "racingkings" => replay::<variant::RacingKings, true>,
        "threecheck" => replay::<variant::ThreeCheck, true>,
        _ => return replay::<Chess, false>(&harness::games_of(job)),
    };
    replay_variant(&harness::games_of_variant(name))
}
