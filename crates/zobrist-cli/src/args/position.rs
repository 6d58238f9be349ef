//! `[MOVES]... [--fen FEN] [--chess960]`.

use anyhow::{Context, Result, anyhow, ensure};
use zobrist::{DroppedRights, FenError, FenParser, Game, Position};
use zobrist_pgn::{parse_line, parse_variant_line};
use zobrist_variants::{Variant, VariantGame, VariantPosition};

use super::stray_path::{command_takes, stray_path};
use crate::output::print_warning;

const CHESS960_FLAG: &str = "--chess960";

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
                warn_of_rights(start.dropped_rights(&fen));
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
        warn_of_rights(start.dropped_rights(fen));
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

fn warn_of_rights(dropped: Option<DroppedRights>) {
    if let Some(dropped) = dropped {
        print_warning(dropped.warning(CHESS960_FLAG));
    }
}

/// Warns of the first line of a file that loses castling rights, once for each cause.
#[derive(Default)]
pub struct RightsWarnings(Vec<DroppedRights>);

impl RightsWarnings {
    pub fn warn(&mut self, file: &str, line: u64, dropped: Option<DroppedRights>) {
        if let Some(dropped) = dropped.filter(|dropped| !self.0.contains(dropped)) {
            print_warning(format_args!("{file}:{line}: {}", dropped.warning(CHESS960_FLAG)));
            self.0.push(dropped);
        }
    }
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
