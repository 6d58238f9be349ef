//! Classes of games by speed and rating. The commonest filters take or leave each class whole.

use zobrist::Color;
use zobrist_pgn::{Speed, Tags};

use super::TagKind;
use crate::{GameFilter, MissingTags};

/// Where each of Lichess's bands of the average rating begins.
pub const RATING_BANDS: [u16; 9] = [0, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2500];
const RATING_STEP: u16 = 100;

/// Each part is 0 if it is unknown, and otherwise one more than what it stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameClass {
    /// A place in [`Speed::ALL`].
    pub speed: u8,
    /// The lower rating, in steps.
    pub lower: u8,
    /// A place in [`RATING_BANDS`].
    pub band: u8,
}

impl GameClass {
    pub fn of(tags: &Tags) -> GameClass {
        let speed =
            tags.speed().and_then(|speed| Speed::ALL.iter().position(|&other| other == speed));
        let mut class =
            GameClass { speed: speed.map_or(0, |place| place as u8 + 1), ..GameClass::default() };
        if let [Some(white), Some(black)] = Color::ALL.map(|color| tags.rating(color)) {
            class.lower = (white.min(black) / RATING_STEP + 1).min(u8::MAX.into()) as u8;
            class.band =
                RATING_BANDS.partition_point(|&lowest| lowest <= white.midpoint(black)) as u8;
        }
        class
    }
}

impl GameFilter {
    /// Whether the games of each class all pass, or all fail.
    pub(crate) fn goes_by_class(&self) -> bool {
        let is_edge = |rating: u16| RATING_BANDS.contains(&rating);
        let is_step = |rating: u16| {
            rating.is_multiple_of(RATING_STEP) && rating / RATING_STEP < u8::MAX.into()
        };
        let (speeds, average_ratings) = (self.speeds.clone(), self.average_ratings.clone());
        self.min_rating.is_none_or(is_step)
            && average_ratings
                .iter()
                .all(|band| is_edge(*band.start()) && is_edge(band.end().wrapping_add(1)))
            && *self
                == GameFilter {
                    speeds,
                    average_ratings,
                    min_rating: self.min_rating,
                    ..GameFilter::new()
                }
    }

    /// If so many games of the class fail only for lack of a tag, they are counted in `missing`.
    pub(crate) fn takes_class(
        &self,
        class: GameClass,
        games: u64,
        missing: &mut MissingTags,
    ) -> bool {
        let known = |part: u8| usize::from(part).checked_sub(1);
        let speed = known(class.speed)
            .and_then(|place| Speed::ALL.get(place))
            .map(|&speed| self.allows_speed(speed));
        let ratings = known(class.lower)
            .zip(known(class.band).and_then(|place| RATING_BANDS.get(place)))
            .map(|(lower, average)| {
                let bands = &self.average_ratings;
                self.allows_rating(lower as u16 * RATING_STEP)
                    && (bands.is_empty() || bands.iter().any(|band| band.contains(average)))
            });
        let mut verdicts = [(TagKind::Speed, speed), (TagKind::Ratings, ratings)]
            .into_iter()
            .filter(|&(kind, _)| self.asks_for(kind));
        if verdicts.clone().all(|(_, verdict)| verdict != Some(false)) {
            verdicts
                .clone()
                .filter(|(_, verdict)| verdict.is_none())
                .for_each(|(kind, _)| missing.count(kind, games));
        }
        verdicts.all(|(_, verdict)| verdict == Some(true))
    }
}
