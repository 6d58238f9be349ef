//! The further checks of strict reading, made on a game that lenient reading accepts.

use zobrist::Rules;
use zobrist_variants::VariantPosition;

use crate::{
    GameError, GameErrorKind, Record,
    lexer::{Lexer, Token},
    tree,
};

/// Refuses what the standard's import format does not allow.
pub(crate) fn check<P: Rules + Into<VariantPosition>>(record: &Record<P>) -> Result<(), GameError> {
    let text = record.text().as_bytes();
    let mut lexer = Lexer::new(text);
    let mut last = 0..0;
    loop {
        let token = lexer.next();
        let gap = last.end..lexer.span().start;
        if !text[gap.clone()].is_ascii() || matches!(text[gap.clone()], [b',' | b']', ..]) {
            return Err(GameError::new(GameErrorKind::NotStandard, text, gap));
        }
        if token == Token::End {
            break;
        }
        last = lexer.span();
        if !is_standard(&token, &lexer) {
            return Err(GameError::new(GameErrorKind::NotStandard, text, last));
        }
    }
    let tagged = record.tags().get("Result");
    if record.ending.is_none_or(|result| tagged.is_some_and(|tag| tag != result.as_str())) {
        return Err(GameError::new(GameErrorKind::BadResult, text, last));
    }
    tree::build(record, true).map(drop)
}

fn is_standard(token: &Token, lexer: &Lexer<'_>) -> bool {
    let spelling = lexer.token_text();
    match token {
        Token::Tag(tag) => !tag.is_flawed && is_escaped(&lexer.text()[tag.value.clone()]),
        Token::BrokenTag | Token::IrregularResult => false,
        Token::Comment => matches!(spelling[0], b'{' | b';'),
        Token::Result(result) => spelling == result.as_str().as_bytes(),
        Token::Glyph(_) => matches!(spelling[0], b'$' | b'!' | b'?'),
        Token::Mark => matches!(spelling, b"+" | b"#"),
        Token::Number => spelling.is_ascii(),
        _ => true,
    }
}

fn is_escaped(mut value: &[u8]) -> bool {
    loop {
        value = match value {
            [] => return true,
            [b'\\', b'\\' | b'"', rest @ ..] => rest,
            [b'\\' | b'"', ..] => return false,
            [_, rest @ ..] => rest,
        };
    }
}
