//! The comments that the managers of engine matches write after each move.

use std::time::Duration;

use zobrist::Color;

use super::commands::{DeepEvaluation, Evaluation, pawns};

pub(crate) struct EngineNote<'a> {
    /// For White.
    pub evaluation: Option<DeepEvaluation>,
    pub clock: Option<Duration>,
    /// What follows the figures, such as `White mates`.
    pub rest: &'a str,
}

impl<'a> EngineNote<'a> {
    #[inline]
    pub fn parse(comment: &'a str, mover: Color) -> Option<EngineNote<'a>> {
        EngineNote::of_cute_chess(comment, mover).or_else(|| EngineNote::of_tcec(comment))
    }

    /// Reads `+0.31/18 1.2s` or `-M6/30`, which are for the mover. fastchess writes the same, and may add fields
    /// such as `tl=59.0s`.
    fn of_cute_chess(comment: &'a str, mover: Color) -> Option<EngineNote<'a>> {
        comment.strip_prefix(|c| matches!(c, '+' | '-' | '0'..='9'))?;
        let (word, mut rest) = comment.split_at(comment.find([' ', ',']).unwrap_or(comment.len()));
        let (score, depth) = word.split_once('/')?;
        let evaluation = match score.split_once('M') {
            Some((sign @ ("+" | "-"), length)) => {
                mate(sign == "+", length.parse::<u16>().ok()?.into())
            }
            // Without this, a result such as `1/2` would pass for a score.
            _ => pawns(score).filter(|_| score.contains('.'))?,
        };
        let evaluation = Some((evaluation.relative_to(mover), Some(depth.parse().ok()?)));
        let seconds =
            |text: &str| Duration::try_from_secs_f64(text.strip_suffix('s')?.parse().ok()?).ok();
        let mut clock = None;
        loop {
            rest = rest.trim_start_matches([' ', ',']);
            let field = &rest[..rest.find([' ', ',']).unwrap_or(rest.len())];
            if seconds(field).is_none() && !field.contains('=') {
                return Some(EngineNote { evaluation, clock, rest });
            }
            clock = clock.or_else(|| seconds(field.strip_prefix("tl=")?));
            rest = &rest[field.len()..];
        }
    }

    /// Reads `d=18, ... tl=59000, ... wv=0.31`, which is for White.
    #[inline]
    pub fn of_tcec(comment: &'a str) -> Option<EngineNote<'a>> {
        comment.strip_prefix("d=")?;
        // Each comment has a dozen fields or more, so only the marks between names and values are visited.
        let (mut left, mut value) = (None, None);
        for at in memchr::memchr_iter(b'=', comment.as_bytes()) {
            match comment.as_bytes()[..at] {
                [.., b',' | b' ', b't', b'l'] => left = left.or(Some(at)),
                [.., b',' | b' ', b'w', b'v'] => value = value.or(Some(at)),
                _ => {}
            }
        }
        let field = |mark: usize| {
            let rest = &comment[mark + 1..];
            rest[..rest.bytes().position(|byte| byte == b',').unwrap_or(rest.len())]
                .trim_ascii_end()
        };
        let score = |text: &str| match text.split_once('M') {
            Some((sign @ ("" | "+" | "-"), plies)) => {
                let moves = i32::from(plies.parse::<u16>().ok()? / 2).max(1);
                Some(Evaluation::Mate(if sign == "-" { -moves } else { moves }))
            }
            _ => pawns(text),
        };
        let depth = field(1).parse().ok()?;
        let clock = left.map(field).and_then(|time| time.parse().ok()).map(Duration::from_millis);
        let evaluation = value.map(field).and_then(score).map(|score| (score, Some(depth)));
        (clock.is_some() || evaluation.is_some()).then_some(EngineNote {
            evaluation,
            clock,
            rest: "",
        })
    }
}

/// The managers count plies from before the move, so a win's length is odd and a loss's even. Any other counts moves.
fn mate(is_win: bool, length: i32) -> Evaluation {
    let moves = if (length % 2 == 1) == is_win { length / 2 } else { length }.max(1);
    Evaluation::Mate(if is_win { moves } else { -moves })
}
