//! Telling a title or a remark between games from a game without tags.

use memchr::{memchr_iter, memchr3_iter};
use zobrist::{Move, Position};

use crate::{
    encoding::{is_binary, line_at, skip_blanks},
    lexer::{Lexer, Token, starts_with_tag},
};

/// Where the prose ends that begins with the token that `lexer` has just read outside any game, or
/// `None` if a game begins there. In doubt it is a game, since a bad game is at least reported.
pub(super) fn prose_end(token: &Token, lexer: &Lexer<'_>) -> Option<usize> {
    let mut ahead = lexer.clone();
    match token {
        Token::Tag(_) | Token::UnclosedComment => return None,
        // `-- Round 1 --` does not open with a null move.
        Token::Word if lexer.parse_move(&Position::START) == Ok(Move::NULL) => {}
        Token::Word if lexer.is_move_shaped() => return None,
        Token::Number if ahead.next() == Token::Word && ahead.is_move_shaped() => return None,
        Token::BrokenTag if lexer.token_text().contains(&b'"') => return None,
        Token::BrokenTag => return Some(lexer.span().end),
        _ => {}
    }
    let start = lexer.span().start;
    let line = up_to_comment_or_tag(line_at(lexer.text(), start));
    if let Token::Result(_) | Token::IrregularResult = token {
        // Alone on its line it is a game without moves, and otherwise an echo or a list's bullet.
        let is_alone = lexer.is_first_on_line() && line.trim_ascii_end() == lexer.token_text();
        return (!is_alone).then(|| lexer.span().end);
    }
    let is_damaged = line.iter().copied().any(is_binary) || tag_remnant(line).is_some();
    // A number may be longer than the look along its line, and must not be read again piece by piece.
    let end = lexer.span().end.max(start + line.len());
    (!is_damaged && !looks_like_movetext(line)).then_some(end)
}

/// Where the NUL bytes end that `lexer` has just met outside any game, if they only pad a file that
/// was joined to the next. Elsewhere they stand for lost text, which must be reported.
pub(super) fn padding_end(lexer: &Lexer<'_>) -> Option<usize> {
    let rest = &lexer.text()[lexer.span().start..];
    let length = rest.iter().take_while(|&&byte| byte == 0).count();
    let next = (length > 0).then(|| skip_blanks(&rest[length..]))?;
    let is_padding = next.is_empty() || starts_with_tag(next) || next.starts_with(b"1.");
    is_padding.then_some(lexer.span().start + length)
}

/// If a line starts with the end of a tag that has lost its start or was wrapped, its length.
pub(super) fn tag_remnant(line: &[u8]) -> Option<usize> {
    let line = up_to_comment_or_tag(line);
    memchr_iter(b']', line).find(|&at| line[..at].ends_with(b"\"")).map(|at| at + 1)
}

fn up_to_comment_or_tag(line: &[u8]) -> &[u8] {
    let mut brackets = memchr3_iter(b'{', b';', b'[', line);
    let end = brackets.find(|&at| at > 0 && (line[at] != b'[' || starts_with_tag(&line[at..])));
    &line[..end.unwrap_or(line.len())]
}

/// Whether a line holds a move, and starts with a move number or ends with a result.
fn looks_like_movetext(line: &[u8]) -> bool {
    let mut lexer = Lexer::new(line);
    let is_numbered = lexer.next() == Token::Number && lexer.token_text().ends_with(b".");
    let (mut has_move, mut ends_with_result) = (false, false);
    loop {
        match lexer.next() {
            Token::End => return has_move && (is_numbered || ends_with_result),
            token => {
                has_move = has_move || (token == Token::Word && lexer.is_move_shaped());
                ends_with_result = matches!(token, Token::Result(_));
            }
        }
    }
}
