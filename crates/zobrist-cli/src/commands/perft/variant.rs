//! `perft --variant`

use std::time::Instant;

use anyhow::{Result, ensure};
use zobrist::{PerftMode, Position};
use zobrist_boards::Board;
use zobrist_variants::{Variant, VariantPerft, VariantPosition};

use super::{Perft, listed_counts};
use crate::{args, suite::Suite};

impl Perft {
    pub(super) fn run_variant(&self, variant: Variant, mode: PerftMode) -> Result<()> {
        let board = self.board.name();
        ensure!(board == Position::NAME, "the {board} board plays no variants; drop --board");
        ensure!(self.hash == 0, "the perft of a variant has no table; drop --hash");
        let perft = VariantPerft::new().mode(mode).threads(self.threads.get());
        let Some(path) = &self.suite else { return self.count_variant(variant, &perft) };
        let suite = Suite::read_lines(self.encoding.apply(args::input(path)), |line| {
            let (position, operations) =
                VariantPosition::from_epd(variant, line, self.position.parser())?;
            Ok(((position, listed_counts(&operations)?), position.dropped_rights(line)))
        })?;
        self.check_suite(suite, |position, depth| perft.run(position, depth))
    }

    fn count_variant(&self, variant: Variant, perft: &VariantPerft) -> Result<()> {
        let position = *self.position.variant_game(variant)?.position();
        let started = Instant::now();
        let by_move = perft.divide(&position, self.depth);
        let count = match self.depth {
            0 => perft.run(&position, 0),
            _ => by_move.iter().map(|&(_, count)| count).sum(),
        };
        let seconds = started.elapsed().as_secs_f64();
        let mut by_move: Vec<_> = by_move
            .iter()
            .map(|&(mv, count)| (position.uci(mv).to_string(), count.nodes))
            .collect();
        by_move.sort();
        self.print_count(count, &by_move, seconds)
    }
}
