//! `[MOVES]... [--fen FEN] [--chess960]`.

use anyhow::{Context, Result, anyhow, ensure};
use zobrist::{FenError, FenParser, Game, Position};
use zobrist_pgn::{parse_line, parse_variant_line};
use zobrist_variants::{Variant, VariantGame, VariantPosition};

use super::stray_path::{command_takes, stray_path};
use crate::output::print_warning;

const RIGHTS_DROPPED: &str =
    "castling rights that fit only Chess960 were dropped; --chess960 keeps them";

#[derive(clap::Args)]
pub struct PositionArgs {
    /// Moves as you would type them, in one argument or many. A FEN may come first
    #[arg(value_name = "MOVES")]
    pub moves: Vec<String>,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Read the position as one of Chess960
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        !self.moves.is_empty() || self.fen.is_some()
    }

    /// The position with the moves that led to it.
    pub fn game(&self) -> Result<Game> {
        self.read().map_err(|error| self.blame_path(error))
    }

    /// As `game`, under the rules of a variant.
    pub fn variant_game(&self, variant: Variant) -> Result<VariantGame> {
        self.read_variant(variant).map_err(|error| self.blame_path(error))
    }

    fn blame_path(&self, error: anyhow::Error) -> anyhow::Error {
        let is_bad_word = |word: &&String| parse_line(Position::START, word).is_err();
        let words = self.moves.iter().chain(&self.fen).filter(is_bad_word);
        stray_path(words, "a position").unwrap_or(error)
    }

    fn read(&self) -> Result<Game> {
        let (fen, moves) = self.split(FenParser::count_fen_words(&self.moves))?;
        let start = match fen {
            Some(fen) => {
                let start = self.parser().parse(&fen).map_err(|error| bad_fen(&fen, &error))?;
                chess960_hint(&fen, &start).into_iter().for_each(print_warning);
                start
            }
            None => Position::START.to_setup().with_chess960(self.chess960).validate()?,
        };
        Ok(parse_line(start, &moves)?)
    }

    fn read_variant(&self, variant: Variant) -> Result<VariantGame> {
        let (fen, moves) = self.split(VariantPosition::count_fen_words(&self.moves))?;
        let fen = fen.as_deref().unwrap_or(variant.start_fen());
        let start = VariantPosition::from_fen(variant, fen, self.parser()).context("bad FEN")?;
        variant_chess960_hint(fen, &start).into_iter().for_each(print_warning);
        Ok(parse_variant_line(start, &moves)?)
    }

    /// The FEN, if there is one, and the moves, when this many of the first words are a FEN.
    fn split(&self, fen_words: usize) -> Result<(Option<String>, String)> {
        let (typed_fen, moves) = self.moves.split_at(fen_words);
        ensure!(typed_fen.is_empty() || self.fen.is_none(), "two FENs are given; drop one");
        Ok((self.fen.clone().or((fen_words > 0).then(|| typed_fen.join(" "))), moves.join(" ")))
    }

    pub fn position(&self) -> Result<Position> {
        Ok(*self.game()?.position())
    }

    /// The parser that `--chess960` asks for.
    pub fn parser(&self) -> FenParser {
        FenParser::new().chess960(self.chess960)
    }
}

/// What to tell a user whose FEN gave `position`, if it lost rights that Chess960 would keep.
pub fn chess960_hint(fen: &str, position: &Position) -> Option<&'static str> {
    // Only a position that lacks a right can have lost one, which spares most a second reading.
    let may_have_lost = !position.is_chess960() && position.castling_rooks().count() < 4;
    (may_have_lost && FenParser::needs_chess960(fen)).then_some(RIGHTS_DROPPED)
}

/// As `chess960_hint`, for a position of a variant.
pub fn variant_chess960_hint(fen: &str, position: &VariantPosition) -> Option<&'static str> {
    VariantPosition::needs_chess960(position.variant(), fen)
        .then_some(RIGHTS_DROPPED)
        .filter(|_| !position.is_chess960())
}

/// Names the variant if the fault is only that the FEN has pockets or checks.
fn bad_fen(fen: &str, error: &FenError) -> anyhow::Error {
    let may_be_variant = !matches!(error, FenError::Invalid(_)) && command_takes("variant");
    let mut variants = [Variant::Crazyhouse, Variant::ThreeCheck].into_iter();
    match variants.find(|variant| may_be_variant && variant.parse_fen(fen).is_ok()) {
        Some(variant) => anyhow!("bad FEN: {error}; --variant {variant} reads it"),
        None => anyhow!("bad FEN: {error}"),
    }
}
