//! `zobrist repertoire`

mod compare;
mod gaps;
mod info;

use std::{path::PathBuf, slice};

use anyhow::{Context, Result, ensure};
use clap::{Arg, builder::Resettable};
use zobrist::{Color, Game, Move, Position};
use zobrist_db::{Collection, Repertoire, Variant, VariantPosition};

use crate::{
    args::{self, FilterArgs},
    output,
    reading::{Monitor, ReadArgs},
    report::ReportArgs,
};

const COLOR_HELP: &str = "The side that the repertoire is for";

/// Check an opening repertoire: where its lines meet, where games left it, and what it lacks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist repertoire info white.pgn --color white\n  \
    zobrist repertoire compare white.pgn --color white --db mine.pgn --player me\n  \
    zobrist repertoire gaps white.pgn --color white --db games.index --opponent tal")]
pub struct RepertoireCommand {
    #[command(subcommand)]
    action: RepertoireAction,
}

subcommands! { RepertoireAction:
    Info(info::Info),
    Compare(compare::Compare),
    Gaps(gaps::Gaps),
}

impl RepertoireCommand {
    pub fn run(self) -> Result<()> {
        self.action.run()
    }
}

#[derive(clap::Args)]
struct RepertoireArgs {
    /// The repertoire: PGN with variations, a folder of such files, an index, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    read: ReadArgs,
}

impl RepertoireArgs {
    /// The repertoire, the games to hold it against, and the monitor that observes them.
    fn start(&self, color: Color, games: Collection) -> Result<(Repertoire, Collection, Monitor)> {
        let (games, monitor) = self.read.start(games, Variant::Standard)?;
        let repertoire = read_file(&self.file, color, &self.read, &monitor)?;
        Ok((repertoire, games, monitor))
    }
}

pub(super) fn read_file(
    path: &PathBuf,
    color: Color,
    read: &ReadArgs,
    monitor: &Monitor,
) -> Result<Repertoire> {
    let file = read.apply(args::collection(slice::from_ref(path))?);
    let repertoire = Repertoire::read(monitor.observe(file, false), color)?;
    if let Some(warning) = repertoire.orientation_warning() {
        monitor.suspend(|| {
            output::print_warning(warning);
            Ok(())
        })?;
    }
    ensure!(repertoire.moves() > 0, "{} holds no moves for a repertoire", path.display());
    Ok(repertoire)
}

/// Among the filters, `--color` is the player's side. Here it is the repertoire's too.
fn repertoire_color(color: Arg) -> Arg {
    color.required(true).requires(Resettable::Reset).help(COLOR_HELP).help_heading(None)
}

fn color_of(filter: &FilterArgs) -> Result<Color> {
    filter.options.color.context("--color is required")
}

/// The line to a position of the repertoire, and a move from there if there is one.
fn line_to(
    repertoire: &Repertoire,
    position: &Position,
    last: Option<Move>,
) -> Game<VariantPosition> {
    let mut line = repertoire.line_to(position).unwrap_or_else(|| Game::from_position(*position));
    if let Some(mv) = last {
        line.push_unchecked(mv);
    }
    line.convert()
}
