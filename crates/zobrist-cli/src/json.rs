//! The pieces that the commands' JSON is made of. It is written as it is made, so that a long list
//! takes no memory.

use std::{
    cell::Cell,
    fmt::Display,
    io::{self, BufWriter, Write},
};

use anyhow::Result;
use serde::{Serialize, Serializer};
use zobrist::Game;
use zobrist_db::{FoundGame, GameResult, Opening, Results, Tags, VariantMove, VariantPosition};

use crate::output;

/// Prints one object on a line.
pub fn print(object: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::new(output::raw_stdout());
    serde_json::to_writer(&mut out, object).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// A string that is what a value displays as.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// An array whose items are made one by one, as it is written.
pub struct List<'a, T>(Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<'a, T> List<'a, T> {
    pub fn new(items: impl Iterator<Item = T> + 'a) -> List<'a, T> {
        List(Cell::new(Some(Box::new(items))))
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// An object whose fields are not known beforehand, in their order.
#[derive(Default)]
pub struct Fields<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Fields<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// The number of some games, and how they ended.
#[derive(Default, Serialize)]
pub struct Totals {
    games: u64,
    #[serde(flatten)]
    results: Results,
}

impl From<Results> for Totals {
    fn from(results: Results) -> Totals {
        Totals { games: results.games(), results }
    }
}

/// The position that was asked about.
#[derive(Serialize)]
pub struct Asked {
    fen: String,
    key: String,
    variant: Option<&'static str>,
}

impl Asked {
    pub fn new(position: &VariantPosition) -> Asked {
        let variant = position.variant().nonstandard().map(|variant| variant.name());
        Asked { fen: position.fen(), key: position.key().to_string(), variant }
    }
}

/// Where in a game an entry of a report is.
#[derive(Serialize)]
pub struct Place<'a> {
    key: String,
    fen: String,
    line: String,
    opening: Option<&'a Opening>,
}

impl<'a> Place<'a> {
    pub fn new(line: &Game<VariantPosition>, opening: Option<&'a Opening>) -> Place<'a> {
        let position = line.position();
        Place {
            key: position.key().to_string(),
            fen: position.fen(),
            line: line.to_movetext(),
            opening,
        }
    }
}

#[derive(Serialize)]
pub struct Played {
    uci: String,
    san: String,
}

impl Played {
    pub fn new(position: &VariantPosition, mv: VariantMove) -> Played {
        Played { uci: position.uci(mv).to_string(), san: position.san(mv) }
    }
}

#[derive(Serialize)]
pub struct Header<'a> {
    id: u64,
    tags: Fields<&'a str, &'a str>,
    result: &'static str,
    ply: Option<usize>,
}

impl Header<'_> {
    pub fn new(id: u64, tags: &Tags, result: GameResult, ply: Option<usize>) -> Header<'_> {
        Header { id, tags: Fields(tags.iter().collect()), result: result.as_str(), ply }
    }

    pub fn of(game: &FoundGame) -> Header<'_> {
        Header::new(game.id, &game.tags, game.result, Some(game.ply))
    }
}

#[derive(Serialize)]
pub struct Match<'a> {
    #[serde(flatten)]
    header: Header<'a>,
    plies: usize,
    r#move: Option<Played>,
    /// Only a pattern's match has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<Text<&'a VariantPosition>>,
}

impl<'a> Match<'a> {
    /// The next move is given only with the position that it was played from.
    pub fn new(game: &'a FoundGame, position: Option<&VariantPosition>) -> Match<'a> {
        let next = position.zip(game.next_move).map(|(position, mv)| Played::new(position, mv));
        Match { header: Header::of(game), plies: game.plies, r#move: next, fen: None }
    }

    pub fn of_pattern(game: &'a FoundGame) -> Match<'a> {
        Match { fen: game.position.as_ref().map(Text), ..Match::new(game, game.position.as_ref()) }
    }
}
