//! The arguments of `position`.

use zobrist::{FenParser, Game, Position};

/// Sets up the game. A bad position leaves it as it was, and a bad move ends the list.
pub fn set_up(game: &mut Game, words: &[String], is_chess960: bool) -> Result<(), String> {
    let moves_at = words.iter().position(|word| word == "moves").unwrap_or(words.len());
    let fen = match &words[..moves_at] {
        [keyword, ..] if keyword == "startpos" => Position::START.to_string(),
        [keyword, fields @ ..] if keyword == "fen" => fields.join(" "),
        _ => return Err("position needs startpos or fen; keeping the last position".into()),
    };
    let start = FenParser::new().chess960(is_chess960).parse(&fen);
    game.reset(start.map_err(|error| format!("bad FEN: {error}; keeping the last position"))?);

    // Moves straight after `startpos` can mean only one thing.
    let first_move =
        if words[0] == "startpos" && moves_at == words.len() { 1 } else { moves_at + 1 };
    for (number, word) in (1..).zip(words.iter().skip(first_move)) {
        game.push_text(word).map_err(|error| {
            format!("move {number}, {word:.40}: {error}; keeping the moves before it")
        })?;
    }
    Ok(())
}
