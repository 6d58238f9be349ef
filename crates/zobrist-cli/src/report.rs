//! What the reports on openings share: they come as tables, as JSON or as annotated PGN.

use std::io::{self, Write};

use anyhow::Result;
use zobrist::{Color, Move, Position};
use zobrist_db::{Collection, Error, Evaluation, Opening, Results, Score};

use crate::{
    args::WriteArgs,
    output::{self, DIM, escaped, grouped, or_blank, percent},
    output_file::OutputPath,
    table::{Left, Right, write_fitted},
};

const ROWS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Also write the report as annotated PGN, for a GUI or a Lichess study
    #[arg(short, long, value_name = "REPORT.pgn")]
    output: Option<OutputPath>,

    /// Show no more than N rows of each list [default: 20, but all in JSON and PGN]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    write: WriteArgs,
}

impl ReportArgs {
    /// How many entries to write where nobody scrolls: all, unless the user has given a limit.
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or(usize::MAX)
    }

    /// The first rows of a list.
    pub fn shown<'a, T>(&self, list: &'a [T]) -> &'a [T] {
        let limit = if self.json { self.limit() } else { self.limit.unwrap_or(ROWS_SHOWN) };
        &list[..list.len().min(limit)]
    }

    /// Says how many rows of a list were not shown.
    pub fn write_rest<T>(&self, out: &mut impl Write, list: &[T]) -> io::Result<()> {
        match list.len() - self.shown(list).len() {
            0 => Ok(()),
            rest => {
                writeln!(out, "{DIM}and {} more; --limit N shows them{DIM:#}", grouped(rest as u64))
            }
        }
    }

    pub fn wants_pgn(&self) -> bool {
        self.output.is_some()
    }

    /// Has `export` write the annotated PGN, if it is wanted.
    pub fn save(
        &self,
        games: &Collection,
        export: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<()> {
        self.output.as_ref().map_or(Ok(()), |path| self.write.save(path, games, export))
    }
}

pub fn uci_list(position: &Position, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| position.uci(mv).to_string()).collect()
}

/// Alternative moves with their number, as in `4. e3, Qc2`.
pub fn alternatives(position: &Position, moves: &[Move]) -> String {
    let Some((&first, others)) = moves.split_first() else { return String::new() };
    let others = others.iter().map(|&mv| format!(", {}", position.san(mv)));
    output::numbered(*position, &[first]) + &others.collect::<String>()
}

/// One side's wins, draws and losses.
pub fn score(Results { white, draws, black, .. }: Results, side: Color) -> String {
    format!("+{} ={draws} -{}", side.pick(white, black), side.pick(black, white))
}

pub fn opening_cell(opening: Option<&Opening>) -> String {
    opening
        .map(|opening| format!("{DIM}{}{DIM:#}", escaped(&opening.to_string())))
        .unwrap_or_default()
}

/// A table of one player's results, with a label under `heading` for each row.
pub fn write_scores(
    out: &mut dyn Write,
    heading: &'static str,
    rows: impl Iterator<Item = (String, Score)>,
) -> io::Result<()> {
    write_evaluated_scores(out, heading, rows.map(|(label, score)| (label, None, score)))
}

pub fn write_evaluated_scores(
    out: &mut dyn Write,
    heading: &'static str,
    rows: impl Iterator<Item = (String, Option<Evaluation>, Score)>,
) -> io::Result<()> {
    let row = |(label, eval, score): (String, _, Score)| {
        let counts = [score.games(), score.wins, score.draws, score.losses].map(grouped);
        let rest =
            [percent(score.share()), or_blank(score.performance()), or_blank(score.last_year)];
        [label, output::signed(eval)].into_iter().chain(counts).chain(rest).collect()
    };
    let columns = ["Eval", "Games", "Won", "Drawn", "Lost", "Score", "Perf", "Last"].map(Right);
    write_fitted(
        out,
        &[&[Left(heading)], &columns[..]].concat(),
        rows.map(row).collect(),
        &["Last", "Perf", "Eval"],
    )
}
