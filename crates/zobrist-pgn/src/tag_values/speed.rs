//! How fast a game was.

use std::{fmt, str::FromStr};

use super::ParseValueError;

/// How fast a game was, by Lichess's rule: the starting time plus 40 increments. It displays as
/// Lichess names it, and parses from that in any case.
///
/// ```
/// use zobrist_pgn::{Speed, Tags};
///
/// assert_eq!(Tags::from_iter([("TimeControl", "180+2")]).speed(), Some(Speed::Blitz));
/// assert_eq!("ultrabullet".parse(), Ok(Speed::UltraBullet));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Speed {
    /// Under 30 seconds.
    UltraBullet,
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under 6 hours.
    Classical,
    /// Longer, or without a clock.
    Correspondence,
}

impl Speed {
    /// Every speed, fastest first.
    pub const ALL: [Speed; 6] = {
        use Speed::*;
        [UltraBullet, Bullet, Blitz, Rapid, Classical, Correspondence]
    };

    /// The speed of a game in which each side has this many seconds for 40 moves.
    pub(super) fn from_seconds(seconds: f64) -> Speed {
        const LIMITS: [f64; 5] = [30.0, 180.0, 480.0, 1500.0, 21_600.0];
        Speed::ALL[LIMITS.iter().filter(|&&limit| seconds >= limit).count()]
    }

    fn name(self) -> &'static str {
        ["ultraBullet", "bullet", "blitz", "rapid", "classical", "correspondence"][self as usize]
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Speed {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Speed, ParseValueError> {
        let speed = Speed::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(text));
        speed.ok_or(ParseValueError(
            "ultraBullet, bullet, blitz, rapid, classical or correspondence",
        ))
    }
}
