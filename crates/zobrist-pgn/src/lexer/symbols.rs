//! The fixed spellings of movetext: results, glyphs and marks.

use super::Token::{self, Comment, Glyph, IrregularResult, Mark, Word};
use crate::{GameResult, encoding::first_char, glyph::*};

const WHITE_WINS: Token = Token::Result(GameResult::WhiteWins);
const BLACK_WINS: Token = Token::Result(GameResult::BlackWins);
const DRAW: Token = Token::Result(GameResult::Draw);

/// Any dash matches `-`.
#[rustfmt::skip]
const SYMBOLS: &[(&str, Token)] = &[
    ("1-0", WHITE_WINS), ("1 - 0", WHITE_WINS), ("1:0", WHITE_WINS),
    ("0-1", BLACK_WINS), ("0 - 1", BLACK_WINS), ("0:1", BLACK_WINS),
    ("1/2-1/2", DRAW), ("1/2 - 1/2", DRAW), ("1/2:1/2", DRAW), ("1/2", DRAW), ("0.5-0.5", DRAW),
    ("½-½", DRAW), ("½ - ½", DRAW), ("½:½", DRAW), ("½", DRAW),
    ("*", Token::Result(GameResult::Unfinished)),
    ("0-1/2", IrregularResult), ("1/2-0", IrregularResult), ("0-½", IrregularResult), ("½-0", IrregularResult),
    ("+:-", IrregularResult), ("-:+", IrregularResult), ("-:-", IrregularResult), ("-/-", IrregularResult),
    ("1F-0F", IrregularResult), ("0F-1F", IrregularResult), ("0F-0F", IrregularResult), ("0:0", IrregularResult),

    ("--", Word), ("@@@@", Word), ("<>", Word),
    ("+", Mark), ("#", Mark), ("†", Mark), ("‡", Mark),
    ("e.p.", Mark), ("e.p", Mark), ("ep", Mark), ("(e.p.)", Mark), ("(ep)", Mark),
    ("(=)", Comment),

    ("!", Glyph(GOOD)), ("?", Glyph(MISTAKE)),
    ("!!", Glyph(BRILLIANT)), ("‼", Glyph(BRILLIANT)), ("??", Glyph(BLUNDER)), ("⁇", Glyph(BLUNDER)),
    ("!?", Glyph(INTERESTING)), ("⁉", Glyph(INTERESTING)), ("?!", Glyph(DUBIOUS)), ("⁈", Glyph(DUBIOUS)),
    ("□", Glyph(FORCED)), ("=", Glyph(EQUAL)), ("∞", Glyph(UNCLEAR)), ("~", Glyph(UNCLEAR)),
    ("+=", Glyph(WHITE_SLIGHTLY_BETTER)), ("+/=", Glyph(WHITE_SLIGHTLY_BETTER)), ("⩲", Glyph(WHITE_SLIGHTLY_BETTER)),
    ("=+", Glyph(BLACK_SLIGHTLY_BETTER)), ("=/+", Glyph(BLACK_SLIGHTLY_BETTER)), ("⩱", Glyph(BLACK_SLIGHTLY_BETTER)),
    ("+/-", Glyph(WHITE_BETTER)), ("±", Glyph(WHITE_BETTER)),
    ("-/+", Glyph(BLACK_BETTER)), ("∓", Glyph(BLACK_BETTER)),
    ("+-", Glyph(WHITE_WINNING)), ("-+", Glyph(BLACK_WINNING)),
    ("+--", Glyph(WHITE_CRUSHING)), ("--+", Glyph(BLACK_CRUSHING)),
    ("⨀", Glyph(ZUGZWANG)), ("⟳", Glyph(DEVELOPMENT)), ("↑", Glyph(INITIATIVE)), ("→", Glyph(ATTACK)),
    ("=/∞", Glyph(COMPENSATION)), ("⇆", Glyph(COUNTERPLAY)), ("⨁", Glyph(TIME_TROUBLE)),
    ("∆", Glyph(WITH_THE_IDEA)), ("Δ", Glyph(WITH_THE_IDEA)), ("⌓", Glyph(BETTER_IS)),
    ("N", Glyph(NOVELTY)), ("TN", Glyph(NOVELTY)), ("(D)", Glyph(DIAGRAM)),
];

/// The first bytes of the symbols. Any character beyond ASCII may be a dash.
static CAN_START: [bool; 256] = {
    let (mut table, mut at) = ([true; 256], 0);
    table.split_at_mut(128).0.copy_from_slice(&[false; 128]);
    while at < SYMBOLS.len() {
        table[SYMBOLS[at].0.as_bytes()[0] as usize] = true;
        at += 1;
    }
    table
};

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The longest symbol that `text` starts with, and its length in bytes.
pub(crate) fn longest(text: &[u8]) -> Option<(Token, usize)> {
    // Results, moves, their numbers and the glyphs of Lichess need not search the table.
    match text {
        [b'1', b'-', b'0', ..] => Some((WHITE_WINS, 3)),
        [b'0', b'-', b'1', rest @ ..] if !rest.starts_with(b"/") => Some((BLACK_WINS, 3)),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', ..] => Some((DRAW, 7)),
        [b'?', b' ', ..] => Some((Glyph(MISTAKE), 1)),
        [b'?', b'?', b' ', ..] => Some((Glyph(BLUNDER), 2)),
        [b'?', b'!', b' ', ..] => Some((Glyph(DUBIOUS), 2)),
        [b'1', b'.' | b'0'..=b'9', ..] | [b'a'..=b'h', b'1'..=b'8', ..] => None,
        &[first, ..] if !CAN_START[usize::from(first)] => None,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_agree_with_the_table() {
        let others = ["12.", "Nf3", "e4", "–+", "O-O"];
        for start in SYMBOLS.iter().map(|&(spelling, _)| spelling).chain(others) {
            for text in [start.to_owned(), format!("{start} "), format!("{start}!")] {
                assert_eq!(longest(text.as_bytes()), search(text.as_bytes()), "{text}");
            }
        }
    }
}
