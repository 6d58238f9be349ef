//! `zobrist repertoire info`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde::Serialize;
use zobrist::{Move, Position};
use zobrist_analysis::Verdict;
use zobrist_db::{Error, Junction, MissingTags, Outline, Repertoire};

use super::{COLOR_HELP, RepertoireArgs, line_to};
use crate::{
    args::{self, EvalsArg, Side},
    json::{self, List, Place, Played},
    output::{self, BOLD, grouped},
    report::{self, opening_cell},
};

/// Show its size, the lines that transpose, the positions where it gives us two moves, and our bad moves
///
/// Our moves are judged by the store of evaluations, which `analyse --variations` fills.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  zobrist repertoire info white.pgn --color white -o checked.pgn"
)]
pub struct Info {
    #[arg(long, alias = "colour", ignore_case = true, help = COLOR_HELP)]
    color: Side,

    /// Name the openings as these games or indexes do; may be repeated [default: as the chapters do]
    #[arg(long, value_name = "PATH")]
    db: Vec<PathBuf>,

    #[command(flatten)]
    evals: EvalsArg,

    #[command(flatten)]
    common: RepertoireArgs,
}

#[derive(Serialize)]
struct InfoJson<'a> {
    chapters: u64,
    positions: u64,
    moves: u64,
    transpositions: List<'a, JunctionJson<'a>>,
    conflicts: List<'a, JunctionJson<'a>>,
    bad_moves: List<'a, BadMoveJson<'a>>,
}

/// A move of ours that the store finds fault with.
struct BadMove {
    position: Position,
    mv: Move,
    verdict: Verdict,
    best: Option<Move>,
}

#[derive(Serialize)]
struct BadMoveJson<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    played: Played,
    #[serde(flatten)]
    verdict: Verdict,
    best: Option<Played>,
}

impl BadMove {
    fn describe(&self) -> String {
        let (Verdict { judgement, before, after, .. }, position) = (self.verdict, self.position);
        let best = output::or_blank(
            self.best.map(|best| format!(" The engine plays {}.", position.san(best))),
        );
        format!("{judgement}: from {before:+} to {after:+}.{best}")
    }
}

#[derive(Serialize)]
struct JunctionJson<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    lines: Vec<String>,
    moves: Vec<String>,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let (repertoire, names, monitor) =
            self.common.start(self.color.into(), args::collection(&self.db)?)?;
        let outline = repertoire.outline(&names)?;
        let known = self.evals.if_readable();
        let judge = |&position: &Position, mv| {
            let verdict = known.ask(|store| store.judge(&position, mv))?;
            let best =
                known.ask(|store| store.probe(&position)).and_then(|found| found.best_move());
            Some(BadMove { position, mv, verdict, best: best.filter(|&best| best != mv) })
        };
        let bad_moves =
            Vec::from_iter(repertoire.our_moves().filter_map(|(position, mv)| judge(position, mv)));
        let remark = |position: &Position, mv| {
            Some(judge(position, mv).filter(|_| position.turn() == repertoire.color())?.describe())
        };
        self.common.report.save(&names, |out| {
            out.write_all(outline.to_pgn_with(&remark)?.as_bytes()).map_err(Error::Output)
        })?;
        let verdict = monitor.finish(MissingTags::default())?;
        if self.common.report.json {
            json::print(&self.to_json(&repertoire, &outline, &bad_moves))?
        } else {
            self.write(&mut output::stdout(), &repertoire, &outline, &bad_moves)?
        }
        verdict.check()
    }

    fn to_json<'a>(
        &self,
        repertoire: &'a Repertoire,
        outline: &'a Outline<'_>,
        bad_moves: &'a [BadMove],
    ) -> InfoJson<'a> {
        let entry = |Junction { position, moves, opening, .. }: &'a Junction| JunctionJson {
            place: Place::new(&line_to(repertoire, position, None), opening.as_ref()),
            lines: repertoire.lines_to(position).iter().map(|line| line.to_movetext()).collect(),
            moves: report::uci_list(position, moves),
        };
        let list = |junctions| List::new(self.common.report.shown(junctions).iter().map(entry));
        InfoJson {
            chapters: repertoire.chapters(),
            positions: repertoire.positions(),
            moves: repertoire.moves(),
            transpositions: list(outline.transpositions()),
            conflicts: list(outline.conflicts()),
            bad_moves: List::new(self.common.report.shown(bad_moves).iter().map(|bad| {
                let played = |mv: Move| Played::new(&bad.position.into(), mv.into());
                let place = Place::new(&line_to(repertoire, &bad.position, None), None);
                BadMoveJson {
                    place,
                    played: played(bad.mv),
                    verdict: bad.verdict,
                    best: bad.best.map(played),
                }
            })),
        }
    }

    fn write(
        &self,
        out: &mut impl Write,
        repertoire: &Repertoire,
        outline: &Outline<'_>,
        bad_moves: &[BadMove],
    ) -> io::Result<()> {
        let (conflicts, transpositions) = (outline.conflicts(), outline.transpositions());
        let counts = [
            ("Chapters", repertoire.chapters()),
            ("Positions", repertoire.positions()),
            ("Moves", repertoire.moves()),
            ("Conflicts", conflicts.len() as u64),
            ("Transpositions", transpositions.len() as u64),
        ];
        output::write_fields(out, &counts.map(|(label, count)| (label, grouped(count))))?;

        for bad in self.common.report.shown(bad_moves) {
            let line = output::line(&line_to(repertoire, &bad.position, Some(bad.mv)));
            writeln!(out, "\n{}\n  {line}{}", bad.describe(), bad.verdict.judgement.sign())?;
        }
        self.common.report.write_rest(out, bad_moves)?;
        self.write_list(out, "Conflict", conflicts, &|Junction { position, moves, .. }| {
            let line = output::line(&line_to(repertoire, position, None));
            let choice = format!("{BOLD}{}{BOLD:#}", report::alternatives(position, moves));
            [line, choice].into_iter().filter(|text| !text.is_empty()).collect()
        })?;
        self.write_list(out, "Transposition", transpositions, &|junction| {
            repertoire
                .lines_to(&junction.position)
                .iter()
                .map(|line| output::line(&line.convert()))
                .collect()
        })
    }

    fn write_list(
        &self,
        out: &mut impl Write,
        title: &str,
        junctions: &[Junction],
        lines_of: &dyn Fn(&Junction) -> Vec<String>,
    ) -> io::Result<()> {
        for junction in self.common.report.shown(junctions) {
            let heading = format!("{title}  {}", opening_cell(junction.opening.as_ref()));
            writeln!(out, "\n{}", heading.trim_end())?;
            lines_of(junction).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        self.common.report.write_rest(out, junctions)
    }
}
