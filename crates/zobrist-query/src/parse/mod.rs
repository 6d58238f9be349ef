//! Reading a query, by recursive descent.
//!
//! ```text
//! sequence    = lasting { ("next" | "then") lasting }
//! lasting     = any { "for" NUMBER }
//! any         = all { "or" all }
//! all         = test { "and" test }
//! test        = "not" test | "(" sequence ")" | KEYWORD [ARGUMENT] | comparison
//! comparison  = sum [RELATION sum]
//! sum         = ["-"] term { ("+" | "-") term }
//! term        = NUMBER | "ply" | "repetitions" | "halfmoves" | "eval" | "clock" | "open" FILES | "(" sum ")" | group
//! group       = pieces { "attacks" (pieces | SQUARES) | "attacked" "by" pieces }
//! pieces      = { ADJECTIVE } LETTERS { "@" (SQUARES | "open" | "halfopen") }
//! ```
//!
//! There is no pass that makes tokens first, because `+`, `-` and `=` mean one thing in a sum and
//! another in a move or a range.

mod boards;
mod cursor;
mod groups;
mod moves;
mod numbers;

use cursor::{Cursor, Parsed};
use zobrist::Color;

use crate::{Pattern, PatternError, syntax::Test};

/// The words that can start a test.
const OPENERS: &[&str] = &[
    "not",
    "check",
    "checkmate",
    "stalemate",
    "turn",
    "move",
    "captures",
    "material",
    "contains",
    "ply",
    "repetitions",
    "halfmoves",
    "eval",
    "clock",
    "open",
    "passed",
    "isolated",
    "doubled",
    "pinned",
];
/// The words that can follow one.
const JOINERS: &[&str] = &["and", "or", "for", "next", "then", "attacks", "attacked"];

pub(crate) fn query(text: &str) -> Parsed<Test> {
    if text.len() > Pattern::MAX_LENGTH {
        let message = format!("a query may have at most {} bytes", Pattern::MAX_LENGTH);
        let excess = text.floor_char_boundary(Pattern::MAX_LENGTH)..text.len();
        return Err(PatternError::new(text, excess, &message));
    }
    let mut cursor = Cursor::new(text);
    let test = cursor.sequence()?;
    match cursor.rest() {
        "" => Ok(test),
        _ => Err(cursor.expected("`and`, `or`, `for`, `next` or `then`", JOINERS)),
    }
}

impl Cursor<'_> {
    fn sequence(&mut self) -> Parsed<Test> {
        let mut test = self.lasting()?;
        loop {
            test = if self.keyword("next") {
                Test::Next(Box::new([test, self.lasting()?]))
            } else if self.keyword("then") {
                Test::Then(Box::new([test, self.lasting()?]))
            } else {
                return Ok(test);
            };
        }
    }

    fn lasting(&mut self) -> Parsed<Test> {
        let all = |cursor: &mut Self| cursor.joined("and", Test::And, Self::test);
        let mut test = self.joined("or", Test::Or, all)?;
        while self.keyword("for") {
            if self.word().parse() == Ok(0) {
                return Err(self.error(self.word(), "`for` needs at least 1 position"));
            }
            test = Test::For(Box::new(test), self.number()?);
        }
        if self.is_at("and") || self.is_at("or") {
            let message = "`for` covers all that stands before it; write `(A for N)` to go on";
            return Err(self.error(self.word(), message));
        }
        Ok(test)
    }

    fn joined(
        &mut self,
        keyword: &str,
        join: fn(Vec<Test>) -> Test,
        part: impl Fn(&mut Self) -> Parsed<Test>,
    ) -> Parsed<Test> {
        let mut tests = vec![part(self)?];
        while self.keyword(keyword) {
            tests.push(part(self)?);
        }
        Ok(if tests.len() == 1 { tests.remove(0) } else { join(tests) })
    }

    fn test(&mut self) -> Parsed<Test> {
        Ok(if self.keyword("not") {
            Test::Not(Box::new(self.nested(Self::test)?))
        } else if self.rest().starts_with('(') && !self.is_at_bracketed_sum() {
            self.bracketed(Self::sequence)?
        } else if self.keyword("check") {
            Test::Check
        } else if self.keyword("checkmate") {
            Test::Checkmate
        } else if self.keyword("stalemate") {
            Test::Stalemate
        } else if self.keyword("turn") {
            Test::Turn(self.color()?)
        } else if self.keyword("move") {
            Test::Move(self.move_pattern()?)
        } else if self.keyword("captures") {
            Test::Captures(self.group("pieces, such as `q` or `RN`")?)
        } else if self.keyword("material") {
            self.material()?
        } else if self.keyword("contains") {
            self.placement()?
        } else {
            self.comparison()?
        })
    }

    fn color(&mut self) -> Parsed<Color> {
        let color = Color::ALL.into_iter().find(|color| self.keyword(color.pick("white", "black")));
        color.ok_or_else(|| self.expected("`white` or `black`", &["white", "black"]))
    }
}
