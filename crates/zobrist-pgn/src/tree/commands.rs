//! The commands that programs embed in comments, as in `[%eval 0.2] [%clk 0:02:58]`.

use std::time::Duration;

use memchr::memchr_iter;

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

/// The value of the first command with this name.
#[inline]
pub(super) fn find<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    memchr_iter(b'%', comment.as_bytes()).find_map(|at| {
        let value = comment[at + 1..].strip_prefix(name)?.strip_prefix(' ')?;
        let end = value.bytes().position(|byte| matches!(byte, b'[' | b']'))?;
        let is_closed = value.as_bytes()[end] == b']';
        (is_closed && comment[..at].trim_end().ends_with('[')).then(|| value[..end].trim())
    })
}

/// The time in a comment's `[%clk h:mm:ss]`, of which the hours and minutes are optional.
#[inline]
pub(super) fn clock(comment: &str) -> Option<Duration> {
    // Lichess ends each comment so.
    if let Some((b"[%clk ", &[h, b':', m1, m0, b':', s1, s0, b']'])) =
        comment.as_bytes().last_chunk::<14>().map(|command| command.split_at(6))
        && let digits = [h, m1, m0, s1, s0].map(|digit| u64::from(digit.wrapping_sub(b'0')))
        && let [h @ 0..10, m1 @ 0..10, m0 @ 0..10, s1 @ 0..10, s0 @ 0..10] = digits
    {
        return Some(Duration::from_secs(3600 * h + 600 * m1 + 60 * m0 + 10 * s1 + s0));
    }
    let mut parts = find(comment, "clk")?.split(':');
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Duration::try_from_secs_f64((seconds * 1000.0).round() / 1000.0).ok()
}

/// The value of a comment's `[%eval]`: `#-3` or pawns, each of which may have a depth after a comma.
/// A whole number with a depth, as in `25,18`, is ChessBase's form and counts centipawns.
#[inline]
pub(super) fn evaluation(comment: &str) -> Option<Evaluation> {
    if let Some(centipawns) = comment.as_bytes().strip_prefix(b"[%eval ").and_then(few_pawns) {
        return Some(Evaluation::Centipawns(centipawns));
    }
    let value = find(comment, "eval")?;
    let (score, depth) = value.split_once(',').map_or((value, None), |(s, depth)| (s, Some(depth)));
    if let Some(moves) = score.strip_prefix('#') {
        return moves.parse().ok().map(Evaluation::Mate);
    }
    if let Some(centipawns) = depth.and_then(|_| score.parse().ok()) {
        return Some(Evaluation::Centipawns(centipawns));
    }
    let centipawns = (100.0 * score.parse::<f64>().ok()?).round();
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
