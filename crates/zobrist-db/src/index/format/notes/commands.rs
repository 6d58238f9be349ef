//! Comments such as `[%eval 0.18] [%clk 0:03:00]`, as numbers.
//!
//! ```text
//!  3     2 1     0      eval   0 none, 1 hundredths of a pawn, 2 moves to mate
//! +-------+-------+     clock  0 none, 1 seconds, 2 tenths of a second
//! | clock | eval  |
//! +-------+-------+
//! ```
//!
//! That is the comment's form, and a signed number follows for each part. A score is stored as its
//! change since the last one, and a clock as its change since the same side's last.

use crate::index::format::{Cursor, Decoded, Fault, bytes::put_signed};

#[derive(Clone, Copy)]
pub(crate) struct Commands {
    eval: Option<Eval>,
    clock: Option<Clock>,
}

#[derive(Clone, Copy)]
enum Eval {
    Hundredths(i32),
    Mate(i32),
}

#[derive(Clone, Copy)]
struct Clock {
    tenths: u32,
    shows_tenths: bool,
}

/// What the next numbers of a game are counted from.
#[derive(Default)]
pub(crate) struct Previous {
    score: i32,
    /// In tenths, after an even number of plies of a line, and after an odd one.
    clocks: [u32; 2],
}

impl Commands {
    /// The numbers of a comment, if they give back its very text.
    #[inline]
    pub fn parse(comment: &str) -> Option<Commands> {
        let (mut rest, mut eval) = (comment.as_bytes(), None);
        if let Some(value) = rest.strip_prefix(b"[%eval ") {
            let (value, after) = value.split_at(value.iter().position(|&byte| byte == b']')?);
            eval = Some(Eval::parse(value)?);
            if after == b"]" {
                return Some(Commands { eval, clock: None });
            }
            rest = after.strip_prefix(b"] ")?;
        }
        Some(Commands {
            eval,
            clock: Some(Clock::parse(rest.strip_prefix(b"[%clk ")?.strip_suffix(b"]")?)?),
        })
    }

    pub fn form(self) -> u8 {
        let eval = self.eval.map_or(0, |eval| 1 + u8::from(matches!(eval, Eval::Mate(_))));
        eval | self.clock.map_or(0, |clock| 1 + u8::from(clock.shows_tenths)) << 2
    }

    pub fn put(self, out: &mut Vec<u8>, previous: &mut Previous, plies: usize) {
        match self.eval {
            Some(Eval::Hundredths(score)) => {
                put_signed(out, i64::from(score) - i64::from(previous.score));
                previous.score = score;
            }
            Some(Eval::Mate(moves)) => put_signed(out, moves.into()),
            None => {}
        }
        if let Some(Clock { tenths, shows_tenths }) = self.clock {
            let (before, unit) = (&mut previous.clocks[plies % 2], Clock::unit(shows_tenths));
            put_signed(out, i64::from(tenths / unit) - i64::from(*before / unit));
            *before = tenths;
        }
    }

    pub fn take(
        cursor: &mut Cursor<'_>,
        form: u8,
        previous: &mut Previous,
        plies: usize,
    ) -> Decoded<Commands> {
        let eval = match form & 3 {
            0 => None,
            1 => {
                previous.score = take_after(cursor, previous.score.into(), 1)?;
                Some(Eval::Hundredths(previous.score))
            }
            2 => Some(Eval::Mate(take_after(cursor, 0, 1)?)),
            _ => return Err(Fault::Malformed),
        };
        let clock = match form >> 2 {
            0 => None,
            kind @ (1 | 2) => {
                let (tenths, unit) = (&mut previous.clocks[plies % 2], Clock::unit(kind == 2));
                *tenths = take_after(cursor, (*tenths / unit).into(), unit.into())?;
                Some(Clock { tenths: *tenths, shows_tenths: kind == 2 })
            }
            _ => return Err(Fault::Malformed),
        };
        Ok(Commands { eval, clock })
    }

    pub fn to_text(self) -> String {
        let mut text = String::with_capacity(32);
        self.write(&mut text);
        text
    }

    fn write(self, text: &mut String) {
        if let Some(eval) = self.eval {
            eval.write(text);
        }
        if let Some(clock) = self.clock {
            text.push_str(if self.eval.is_some() { " " } else { "" });
            clock.write(text);
        }
    }
}

/// Reads a change, and gives the number that it leads to, times `unit`.
fn take_after<T: TryFrom<i64>>(cursor: &mut Cursor<'_>, before: i64, unit: i64) -> Decoded<T> {
    let number = before.saturating_add(cursor.signed()?).saturating_mul(unit);
    number.try_into().map_err(|_| Fault::Malformed)
}

impl Eval {
    fn parse(value: &[u8]) -> Option<Eval> {
        let (is_mate, value) = value.strip_prefix(b"#").map_or((false, value), |rest| (true, rest));
        let (sign, value) = value.strip_prefix(b"-").map_or((1, value), |rest| (-1, rest));
        let size = match *value {
            _ if is_mate => number(value)?,
            [ref pawns @ .., b'.', tenths] => 100 * number(pawns)? + digits([tenths, b'0'])?,
            [ref pawns @ .., b'.', tenths, last @ b'1'..=b'9'] => {
                100 * number(pawns)? + digits([tenths, last])?
            }
            _ => return None,
        };
        let signed = i32::try_from(sign * size).ok().filter(|_| size > 0 || sign > 0)?;
        Some(if is_mate { Eval::Mate(signed) } else { Eval::Hundredths(signed) })
    }

    /// Writes `0.0`, `-0.2`, `1.25` or `#-3`, as Lichess does.
    fn write(self, text: &mut String) {
        text.push_str("[%eval ");
        match self {
            Eval::Mate(moves) => text.extend(["#", itoa::Buffer::new().format(moves)]),
            Eval::Hundredths(score) => {
                let size = score.unsigned_abs();
                text.push_str(if score < 0 { "-" } else { "" });
                text.push_str(itoa::Buffer::new().format(size / 100));
                text.extend(['.', digit(size / 10)]);
                text.extend((size % 10 > 0).then(|| digit(size)));
            }
        }
        text.push(']');
    }
}

impl Clock {
    fn unit(shows_tenths: bool) -> u32 {
        if shows_tenths { 1 } else { 10 }
    }

    #[inline]
    fn parse(value: &[u8]) -> Option<Clock> {
        let (value, tenths) = match *value {
            [ref whole @ .., b'.', tenths] => (whole, Some(digits([b'0', tenths])?)),
            _ => (value, None),
        };
        let [ref hours @ .., b':', m1 @ ..=b'5', m0, b':', s1 @ ..=b'5', s0] = *value else {
            return None;
        };
        let seconds = 3600 * number(hours)? + 60 * digits([m1, m0])? + digits([s1, s0])?;
        Some(Clock {
            tenths: (10 * seconds + tenths.unwrap_or(0)).try_into().ok()?,
            shows_tenths: tenths.is_some(),
        })
    }

    /// Writes `0:03:00` or `1:02:03.4`.
    fn write(self, text: &mut String) {
        let seconds = self.tenths / 10;
        text.extend(["[%clk ", itoa::Buffer::new().format(seconds / 3600)]);
        for part in [seconds / 60 % 60, seconds % 60] {
            text.extend([':', digit(part / 10), digit(part)]);
        }
        if self.shows_tenths {
            text.extend(['.', digit(self.tenths)]);
        }
        text.push(']');
    }
}

/// Reads a number of up to ten digits that has no zero in front.
#[inline]
fn number(text: &[u8]) -> Option<i64> {
    let is_plain = matches!(text, [_] | [b'1'..=b'9', ..]) && text.len() <= 10;
    text.iter()
        .try_fold(is_plain.then_some(0)?, |sum, &last| Some(10 * sum + digits([b'0', last])?))
}

#[inline]
fn digits([tens, ones]: [u8; 2]) -> Option<i64> {
    (tens.is_ascii_digit() && ones.is_ascii_digit())
        .then(|| i64::from(10 * (tens - b'0') + (ones - b'0')))
}

/// The last digit of a number.
fn digit(number: u32) -> char {
    char::from(b'0' + (number % 10) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_with_any_slip_is_refused_or_comes_back() {
        let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..50_000 {
            let mut comment = ["[%eval -10.05] [%clk 1:09:50.0]", "[%eval #10]", "[%eval 0.1]"]
                [random.usize(..3)]
            .to_owned();
            for _ in 0..random.usize(..3) {
                let at = random.usize(..comment.len());
                comment.replace_range(
                    at..at + random.usize(..2),
                    ["", "0", "6", "-", ".", ":", "#", " "][random.usize(..8)],
                );
            }
            read += Commands::parse(&comment)
                .inspect(|read| assert_eq!(read.to_text(), comment))
                .map_or(0, |_| 1);
        }
        assert!(read > 15_000, "{read}");
    }

    #[test]
    fn only_comments_that_come_back_exactly_become_numbers() {
        let parse = |comment| Commands::parse(comment).map(Commands::form);
        for (comment, form) in [
            ("[%eval 0.0]", 1),
            ("[%eval -0.07] [%clk 0:03:00]", 5),
            ("[%eval #-12] [%clk 10:59:59.9]", 10),
            ("[%clk 0:00:00.0]", 8),
        ] {
            assert_eq!(parse(comment), Some(form), "{comment}");
        }
        for comment in [
            "",
            "[%eval 0.20]",
            "[%eval -0.0]",
            "[%eval 0.2,18]",
            "[%eval inf]",
            "[%clk 3:00]",
            "[%clk 0:00:60]",
            "[%clk 99999999:00:00]",
            "[%clk 0:03:00] [%eval 0.2]",
            "[%clk 0:03:00] Slow.",
        ] {
            assert_eq!(parse(comment), None, "{comment}");
        }
    }
}
