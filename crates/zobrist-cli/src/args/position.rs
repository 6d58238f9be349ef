//! `[MOVES]... [--fen FEN] [--chess960]`.

use anyhow::{Result, anyhow, ensure};
use zobrist::{DroppedRights, FenError, FenParser, Game, Position};
use zobrist_pgn::parse_line;
use zobrist_variants::{Variant, VariantPosition, to_standard};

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
    pub fn line(&self, variant: Variant) -> Result<Game<VariantPosition>> {
        self.read(variant).map_err(|error| {
            let is_bad_word = |word: &&String| parse_line(Position::START, word).is_err();
            let words = self.moves.iter().chain(&self.fen).filter(is_bad_word);
            stray_path(words, "a position").unwrap_or(error)
        })
    }

    /// As [`PositionArgs::line`], for a command that knows only standard chess.
    pub fn game(&self) -> Result<Game> {
        Ok(to_standard(&self.line(Variant::Standard)?).expect("the rules are standard"))
    }

    fn read(&self, variant: Variant) -> Result<Game<VariantPosition>> {
        let count_fen_words = if variant == Variant::Standard {
            FenParser::count_fen_words
        } else {
            VariantPosition::count_fen_words
        };
        let (typed_fen, moves) = self.moves.split_at(count_fen_words(&self.moves));
        ensure!(typed_fen.is_empty() || self.fen.is_none(), "two FENs are given; drop one");
        let fen = match typed_fen {
            [] => self.fen.clone().unwrap_or_else(|| variant.start_fen().into()),
            _ => typed_fen.join(" "),
        };
        let start = VariantPosition::from_fen(variant, &fen, self.parser());
        let start =
            start.map_err(|error| anyhow!("bad FEN: {error}{}", variant_hint(variant, &fen)))?;
        if let Some(dropped) = start.dropped_rights(&fen) {
            print_warning(dropped.warning(CHESS960_FLAG));
        }
        Ok(parse_line(start, &moves.join(" "))?)
    }

    /// The parser that `--chess960` asks for.
    pub fn parser(&self) -> FenParser {
        FenParser::new().chess960(self.chess960)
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
fn variant_hint(asked: Variant, fen: &str) -> String {
    let is_invalid = matches!(fen.parse::<Position>(), Err(FenError::Invalid(_)));
    let may_be_variant = asked == Variant::Standard && !is_invalid && command_takes("variant");
    let mut variants = [Variant::Crazyhouse, Variant::ThreeCheck].into_iter();
    let fitting = variants.find(|variant| may_be_variant && variant.parse_fen(fen).is_ok());
    fitting.map(|variant| format!("; --variant {variant} reads it")).unwrap_or_default()
}
