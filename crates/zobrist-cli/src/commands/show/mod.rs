//! `zobrist show`

mod trace;

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use zobrist::{Color, DrawClaim, Game, Outcome, SvgBoard};

use crate::{args::PositionArgs, output, output_file::OutputPath};
use trace::Trace;

/// Show a position with its keys, its legal moves and the state of the game
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist show \"1. e4 e5 2. Nf3\"\n  \
    zobrist show e4 d5 exd5 --trace\n  zobrist show e4 c5 --svg sicilian.svg --flip")]
pub struct Show {
    #[command(flatten)]
    position: PositionArgs,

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

impl Show {
    pub fn run(self) -> Result<()> {
        let game = self.position.game()?;
        if let Some(path) = &self.svg {
            let board = SvgBoard::new(*game.position())
                .last_move(game.moves().last().copied())
                .seen_by(if self.flip { Color::Black } else { Color::White });
            path.save(board.to_string().as_bytes())?;
            if path.is_dash() {
                return Ok(());
            }
        }
        let trace = self.trace.then(|| Trace::of(&game));
        if self.json {
            let mut report = to_json(&game);
            if let Some(trace) = trace {
                report["trace"] = trace.to_json();
            }
            return output::print_json(&report);
        }
        print(&game)?;
        if let Some(trace) = trace {
            let mut out = output::stdout();
            writeln!(out)?;
            trace.write(&mut out)?;
        }
        Ok(())
    }
}

fn to_json(game: &Game) -> Value {
    let position = game.position();
    let mut moves: Vec<_> =
        position.legal_moves().iter().map(|&mv| position.uci(mv).to_string()).collect();
    moves.sort();
    json!({
        "fen": position.to_string(),
        "shredder_fen": position.shredder_fen().to_string(),
        "key": position.key().to_string(),
        "key128": position.key128().to_string(),
        "polyglot": position.polyglot_key().to_string(),
        "pawn_key": position.pawn_key().to_string(),
        "material_key": position.material_key().to_string(),
        "legal_moves": moves,
        "check": position.is_check(),
        "repetitions": game.repetitions(),
        "status": game.outcome().map_or("ongoing", Outcome::name),
        "draw_claim": game.draw_claim().map(DrawClaim::name),
    })
}

fn print(game: &Game) -> Result<()> {
    const MOVES_A_LINE: usize = 12;
    let position = game.position();
    let mut fields = vec![
        ("FEN", position.to_string()),
        ("Key", position.key().to_string()),
        ("Key128", position.key128().to_string()),
        ("Polyglot", position.polyglot_key().to_string()),
        ("Status", status(game)),
    ];
    if game.repetitions() > 1 {
        fields.push(("Seen", format!("{} times", game.repetitions())));
    }
    let mut moves: Vec<_> =
        position.legal_moves().iter().map(|&mv| position.san(mv).to_string()).collect();
    moves.sort();
    let label = output::counted(moves.len() as u64, "move");
    let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
    fields.extend(labels.zip(moves.chunks(MOVES_A_LINE).map(|line| line.join(" "))));

    let mut out = output::stdout();
    output::write_board(&mut out, game)?;
    Ok(output::write_fields(&mut out, &fields)?)
}

fn status(game: &Game) -> String {
    if let Some(outcome) = game.outcome() {
        return outcome.to_string();
    }
    let check = if game.position().is_check() { ", in check" } else { "" };
    let claim = game.draw_claim().map(|claim| format!(", and may claim a draw by {claim}"));
    format!("{} to move{check}{}", game.position().turn(), claim.unwrap_or_default())
}
