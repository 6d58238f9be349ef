//! Reading the `TimeControl` tag, as the standard writes it and as people do.

use super::{
    Speed,
    pieces::{Piece, pieces},
};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
/// The length of game by which Lichess compares time controls.
const MOVES: f64 = 40.0;

pub(super) fn speed(value: &str) -> Option<Speed> {
    standard_period(value).map(Period::speed).or_else(|| written_speed(value))
}

/// The first period of a time control, in seconds.
#[derive(Default)]
struct Period {
    base: f64,
    /// The number of moves that the base time is for, if not the whole game.
    moves: Option<f64>,
    increment: f64,
}

impl Period {
    fn speed(self) -> Speed {
        let periods = self.moves.map_or(1.0, |moves| (MOVES / moves).max(1.0));
        Speed::from_seconds(self.base * periods + MOVES * self.increment)
    }
}

/// Reads `300`, `180+2`, `40/7200:3600` or `*60`.
fn standard_period(value: &str) -> Option<Period> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|n| n.is_finite() && *n >= 0.0);
    let (period, later) = value.split_once(':').unwrap_or((value, ""));
    // `1:30:00` is a clock's face, and not three periods of a few seconds.
    if !later.is_empty() && period.trim().len() <= 2 {
        return None;
    }
    let (period, increment) = period.trim().split_once('+').unwrap_or((period.trim(), "0"));
    let (moves, base) = match period.split_once('/') {
        Some((moves, seconds)) => (Some(number(moves)?), seconds),
        None => (None, period.trim_start_matches('*')),
    };
    Some(Period { base: number(base)?, moves, increment: number(increment)? })
}

/// What a piece of a written time control says.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Number(f64),
    /// So many seconds.
    Unit(f64),
    Moves,
    /// `/`, "per" or "a".
    Per,
    Plus,
    /// "Increment" or "delay", which may stand before or after its time.
    Increment,
    /// The `G` of `G/90` or the bar of `3|2`: forms that count in minutes.
    InMinutes,
    Named(Speed),
    Unknown,
}

#[cold]
fn written_speed(value: &str) -> Option<Speed> {
    if matches!(value.trim(), "-" | "∞") {
        return Some(Speed::Correspondence);
    }
    let terms = terms(&value.to_lowercase().replace("''", "\""))?;
    let named = terms.iter().find_map(|term| match term {
        Term::Named(speed) => Some(*speed),
        _ => None,
    });
    let has_units = terms.iter().any(|term| matches!(term, Term::Unit(_) | Term::InMinutes));
    match named {
        // In `Rapid 15+10` the name shows that the numbers are not all seconds.
        Some(speed) if !has_units => Some(speed),
        _ if !has_units && terms.contains(&Term::Unknown) => None,
        _ => written_period(&terms).map(Period::speed).or(named),
    }
}

fn written_period(mut terms: &[Term]) -> Option<Period> {
    use Term::{Increment, Moves, Number, Per, Plus};
    let bare_unit = if terms.contains(&Term::InMinutes) { MINUTE } else { 1.0 };
    let (mut base, mut moves, mut increment) = (None, None, None);
    // The count of moves belongs to the first period only if no later period has begun.
    let mut periods = 0;
    let mut previous = None;
    while let [first, after @ ..] = terms {
        terms = match *terms {
            [Number(count), Moves, ..] | [Number(count), Per, Number(_), ..] => {
                moves = moves.or((periods <= 1).then_some(count));
                after
            }
            [Number(count), ..] if previous == Some(Per) && periods == 1 && !has_unit(after) => {
                moves = moves.or(Some(count));
                after
            }
            [Number(count), ..] => {
                let (time, unit, rest) = duration(count, after);
                let is_per_move = matches!(rest, [Per, Moves, ..]);
                let is_increment = match unit {
                    _ if is_per_move || previous == Some(Increment) => true,
                    Some(unit) => base.is_some() && unit == 1.0,
                    None => base.is_some() && matches!(previous, Some(Plus | Term::InMinutes)),
                };
                if is_increment || (base.is_some() && rest.first() == Some(&Increment)) {
                    increment = increment.or(Some(time));
                } else {
                    base = base.or(Some(if unit.is_some() { time } else { time * bare_unit }));
                    periods += 1;
                }
                rest
            }
            _ => after,
        };
        previous = Some(*first);
    }
    base.or(increment)?;
    Some(Period { base: base.unwrap_or(0.0), moves, increment: increment.unwrap_or(0.0) })
}

fn has_unit(after_number: &[Term]) -> bool {
    matches!(after_number, [Term::Unit(_), ..])
}

/// The seconds of a time that starts with `count`, its largest unit, and the terms after it.
fn duration(count: f64, after: &[Term]) -> (f64, Option<f64>, &[Term]) {
    use Term::{Number, Unit};
    match after {
        [Unit(HOUR), Number(minutes), Unit(MINUTE), rest @ ..] => {
            (count * HOUR + minutes * MINUTE, Some(HOUR), rest)
        }
        [Unit(HOUR), Number(minutes), rest @ ..] if !has_unit(rest) => {
            (count * HOUR + minutes * MINUTE, Some(HOUR), rest)
        }
        [Unit(unit), rest @ ..] => (count * unit, Some(*unit), rest),
        _ => (count, None, after),
    }
}

/// The terms of a value in lower case, or `None` if it has a time with two meanings.
fn terms(value: &str) -> Option<Vec<Term>> {
    use Piece::{Digits, Sign, Word};
    let number = |digits: &str| digits.parse::<f64>().ok();
    let pieces: Vec<_> = pieces(value).collect();
    let (mut rest, mut terms) = (&pieces[..], Vec::new());
    while !rest.is_empty() {
        let taken = match *rest {
            [Digits(hours), Sign(':'), Digits(minutes), Sign(':'), Digits(_), ..] => {
                let minutes = 60.0 * number(hours)? + number(minutes)?;
                terms.extend([Term::Number(minutes), Term::Unit(MINUTE)]);
                5
            }
            // `1:30` may be hours or minutes, but nobody has 5 hours and 0 minutes.
            [Digits(minutes), Sign(':'), Digits(seconds), ..] if seconds.len() == 2 => {
                let minutes = number(minutes).filter(|&minutes| minutes >= 3.0)?;
                terms.extend([Term::Number(minutes), Term::Unit(MINUTE)]);
                3
            }
            [Digits(whole), Sign('.' | ','), Digits(tenths), ..] if tenths.len() == 1 => {
                terms.push(Term::Number(number(whole)? + number(tenths)? / 10.0));
                3
            }
            // In `G/60 d5` the letter stands for delay, and in `3d` for days.
            [Word("d"), Digits(_) | Sign('/'), ..] if terms.contains(&Term::InMinutes) => {
                terms.push(Term::Increment);
                1 + usize::from(rest[1] == Sign('/'))
            }
            [Word("g" | "sd" | "game"), Digits(_) | Sign('/') | Word("in"), ..] => {
                terms.push(Term::InMinutes);
                1 + usize::from(rest[1] == Sign('/'))
            }
            [piece, ..] => {
                terms.extend(term(piece));
                1
            }
            [] => 1,
        };
        rest = &rest[taken..];
    }
    Some(terms)
}

fn term(piece: Piece<'_>) -> Option<Term> {
    use Piece::{Digits, Sign, Word};
    let starts = |starts: &[&str]| matches!(piece, Word(word) if starts.iter().any(|start| word.starts_with(start)));
    Some(match piece {
        Digits(digits) => Term::Number(digits.parse().ok()?),
        Sign('"' | '″' | '”') | Word("s") => Term::Unit(1.0),
        Sign('\'' | '′' | '’') | Word("m" | "mn") => Term::Unit(MINUTE),
        Word("h" | "hr" | "hrs" | "std") => Term::Unit(HOUR),
        Word("d") => Term::Unit(DAY),
        Sign('/') | Word("per" | "a" | "each" | "every" | "pro" | "par" | "por") => Term::Per,
        Sign('+') | Word("plus") => Term::Plus,
        Sign('|') => Term::InMinutes,
        Sign(_) | Word("in" | "for" | "with" | "and" | "then") => return None,
        Word("standard" | "classic") => Term::Named(Speed::Classical),
        Word("daily" | "unlimited" | "untimed" | "none") => Term::Named(Speed::Correspondence),
        _ if starts(&["sec", "sek", "seg"]) => Term::Unit(1.0),
        _ if starts(&["min"]) => Term::Unit(MINUTE),
        _ if starts(&["hour", "heure", "hora", "stunde"]) => Term::Unit(HOUR),
        _ if starts(&["day", "tag", "jour", "día", "dia"]) => Term::Unit(DAY),
        _ if starts(&["mov", "mv", "zug", "züg", "coup", "jugada"]) => Term::Moves,
        _ if starts(&["inc", "delay", "bonus"]) => Term::Increment,
        Word(word) => word.parse().map_or(Term::Unknown, Term::Named),
    })
}
