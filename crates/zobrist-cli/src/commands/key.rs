//! `zobrist key`

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use zobrist_pgn::Input;
use zobrist_variants::{Variant, VariantPosition};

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

#[derive(Serialize)]
struct KeyJson {
    key: String,
}

impl Key {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.variant.get() == Variant::Standard || self.kind == Kind::Key,
            "a variant has only the 64-bit key; drop --kind"
        );
        let mut out = io::stdout().lock();
        if self.position.moves != ["-"] {
            return self.write(&mut out, self.position.line(self.variant.get())?.position());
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
            let position =
                VariantPosition::from_fen(self.variant.get(), &text, self.position.parser());
            let position = position.with_context(|| format!("standard input:{number}: bad FEN"))?;
            warnings.warn("standard input", number, position.dropped_rights(&text));
            self.write(&mut out, &position)?;
        }
        Ok((answered..lines.line_ends()).try_for_each(|_| writeln!(out))?)
    }

    fn write(&self, out: &mut impl Write, position: &VariantPosition) -> Result<()> {
        let key = match (self.kind, position.as_standard()) {
            (Kind::Key, _) | (_, None) => position.key().to_string(),
            (Kind::Key128, Some(position)) => position.key128().to_string(),
            (Kind::Polyglot, Some(position)) => position.polyglot_key().to_string(),
            (Kind::Pawn, Some(position)) => position.pawn_key().to_string(),
            (Kind::Material, Some(position)) => position.material_key().to_string(),
        };
        Ok(writeln!(
            out,
            "{}",
            if self.json { serde_json::to_string(&KeyJson { key })? } else { key }
        )?)
    }
}
