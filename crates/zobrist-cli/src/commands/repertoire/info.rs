//! `zobrist repertoire info`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde_json::{Value, json};
use zobrist_db::{Junction, Outline, Repertoire};
use zobrist_pgn::format_line;

use super::{COLOR_HELP, RepertoireArgs, line_to};
use crate::{
    args::{self, Side},
    output::{self, BOLD, grouped},
    report::{self, opening_cell},
};

/// Show its size, the lines that transpose, and the positions where it gives us two moves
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
    common: RepertoireArgs,
}

impl Info {
    pub fn run(self) -> Result<()> {
        let (repertoire, names, mut monitor) =
            self.common.start(self.color.into(), args::collection(&self.db)?)?;
        let outline = repertoire.outline(&names, |progress| monitor.show(progress))?;
        self.common.report.save(|give| give(outline.to_pgn()?))?;
        let verdict = monitor.finish()?;
        match self.common.report.json {
            true => output::print_json(&self.to_json(&repertoire, &outline))?,
            false => self.write(&mut output::stdout(), &repertoire, &outline)?,
        }
        verdict.check()
    }

    fn to_json(&self, repertoire: &Repertoire, outline: &Outline<'_>) -> Value {
        let list = |junctions| {
            let entries = self.common.report.shown(junctions).iter();
            Value::from_iter(entries.map(|Junction { position, moves, opening, .. }| {
                let line = line_to(repertoire, position, None);
                let mut entry = report::place_to_json(&line, opening.as_ref());
                entry["lines"] = repertoire.lines_to(position).iter().map(format_line).collect();
                entry["moves"] = report::uci_list(position, moves);
                entry
            }))
        };
        json!({
            "chapters": repertoire.chapters(),
            "positions": repertoire.positions(),
            "moves": repertoire.moves(),
            "transpositions": list(outline.transpositions()),
            "conflicts": list(outline.conflicts()),
        })
    }

    fn write(
        &self,
        out: &mut impl Write,
        repertoire: &Repertoire,
        outline: &Outline<'_>,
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

        self.write_list(out, "Conflict", conflicts, &|Junction { position, moves, .. }| {
            let line = output::line(&line_to(repertoire, position, None));
            let choice = format!("{BOLD}{}{BOLD:#}", report::alternatives(position, moves));
            [line, choice].into_iter().filter(|text| !text.is_empty()).collect()
        })?;
        self.write_list(out, "Transposition", transpositions, &|junction| {
            repertoire.lines_to(&junction.position).iter().map(output::line).collect()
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
