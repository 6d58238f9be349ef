//! `zobrist games`

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use zobrist_db::{FoundGame, Matching, Query, Search, Searchable};
use zobrist_pgn::AnyGame;
use zobrist_variants::Variant;

use crate::{
    args::{PositionArgs, VariantArg},
    found_game,
    game_list::{GameListArgs, View},
};

/// List or export the games that reach a position, a pawn structure or a balance of material
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    zobrist games \"1. e4 c5 2. Nf3 d6\" --db games.index --player tal -o sicilians.pgn\n  \
    zobrist games --db games.index --player tal --outcome loss --sort date\n  \
    zobrist games \"4k2r/8/8/8/8/8/8/R1B1K3 w\" --match material --db games.index")]
pub struct Games {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// What a game must share with the position [default: position, or any for --id alone]
    #[arg(long = "match", value_name = "WHAT")]
    matching: Option<Match>,

    #[command(flatten)]
    list: GameListArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Match {
    /// The position itself
    Position,
    /// The squares of the pawns
    Pawns,
    /// The number of each side's pieces of each kind
    Material,
    /// Nothing, which gives every game that passes the filters
    Any,
}

struct Question<P> {
    position: P,
    matching: Matching,
}

impl Games {
    pub fn run(self) -> Result<()> {
        match self.variant.get() {
            None => self.answer(&self.position.game()?),
            Some(variant) => self.answer(&self.position.variant_game(variant)?),
        }
    }

    fn answer(&self, line: &impl AnyGame<Position: Searchable>) -> Result<()> {
        let (position, matching) = (*line.position(), self.matching());
        let ask = |filter| Search::new(Query::reaching(line).filter(filter)).matching(matching);
        self.list.run(self.variant.get(), ask, &Question { position, matching })
    }

    /// A game that is asked for by its id is wanted even if it starts from a FEN.
    fn matching(&self) -> Matching {
        match self.matching {
            None if self.list.listing.has_ids() && !self.position.is_given() => Matching::Any,
            None | Some(Match::Position) => Matching::Position,
            Some(Match::Pawns) => Matching::Pawns,
            Some(Match::Material) => Matching::Material,
            Some(Match::Any) => Matching::Any,
        }
    }
}

impl<P: Searchable> View<P> for Question<P> {
    fn question(&self) -> Vec<(&str, Value)> {
        let (fen, key) = (self.position.to_string(), self.position.key().to_string());
        let variant = self.position.variant().map(Variant::name);
        vec![("fen", json!(fen)), ("key", json!(key)), ("variant", json!(variant))]
    }

    fn to_json(&self, game: &FoundGame<P>) -> Value {
        found_game::to_json(game, (self.matching == Matching::Position).then_some(&self.position))
    }

    fn write_table(&self, out: &mut impl Write, games: &[FoundGame<P>]) -> io::Result<()> {
        found_game::write_rows(out, games.iter().map(found_game::row).collect())
    }
}
