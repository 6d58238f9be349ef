//! What `search --json` prints.

use serde::Serialize;
use zobrist::{Move, Position};
use zobrist_engine::{Line, Report, Score};

use crate::output::numbered;

#[derive(Serialize)]
pub struct ReportJson {
    bestmove: Option<String>,
    score: ScoreJson,
    depth: u32,
    nodes: u64,
    seconds: f64,
    pv: Vec<String>,
    lines: Vec<LineJson>,
    table: TableJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    without_table: Option<Box<ReportJson>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ScoreJson {
    Cp(i32),
    Mate(i32),
}

#[derive(Serialize)]
struct LineJson {
    score: ScoreJson,
    pv: Vec<String>,
    san: String,
}

#[derive(Serialize)]
struct TableJson {
    probes: u64,
    hits: u64,
    cutoffs: u64,
}

impl ReportJson {
    pub fn new(root: &Position, report: &Report, without_table: Option<&Report>) -> ReportJson {
        let uci = |&mv: &Move| root.uci(mv).to_string();
        let describe = |line: &Line| LineJson {
            score: match line.score() {
                Score::Centipawns(centipawns) => ScoreJson::Cp(centipawns),
                Score::Mate(moves) => ScoreJson::Mate(moves),
            },
            pv: line.moves().iter().map(uci).collect(),
            san: numbered(*root, line.moves()),
        };
        let LineJson { score, pv, .. } = describe(report.best_line());
        ReportJson {
            bestmove: report.best_move().as_ref().map(uci),
            score,
            depth: report.depth(),
            nodes: report.nodes(),
            seconds: report.elapsed().as_secs_f64(),
            pv,
            lines: report.lines().iter().map(describe).collect(),
            table: TableJson {
                probes: report.table_probes(),
                hits: report.table_hits(),
                cutoffs: report.table_cutoffs(),
            },
            without_table: without_table.map(|other| ReportJson::new(root, other, None).into()),
        }
    }
}
