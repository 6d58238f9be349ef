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
    pub fn parse(comment: &str, scratch: &mut String) -> Option<Commands> {
        let mut rest = comment;
        let mut value = |opening: &str| {
            let (value, after) = rest.strip_prefix(opening)?.split_once(']')?;
            rest = after.strip_prefix(' ').unwrap_or(after);
            Some(value)
        };
        let eval = value("[%eval ").and_then(Eval::parse);
        let commands = Commands { eval, clock: value("[%clk ").and_then(Clock::parse) };
        scratch.clear();
        commands.write(scratch);
        (commands.form() != 0 && scratch == comment).then_some(commands)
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
    fn parse(value: &str) -> Option<Eval> {
        match value.strip_prefix('#') {
            Some(moves) => moves.parse().ok().map(Eval::Mate),
            None => Some(Eval::Hundredths((value.parse::<f64>().ok()? * 100.0).round() as i32)),
        }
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

    fn parse(value: &str) -> Option<Clock> {
        let (mut tenths, mut part) = (0u32, 0u32);
        let mut shows_tenths = false;
        for byte in value.bytes() {
            match byte {
                b':' => (tenths, part) = (tenths.checked_add(part)?.checked_mul(60)?, 0),
                b'.' => shows_tenths = true,
                _ => part = part.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)?,
            }
        }
        let seconds_part = part.checked_mul(Clock::unit(shows_tenths))?;
        Some(Clock { tenths: tenths.checked_mul(10)?.checked_add(seconds_part)?, shows_tenths })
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

/// The last digit of a number.
fn digit(number: u32) -> char {
    char::from(b'0' + (number % 10) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_that_come_back_exactly_become_numbers() {
        let parse = |comment| Commands::parse(comment, &mut String::new()).map(Commands::form);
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
