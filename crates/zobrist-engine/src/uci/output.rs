//! The lines that the engine writes.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

use zobrist::{Move, Position};

use crate::{Report, Score};

/// Writes whole lines for two threads, and keeps the first error.
pub struct Output<'w>(Mutex<io::Result<&'w mut (dyn Write + Send)>>);

impl<'w> Output<'w> {
    pub fn new(writer: &'w mut (dyn Write + Send)) -> Output<'w> {
        Output(Mutex::new(Ok(writer)))
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<&'w mut (dyn Write + Send)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn line(&self, text: impl Display) {
        let mut state = self.lock();
        let Ok(writer) = &mut *state else { return };
        let written = writer.write_all(format!("{text}\n").as_bytes());
        if let Err(error) = written.and_then(|()| writer.flush()) {
            *state = Err(error);
        }
    }

    /// A message for the user, which may quote the input.
    pub fn note(&self, text: impl Display) {
        self.line(format_args!("info string {}", text.to_string().replace(char::is_control, " ")));
    }

    pub fn has_failed(&self) -> bool {
        self.lock().is_err()
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    pub fn info(&self, root: &Position, report: &Report) {
        let progress = format!(
            "nodes {} nps {} hashfull {} tbhits {} time {}",
            report.nodes(),
            (report.nodes() as f64 / report.elapsed().as_secs_f64().max(1e-6)) as u64,
            report.table_fill_permille(),
            report.tablebase_hits(),
            report.elapsed().as_millis(),
        );
        for (number, line) in (1..).zip(report.lines()) {
            let score = match line.score() {
                Score::Centipawns(centipawns) => format!("cp {centipawns}"),
                Score::Mate(moves) => format!("mate {moves}"),
            };
            let mut text = format!(
                "info depth {} seldepth {} multipv {number} score {score} {progress}",
                line.depth(),
                line.selective_depth(),
            );
            for (index, &mv) in line.moves().iter().enumerate() {
                let _ = write!(text, "{} {}", if index == 0 { " pv" } else { "" }, root.uci(mv));
            }
            self.line(text);
        }
    }

    /// Announces the line's first move, and its second as the reply to ponder on.
    pub fn best_move(&self, root: &Position, line: &[Move]) {
        self.line(match *line {
            [] => "bestmove (none)".to_owned(),
            [best] => format!("bestmove {}", root.uci(best)),
            [best, reply, ..] => format!("bestmove {} ponder {}", root.uci(best), root.uci(reply)),
        });
    }
}
