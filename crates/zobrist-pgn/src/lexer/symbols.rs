//! The fixed spellings of movetext: results, glyphs and marks.

use super::Token;
use crate::{GameResult, encoding::first_char};

const WHITE_WINS: Token = Token::Result(GameResult::WhiteWins);
const BLACK_WINS: Token = Token::Result(GameResult::BlackWins);
const DRAW: Token = Token::Result(GameResult::Draw);

/// Any dash matches `-`. A glyph carries the number that `$` would give it.
#[rustfmt::skip]
const SYMBOLS: &[(&str, Token)] = &[
    ("1-0", WHITE_WINS), ("1 - 0", WHITE_WINS), ("1:0", WHITE_WINS),
    ("0-1", BLACK_WINS), ("0 - 1", BLACK_WINS), ("0:1", BLACK_WINS),
    ("1/2-1/2", DRAW), ("1/2 - 1/2", DRAW), ("1/2:1/2", DRAW), ("1/2", DRAW), ("0.5-0.5", DRAW),
    ("½-½", DRAW), ("½ - ½", DRAW), ("½:½", DRAW), ("½", DRAW),
    ("*", Token::Result(GameResult::Unfinished)),

    ("--", Token::Word), ("@@@@", Token::Word),
    ("+", Token::Mark), ("#", Token::Mark), ("†", Token::Mark), ("‡", Token::Mark),
    ("e.p.", Token::Mark), ("e.p", Token::Mark), ("ep", Token::Mark),
    ("(e.p.)", Token::Mark), ("(ep)", Token::Mark),

    ("!", Token::Glyph(1)), ("?", Token::Glyph(2)),
    ("!!", Token::Glyph(3)), ("‼", Token::Glyph(3)), ("??", Token::Glyph(4)), ("⁇", Token::Glyph(4)),
    ("!?", Token::Glyph(5)), ("⁉", Token::Glyph(5)), ("?!", Token::Glyph(6)), ("⁈", Token::Glyph(6)),
    ("□", Token::Glyph(7)), ("=", Token::Glyph(10)), ("∞", Token::Glyph(13)), ("~", Token::Glyph(13)),
    ("+=", Token::Glyph(14)), ("+/=", Token::Glyph(14)), ("⩲", Token::Glyph(14)),
    ("=+", Token::Glyph(15)), ("=/+", Token::Glyph(15)), ("⩱", Token::Glyph(15)),
    ("+/-", Token::Glyph(16)), ("±", Token::Glyph(16)),
    ("-/+", Token::Glyph(17)), ("∓", Token::Glyph(17)),
    ("+-", Token::Glyph(18)), ("-+", Token::Glyph(19)),
    ("+--", Token::Glyph(20)), ("--+", Token::Glyph(21)),
    ("⨀", Token::Glyph(22)), ("⟳", Token::Glyph(32)), ("↑", Token::Glyph(36)), ("→", Token::Glyph(40)),
    ("=/∞", Token::Glyph(44)), ("⇆", Token::Glyph(132)), ("⨁", Token::Glyph(138)),
    ("∆", Token::Glyph(140)), ("Δ", Token::Glyph(140)), ("⌓", Token::Glyph(142)),
    ("N", Token::Glyph(146)), ("TN", Token::Glyph(146)),
];

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The longest symbol that `text` starts with, and its length in bytes.
pub(crate) fn longest(text: &[u8]) -> Option<(Token, usize)> {
    // Every game has a result and a first move, which need not search the table.
    match text {
        [b'1', b'-', b'0', ..] => Some((WHITE_WINS, 3)),
        [b'0', b'-', b'1', ..] => Some((BLACK_WINS, 3)),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..] => Some((DRAW, 7)),
        [b'1', b'.', ..] | [b'a'..=b'h', b'1'..=b'8', ..] => None,
        _ => search(text),
    }
}

fn search(text: &[u8]) -> Option<(Token, usize)> {
    let (first, _) = first_char(text)?;
    let first = if is_dash(first) { b'-' } else { first.encode_utf8(&mut [0; 4]).as_bytes()[0] };
    let candidates = SYMBOLS.iter().filter(|(spelling, _)| spelling.as_bytes()[0] == first);
    let matches =
        candidates.filter_map(|(spelling, token)| Some((token, matched(spelling, text)?)));
    matches.max_by_key(|&(_, length)| length).map(|(token, length)| (token.clone(), length))
}

fn matched(spelling: &str, text: &[u8]) -> Option<usize> {
    spelling.chars().try_fold(0, |at, wanted| {
        let (c, length) = first_char(&text[at..])?;
        (c == wanted || (wanted == '-' && is_dash(c))).then_some(at + length)
    })
}
