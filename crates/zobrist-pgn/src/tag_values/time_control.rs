//! Reading the `TimeControl` tag, as the standard writes it and as people do.

use super::{
    Speed,
    pieces::{Piece, pieces},
};
use crate::Tags;

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
/// The length of game by which Lichess compares time controls.
const MOVES: f64 = 40.0;

/// The value of a `TimeControl` tag. A bare `90+30` counts seconds online, as the standard says, but
/// minutes over the board, so its speed depends on where the game was played.
///
/// ```
/// use zobrist_pgn::{Speed, Tags};
///
/// let speed = |site| Tags::from_iter([("TimeControl", "90+30"), ("Site", site)]).speed();
/// assert_eq!(speed("Oslo NOR"), Some(Speed::Classical));
/// assert_eq!(speed("https://lichess.org/abcdefgh"), Some(Speed::Rapid));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    online: Speed,
    over_the_board: Speed,
}

impl TimeControl {
    /// Reads the first period of a value, as the standard writes it or as people do: `5400+30`,
    /// `90 min + 30 sec`, `G/60 d5`, `3|2`, `Rapid`.
    pub fn from_tag(value: &str) -> Option<TimeControl> {
        standard_period(value).map(TimeControl::from).or_else(|| written_control(value))
    }

    /// The speed, if it is the same wherever the game was played.
    #[inline]
    pub fn speed(self) -> Option<Speed> {
        (self.online == self.over_the_board).then_some(self.online)
    }

    /// The speed, if the `Site` tag alone settles it, as that of a game on Lichess does.
    pub fn speed_at(self, site: &str) -> Option<Speed> {
        self.speed().or_else(|| is_lichess_game(site).then_some(self.online))
    }

    /// The speed of a game with these tags.
    pub fn speed_in(self, tags: &Tags) -> Speed {
        let by_site = self.speed().or_else(|| self.speed_at(tags.get("Site")?));
        by_site
            .unwrap_or_else(|| if counts_seconds(tags) { self.online } else { self.over_the_board })
    }
}

impl From<Speed> for TimeControl {
    fn from(speed: Speed) -> TimeControl {
        TimeControl { online: speed, over_the_board: speed }
    }
}

impl From<Period> for TimeControl {
    fn from(period: Period) -> TimeControl {
        let unit = if period.may_be_in_minutes() { MINUTE } else { 1.0 };
        TimeControl { online: period.speed(1.0), over_the_board: period.speed(unit) }
    }
}

/// Broadcasts and studies have longer paths.
fn is_lichess_game(site: &str) -> bool {
    site.strip_prefix("https://lichess.org/").is_some_and(|id| id.len() == 8)
}

/// Whether a server or a match runner wrote the game. Both follow the standard.
fn counts_seconds(tags: &Tags) -> bool {
    const SERVERS: [&str; 8] =
        ["lichess", "chess24", "playchess", "chessclub", "freechess", "fics", "icc", "online"];
    let site = tags.get("Site").unwrap_or_default().to_ascii_lowercase();
    let is_broadcast = site.contains("/broadcast/")
        || ["BroadcastName", "BroadcastURL"].iter().any(|name| tags.get(name).is_some());
    let is_online = site.contains("://")
        || site.contains("chess.com")
        || site.split(|c: char| !c.is_alphanumeric()).any(|word| SERVERS.contains(&word));
    let is_from_match_runner = tags.get("GameDuration").is_some();
    is_from_match_runner || (is_online && !is_broadcast)
}

/// The first period of a time control, in seconds.
struct Period {
    base: f64,
    /// Whether the value names the unit of the base time.
    has_unit: bool,
    /// The number of moves that the base time is for, if not the whole game.
    moves: Option<f64>,
    increment: f64,
}

impl Period {
    /// Nobody over the board has a fraction of a second, or one second on top of ten minutes, so
    /// `10+0.1` and `60+1` are engines' controls. `180+2` is blitz everywhere.
    fn may_be_in_minutes(&self) -> bool {
        let Period { base, increment, .. } = *self;
        let is_for_engines =
            base.fract() != 0.0 || increment.fract() != 0.0 || (increment == 1.0 && base >= 10.0);
        !self.has_unit && !is_for_engines && (base < 180.0 || (base == 180.0 && increment >= 30.0))
    }

    /// The speed, if the base time counts units of so many seconds.
    fn speed(&self, unit: f64) -> Speed {
        let periods = self.moves.map_or(1.0, |moves| (MOVES / moves).max(1.0));
        Speed::from_seconds(self.base * unit * periods + MOVES * self.increment)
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
    Some(Period { base: number(base)?, has_unit: false, moves, increment: number(increment)? })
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
fn written_control(value: &str) -> Option<TimeControl> {
    if matches!(value.trim(), "-" | "∞") {
        return Some(Speed::Correspondence.into());
    }
    let terms = terms(&value.to_lowercase().replace("''", "\""))?;
    let named = terms.iter().find_map(|term| match term {
        Term::Named(speed) => Some(TimeControl::from(*speed)),
        _ => None,
    });
    let has_units = terms.iter().any(|term| matches!(term, Term::Unit(_) | Term::InMinutes));
    match named {
        // In `Rapid 15+10` the name shows that the numbers are not all seconds.
        Some(named) if !has_units => Some(named),
        _ if !has_units && terms.contains(&Term::Unknown) => None,
        _ => written_period(&terms).map(TimeControl::from).or(named),
    }
}

fn written_period(mut terms: &[Term]) -> Option<Period> {
    use Term::{Increment, Moves, Number, Per, Plus};
    let bare_unit = if terms.contains(&Term::InMinutes) { MINUTE } else { 1.0 };
    let (mut base, mut moves, mut increment) = (None, None, None);
    // The count of moves belongs to the first period only if no later period has begun.
    let mut periods = 0;
    let (mut previous, mut base_has_unit) = (None, false);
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
                    base_has_unit |= periods == 0 && (unit.is_some() || bare_unit == MINUTE);
                    periods += 1;
                }
                rest
            }
            _ => after,
        };
        previous = Some(*first);
    }
    base.or(increment)?;
    let (base, increment) = (base.unwrap_or(0.0), increment.unwrap_or(0.0));
    Some(Period { base, has_unit: base_has_unit, moves, increment })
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
            // `1 in 3 days` counts moves, as `1/3 days` does.
            [Digits(moves), Word("in"), Digits(_), ..] => {
                terms.extend([Term::Number(number(moves)?), Term::Per]);
                2
            }
            // In `G/60 d5` and `2700d5` the letter stands for delay, and in `3d` and `1d12h` for days.
            [Word("d"), Digits(_) | Sign('/'), ..]
                if terms.contains(&Term::InMinutes)
                    || matches!(rest, [_, Digits(_)] | [_, Digits(_), Sign(_) | Word("s"), ..]) =>
            {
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
