//! Ratings as people write them.

use super::pieces::{Piece, pieces};

/// The rating in a value such as `2450`, `2450?`, `2,450`, `2450.0`, `(2450)`, `DWZ=2450` or
/// `1850/12`. A value with two ratings has none, and 0 stands for an unrated player.
pub(crate) fn parse(value: &str) -> Option<u16> {
    // Lichess marks a provisional rating with a question mark.
    let plain = value.trim().trim_end_matches('?').parse().ok();
    plain.or_else(|| parse_decorated(value)).filter(|&rating| rating > 0)
}

#[cold]
fn parse_decorated(value: &str) -> Option<u16> {
    use Piece::{Digits, Sign};
    let pieces: Vec<_> = pieces(value).collect();
    let (mut rest, mut ratings) = (&pieces[..], Vec::new());
    while !rest.is_empty() {
        rest = match rest {
            [Digits(thousands), Sign(',' | '.' | '\'' | '’'), Digits(units), rest @ ..]
            | [Digits(thousands), Digits(units), rest @ ..]
                if thousands.len() == 1 && units.len() == 3 =>
            {
                ratings.push([*thousands, units].concat());
                rest
            }
            // Shorter numbers are counts of games, and what follows a point is a fraction.
            [Digits(number), Sign(',' | '.'), Digits(_), rest @ ..]
            | [Digits(number), rest @ ..] => {
                ratings.extend((3..=4).contains(&number.len()).then(|| number.to_string()));
                rest
            }
            _ => &rest[1..],
        };
    }
    let is_negative = pieces.first() == Some(&Sign('-'));
    ratings.dedup();
    match &ratings[..] {
        [rating] if !is_negative => rating.parse().ok(),
        _ => None,
    }
}
