//! `zobrist positions`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde::Serialize;
use zobrist_db::{CountedPosition, Error, Evaluation, PositionQuery, Variant};

use super::find::read_pattern;
use crate::{
    args::{self, EvalsArg, FilterArgs, Memory},
    json::Text,
    output::{self, counted},
    output_file::{self, OutputFile, OutputPath},
    reading::ReadArgs,
};

/// List each distinct position once, those in the most games first
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    zobrist positions games.pgn --min-ply 12 --max-ply 12 --min-games 50 -o openings.epd\n  \
    zobrist positions games.pgn --where \"not check and not captures Aa and eval < 900\" -o quiet.csv")]
pub struct Positions {
    /// PGN files, compressed or not, folders of them, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// From this ply on; the start is ply 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_ply: usize,
    /// Up to this ply
    #[arg(long, value_name = "N")]
    max_ply: Option<usize>,
    /// Only the positions of at least so many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Only where this query holds, in the language of `find`
    #[arg(long = "where", value_name = "QUERY")]
    query: Option<String>,
    /// What a line holds [default: by the extension of -o, or else epd]
    #[arg(long)]
    format: Option<Format>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write the positions to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<OutputPath>,
    #[command(flatten)]
    evals: EvalsArg,

    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The first four fields of a FEN
    Epd,
    /// A FEN, with the counters of a new game
    Fen,
    /// The key, the EPD, the games, their results, and any evaluation with its depth
    Csv,
    /// The same as JSON
    Jsonl,
}

#[derive(Serialize)]
struct Row<'a> {
    key: Text<zobrist::Key>,
    epd: &'a str,
    games: u64,
    white: u64,
    draws: u64,
    black: u64,
    eval: Option<Evaluation>,
    depth: Option<u16>,
}

impl Positions {
    pub fn run(self) -> Result<()> {
        let (format, plies) = (self.format(), self.min_ply..=self.max_ply.unwrap_or(usize::MAX));
        if plies.is_empty() {
            return Err(clap::Error::raw(
                clap::error::ErrorKind::ValueValidation,
                "--max-ply is less than --min-ply\n",
            )
            .into());
        }
        let pattern = self.query.clone().map(|query| read_pattern(&[query])).transpose()?;
        let mut out =
            self.output.as_ref().map_or_else(|| Ok(OutputFile::stdout()), OutputPath::create)?;
        let (games, monitor) =
            self.read.start(args::collection(&self.files)?, Variant::Standard)?;
        let query = PositionQuery {
            filter: self.filter.to_filter(&games)?,
            plies,
            min_games: self.min_games,
            pattern,
            evaluations: matches!(format, Format::Csv | Format::Jsonl),
            memory: self.memory.bytes,
        };
        if format == Format::Csv {
            writeln!(out, "key,epd,games,white,draws,black,eval,depth")?;
        }
        let (mut written, known) = (0, query.evaluations.then(|| self.evals.if_readable()));
        let summary = games.positions(&query, |mut position| {
            if let Some(known) = &known {
                position.evaluation = known
                    .ask(|store| store.deeper(&position.position, position.evaluation))
                    .or(position.evaluation);
            }
            if written == 0 {
                monitor.hide();
            }
            written += 1;
            format.write(&mut out, position).map_err(Error::Output)
        })?;
        output_file::finish(out)?;
        monitor.finish(summary.missing_tags)?.check()?;
        if self.output.is_some() {
            writeln!(
                output::stdout(),
                "Wrote {} from {}.",
                counted(written, "position"),
                counted(summary.games, "game")
            )?;
        }
        Ok(())
    }

    fn format(&self) -> Format {
        let by_extension =
            || clap::ValueEnum::from_str(self.output.as_ref()?.extension()?, true).ok();
        self.format
            .or(self.json.then_some(Format::Jsonl))
            .or_else(by_extension)
            .unwrap_or(Format::Epd)
    }
}

impl Format {
    fn write(
        self,
        out: &mut OutputFile,
        CountedPosition { position, results, evaluation, .. }: CountedPosition,
    ) -> io::Result<()> {
        let fen = position.fen();
        let epd = fen.strip_suffix(" 0 1").unwrap_or(&fen);
        let (key, games, white, draws, black) =
            (position.key(), results.games(), results.white, results.draws, results.black);
        let (eval, depth) =
            (evaluation.map(|(eval, _)| eval), evaluation.and_then(|(_, depth)| depth));
        match self {
            Format::Epd => out.write_all(epd.as_bytes())?,
            Format::Fen => out.write_all(fen.as_bytes())?,
            Format::Jsonl => serde_json::to_writer(
                &mut *out,
                &Row { key: Text(key), epd, games, white, draws, black, eval, depth },
            )?,
            Format::Csv => {
                let eval = eval.map(|eval| {
                    if let Evaluation::Centipawns(score) = eval {
                        score.to_string()
                    } else {
                        eval.to_string()
                    }
                });
                write!(
                    out,
                    "{key},{epd},{games},{white},{draws},{black},{},{}",
                    eval.unwrap_or_default(),
                    output::or_blank(depth)
                )?;
            }
        }
        out.write_all(b"\n")
    }
}
