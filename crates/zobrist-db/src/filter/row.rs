//! Deciding whether a game passes, from its tags or from a row of columns.

use std::ops::RangeInclusive;

use zobrist::{Color, Position};
use zobrist_pgn::{Date, GameResult, Speed, Tags};

use super::{OpeningTest, Party, TagKind, TextTest};
use crate::{GameFilter, MissingTags, PlayerOutcome};

/// A game as a column store holds it, for [`GameFilter::side_in_row`]. Each value must be what
/// [`Tags`] gives for the game. The filter asks only for those that its conditions need.
pub(crate) trait GameRow {
    /// The game's result.
    fn result(&self) -> GameResult;

    /// As [`Tags::rating`].
    fn rating(&self, color: Color) -> Option<u16>;

    /// As [`Tags::date`].
    fn date(&self) -> Option<Date>;

    /// As [`Tags::speed`].
    fn speed(&self) -> Option<Speed>;

    /// The [`TextTest::verdict`] of the test at this index of [`GameFilter::text_tests`], or `None`
    /// if the game lacks its tag.
    fn verdict(&self, test: usize) -> Option<bool>;
    /// The length of the main line.
    fn plies(&self) -> usize;
    /// The verdict of the filter's test of the opening, by the tag or else by the moves.
    fn opening(&self, test: &OpeningTest) -> Option<bool>;
}

/// A game whose tags are read as they are asked for.
pub(crate) struct TagRow<'a> {
    pub tags: &'a Tags,
    pub result: GameResult,
    pub tests: &'a [TextTest],
    pub plies: usize,
    /// Those of the main line, if it is of standard chess.
    pub positions: &'a [Position],
}

impl GameRow for TagRow<'_> {
    fn result(&self) -> GameResult {
        self.result
    }

    fn rating(&self, color: Color) -> Option<u16> {
        self.tags.rating(color)
    }

    fn date(&self) -> Option<Date> {
        self.tags.date()
    }

    fn speed(&self) -> Option<Speed> {
        self.tags.speed()
    }

    fn verdict(&self, test: usize) -> Option<bool> {
        let test = &self.tests[test];
        test.verdict(self.tags.get(test.tag_name())?)
    }

    fn plies(&self) -> usize {
        self.plies
    }

    fn opening(&self, test: &OpeningTest) -> Option<bool> {
        self.tags
            .get("Opening")
            .and_then(|name| test.of_tag(name))
            .or_else(|| test.of_line(self.positions))
    }
}

impl GameFilter {
    /// If a game passes, the side that the player had, which is White without a player. One that fails only for
    /// lack of a tag is counted in `missing`.
    #[inline]
    pub(crate) fn side_in_row(
        &self,
        row: &impl GameRow,
        missing: &mut MissingTags,
    ) -> Option<Color> {
        if (!self.results.is_empty() && !self.results.contains(&row.result()))
            || self.plies.as_ref().is_some_and(|plies| !plies.contains(&row.plies()))
        {
            return None;
        }
        // A game counts as lacking a tag only if nothing else rules it out, so the tests go on.
        let mut unknown = 0_u32;
        let mut fails = |kind: TagKind, verdict: Option<bool>| {
            unknown |= u32::from(verdict.is_none()) << kind as u32;
            verdict == Some(false)
        };
        if (self.asks_for(TagKind::Ratings) && fails(TagKind::Ratings, self.test_ratings(row)))
            || (self.asks_for(TagKind::Date)
                && fails(TagKind::Date, row.date().map(|date| self.allows_date(date))))
            || (self.asks_for(TagKind::Speed)
                && fails(TagKind::Speed, row.speed().map(|speed| self.allows_speed(speed))))
        {
            return None;
        }
        let side = self.find_side(row);
        if let Err(lacking) = side {
            fails(lacking?, None);
        }
        let fails_text = |(number, test): (usize, &TextTest)| match test {
            TextTest::Name(..) => false,
            TextTest::WithoutEvent(_) => row.verdict(number) == Some(false),
            _ => fails(test.kind(), row.verdict(number)),
        };
        if self.text_tests.iter().enumerate().any(fails_text)
            || self.opening.as_ref().is_some_and(|test| fails(TagKind::Opening, row.opening(test)))
        {
            return None;
        }
        missing.count_kinds(unknown);
        side.ok().filter(|_| unknown == 0)
    }

    #[inline]
    fn test_ratings(&self, row: &impl GameRow) -> Option<bool> {
        let (white, black) = (row.rating(Color::White)?, row.rating(Color::Black)?);
        let is_in_band = |band: &RangeInclusive<u16>| band.contains(&white.midpoint(black));
        let bands = &self.average_ratings;
        Some(
            self.allows_rating(white)
                && self.allows_rating(black)
                && (bands.is_empty() || bands.iter().any(is_in_band)),
        )
    }

    #[inline]
    pub(crate) fn allows_rating(&self, rating: u16) -> bool {
        self.min_rating.is_none_or(|min| rating >= min)
            && self.max_rating.is_none_or(|max| rating <= max)
    }

    #[inline]
    pub(crate) fn allows_date(&self, date: Date) -> bool {
        let may_be_inside = self.since.is_none_or(|since| !date.is_surely_before(since))
            && self.until.is_none_or(|until| !until.is_surely_before(date));
        let is_surely_inside = || {
            self.since.is_none_or(|since| date.earliest() >= since.earliest())
                && self.until.is_none_or(|until| date.latest() <= until.latest())
        };
        may_be_inside && (!self.needs_sure_date || is_surely_inside())
    }

    #[inline]
    pub(crate) fn allows_speed(&self, speed: Speed) -> bool {
        self.speeds.contains(&speed)
    }

    /// The player, the opponent and the outcome must all fit with the player on one side. The error has the
    /// tag whose lack is all that stands in the way.
    #[inline]
    fn find_side(&self, row: &impl GameRow) -> Result<Color, Option<TagKind>> {
        let is_allowed = |side: Color| {
            let is_wanted = |outcome| self.outcomes.contains(&outcome);
            self.color.is_none_or(|color| color == side)
                && (self.outcomes.is_empty()
                    || PlayerOutcome::of(side, row.result()).is_some_and(is_wanted))
        };
        let (mut is_asked, mut is_named, mut lacking) = (false, false, None);
        for side in Color::ALL.into_iter().filter(|&side| is_allowed(side)) {
            let mut fits = true;
            for (test, condition) in self.text_tests.iter().enumerate() {
                if let TextTest::Name(role, color, _) = *condition
                    && (role == Party::Player) == (color == side)
                {
                    let verdict = row.verdict(test);
                    (is_asked, is_named) = (true, is_named || verdict.is_some());
                    fits &= verdict == Some(true);
                }
            }
            let is_rated =
                |ratings: &RangeInclusive<u16>| Some(ratings.contains(&row.rating(!side)?));
            match fits.then(|| self.opponent_ratings.as_ref().map_or(Some(true), is_rated)) {
                Some(Some(true)) => return Ok(side),
                Some(None) => lacking = Some(TagKind::Ratings),
                _ => {}
            }
        }
        Err(lacking.or((is_asked && !is_named).then_some(TagKind::Players)))
    }
}
