//! `zobrist tablebase`

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;
use zobrist::{Color, Game, Move, Position};
use zobrist_syzygy::{Dtz, ProbeError, RankedMove, Tablebase, Verdict};

use crate::{
    args::PositionArgs,
    json::{self, Played},
    output::{self, BOLD},
    table::{Column, write_table},
};

/// Look up an endgame's exact result, and that of every move, in Syzygy tablebases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    zobrist tablebase \"8/8/8/4k3/8/8/8/R3K3 w\" --path syzygy --line\n\n\
    DTZ counts the plies to the next capture, pawn move or mate, with best play.\n\
    Tables can be downloaded from the mirrors listed at https://syzygy-tables.info.")]
pub struct Lookup {
    #[command(flatten)]
    position: PositionArgs,

    /// A folder of .rtbw and .rtbz files. Repeat it, or join several as in PATH
    #[arg(long, value_name = "DIR", required = true)]
    path: Vec<PathBuf>,

    /// Play the best line out to mate
    #[arg(long)]
    line: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Answer {
    game: Game,
    dtz: Dtz,
    verdict: Verdict,
    /// Absent if a table is missing that only the moves need.
    moves: Option<Vec<RankedMove>>,
    line: Option<Vec<Move>>,
}

#[derive(Serialize)]
struct TablebaseJson {
    fen: String,
    wdl: i8,
    dtz: i32,
    dtz_rounded: bool,
    verdict: String,
    moves: Option<Vec<TablebaseMoveJson>>,
    line: Option<Vec<String>>,
}

#[derive(Serialize)]
struct TablebaseMoveJson {
    #[serde(flatten)]
    played: Played,
    wdl: i8,
    dtz: i32,
    verdict: String,
    repetition: bool,
    rank: u32,
}

impl Lookup {
    pub fn run(self) -> Result<()> {
        let game = self.position.game()?;
        let tables = crate::args::open_tablebase(&self.path)?;
        let answer = match self.ask(&tables, game) {
            Err(error @ ProbeError::MissingTable(_)) if tables.tables().len() == 0 => {
                bail!("{error}; --path holds no .rtbw or .rtbz files, and subfolders are not read")
            }
            result => result?,
        };
        if self.json { json::print(&answer.to_json()) } else { answer.print() }
    }

    fn ask(&self, tables: &Tablebase, game: Game) -> Result<Answer, ProbeError> {
        let dtz = tables.probe_dtz(game.position())?;
        let line = self.line.then(|| tables.best_line(&game)).transpose()?;
        let moves = match tables.rank_moves(&game) {
            Err(error @ ProbeError::MissingTable(_)) => {
                output::print_warning(format_args!("cannot rank the moves: {error}"));
                None
            }
            result => Some(result?),
        };
        // The best move's verdict also counts repetition.
        let verdict = match moves.iter().flatten().next() {
            Some(best) => best.verdict(),
            None => tables.verdict(game.position())?,
        };
        Ok(Answer { game, dtz, verdict, moves, line })
    }
}

impl Answer {
    fn to_json(&self) -> TablebaseJson {
        let position = *self.game.position();
        let move_json = |ranked: &RankedMove| TablebaseMoveJson {
            played: Played::new(&position.into(), ranked.mv().into()),
            wdl: ranked.dtz().wdl() as i8,
            dtz: ranked.dtz().plies(),
            verdict: identifier(ranked.verdict()),
            repetition: ranked.draws_by_repetition(),
            rank: ranked.rank(),
        };
        TablebaseJson {
            fen: position.to_string(),
            wdl: self.dtz.wdl() as i8,
            dtz: self.dtz.plies(),
            dtz_rounded: self.dtz.is_rounded(),
            verdict: identifier(self.verdict),
            moves: self.moves.as_ref().map(|all| all.iter().map(move_json).collect()),
            // No castling is possible here, so a move's own notation is UCI in Chess960 too.
            line: self.line.as_ref().map(|line| line.iter().map(Move::to_string).collect()),
        }
    }

    fn print(&self) -> Result<()> {
        let (position, mut out) = (self.game.position(), output::stdout());
        output::write_board(&mut out, &self.game.convert())?;
        writeln!(out, "{BOLD}{}{BOLD:#}", self.result())?;
        for remark in [self.distance(), self.claim()].into_iter().flatten() {
            writeln!(out, "{remark}")?;
        }
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            writeln!(out)?;
            let columns = [Column::Left("Move"), Column::Left("Result"), Column::Right("DTZ")];
            write_table(&mut out, columns, moves.iter().map(|ranked| row(position, ranked)))?;
        }
        if let Some(moves) = self.line.as_ref().filter(|moves| !moves.is_empty()) {
            writeln!(out, "\n{}", output::numbered(*position, moves))?;
        }
        Ok(())
    }

    fn result(&self) -> String {
        if let Some(outcome) = self.game.outcome() {
            return format!("The game is over: {outcome}.");
        }
        let (turn, winner) = (self.game.position().turn(), self.stronger_side());
        let result = match self.verdict.max(-self.verdict) {
            Verdict::Win => format!("{winner} wins"),
            Verdict::WinOrDraw => format!("{winner} wins, or misses the fifty-move limit by a ply"),
            Verdict::CursedWin => format!("a draw, but only the fifty-move rule stops {winner}"),
            _ if self.dtz.plies() != 0 => "a draw by repetition".to_owned(),
            _ => "a draw".to_owned(),
        };
        format!("{turn} to move: {result}.")
    }

    fn distance(&self) -> Option<String> {
        let plies = self.dtz.plies().unsigned_abs();
        let count = match plies {
            _ if self.game.outcome().is_some() => return None,
            0 => return None,
            101.. => return Some(format!("DTZ is {plies}, where the rule allows 100.")),
            _ if self.dtz.is_rounded() => format!("{plies} or {} plies", plies + 1),
            1 => "1 ply".to_owned(),
            _ => format!("{plies} plies"),
        };
        let clock = match self.game.position().halfmove_clock() {
            0 => String::new(),
            clock => format!(" The fifty-move clock stands at {clock} of 100."),
        };
        Some(format!("A capture, pawn move or mate comes in {count}.{clock}"))
    }

    fn claim(&self) -> Option<String> {
        let claim = self.game.draw_claim().filter(|_| self.game.outcome().is_none())?;
        Some(format!("{} may claim a draw by {claim}.", self.game.position().turn()))
    }

    fn stronger_side(&self) -> Color {
        let turn = self.game.position().turn();
        if self.dtz.plies() > 0 { turn } else { !turn }
    }
}

fn row(position: &Position, ranked: &RankedMove) -> [String; 3] {
    let cause = if ranked.draws_by_repetition() { " by repetition" } else { "" };
    let dtz = match ranked.dtz().plies() {
        0 => String::new(),
        plies => plies.to_string(),
    };
    [position.san(ranked.mv()).to_string(), format!("{}{cause}", ranked.verdict()), dtz]
}

fn identifier(verdict: Verdict) -> String {
    verdict.to_string().replace(' ', "_")
}
