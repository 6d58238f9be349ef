//! The commands that programs embed in comments, as in `[%eval 0.2] [%clk 0:02:58]`.

use std::{fmt, time::Duration};

use memchr::memchr_iter;
use zobrist::Color;

use super::engine_note::EngineNote;

/// An engine's opinion of a position, from White's side.
///
/// ```
/// use zobrist_pgn::{Evaluation, parse_tree};
///
/// let tree = parse_tree(zobrist::Position::START, "1. f3 {[%eval -0.7]} e5 2. g4 {[%eval #-1]}")?;
/// assert_eq!(tree.main_line.nodes[0].evaluation(), Some(Evaluation::Centipawns(-70)));
/// assert_eq!(tree.main_line.nodes[2].evaluation(), Some(Evaluation::Mate(-1)));
/// # Ok::<(), zobrist_pgn::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// White's advantage in hundredths of a pawn.
    Centipawns(i32),
    /// White mates in so many moves, or is mated if the number is negative.
    Mate(i32),
}

/// An evaluation with the depth of its search, if that is known.
pub type DeepEvaluation = (Evaluation, Option<u16>);

impl Evaluation {
    /// What [`Evaluation::centipawns`] gives for a mate by White.
    pub const MATE: i32 = 100_000;

    /// One number for any evaluation.
    pub fn centipawns(self) -> i32 {
        match self {
            Evaluation::Centipawns(centipawns) => centipawns,
            Evaluation::Mate(moves) => Evaluation::MATE * moves.signum(),
        }
    }

    /// Turns one for White into one for `color`, or back.
    #[must_use]
    pub fn relative_to(self, color: Color) -> Evaluation {
        match (color, self) {
            (Color::White, _) => self,
            (_, Evaluation::Centipawns(centipawns)) => {
                Evaluation::Centipawns(centipawns.saturating_neg())
            }
            (_, Evaluation::Mate(moves)) => Evaluation::Mate(moves.saturating_neg()),
        }
    }

    /// The command that stands for it in a comment, such as `[%eval 0.31,18]`.
    pub fn to_command(self, depth: Option<u16>) -> String {
        depth.map_or_else(|| format!("[%eval {self}]"), |depth| format!("[%eval {self},{depth}]"))
    }
}

/// Writes pawns, as in `-0.25`, or a mate, as in `#3`. The flag `+` gives pawns a sign.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Evaluation::Mate(moves) => format!("#{moves}"),
            Evaluation::Centipawns(score) if f.sign_plus() && score != 0 => {
                format!("{:+.2}", f64::from(score) / 100.0)
            }
            Evaluation::Centipawns(score) => format!("{:.2}", f64::from(score) / 100.0),
        })
    }
}

/// Writes `{"cp": 31}` or `{"mate": -3}`.
#[cfg(feature = "serde")]
impl serde::Serialize for Evaluation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([match *self {
            Evaluation::Centipawns(centipawns) => ("cp", centipawns),
            Evaluation::Mate(moves) => ("mate", moves),
        }])
    }
}

/// The evaluation in a comment on a move of `mover`'s, from `[%eval]` or from an engine match.
#[inline]
pub(super) fn deep_evaluation(comment: &str, mover: Color) -> Option<DeepEvaluation> {
    eval_command(comment).or_else(|| EngineNote::parse(comment, mover)?.evaluation)
}

/// The value of the first command with this name.
#[inline]
pub(super) fn find<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    memchr_iter(b'%', comment.as_bytes()).find_map(|at| {
        let value = comment[at + 1..].strip_prefix(name)?.strip_prefix(char::is_whitespace)?;
        let end = value.bytes().position(|byte| matches!(byte, b'[' | b']'))?;
        let is_closed = value.as_bytes()[end] == b']';
        (is_closed && comment[..at].trim_end().ends_with('[')).then(|| value[..end].trim())
    })
}

/// The time in a comment's `[%clk h:mm:ss]`, of which the hours and minutes are optional.
#[inline]
pub(super) fn clock(comment: &str) -> Option<Duration> {
    // Lichess ends each comment so. Of two clocks the first counts, so what stands before must hold none.
    if let Some((b"[%clk ", &[h, b':', m1, m0, b':', s1, s0, b']'])) =
        comment.as_bytes().last_chunk::<14>().map(|command| command.split_at(6))
        && let digits = [h, m1, m0, s1, s0].map(|digit| u64::from(digit.wrapping_sub(b'0')))
        && let [h @ 0..10, m1 @ 0..10, m0 @ 0..10, s1 @ 0..10, s0 @ 0..10] = digits
        && !comment.as_bytes()[..comment.len() - 14].contains(&b'k')
    {
        return Some(Duration::from_secs(3600 * h + 600 * m1 + 60 * m0 + 10 * s1 + s0));
    }
    let Some(time) = find(comment, "clk") else { return EngineNote::of_tcec(comment)?.clock };
    let mut parts = time.split(':');
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Duration::try_from_secs_f64((seconds * 1000.0).round() / 1000.0).ok()
}

/// The evaluation in a comment, in the forms that are for White whoever has moved.
#[inline]
pub(super) fn evaluation(comment: &str) -> Option<Evaluation> {
    Some(eval_command(comment).or_else(|| EngineNote::of_tcec(comment)?.evaluation)?.0)
}

/// The value of a comment's `[%eval]`: `#-3` or pawns, each of which may have a depth after a comma.
/// A whole number with a depth, as in `25,18`, is ChessBase's form and counts centipawns.
#[inline]
fn eval_command(comment: &str) -> Option<DeepEvaluation> {
    if let Some(centipawns) = comment.as_bytes().strip_prefix(b"[%eval ").and_then(few_pawns) {
        return Some((Evaluation::Centipawns(centipawns), None));
    }
    let value = find(comment, "eval")?;
    let (score, depth) = value.split_once(',').map_or((value, None), |(s, depth)| (s, Some(depth)));
    let evaluation = if let Some(moves) = score.strip_prefix('#') {
        Evaluation::Mate(moves.parse().ok()?)
    } else if let Some(centipawns) = depth.and_then(|_| score.parse().ok()) {
        Evaluation::Centipawns(centipawns)
    } else {
        pawns(score)?
    };
    Some((evaluation, depth.and_then(|depth| depth.trim().parse().ok())))
}

pub(super) fn pawns(text: &str) -> Option<Evaluation> {
    let centipawns = (100.0 * text.parse::<f64>().ok()?).round();
    (centipawns.abs() < f64::from(i32::MAX)).then_some(Evaluation::Centipawns(centipawns as i32))
}

/// Reads the usual `-0.25]` or `1.4]` without the cost of a float.
#[inline]
fn few_pawns(text: &[u8]) -> Option<i32> {
    let is_negative = *text.first()? == b'-';
    let digits = match text[usize::from(is_negative)..] {
        [pawns, b'.', tenths, b']', ..] => [pawns, tenths, b'0'],
        [pawns, b'.', tenths, hundredths, b']', ..] => [pawns, tenths, hundredths],
        _ => return None,
    };
    let [a @ 0..10, b @ 0..10, c @ 0..10] = digits.map(|digit| i32::from(digit) - i32::from(b'0'))
    else {
        return None;
    };
    Some((100 * a + 10 * b + c) * if is_negative { -1 } else { 1 })
}
