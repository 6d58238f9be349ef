//! Writing PGN in the standard's export format.

use zobrist::{Color, Game, IllegalMoveError, Position};

use crate::{GameResult, GameTree, Line, Tags, tags::ROSTER, variant};

const LINE_LENGTH: usize = 79;

/// A game's moves on one line, numbered and in SAN. [`parse_line`](crate::parse_line) reads it back.
///
/// ```
/// let game = zobrist_pgn::parse_line(zobrist::Position::START, "e2e4 c7c5 g1f3")?;
/// assert_eq!(zobrist_pgn::format_line(&game), "1. e4 c5 2. Nf3");
/// # Ok::<(), zobrist_pgn::GameError>(())
/// ```
pub fn format_line(game: &Game) -> String {
    let plies = game.positions().iter().zip(game.moves()).enumerate();
    let words = plies.flat_map(|(ply, (position, &mv))| {
        move_number(position, ply == 0).into_iter().chain([position.san(mv).to_string()])
    });
    words.collect::<Vec<_>>().join(" ")
}

/// White's moves have a number, and Black's when nothing or something else comes before.
fn move_number(position: &Position, is_interrupted: bool) -> Option<String> {
    let (number, turn) = (position.fullmove_number(), position.turn());
    (is_interrupted || turn == Color::White).then(|| format!("{number}{}", turn.pick(".", "...")))
}

impl GameTree {
    /// The game in export format, ending with a blank line: the seven standard tags, the others in
    /// alphabetical order, and movetext in lines of under 80 characters. `Result`, `FEN`, `SetUp`
    /// and `Variant` are made to agree with the game, but a forfeit such as `+/-` stays in its tag.
    ///
    /// # Errors
    ///
    /// If a move cannot be played.
    pub fn to_pgn(&self) -> Result<String, IllegalMoveError> {
        let mut writer = Writer::default();
        writer.write_tags(&self.exported_tags());
        writer.write_line(&self.main_line, self.start)?;
        writer.write_word(self.result.as_str());
        writer.flush_word();
        Ok(writer.text + "\n\n")
    }

    fn exported_tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        let is_irregular = tags.get("Result").is_some_and(GameResult::is_irregular);
        if !is_irregular || tags.result().is_some_and(|tagged| tagged != self.result) {
            tags.set("Result", self.result.as_str());
        }
        let is_chess960 = self.start.is_chess960();
        if tags.get("Variant").map_or(Some(false), variant::is_chess960) != Some(is_chess960) {
            tags.set("Variant", if is_chess960 { "Chess960" } else { "Standard" });
        }
        if self.start != Position::START || is_chess960 || tags.get("FEN").is_some() {
            tags.set("FEN", &self.start.fen());
            tags.set("SetUp", "1");
        }
        tags
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    column: usize,
    /// The text that must stay on one line, and that may still grow.
    word: String,
    is_after_bracket: bool,
}

impl Writer {
    fn write_tags(&mut self, tags: &Tags) {
        let is_standard =
            |name: &str| ROSTER.iter().any(|(other, _)| other.eq_ignore_ascii_case(name));
        let mut others: Vec<_> = tags.iter().filter(|(name, _)| !is_standard(name)).collect();
        others.sort_by_key(|&(name, _)| name);
        let standard = ROSTER.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown)));
        for (name, value) in standard.into_iter().chain(others) {
            let name = name.replace(|c: char| !c.is_alphanumeric() && !"+#=:-.".contains(c), "_");
            let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
            self.text += &format!("[{name} \"{value}\"]\n");
        }
        self.text.push('\n');
    }

    fn write_line(&mut self, line: &Line, mut position: Position) -> Result<(), IllegalMoveError> {
        line.comments.iter().for_each(|comment| self.write_comment(comment));
        let mut is_interrupted = true;
        for node in &line.nodes {
            let next = position.try_play(node.mv)?;
            if let Some(number) = move_number(&position, is_interrupted) {
                self.write_word(&number);
            }
            self.write_word(&position.san(node.mv));
            node.glyphs.iter().for_each(|glyph| self.write_word(&format!("${glyph}")));
            node.comments.iter().for_each(|comment| self.write_comment(comment));
            for variation in &node.variations {
                self.write_word("(");
                self.is_after_bracket = true;
                self.write_line(variation, position)?;
                self.word.push(')');
                self.is_after_bracket = false;
            }
            is_interrupted =
                !(node.glyphs.is_empty() && node.comments.is_empty() && node.variations.is_empty());
            position = next;
        }
        Ok(())
    }

    fn write_comment(&mut self, comment: &str) {
        let words: Vec<_> = comment.split_ascii_whitespace().collect();
        // Braces cannot hold a `}`, but a comment to the end of the line can.
        if comment.contains('}') {
            self.write_word(&format!("; {}", words.join(" ")));
            self.flush_word();
            return self.end_line();
        }
        self.write_word("{");
        for word in words {
            // First on a line, these could look like a tag or an escape.
            if word.starts_with('%') || (word.contains('[') && !word.starts_with("[%")) {
                self.word += " ";
                self.word += word;
            } else {
                self.write_word(word);
            }
        }
        self.write_word("}");
    }

    fn write_word(&mut self, word: &str) {
        if !std::mem::take(&mut self.is_after_bracket) {
            self.flush_word();
        }
        self.word += word;
    }

    fn flush_word(&mut self) {
        let width = self.word.chars().count();
        if width > 0 && self.column > 0 {
            if self.column + 1 + width > LINE_LENGTH {
                self.end_line();
            } else {
                self.text.push(' ');
                self.column += 1;
            }
        }
        self.text.extend(self.word.drain(..));
        self.column += width;
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
