//! The options by which a user says how games are written. Each front end only fills them.

use std::{borrow::Cow, num::NonZero, str::FromStr};

use zobrist::Color;
use zobrist_pgn::{Notation, ParseValueError, PgnWriter, Strip, Tags};

/// How games are changed as they are written. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct ExportOptions {
    /// Leave out any of comments, clocks, evals, glyphs, variations, tags
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub strip: Vec<Strip>,
    /// Write Nf3, Ng1-f3 or g1f3
    #[cfg_attr(feature = "clap", arg(long, value_name = "san|long|uci"))]
    pub notation: Option<Notation>,
    /// Cut each game this many plies after its written start
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_ply: Option<usize>,
    /// Start each game at the position that matched
    #[cfg_attr(feature = "clap", arg(skip))]
    pub from_match: bool,
    /// Add the tags ECO and Opening where they are missing, from the last named position
    #[cfg_attr(feature = "clap", arg(long))]
    pub name_openings: bool,
}

impl ExportOptions {
    pub(crate) fn writer(&self) -> PgnWriter<'static> {
        let strip = self.strip.iter().fold(Strip::default(), |all, &parts| all | parts);
        let writer = PgnWriter::new().strip(strip).notation(self.notation.unwrap_or_default());
        writer.max_plies(self.max_ply.unwrap_or(usize::MAX))
    }

    /// Whether a game's moves may go out as their text, if they cannot all be read.
    pub(crate) fn keeps_movetext(&self) -> bool {
        let notation = self.notation.filter(|&notation| notation != Notation::San);
        ExportOptions { name_openings: false, notation, ..self.clone() } == ExportOptions::default()
    }
}

/// Which games share a file. It reads from `player`, `event`, `eco`, `year` or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplitBy {
    /// Those of one spelling of a name. So a game is in two files.
    Player,
    /// Those with the same tag `Event`.
    Event,
    /// Those with the same tag `ECO`.
    Eco,
    /// Those of one year.
    Year,
    /// So many in a row.
    Games(NonZero<u64>),
}

impl SplitBy {
    /// The titles of the files for a game that follows `before` others.
    pub(crate) fn titles(self, tags: &Tags, before: u64) -> Vec<Cow<'_, str>> {
        let mut values: Vec<Option<Cow<'_, str>>> = match self {
            SplitBy::Player => Color::ALL
                .map(|color| tags.known(color.pick("White", "Black")).map(Into::into))
                .into(),
            SplitBy::Event => vec![tags.known("Event").map(Into::into)],
            SplitBy::Eco => vec![tags.known("ECO").map(|code| code.to_uppercase().into())],
            SplitBy::Year => vec![tags.date().map(|date| date.year().to_string().into())],
            SplitBy::Games(games) => vec![Some(format!("{:06}", before / games + 1).into())],
        };
        values.dedup();
        values.into_iter().map(|value| value.unwrap_or("unknown".into())).collect()
    }
}

impl FromStr for SplitBy {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<SplitBy, ParseValueError> {
        Ok(match &*text.to_ascii_lowercase() {
            "player" => SplitBy::Player,
            "event" => SplitBy::Event,
            "eco" => SplitBy::Eco,
            "year" => SplitBy::Year,
            _ => SplitBy::Games(
                text.parse()
                    .or(Err(ParseValueError("player, event, eco, year or a number of games")))?,
            ),
        })
    }
}
