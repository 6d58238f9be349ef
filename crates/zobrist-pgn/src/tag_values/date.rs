//! Dates, of which the month and the day may be unknown.

use std::{fmt, str::FromStr};

use super::{
    ParseValueError,
    pieces::{Piece, pieces},
};

/// A year, perhaps with its month and day. It parses from `1972`, `1972-07`, `1972.07.??` or a whole
/// date with one meaning, such as `23 July 1972`, and displays as PGN writes it. An unknown month or day sorts first.
///
/// ```
/// let date: zobrist_pgn::Date = "1972-07".parse()?;
/// assert_eq!((date.year(), date.month(), date.day()), (1972, Some(7), None));
/// assert_eq!(date.to_string(), "1972.07.??");
/// # Ok::<(), zobrist_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// The date with these parts, if the year is from 1 to 9999, the month from 1 to 12 and the day
    /// from 1 to 31. A day counts only with its month.
    #[inline]
    pub fn new(year: u16, month: Option<u8>, day: Option<u8>) -> Option<Date> {
        let is_valid =
            matches!((year, month, day), (1..=9999, None | Some(1..=12), None | Some(1..=31)));
        is_valid.then_some(Date { year, month, day: month.and(day) })
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<u8> {
        self.day
    }

    /// Whether the calendar has it. Tags such as `1990.02.30` occur, and are read as they stand.
    pub fn exists(self) -> bool {
        let year = self.year();
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match self.month() {
            Some(2) => 28 + u8::from(is_leap),
            Some(4 | 6 | 9 | 11) => 30,
            _ => 31,
        };
        self.day().is_none_or(|day| day <= days)
    }

    /// As much of a date as a tag makes certain. `03/04/2024` gives only its year.
    pub(crate) fn from_tag(value: &str) -> Option<Date> {
        parse_standard(value).or_else(|| parse_written(value))
    }

    /// Whether this date is before `other`, whatever their unknown parts are.
    #[inline]
    pub fn is_surely_before(self, other: Date) -> bool {
        self.latest() < other
    }

    /// The first day that this date may stand for.
    pub fn earliest(self) -> Date {
        Date { month: self.month.or(Some(1)), day: self.day.or(Some(1)), ..self }
    }

    /// The last day that this date may stand for, as if every month had 31.
    #[inline]
    pub fn latest(self) -> Date {
        Date { month: self.month.or(Some(12)), day: self.day.or(Some(31)), ..self }
    }
}

impl FromStr for Date {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Date, ParseValueError> {
        let whole_date = || parse_written(text).filter(|date| date.day.is_some());
        let date = parse_standard(text).or_else(whole_date);
        date.ok_or(ParseValueError("a date such as 2024, 2024-06 or 2024-06-30"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().try_for_each(|part| match part {
            Some(number) => write!(f, ".{number:02}"),
            None => f.write_str(".??"),
        })
    }
}

/// Reads the year first, as PGN and ISO 8601 have it.
fn parse_standard(text: &str) -> Option<Date> {
    let mut parts = text.trim().split(['.', '-', '/']);
    let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
    let mut part = |highest: u8| match parts.next() {
        None | Some("??" | "?" | "00") => Some(None),
        Some(text) => text.parse().ok().filter(|n| (1..=highest).contains(n)).map(Some),
    };
    let (month, day) = (part(12)?, part(31)?);
    (year > 0 && parts.next().is_none()).then_some(Date { year, month, day: month.and(day) })
}

#[derive(Clone, Copy, PartialEq)]
enum DatePart {
    Year(u16),
    NamedMonth(u8),
    /// A day or a month.
    Number(u8),
    Unknown,
}

/// Reads the parts in any order. A year of two digits has no certain century, and gives no date.
#[cold]
fn parse_written(text: &str) -> Option<Date> {
    use DatePart::{NamedMonth, Number, Unknown, Year};
    let parts = parts(text);
    let (place, year) = parts.iter().enumerate().find_map(|(place, part)| match part {
        Year(year) => Some((place, *year)),
        _ => None,
    })?;
    let is_year_first = place == 0;
    let others = if is_year_first { &parts[1..] } else { &parts[..place] };
    let (month, day) = match *others {
        // A weekday can pass for a month, as "mardi" does for March, but it comes before the date.
        [.., NamedMonth(month), Number(day)] | [.., Number(day), NamedMonth(month)] => {
            (Some(month), Some(day))
        }
        [NamedMonth(month)] | [Unknown, NamedMonth(month)] => (Some(month), None),
        [Number(month), Number(day)] if is_year_first && month <= 12 => (Some(month), Some(day)),
        [Number(a), Number(b)] if a == b || a.max(b) > 12 => (Some(a.min(b)), Some(a.max(b))),
        [Number(month)] | [Unknown, Number(month)] if !is_year_first => (Some(month), None),
        [Number(month), Unknown] => (Some(month), None),
        _ => (None, None),
    };
    let month = month.filter(|month| (1..=12).contains(month));
    Some(Date { year, month, day: month.and(day).filter(|day| (1..=31).contains(day)) })
}

/// The parts of a date, without its weekday, time of day and time zone.
fn parts(text: &str) -> Vec<DatePart> {
    use Piece::{Digits, Sign, Word};
    let pieces: Vec<_> = pieces(text).collect();
    let (mut rest, mut parts) = (&pieces[..], Vec::new());
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (Digits(_), [Sign(':'), ..]) => skip_time(rest),
            (Sign('?'), _) => {
                parts.push(DatePart::Unknown);
                &after[after.iter().take_while(|&&piece| piece == Sign('?')).count()..]
            }
            (Digits(digits), _) => {
                parts.extend(numeric_parts(digits));
                after
            }
            (Word(word), _) => {
                parts.extend(month_number(word).map(DatePart::NamedMonth));
                after
            }
            (Sign(_), _) => after,
        };
    }
    parts
}

/// Passes over `14:05:00.250+02:00`.
fn skip_time<'a, 'b>(mut rest: &'a [Piece<'b>]) -> &'a [Piece<'b>] {
    rest = &rest[1..];
    while let [Piece::Sign(':' | '.' | '+' | '-'), Piece::Digits(_), after @ ..] = rest {
        rest = after;
    }
    rest
}

fn numeric_parts(digits: &str) -> Vec<DatePart> {
    let number = |digits: &str| digits.parse().map_or(DatePart::Unknown, DatePart::Number);
    let year = |digits: &str| digits.parse().ok().filter(|year| (1000..3000).contains(year));
    match digits.len() {
        1 | 2 if digits.bytes().all(|digit| digit == b'0') => vec![DatePart::Unknown],
        1 | 2 => vec![number(digits)],
        4 => year(digits).map(DatePart::Year).into_iter().collect(),
        // There is no month 20, so `20062024` ends with its year.
        8 => match (year(&digits[..4]).filter(|_| &digits[4..6] <= "12"), year(&digits[4..])) {
            (Some(year), _) => {
                vec![DatePart::Year(year), number(&digits[4..6]), number(&digits[6..])]
            }
            (_, Some(year)) => {
                vec![number(&digits[..2]), number(&digits[2..4]), DatePart::Year(year)]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// The month of a Roman numeral, or of a name in English, German, Dutch, French, Spanish or Italian.
fn month_number(word: &str) -> Option<u8> {
    #[rustfmt::skip]
    const MONTHS: [(&str, &[&str]); 12] = [
        ("i", &["jan", "jän", "ene", "gen"]), ("ii", &["feb", "fév", "fev"]),
        ("iii", &["mar", "mär", "mrz", "maa", "mrt"]), ("iv", &["apr", "avr", "abr"]),
        ("v", &["may", "mai", "mei", "mag"]), ("vi", &["jun", "juin", "giu"]),
        ("vii", &["jul", "juil", "lug"]), ("viii", &["aug", "aoû", "aou", "ago"]),
        ("ix", &["sep", "set"]), ("x", &["oct", "okt", "ott"]),
        ("xi", &["nov"]), ("xii", &["dec", "dez", "déc", "dic"]),
    ];
    let word = word.to_lowercase();
    let is_named = |(numeral, starts): &(&str, &[&str])| {
        word == *numeral || starts.iter().any(|start| word.starts_with(start))
    };
    MONTHS.iter().position(is_named).map(|index| index as u8 + 1)
}
