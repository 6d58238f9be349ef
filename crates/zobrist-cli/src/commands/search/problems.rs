//! `zobrist search --suite`

use std::{io::Write, path::Path};

use anyhow::Result;
use serde_json::json;
use zobrist::Epd;
use zobrist_engine::Problem;

use super::{Search, best_san, percent};
use crate::{
    args,
    output::{self, BOLD, DIM, escaped, grouped},
    suite::Suite,
};

impl Search {
    pub(super) fn score_suite(&self, path: &Path) -> Result<()> {
        let input = self.encoding.apply(args::input(path));
        let suite =
            Suite::read(input, self.position.parser(), |epd| Ok((Problem::new(&epd)?, epd)))?;
        let names: Vec<_> = suite.cases.iter().map(|(line, (_, epd))| name(epd, *line)).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let (mut engine, limits) = (self.engine(self.hash)?, self.limits());
        let (mut out, mut missed, mut nodes) = (output::stdout(), Vec::new(), 0);
        for (name, (_, (problem, epd))) in names.iter().zip(&suite.cases) {
            let report = problem.search(&mut engine, &limits);
            let is_solved = problem.is_solved_by(&report);
            nodes += report.nodes();
            missed.extend((!is_solved).then_some(name));
            if !self.json {
                let (score, played) = (report.score(), best_san(problem.position(), &report));
                let mark =
                    if is_solved { "solved".into() } else { format!("{BOLD}missed{BOLD:#}") };
                let answer = format!("{DIM}{}{DIM:#}", answer(epd));
                writeln!(out, "{name:width$}  {mark}  {played:7} {score:>7}  {answer}")?;
            }
        }
        let (total, solved) = (names.len(), names.len() - missed.len());
        if self.json {
            let object =
                json!({ "positions": total, "solved": solved, "missed": missed, "nodes": nodes });
            return output::print_json(&object);
        }
        let score = format!("{solved} of {total} ({})", percent(solved as u64, total as u64));
        writeln!(out)?;
        Ok(output::write_fields(&mut out, &[("Solved", score), ("Nodes", grouped(nodes))])?)
    }
}

fn name(epd: &Epd, line: u64) -> String {
    epd.operands("id").map_or(format!("line {line}"), |id| escaped(&id.join(" ")))
}

fn answer(epd: &Epd) -> String {
    let answers = epd.operations().iter().filter(|op| matches!(op.opcode(), "bm" | "am" | "dm"));
    escaped(&answers.map(ToString::to_string).collect::<Vec<_>>().join(" "))
}
