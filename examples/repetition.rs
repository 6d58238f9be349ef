//! Follows a game, and says when a position comes again and when a draw can be claimed.
//!
//! `cargo run --release --example repetition -- [MOVE]...`

use std::{env, error::Error};

use zobrist::Game;

/// The position after 2... Ke7 looks like the one after 4... Ke7, and is the same. The one after
/// 1... e5 looks like the one after 3... Ke8, but both sides could still castle in it.
const KING_DANCE: &str = "e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7";

fn remark(game: &Game) -> String {
    if let Some(outcome) = game.outcome() {
        return format!("the game is over: {outcome}");
    }
    if let Some(claim) = game.draw_claim() {
        return format!("{} may claim a draw by {claim}", game.position().turn());
    }
    if let Some(plies) = game.repetition_distances().next() {
        return format!("the same as {plies} plies ago");
    }
    match game.upcoming_repetitions().next() {
        Some((mv, _)) => format!("{} would repeat a position", game.position().san(mv)),
        None => String::new(),
    }
}

/// A line for each move.
fn annotate(moves: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let (mut game, mut lines) = (Game::new(), Vec::new());
    for text in moves.split_whitespace() {
        game.push_text(text).map_err(|error| format!("{text}: {error}"))?;
        lines.push(format!("{}  {text:5} {}", game.position().key(), remark(&game)));
    }
    Ok(lines)
}

fn main() -> Result<(), Box<dyn Error>> {
    let moves = env::args().skip(1).collect::<Vec<_>>().join(" ");
    for line in annotate(if moves.is_empty() { KING_DANCE } else { &moves })? {
        println!("{}", line.trim_end());
    }
    Ok(())
}

#[test]
fn lost_castling_rights_put_off_the_claim() {
    let lines = annotate(KING_DANCE).unwrap();
    assert_eq!(lines.iter().position(|line| line.contains("the same as 4 plies ago")), Some(7));
    assert_eq!(lines.iter().position(|line| line.contains("White may claim")), Some(11));
    assert!(lines[6].ends_with("Ke7 would repeat a position"));
}
