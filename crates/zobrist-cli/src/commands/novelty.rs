//! `zobrist novelty`

use std::{
    io::{self, Write},
    path::PathBuf,
    slice,
};

use anyhow::Result;
use serde_json::{Value, json};
use zobrist_db::{Exploration, Novelty as Found};

use crate::{
    args::{self, DbArgs, FilterArgs, OpeningsArg},
    found_game::{self, move_to_json, with_results},
    output::{self, BOLD, counted, grouped},
    reading::{ReadArgs, report_missing_tags},
    report::{self, ReportArgs, alternatives, opening_cell},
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
    openings: OpeningsArg,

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
        let new = self.read.apply(new).salvage(self.report.wants_pgn());
        let known = self.openings.add_to(self.db.open_rereadable()?, &self.read.encoding)?;
        let (known, mut monitor) = self.read.start(known)?;
        let filter = self.filter.to_filter(&known)?;
        let found = known.novelties(&new, &filter, |progress| monitor.show(progress))?;
        self.report.save(|give| found.export(&new, |_| Ok(()), give))?;
        let verdict = monitor.finish()?;
        report_missing_tags(found.missing_tags());

        let shown = self.report.shown(found.games());
        if self.report.json {
            let games = Value::from_iter(shown.iter().map(to_json));
            output::print_json(&json!({ "games": games, "sample": self.db.is_sample() }))?;
        } else {
            let mut out = output::stdout();
            shown.iter().try_for_each(|novelty| write_novelty(&mut out, novelty))?;
            self.report.write_rest(&mut out, found.games())?;
        }
        self.db.mention_sample(!self.report.json)?;
        verdict.check()
    }
}

fn to_json(novelty: &Found) -> Value {
    let (line, known) = (novelty.known_line(), novelty.known.as_ref());
    let position = line.position();
    let mut entry = report::place_to_json(&line, novelty.opening.as_ref());
    entry["id"] = novelty.id.into();
    entry["tags"] = novelty.tags.iter().collect();
    entry["result"] = novelty.result.as_str().into();
    entry["ply"] = novelty.ply.into();
    entry["played"] = novelty.played().map(|mv| position.uci(mv).to_string()).into();
    let moves = known.into_iter().flat_map(Exploration::moves);
    entry["known_moves"] =
        moves.map(|stats| with_results(move_to_json(position, stats.mv), stats.results)).collect();
    let last_games = known.into_iter().flat_map(Exploration::recent_games);
    entry["last_games"] =
        last_games.map(|game| found_game::to_json(game, Some(position))).collect();
    entry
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
        Some(mv) => format!("{BOLD}{}{BOLD:#}", alternatives(position, &[mv])),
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
        let played = alternatives(position, game.next_move.as_slice());
        let text = format!("{}  {played}", found_game::title(&game.tags, game.result));
        fields.push((if place == 0 { "  Last" } else { "" }, text.trim_end().into()));
    }
    output::write_fields(out, &fields)?;
    writeln!(out)
}
