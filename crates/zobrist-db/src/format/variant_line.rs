//! The positions of a variant as an index stores them, and replaying a line by its rules.

use std::{ops::ControlFlow, sync::LazyLock};

use zobrist::FenParser;
use zobrist_variants::{Variant, VariantGame, VariantMove, VariantPosition};

use super::{
    Decoded, Fault,
    bytes::{put_blob, text},
    line::{Line, Step, decode_move},
};

/// Most games start from it, and [`Variant::start`] reads a FEN each time.
fn usual_start(variant: Variant) -> VariantPosition {
    static STARTS: LazyLock<Vec<VariantPosition>> =
        LazyLock::new(|| Variant::ALL.iter().map(|variant| variant.start()).collect());
    let known = STARTS.iter().find(|start| start.variant() == variant);
    known.copied().unwrap_or_else(|| variant.start())
}

/// Nothing for the usual start. Otherwise a byte that tells Chess960, and the FEN.
pub(crate) fn encode_start(start: &VariantPosition) -> Vec<u8> {
    match *start == usual_start(start.variant()) {
        true => Vec::new(),
        false => [&[start.is_chess960().into()], start.shredder_fen().as_bytes()].concat(),
    }
}

/// A blob of the FEN without its two move counters.
pub(crate) fn canonical(position: &VariantPosition) -> Vec<u8> {
    let (fen, mut out) = (position.shredder_fen(), Vec::new());
    put_blob(&mut out, fen.rsplitn(3, ' ').last().unwrap_or_default().as_bytes());
    out
}

impl Line<'_> {
    pub(super) fn variant_start(&self) -> Decoded<VariantPosition> {
        let variant = self.variant.ok_or(Fault::Malformed)?;
        let Some((&is_chess960, fen)) = self.start.split_first() else {
            return Ok(usual_start(variant));
        };
        let parser = FenParser::new().chess960(is_chess960 == 1);
        VariantPosition::from_fen(variant, text(fen)?, parser).map_err(|_| Fault::Malformed)
    }

    /// As [`Line::walk`], for a line of a variant.
    pub fn walk_variant(
        &self,
        mut visit: impl FnMut(Step<'_, VariantPosition>) -> ControlFlow<()>,
    ) -> Decoded<()> {
        let mut position = self.variant_start()?;
        for (ply, &word) in self.words(self.plies)?.as_chunks().0.iter().enumerate() {
            let mv: VariantMove = decode_move(word)?;
            let next = position.try_play(mv).map_err(|_| Fault::Malformed)?;
            if visit(Step { position: &position, ply, next_move: Some(mv) }).is_break() {
                return Ok(());
            }
            position = next;
        }
        _ = visit(Step { position: &position, ply: self.plies, next_move: None });
        Ok(())
    }

    /// Makes `game` the whole line.
    pub fn replay_variant_into(&self, game: &mut VariantGame) -> Decoded<()> {
        game.reset(self.variant_start()?);
        let words = self.words(self.plies)?;
        let mut words = words.as_chunks().0.iter();
        words.try_for_each(|&word| game.push(decode_move(word)?).map_err(|_| Fault::Malformed))
    }
}
