//! `zobrist repertoire gaps`

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use zobrist::{Move, Position};
use zobrist_db::{Error, Evaluation, Gap, Gaps as Found, Repertoire};

use super::{RepertoireArgs, color_of, line_to, repertoire_color};
use crate::{
    args::{DbArgs, EvalsArg, FilterArgs, KnownEvals},
    json::{self, List, Place, Played, Totals},
    output::{self, grouped},
    report::{self, opening_cell},
    table::{Left, Right, write_fitted},
};

/// Show the replies that it lacks, the likeliest first
///
/// The games are seen from our side: --opponent has the other colour, and --player has ours.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    zobrist repertoire gaps white.pgn --color white --db games.index --min-rating 2000\n  \
    zobrist repertoire gaps white.pgn --color white --db games.index --opponent tal -o todo.pgn")]
#[command(mut_arg("color", repertoire_color))]
pub struct Gaps {
    #[command(flatten)]
    db: DbArgs,

    /// Only the replies that so many games have
    #[arg(long, alias = "min-game", value_name = "N", default_value_t = 1)]
    min_games: u64,

    #[command(flatten)]
    evals: EvalsArg,

    #[command(flatten)]
    common: RepertoireArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Serialize)]
struct GapsJson<'a> {
    games: u64,
    coverage: Option<f64>,
    untested: f64,
    sample: bool,
    gaps: List<'a, GapJson<'a>>,
}

#[derive(Serialize)]
struct GapJson<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    reply: Played,
    chance: f64,
    #[serde(flatten)]
    totals: Totals,
    eval: Option<Evaluation>,
    answer: Option<Played>,
}

/// What the store knows of the position after a gap.
struct Answer {
    position: Position,
    eval: Option<Evaluation>,
    mv: Option<Move>,
}

impl Answer {
    fn to(gap: &Gap, known: &KnownEvals) -> Answer {
        let position = gap.position.play_unchecked(gap.mv);
        let found = known.ask(|store| store.probe(&position));
        Answer {
            position,
            eval: found.as_ref().map(|found| found.evaluation),
            mv: found.and_then(|found| found.best_move()),
        }
    }

    fn text(&self) -> Option<String> {
        Some(format!("{} ({:+})", output::numbered(self.position, &[self.mv?]), self.eval?))
    }
}

impl Gaps {
    pub fn run(self) -> Result<()> {
        let report = &self.common.report;
        let (repertoire, games, monitor) =
            self.common.start(color_of(&self.filter)?, self.db.open()?)?;
        let filter = self.filter.to_filter(&games)?;
        let found = repertoire.gaps(&games, &filter)?;
        let found = found.min_games(self.min_games);
        let known = &self.evals.if_readable();
        let remark =
            |gap: &Gap| Some(format!("The engine answers {}.", Answer::to(gap, known).text()?));
        report.save(&games, |out| {
            out.write_all(found.to_pgn_with(report.limit(), &remark)?.as_bytes())
                .map_err(Error::Output)
        })?;
        let verdict = monitor.finish(found.missing_tags())?;
        if found.coverage().is_none() {
            output::print_warning("there is no evidence: none of the games meets the repertoire");
        }
        if report.json {
            json::print(&self.to_json(&repertoire, &found, known))?
        } else {
            self.write(&mut output::stdout(), &repertoire, &found, known)?
        }
        self.db.mention_sample(!report.json)?;
        verdict.check()
    }

    fn to_json<'a>(
        &self,
        repertoire: &'a Repertoire,
        found: &'a Found<'_>,
        known: &'a KnownEvals,
    ) -> GapsJson<'a> {
        let gap = |(gap, answer): (&'a Gap, Answer)| GapJson {
            eval: answer.eval,
            answer: answer.mv.map(|mv| Played::new(&answer.position.into(), mv.into())),
            place: Place::new(&line_to(repertoire, &gap.position, None), gap.opening.as_ref()),
            reply: Played::new(&gap.position.into(), gap.mv.into()),
            chance: gap.chance,
            totals: gap.results.into(),
        };
        GapsJson {
            games: found.games(),
            coverage: found.coverage(),
            untested: found.untested(),
            sample: self.db.is_sample(),
            gaps: List::new(
                self.common
                    .report
                    .shown(found.gaps())
                    .iter()
                    .map(|gap| (gap, Answer::to(gap, known)))
                    .map(gap),
            ),
        }
    }

    fn write(
        &self,
        out: &mut impl Write,
        repertoire: &Repertoire,
        found: &Found<'_>,
        known: &KnownEvals,
    ) -> io::Result<()> {
        let (report, gaps) = (&self.common.report, found.gaps());
        let mut fields = vec![("Games", grouped(found.games()))];
        fields.push(("Covered", found.coverage().map_or("no evidence".into(), percent)));
        fields.push(("Gaps", grouped(gaps.len() as u64)));
        if found.coverage().is_some() && found.untested() > 0.0 {
            let untested = percent(found.untested());
            fields.push(("Untested", format!("{untested}: covered only as far as these games go")));
        }
        output::write_fields(out, &fields)?;

        if !gaps.is_empty() {
            writeln!(out)?;
            let rows = report.shown(gaps).iter().map(|gap| {
                vec![
                    percent(gap.chance),
                    grouped(gap.results.games()),
                    report::score(gap.results, repertoire.color()),
                    output::line(&line_to(repertoire, &gap.position, Some(gap.mv))),
                    output::or_blank(Answer::to(gap, known).text()),
                    opening_cell(gap.opening.as_ref()),
                ]
            });
            let columns = [
                Right("Chance"),
                Right("Games"),
                Left("Our score"),
                Left("Line"),
                Left("Answer"),
                Left(""),
            ];
            write_fitted(out, &columns, rows.collect(), &["Answer"])?;
            report.write_rest(out, gaps)?;
        }
        Ok(())
    }
}

fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.1 => "<0.1%".into(),
        percent => format!("{percent:.1}%"),
    }
}
