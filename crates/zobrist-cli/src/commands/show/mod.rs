//! `zobrist show`

mod trace;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use zobrist::{Color, DrawClaim, Game, Role};
use zobrist_variants::{Variant, VariantOutcome, VariantPosition};

use crate::{
    args::{PositionArgs, VariantArg},
    json,
    output::{self, counted},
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

#[derive(Serialize)]
struct ShowJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'static str>,
    fen: String,
    shredder_fen: String,
    key: String,
    /// A variant has only the one key.
    key128: Option<String>,
    polyglot: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pawn_key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    material_key: Option<String>,
    legal_moves: Vec<String>,
    check: bool,
    repetitions: usize,
    status: &'static str,
    winner: Option<&'static str>,
    draw_claim: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace>,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let game = self.position.line(self.variant.get())?;
        if let Some(path) = &self.svg {
            let board = game.position().svg(game.moves().last().copied());
            path.save(
                board
                    .seen_by(if self.flip { Color::Black } else { Color::White })
                    .to_string()
                    .as_bytes(),
            )?;
            if path.is_dash() {
                return Ok(());
            }
        }
        let trace = self.trace.then(|| Trace::of(&game));
        if self.json {
            return json::print(&to_json(&game, trace));
        }
        let mut out = output::stdout();
        write_report(&mut out, &game)?;
        if let Some(trace) = trace {
            writeln!(out)?;
            trace.write(&mut out)?;
        }
        Ok(())
    }
}

fn to_json(game: &Game<VariantPosition>, trace: Option<Trace>) -> ShowJson {
    let (position, standard) = (game.position(), game.position().as_standard());
    ShowJson {
        variant: position.variant().nonstandard().map(Variant::name),
        fen: position.fen(),
        shredder_fen: position.shredder_fen(),
        key: position.key().to_string(),
        key128: standard.map(|position| position.key128().to_string()),
        polyglot: standard.map(|position| position.polyglot_key().to_string()),
        pawn_key: standard.map(|position| position.pawn_key().to_string()),
        material_key: standard.map(|position| position.material_key().to_string()),
        legal_moves: sorted(position.legal_moves().iter().map(|&mv| position.uci(mv).to_string())),
        check: position.is_check(),
        repetitions: game.repetitions(),
        status: game.outcome().map_or("ongoing", VariantOutcome::name),
        winner: position.winner().map(|color| color.pick("white", "black")),
        draw_claim: game.draw_claim().map(DrawClaim::name),
        trace,
    }
}

fn write_report(out: &mut impl Write, game: &Game<VariantPosition>) -> Result<()> {
    const MOVES_A_LINE: usize = 12;
    let position = game.position();
    let mut fields = vec![("FEN", position.fen()), ("Key", position.key().to_string())];
    match position.as_standard() {
        Some(position) => fields.extend([
            ("Key128", position.key128().to_string()),
            ("Polyglot", position.polyglot_key().to_string()),
        ]),
        None => fields.insert(0, ("Variant", position.variant().tag().into())),
    }
    for color in Color::ALL {
        fields.extend(holdings(position, color).map(|text| (color.pick("White", "Black"), text)));
    }
    fields.push(("Status", status(game)));
    if game.repetitions() > 1 {
        fields.push(("Seen", format!("{} times", game.repetitions())));
    }
    let moves = sorted(position.legal_moves().iter().map(|&mv| position.san(mv)));
    let label = counted(moves.len() as u64, "move");
    let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
    fields.extend(labels.zip(moves.chunks(MOVES_A_LINE).map(|line| line.join(" "))));
    output::write_board(out, game)?;
    Ok(output::write_fields(out, &fields)?)
}

fn sorted(moves: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<_> = moves.collect();
    texts.sort();
    texts
}

fn status(game: &Game<VariantPosition>) -> String {
    if let Some(outcome) = game.outcome() {
        return outcome.to_string();
    }
    let check = if game.position().is_check() { ", in check" } else { "" };
    let claim = game.draw_claim().map(|claim| format!(", and may claim a draw by {claim}"));
    format!("{} to move{check}{}", game.position().turn(), claim.unwrap_or_default())
}

/// What a side has that the board does not show.
fn holdings(position: &VariantPosition, color: Color) -> Option<String> {
    match position.variant() {
        Variant::Crazyhouse => {
            let held = Role::ALL.into_iter().rev().filter_map(|role| {
                let count = position.pocket(role.of(color));
                (count > 0).then(|| counted(count.into(), &role.to_string()))
            });
            let held = held.reduce(|all, more| format!("{all}, {more}"));
            Some(format!("{} in hand", held.as_deref().unwrap_or("nothing")))
        }
        Variant::ThreeCheck => {
            Some(format!("{} given", counted(position.checks_given(color).into(), "check")))
        }
        _ => None,
    }
}
