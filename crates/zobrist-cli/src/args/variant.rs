//! `--variant NAME`.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use zobrist_variants::{Variant, VariantGame, VariantPosition};

#[derive(clap::Args)]
pub struct VariantArg {
    /// Use the rules of this variant [default: standard chess]
    #[arg(long, value_name = "NAME", value_parser = VariantParser)]
    variant: Option<Variant>,
}

impl VariantArg {
    /// `None` for standard chess and Chess960.
    pub fn get(&self) -> Option<Variant> {
        self.variant
    }
}

/// Takes every spelling of a variant, and lists one for each in `--help`.
#[derive(Clone)]
struct VariantParser;

impl TypedValueParser for VariantParser {
    type Value = Variant;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Variant, clap::Error> {
        str::parse::<Variant>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Variant::ALL.iter().map(|variant| PossibleValue::new(variant.name()))))
    }
}

/// Plays typed moves, with or without their numbers.
pub(super) fn parse_variant_line(start: VariantPosition, movetext: &str) -> Result<VariantGame> {
    let mut game = VariantGame::from_position(start);
    let is_move = |word: &&str| !word.bytes().all(|byte| byte.is_ascii_digit());
    for word in movetext.split(|c: char| c.is_whitespace() || c == '.').filter(is_move) {
        let number = game.position().fullmove_number();
        game.push_text(word).with_context(|| format!("{word:?} at move {number}"))?;
    }
    Ok(game)
}
