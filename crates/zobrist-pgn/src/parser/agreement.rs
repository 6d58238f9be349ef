//! Holding the fast path to the grammar, in a property test and in a fuzz target.

use super::{Checks, Parser, queue::visit_games};

/// Panics unless `text` reads the same with the fast path as without it.
pub fn assert_paths_agree(text: &[u8]) {
    for checks in [Checks::MainLine, Checks::Variations, Checks::Brackets] {
        let [fast, slow] = [Parser::new, Parser::without_fast_path].map(|new| {
            let mut games = Vec::new();
            let saw_prose = visit_games(new(text, checks), |entry, record| {
                // Equal positions may still differ in what their keys are made of.
                let positions = record.game().positions().iter();
                let keys: Vec<_> = positions.map(|p| (p.key(), p.polyglot_key())).collect();
                games.push((entry.span, entry.outcome.map(|()| (record.clone(), keys))));
            });
            (games, saw_prose)
        });
        let difference = fast.0.iter().zip(&slow.0).find(|(fast, slow)| fast != slow);
        assert!(fast == slow, "{checks:?}: {difference:?} in {:?}", String::from_utf8_lossy(text));
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use zobrist::Position;

    use super::*;

    #[rustfmt::skip]
    const ODDITIES: [&str; 44] = [
        "{", "}", "{ a } ", "{{", "(", ")", "(e4) ", ";", "\n%", "$1 ", "!?", "+", "#", "=Q", "x", "-", "N ", "N", ":",
        "1.", " 1. ", " 0. ", "1... ", "2", ".", "…", " 1-0 ", " * ", "0-0 ", "O-O ", "-- ", "e4 ", "Ke2 ", "Rd1 ", " ep ",
        "\t", "\0", "\r", "é", "[", "\"", "\\", "\n[Event \"b\"]\n", "\n[Result \"+/-\"]\n",
    ];

    fn random_game(rng: &mut Rng) -> String {
        let mut position = Position::chess960_start(rng.u32(..3000)).unwrap_or(Position::START);
        let end = rng.choice(["\n", "\r\n"]).unwrap();
        let mut text =
            format!("[Event \"a\"]{end}[Opening \"{}\"]{end}", "b ".repeat(rng.usize(..70)));
        if position.is_chess960() {
            text += &format!("[Variant \"Chess960\"]{end}[FEN \"{position}\"]{end}");
        }
        let (gap, note) =
            (rng.choice(["", " "]).unwrap(), rng.choice(["", " { [%clk 0:01:00] }"]).unwrap());
        for ply in 0..rng.usize(..150) {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            text += if rng.u8(..12) == 0 { end } else { " " };
            if ply % 2 == 0 || !note.is_empty() {
                text += &format!("{}{}{gap}", ply / 2 + 1, [".", "..."][ply % 2]);
            }
            text += &format!("{}{note}", position.san(mv));
            position = position.play(mv);
        }
        text + rng.choice([" 1-0", " 1/2-1/2", ""]).unwrap() + end + end
    }

    #[test]
    fn the_fast_path_reads_sound_and_damaged_games_as_the_grammar_does() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..500 {
            let games: String = (0..rng.usize(1..12)).map(|_| random_game(&mut rng)).collect();
            let mut text = games.into_bytes();
            for _ in 0..rng.usize(..12) {
                let start = rng.usize(..text.len() - 2);
                text.splice(start..start + rng.usize(..3), rng.choice(ODDITIES).unwrap().bytes());
            }
            assert_paths_agree(&text);
        }
    }
}
