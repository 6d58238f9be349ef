//! `zobrist show`

mod trace;
mod variant;

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use zobrist::{Color, DrawClaim, Game, Outcome, SvgBoard};

use crate::{
    args::{PositionArgs, VariantArg},
    output,
    output_file::OutputPath,
};
use trace::Trace;

/// Show a position with its keys, its legal moves and the state of the game
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist show \"1. e4 e5 2. Nf3\"\n  \
    zobrist show e4 d5 exd5 --trace\n  zobrist show e4 c5 --svg sicilian.svg --flip\n  \
    zobrist show e4 d5 exd5 Qxd5 --variant crazyhouse")]
pub struct Show {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// List what each move XORs into the key, then unmake the moves
    #[arg(long)]
    trace: bool,

    /// Also draw the board in this SVG file, or with - print nothing but the drawing
    #[arg(long, value_name = "FILE")]
    svg: Option<OutputPath>,

    /// Put Black at the bottom of the drawing
    #[arg(long, requires = "svg")]
    flip: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A game of standard chess or of a variant, as this command presents it.
trait Shown {
    fn drawing(&self) -> SvgBoard;
    fn trace(&self) -> Trace;
    fn to_json(&self) -> Value;
    fn print(&self) -> Result<()>;
}

impl Show {
    pub fn run(self) -> Result<()> {
        match self.variant.get() {
            Some(variant) => self.show(&self.position.variant_game(variant)?),
            None => self.show(&self.position.game()?),
        }
    }

    fn show(&self, game: &dyn Shown) -> Result<()> {
        if let Some(path) = &self.svg {
            let board = game.drawing().seen_by(if self.flip { Color::Black } else { Color::White });
            path.save(board.to_string().as_bytes())?;
            if path.is_dash() {
                return Ok(());
            }
        }
        let trace = self.trace.then(|| game.trace());
        if self.json {
            let mut report = game.to_json();
            if let Some(trace) = trace {
                report["trace"] = trace.to_json();
            }
            return output::print_json(&report);
        }
        game.print()?;
        if let Some(trace) = trace {
            let mut out = output::stdout();
            writeln!(out)?;
            trace.write(&mut out)?;
        }
        Ok(())
    }
}

impl Shown for Game {
    fn drawing(&self) -> SvgBoard {
        SvgBoard::new(*self.position()).last_move(self.moves().last().copied())
    }

    fn trace(&self) -> Trace {
        Trace::of(self)
    }

    fn to_json(&self) -> Value {
        let position = self.position();
        json!({
            "fen": position.to_string(),
            "shredder_fen": position.shredder_fen().to_string(),
            "key": position.key().to_string(),
            "key128": position.key128().to_string(),
            "polyglot": position.polyglot_key().to_string(),
            "pawn_key": position.pawn_key().to_string(),
            "material_key": position.material_key().to_string(),
            "legal_moves": sorted(position.legal_moves().iter().map(|&mv| position.uci(mv))),
            "check": position.is_check(),
            "repetitions": self.repetitions(),
            "status": self.outcome().map_or("ongoing", Outcome::name),
            "winner": self.outcome().and_then(Outcome::winner).map(color_name),
            "draw_claim": self.draw_claim().map(DrawClaim::name),
        })
    }

    fn print(&self) -> Result<()> {
        let position = self.position();
        let status = match self.outcome() {
            Some(outcome) => outcome.to_string(),
            None => ongoing(position.turn(), position.is_check(), self.draw_claim()),
        };
        let fields = vec![
            ("FEN", position.to_string()),
            ("Key", position.key().to_string()),
            ("Key128", position.key128().to_string()),
            ("Polyglot", position.polyglot_key().to_string()),
            ("Status", status),
        ];
        let moves = sorted(position.legal_moves().iter().map(|&mv| position.san(mv)));
        output::write_board(&mut output::stdout(), self)?;
        print_fields(fields, self.repetitions(), &moves)
    }
}

fn sorted(moves: impl Iterator<Item = impl ToString>) -> Vec<String> {
    let mut texts: Vec<_> = moves.map(|mv| mv.to_string()).collect();
    texts.sort();
    texts
}

fn color_name(color: Color) -> &'static str {
    color.pick("white", "black")
}

fn ongoing(turn: Color, is_check: bool, claim: Option<DrawClaim>) -> String {
    let check = if is_check { ", in check" } else { "" };
    let claim = claim.map(|claim| format!(", and may claim a draw by {claim}"));
    format!("{turn} to move{check}{}", claim.unwrap_or_default())
}

/// Prints the fields, then the repetitions if there are any, then the moves.
fn print_fields(fields: Vec<(&str, String)>, repetitions: usize, moves: &[String]) -> Result<()> {
    const MOVES_A_LINE: usize = 12;
    let label = output::counted(moves.len() as u64, "move");
    let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
    let fields: Vec<_> = (fields.into_iter())
        .chain((repetitions > 1).then(|| ("Seen", format!("{repetitions} times"))))
        .chain(labels.zip(moves.chunks(MOVES_A_LINE).map(|line| line.join(" "))))
        .collect();
    Ok(output::write_fields(&mut output::stdout(), &fields)?)
}
