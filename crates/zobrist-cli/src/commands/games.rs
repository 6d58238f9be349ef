//! `zobrist games`

use std::io::{self, Write};

use anyhow::Result;
use zobrist_db::{FoundGame, Matching, Query, Search, VariantPosition};

use crate::{
    args::{PositionArgs, VariantArg},
    found_game,
    game_list::{GameListArgs, Question, View},
    json::{self, Asked},
    table::Right,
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
    matching: Option<MatchArg>,

    #[command(flatten)]
    list: GameListArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MatchArg {
    /// The position itself
    Position,
    /// The squares of the pawns
    Pawns,
    /// The number of each side's pieces of each kind
    Material,
    /// Nothing, which gives every game that passes the filters
    Any,
}

/// Holds the position that the games have reached, if they were found by that.
struct Rows(Option<VariantPosition>);

impl Games {
    pub fn run(self) -> Result<()> {
        let (line, matching) = (self.position.line(self.variant.get())?, self.matching());
        let ask = |filter| Search::new(Query::reaching(&line).filter(filter)).matching(matching);
        let rows = Rows((matching == Matching::Position).then_some(*line.position()));
        self.list.run(
            self.variant.get(),
            &ask,
            Question::Position(Asked::new(line.position())),
            &rows,
        )
    }

    /// A game that is asked for by its id is wanted even if it starts from a FEN.
    fn matching(&self) -> Matching {
        match self.matching {
            None if self.list.listing.has_ids() && !self.position.is_given() => Matching::Any,
            None | Some(MatchArg::Position) => Matching::Position,
            Some(MatchArg::Pawns) => Matching::Pawns,
            Some(MatchArg::Material) => Matching::Material,
            Some(MatchArg::Any) => Matching::Any,
        }
    }
}

impl View for Rows {
    fn to_json<'a>(&self, game: &'a FoundGame) -> json::Match<'a> {
        json::Match::new(game, self.0.as_ref())
    }

    fn write_table(&self, out: &mut dyn Write, games: &[FoundGame]) -> io::Result<()> {
        let has_plies = games.iter().any(|game| game.ply > 0);
        let row = |game: &FoundGame| {
            found_game::row(game, if has_plies { game.ply.to_string() } else { String::new() })
        };
        found_game::write_rows(out, Right("Ply"), games.iter().map(row).collect())
    }
}
