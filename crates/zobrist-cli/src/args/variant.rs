//! `--variant NAME`.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use zobrist_variants::Variant;

#[derive(clap::Args)]
pub struct VariantArg {
    /// The variant that the position or the games are of [default: standard chess]
    #[arg(long, value_name = "NAME", value_parser = VariantParser)]
    variant: Option<Variant>,
}

impl VariantArg {
    pub fn get(&self) -> Variant {
        self.variant.unwrap_or_default()
    }

    pub fn given(&self) -> Option<Variant> {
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
