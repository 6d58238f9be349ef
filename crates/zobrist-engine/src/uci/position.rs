//! The arguments of `position`.

use zobrist::{FenParser, Game, Position};

use super::output::Output;

/// Reads the game, and notes any castling rights that its FEN loses.
pub fn parse(words: &[String], is_chess960: bool, output: &Output) -> Result<Game, String> {
    let (fen, moves) = match words {
        [keyword, moves @ ..] if keyword == "startpos" => (Position::START.to_string(), moves),
        [keyword, rest @ ..] if keyword == "fen" => {
            let moves_at = rest.iter().position(|word| word == "moves");
            let has_operations = || rest.last().is_some_and(|word| word.ends_with(';'));
            let fen_words = match moves_at {
                Some(at) => at,
                None if has_operations() => rest.len(),
                // Moves without their keyword would otherwise pass for an EPD operation.
                None => FenParser::count_fen_words(rest).max(rest.len().min(1)),
            };
            (rest[..fen_words].join(" "), &rest[fen_words..])
        }
        _ => return Err("position needs startpos or fen".into()),
    };
    let start = FenParser::new().chess960(is_chess960).parse(&fen);
    let start = start.map_err(|error| format!("bad FEN: {error}"))?;
    if let Some(dropped) = start.dropped_rights(&fen) {
        output.note(dropped.warning("UCI_Chess960"));
    }
    let mut game = Game::from_position(start);
    for (number, word) in (1..).zip(moves.iter().filter(|word| *word != "moves")) {
        game.push_text(word).map_err(|error| format!("move {number}, {word:.40}: {error}"))?;
    }
    Ok(game)
}
