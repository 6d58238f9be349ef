//! Giving a game other tags, and leaving the text of its moves alone.

use zobrist::Rules;

use crate::{
    GameResult, Record, Tags,
    lexer::{Lexer, Token},
    writer::header::write_tag,
};

impl<P: Rules> Record<P> {
    /// The game's text with other tags, and with this result at its end. The rest stays as it is, bad
    /// variations included.
    pub fn text_with_tags(&self, tags: &Tags, result: GameResult) -> String {
        let text = self.text();
        let (mut lexer, mut start, mut end) = (Lexer::new(text.as_bytes()), 0, text.len());
        let mut is_in_header = true;
        loop {
            match lexer.next() {
                Token::End => break,
                Token::Tag(_) if is_in_header => start = lexer.span().end,
                Token::Result(_) | Token::IrregularResult if lexer.span().end == text.len() => {
                    end = lexer.span().start;
                }
                _ => is_in_header = false,
            }
        }
        let mut retagged = Vec::new();
        for (name, value) in tags.iter() {
            write_tag(&mut retagged, name, value);
        }
        let retagged = String::from_utf8_lossy(&retagged);
        let moves = text[start..].trim_start();
        if result == self.result() {
            return format!("{retagged}\n{moves}");
        }
        // The last line may end in a comment that runs to its end.
        let gap = if end == text.len() { "\n" } else { "" };
        format!("{retagged}\n{}{gap}{result}", text[start..end].trim_start())
    }
}
