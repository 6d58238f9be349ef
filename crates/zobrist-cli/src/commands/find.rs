//! `zobrist find`

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow};
use zobrist::Color;
use zobrist_db::{FoundGame, Matches, Pattern, PatternError, Search, Variant};

use crate::{
    args::stray_path,
    found_game,
    game_list::{GameListArgs, Question, View},
    json::Match,
    output::{DIM, counted, numbered, percentages},
    table::Left,
};

const EXAMPLES: &str = "Examples:
  zobrist find \"material KRPvKR\" --either-color --db games.index
  zobrist find \"isolated P@d4 for 10\" --player karpov --sort date -o isolani.pgn
  zobrist find \"move Bxh7+ next move Kxh7 next move Ng5+\" --either-color";

/// List or export the games that match a pattern of pieces, material or moves
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", Pattern::SYNTAX))]
pub struct Find {
    /// What must hold at some position of the main line
    #[arg(required = true, value_name = "QUERY")]
    words: Vec<String>,

    /// Also try each game with its colours swapped and its ranks flipped
    #[arg(long, alias = "either-colour")]
    either_color: bool,
    /// Also try each game with its files flipped
    #[arg(long)]
    mirror: bool,
    /// Look in the variations too
    #[arg(long)]
    variations: bool,
    /// Place the match of `A for N` where the run begins, and not where it has lasted N plies
    #[arg(long)]
    run_start: bool,

    #[command(flatten)]
    list: GameListArgs,
}

impl Find {
    pub fn run(self) -> Result<()> {
        let mut pattern = read_pattern(&self.words)?;
        if self.run_start {
            pattern = pattern
                .at_start_of_run()
                .context("--run-start needs a query that ends with `for N`")?;
        }
        let pattern = if self.either_color { pattern.either_color() } else { pattern };
        let pattern = if self.mirror { pattern.either_wing() } else { pattern };
        let question =
            Question::Pattern { query: self.words.join(" "), either_color: self.either_color };
        self.list.run(
            Variant::Standard,
            &|filter| Search::pattern(pattern.clone(), filter).variations(self.variations),
            question,
            &self,
        )
    }
}

pub fn read_pattern(words: &[String]) -> Result<Pattern> {
    words
        .join(" ")
        .parse()
        .map_err(|error| stray_path(words, "a query").unwrap_or_else(|| explain(error)))
}

fn explain(error: PatternError) -> anyhow::Error {
    anyhow!("bad query: {}\n  {}", error.message(), error.excerpt().replace('\n', "\n  "))
}

impl View for Find {
    fn to_json<'a>(&self, game: &'a FoundGame) -> Match<'a> {
        Match::of_pattern(game)
    }

    fn write_table(&self, out: &mut dyn Write, games: &[FoundGame]) -> io::Result<()> {
        found_game::write_rows(
            out,
            Left("At move"),
            games.iter().map(|game| found_game::row(game, next_move(game))).collect(),
        )
    }

    fn write_summary(
        &self,
        out: &mut dyn Write,
        Matches { results, .. }: Matches,
    ) -> io::Result<()> {
        if results.finished() == 0 {
            return Ok(());
        }
        let [white, draws, black] = percentages(results);
        write!(out, "White won {white}, {draws} were drawn, and Black won {black}")?;
        match results.unfinished {
            0 => writeln!(out, "."),
            left_out => {
                writeln!(out, ", leaving out {} without a result.", counted(left_out, "game"))
            }
        }
    }
}

/// The move played from the position that matched, or the number that it would have had.
fn next_move(game: &FoundGame) -> String {
    match (game.position, game.next_move) {
        (Some(position), Some(mv)) => numbered(position, &[mv]),
        (Some(last), None) => {
            let dots = if last.turn() == Color::White { "." } else { "..." };
            format!("{}{dots} {DIM}(end){DIM:#}", last.fullmove_number())
        }
        (None, _) => String::new(),
    }
}
