//! `zobrist repertoire gaps`

use std::io::{self, Write};

use anyhow::Result;
use serde_json::{Value, json};
use zobrist_db::{Gap, Gaps as Found, Repertoire};

use super::{RepertoireArgs, color_of, line_to, repertoire_color};
use crate::{
    args::{DbArgs, FilterArgs},
    found_game::with_results,
    output::{self, grouped},
    reading::report_missing_tags,
    report::{self, opening_cell},
    table::{
        Column::{Left, Right},
        write_table,
    },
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
    common: RepertoireArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Gaps {
    pub fn run(self) -> Result<()> {
        let report = &self.common.report;
        let (repertoire, games, mut monitor) =
            self.common.start(color_of(&self.filter)?, self.db.open()?)?;
        let filter = self.filter.to_filter(&games)?;
        let found = repertoire.gaps(&games, &filter, |progress| monitor.show(progress))?;
        let found = found.min_games(self.min_games);
        report.save(|give| give(found.to_pgn(report.limit())?))?;
        let verdict = monitor.finish()?;

        report_missing_tags(found.missing_tags());
        if found.coverage().is_none() {
            output::print_warning("there is no evidence: none of the games meets the repertoire");
        }
        match report.json {
            true => output::print_json(&self.to_json(&repertoire, &found))?,
            false => self.write(&mut output::stdout(), &repertoire, &found)?,
        }
        self.db.mention_sample(!report.json)?;
        verdict.check()
    }

    fn to_json(&self, repertoire: &Repertoire, found: &Found<'_>) -> Value {
        let gap = |Gap { position, mv, results, chance, opening, .. }: &Gap| {
            let line = line_to(repertoire, position, None);
            let mut entry = report::place_to_json(&line, opening.as_ref());
            entry["uci"] = position.uci(*mv).as_str().into();
            entry["san"] = position.san(*mv).as_str().into();
            entry["chance"] = (*chance).into();
            with_results(entry, *results)
        };
        json!({
            "games": found.games(),
            "coverage": found.coverage(),
            "untested": found.untested(),
            "sample": self.db.is_sample(),
            "gaps": Value::from_iter(self.common.report.shown(found.gaps()).iter().map(gap)),
        })
    }

    fn write(
        &self,
        out: &mut impl Write,
        repertoire: &Repertoire,
        found: &Found<'_>,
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
                [
                    percent(gap.chance),
                    grouped(gap.results.games()),
                    report::score(gap.results, repertoire.color()),
                    output::line(&line_to(repertoire, &gap.position, Some(gap.mv))),
                    opening_cell(gap.opening.as_ref()),
                ]
            });
            let columns =
                [Right("Chance"), Right("Games"), Left("Our score"), Left("Line"), Left("")];
            write_table(out, columns, rows)?;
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
