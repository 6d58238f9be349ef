//! The time at which a game began.

/// The time in a `UTCTime` tag.
///
/// ```
/// use zobrist_pgn::TimeOfDay;
///
/// assert_eq!(TimeOfDay::from_tag("1:02:03"), TimeOfDay::from_seconds(3723));
/// assert_eq!(TimeOfDay::from_tag("??:??:??"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeOfDay {
    seconds: u32,
}

impl TimeOfDay {
    /// The time so many seconds after midnight, if that is on the same day.
    pub fn from_seconds(seconds: u32) -> Option<TimeOfDay> {
        (seconds < 24 * 3600).then_some(TimeOfDay { seconds })
    }

    /// The time in a value such as `21:30:05`, `21:30` or `21:30:05 UTC`.
    pub fn from_tag(value: &str) -> Option<TimeOfDay> {
        let clock = value.trim().trim_end_matches("UTC").trim_end_matches(['Z', ' ']);
        let mut parts = clock.splitn(3, ':').map(|part| part.parse().ok().filter(|&n| n < 60));
        let (hours, minutes): (u32, u32) = (parts.next()??, parts.next()??);
        TimeOfDay::from_seconds(3600 * hours + 60 * minutes + parts.next().unwrap_or(Some(0))?)
    }

    /// The seconds since midnight.
    pub fn seconds(self) -> u32 {
        self.seconds
    }
}
