//! `zobrist novelty`

use std::{
    io::{self, Write},
    path::PathBuf,
    slice,
};

use anyhow::Result;
use serde::Serialize;
use zobrist_db::{Exploration, Novelty as Found};

use crate::{
    args::{self, DbArgs, FilterArgs, VariantArg},
    found_game,
    json::{self, Header, List, Match, Place, Played, Totals},
    output::{self, BOLD, counted, grouped, numbered},
    reading::ReadArgs,
    report::{ReportArgs, opening_cell},
};

/// Show the move at which each game left the known ones, and the last games that had come so far
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    zobrist novelty round5.pgn --db games.index -o annotated.pgn")]
pub struct Novelty {
    /// The new games: PGN, a folder of it, an index, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    db: DbArgs,

    #[command(flatten)]
    variant: VariantArg,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Novelty {
    pub fn run(self) -> Result<()> {
        let new = args::rereadable_collection(slice::from_ref(&self.file))?;
        let new = self.read.apply(new).variant(self.variant.get()).salvage(self.report.wants_pgn());
        let known = self.db.open_rereadable()?;
        let (known, monitor) = self.read.start(known, self.variant.get())?;
        let filter = self.filter.to_filter(&known)?;
        let found = known.novelties(&new, &filter)?;
        self.report.save(&known, |out| found.export(&new, out))?;
        let verdict = monitor.finish(found.missing_tags())?;

        let shown = self.report.shown(found.games());
        if self.report.json {
            json::print(&NoveltyJson {
                games: List::new(shown.iter().map(to_json)),
                sample: self.db.is_sample(),
            })?;
        } else {
            let mut out = output::stdout();
            shown.iter().try_for_each(|novelty| write_novelty(&mut out, novelty))?;
            self.report.write_rest(&mut out, found.games())?;
        }
        self.db.mention_sample(!self.report.json)?;
        verdict.check()
    }
}

#[derive(Serialize)]
struct NoveltyJson<'a> {
    games: List<'a, NoveltyGameJson<'a>>,
    sample: bool,
}

#[derive(Serialize)]
struct NoveltyGameJson<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    header: Header<'a>,
    played: Option<String>,
    known_moves: Vec<NoveltyMoveJson>,
    last_games: Vec<Match<'a>>,
}

#[derive(Serialize)]
struct NoveltyMoveJson {
    #[serde(flatten)]
    played: Played,
    #[serde(flatten)]
    totals: Totals,
}

fn to_json(novelty: &Found) -> NoveltyGameJson<'_> {
    let (line, known) = (novelty.known_line(), novelty.known.as_ref());
    let position = line.position();
    let moves = known.map_or(&[][..], Exploration::moves).iter();
    let last_games = known.map_or(&[][..], Exploration::recent_games).iter();
    NoveltyGameJson {
        place: Place::new(&line, novelty.opening.as_ref()),
        header: Header::new(novelty.id, &novelty.tags, novelty.result, novelty.ply),
        played: novelty.played().map(|mv| position.uci(mv).to_string()),
        known_moves: moves
            .map(|stats| NoveltyMoveJson {
                played: Played::new(position, stats.mv),
                totals: stats.results.into(),
            })
            .collect(),
        last_games: last_games.map(|game| Match::new(game, Some(position))).collect(),
    }
}

fn write_novelty(out: &mut impl Write, novelty: &Found) -> io::Result<()> {
    const MOVES_SHOWN: usize = 5;
    const GAMES_SHOWN: usize = 3;
    let title = format!("{}  {}", novelty.id, found_game::title(&novelty.tags, novelty.result));
    writeln!(out, "{}", format!("{title}  {}", opening_cell(novelty.opening.as_ref())).trim_end())?;
    let Some(known) = &novelty.known else {
        return writeln!(out, "  No position of this game is known.\n");
    };
    let line = novelty.known_line();
    let position = line.position();
    let new_move = match novelty.played() {
        Some(mv) => format!("{BOLD}{}{BOLD:#}", numbered(*position, &[mv])),
        None => "none: the game ends in a known position".into(),
    };
    let moves = known.moves().iter().take(MOVES_SHOWN);
    let moves = moves
        .map(|stats| format!(", {} {}", position.san(stats.mv), grouped(stats.results.games())));
    let mut fields = vec![
        ("  After", output::line(&line)),
        ("  Novelty", new_move),
        (
            "  Known",
            counted(known.results().games(), "game")
                + &moves.collect::<String>().replacen(',', ":", 1),
        ),
    ];
    fields.retain(|(_, text)| !text.is_empty());
    for (place, game) in known.recent_games().iter().take(GAMES_SHOWN).enumerate() {
        let played = numbered(*position, game.next_move.as_slice());
        let text = format!("{}  {played}", found_game::title(&game.tags, game.result));
        fields.push((if place == 0 { "  Last" } else { "" }, text.trim_end().into()));
    }
    output::write_fields(out, &fields)?;
    writeln!(out)
}
