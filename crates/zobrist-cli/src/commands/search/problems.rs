//! `zobrist search --suite`

use std::{io::Write, path::Path};

use anyhow::Result;
use zobrist::Epd;
use zobrist_engine::Problem;

use super::{Search, best_san, percent};
use crate::{
    args,
    figures::Figures,
    output::{self, BOLD, DIM, escaped},
    suite::Suite,
};

impl Search {
    pub(super) fn score_suite(&self, path: &Path) -> Result<()> {
        let input = self.encoding.apply(args::input(path));
        let suite = Suite::read(input, |line| {
            let epd = self.position.parser().parse_epd(line)?;
            let dropped = epd.position().dropped_rights(line);
            Ok(((Problem::new(&epd)?, epd), dropped))
        })?;
        let names: Vec<_> = suite.cases.iter().map(|(line, (_, epd))| name(epd, *line)).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let (mut engine, limits) = (self.engine(self.hash)?, self.limits());
        let (mut out, mut missed, mut nodes) = (output::stdout(), Vec::new(), 0);
        for (name, (_, (problem, epd))) in names.iter().zip(&suite.cases) {
            let report = problem.search(&mut engine, &limits);
            let is_solved = problem.is_solved_by(&report);
            nodes += report.nodes();
            missed.extend((!is_solved).then_some(name.as_str()));
            if !self.json {
                let (score, played) = (report.score(), best_san(problem.position(), &report));
                let mark =
                    if is_solved { "solved".into() } else { format!("{BOLD}missed{BOLD:#}") };
                let answer = format!("{DIM}{}{DIM:#}", answer(epd));
                writeln!(out, "{name:width$}  {mark}  {played:7} {score:>7}  {answer}")?;
            }
        }
        let (total, solved) = (names.len(), names.len() - missed.len());

        let score = format!("{solved} of {total} ({})", percent(solved as u64, total as u64));
        if !self.json {
            writeln!(out)?;
        }
        Figures::default()
            .field("positions", total)
            .field("solved", solved)
            .field("missed", missed)
            .row("Solved", score)
            .count("nodes", "Nodes", nodes)
            .print(self.json)
    }
}

fn name(epd: &Epd, line: u64) -> String {
    epd.operands("id").map_or(format!("line {line}"), |id| escaped(&id.join(" ")))
}

fn answer(epd: &Epd) -> String {
    let answers = epd.operations().iter().filter(|op| matches!(op.opcode(), "bm" | "am" | "dm"));
    escaped(&answers.map(ToString::to_string).collect::<Vec<_>>().join(" "))
}
