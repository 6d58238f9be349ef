//! `zobrist key`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use zobrist::{DroppedRights, Position};
use zobrist_pgn::Input;
use zobrist_variants::VariantPosition;

use crate::{
    args::{EncodingArg, PositionArgs, RightsWarnings, VariantArg},
    suite::is_comment,
};

/// Print a position's key and nothing else
///
/// With `-` for the moves, it reads a FEN or EPD from each line of standard input, and prints a key
/// for each. So that keys and lines never fall out of step, it prints an empty line for one that is
/// blank or starts with `#` or `;`, and stops at the first bad line.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  zobrist key e4 e5\n  zobrist key - --kind polyglot < positions.epd"
)]
pub struct Key {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// Which key to print
    #[arg(long, default_value = "key")]
    kind: Kind,

    /// Print each key as a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    encoding: EncodingArg,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// 64 bits for all that the repetition rule compares
    Key,
    /// The same with 64 more bits
    Key128,
    /// The key of Polyglot books
    Polyglot,
    /// The pawns alone
    Pawn,
    /// The number of each side's pieces of each kind
    Material,
}

impl Key {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.variant.get().is_none() || self.kind == Kind::Key,
            "a variant has only the 64-bit key; drop --kind"
        );
        let mut out = io::stdout().lock();
        if self.position.moves != ["-"] {
            let key = match self.variant.get() {
                Some(variant) => self.position.variant_game(variant)?.position().key().to_string(),
                None => self.key_of(&self.position.position()?),
            };
            return self.write(&mut out, key);
        }
        let (mut answered, mut warnings) = (0, RightsWarnings::default());
        let mut lines = self.encoding.apply(Input::stdin()).lines();
        for line in &mut lines {
            let (number, text) = line?;
            (answered + 1..number).try_for_each(|_| writeln!(out))?;
            answered = number;
            if is_comment(&text) {
                writeln!(out)?;
                continue;
            }
            let read = self.read_line(&text);
            let (key, dropped) =
                read.with_context(|| format!("standard input:{number}: bad FEN"))?;
            warnings.warn("standard input", number, dropped);
            self.write(&mut out, key)?;
        }
        Ok((answered..lines.line_ends()).try_for_each(|_| writeln!(out))?)
    }

    /// The key of a FEN, and why it has lost castling rights, if it has.
    fn read_line(&self, fen: &str) -> Result<(String, Option<DroppedRights>)> {
        if let Some(variant) = self.variant.get() {
            let position = VariantPosition::from_fen(variant, fen, self.position.parser())?;
            return Ok((position.key().to_string(), position.dropped_rights(fen)));
        }
        let position = self.position.parser().parse(fen)?;
        Ok((self.key_of(&position), position.dropped_rights(fen)))
    }

    fn key_of(&self, position: &Position) -> String {
        match self.kind {
            Kind::Key => position.key().to_string(),
            Kind::Key128 => position.key128().to_string(),
            Kind::Polyglot => position.polyglot_key().to_string(),
            Kind::Pawn => position.pawn_key().to_string(),
            Kind::Material => position.material_key().to_string(),
        }
    }

    fn write(&self, out: &mut impl Write, key: String) -> Result<()> {
        Ok(writeln!(out, "{}", if self.json { json!({ "key": key }).to_string() } else { key })?)
    }
}
