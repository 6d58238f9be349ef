//! The typed values of some games, read a column at a time. Each distinct text is read only once.

use zobrist::Color;
use zobrist_pgn::{Date, GameResult, Round, Speed, Tags, TimeControl, TimeOfDay};

use crate::{
    GameFilter, MissingTags, SortBy,
    filter::OpeningTest,
    filter::{GameRow, SortKey, TagKind, TextTest},
    index::format::ReplayBuffer,
    index::format::{Decoded, Fault, Field, SegmentReader},
    search::{Day, Entry, Hit, RankingKeys, ranking},
};

/// In the order in which [`Tags::date`] tries them.
const DATE_FIELDS: [Field; 3] = [Field::Date, Field::UtcDate, Field::EventDate];
const RATING_FIELDS: [Field; 2] = [Field::WhiteElo, Field::BlackElo];

/// What the texts of a column mean.
struct Typed<T> {
    /// Under each code that has been met.
    meanings: Vec<Option<Option<T>>>,
    /// For each of the games that were last loaded.
    values: Vec<Option<T>>,
}

impl<T> Default for Typed<T> {
    fn default() -> Typed<T> {
        Typed { meanings: Vec::new(), values: Vec::new() }
    }
}

impl<T: Copy> Typed<T> {
    fn load(
        &mut self,
        segment: &SegmentReader<'_>,
        field: Field,
        hits: &[Hit],
        read: impl Fn(&str) -> Option<T>,
    ) -> Decoded<()> {
        let Typed { meanings, values } = self;
        meanings.resize(1 + segment.highest_code(field), None);
        meanings[0] = Some(None);
        values.clear();
        values.resize(hits.len(), None);
        if meanings.len() == 1 {
            return Ok(());
        }
        let mut values = values.iter_mut();
        segment.codes(field, games(hits), |code| {
            let meaning = match meanings.get_mut(code as usize).ok_or(Fault::Malformed)? {
                Some(meaning) => *meaning,
                unknown => *unknown.insert(read(segment.text(field, code)?)),
            };
            *values.next().ok_or(Fault::Malformed)? = meaning;
            Ok(())
        })
    }
}

fn games(hits: &[Hit]) -> impl Iterator<Item = usize> {
    hits.iter().map(|hit| hit.game)
}

/// Tags that hold only this one, so that [`Tags`] stays the one place that reads it.
pub(super) fn only(field: Field, value: &str) -> Tags {
    Tags::from_iter([(field.name(), value)])
}

/// The buffers for one segment.
#[derive(Default)]
pub(crate) struct Rows {
    results: Vec<GameResult>,
    ratings: [Typed<u16>; 2],
    /// The first holds each game's date in the end, whichever tag gave it.
    dates: [Typed<Day>; 3],
    time_controls: Typed<TimeControl>,
    speeds: Vec<Option<Speed>>,
    times: Typed<u32>,
    times_of_day: Typed<TimeOfDay>,
    rounds: Typed<Round>,
    /// For each text test of the filter.
    verdicts: Vec<Typed<bool>>,
    plies: Vec<usize>,
    /// The verdicts of the filter's test of the opening.
    named_openings: Typed<bool>,
    openings: [Vec<u32>; 2],
    /// How many games the filter has just kept, if their results and dates are still loaded.
    kept_with_dates: Option<usize>,
}

impl Rows {
    /// Keeps the games that pass a filter. `lacks_tag` hears of those that fail only for lack of a tag.
    pub fn retain(
        &mut self,
        segment: &SegmentReader<'_>,
        filter: &GameFilter,
        hits: &mut Vec<Hit>,
        mut lacks_tag: impl FnMut(Hit, MissingTags) -> Decoded<()>,
    ) -> Decoded<()> {
        if filter.is_empty() {
            return Ok(());
        }
        self.load_for(segment, filter, hits)?;
        let has_dates = filter.asks_for(TagKind::Date);
        let (mut kept, mut missing) = (0, MissingTags::default());
        for place in 0..hits.len() {
            let hit = hits[place];
            if let Some(side) = filter.side_in_row(&Row { rows: self, place }, &mut missing) {
                (hits[kept], self.results[kept]) = (Hit { side, ..hit }, self.results[place]);
                if has_dates {
                    self.dates[0].values[kept] = self.dates[0].values[place];
                }
                kept += 1;
            } else if !missing.is_empty() {
                lacks_tag(hit, std::mem::take(&mut missing))?;
            }
        }
        hits.truncate(kept);
        self.kept_with_dates = has_dates.then_some(kept);
        Ok(())
    }

    /// Gives what totals need of each game, which must be among those that [`Rows::retain`] last
    /// kept. Its time is read only if `wants_time`.
    pub fn entries(
        &mut self,
        segment: &SegmentReader<'_>,
        hits: &[Hit],
        wants_time: bool,
    ) -> Decoded<impl Iterator<Item = Entry>> {
        if self.kept_with_dates.take() != Some(hits.len()) {
            self.load_results(segment, hits)?;
            self.load_dates(segment, hits)?;
        }
        self.load_ratings(segment, hits)?;
        if wants_time {
            self.times.load(segment, Field::UtcTime, hits, ranking::parse_time)?;
        }
        for (codes, field) in self.openings.iter_mut().zip([Field::Eco, Field::Opening]) {
            codes.clear();
            segment.codes(field, games(hits), |code| {
                codes.push(code as u32);
                Ok(())
            })?;
        }
        let rows = &*self;
        Ok((0..hits.len()).map(move |place| {
            let row = Row { rows, place };
            let ratings = Color::ALL.map(|color| row.rating(color).unwrap_or(0));
            let time = rows.times.values.get(place).copied().flatten().unwrap_or(0);
            let opening = [rows.openings[0][place], rows.openings[1][place]];
            Entry {
                keys: RankingKeys { ratings, day: row.day(), time },
                result: row.result(),
                opening,
            }
        }))
    }

    /// What [`SortBy::key`] gives for each game.
    pub fn sort_keys(
        &mut self,
        segment: &SegmentReader<'_>,
        hits: &[Hit],
        sort: SortBy,
    ) -> Decoded<Vec<SortKey>> {
        let places = 0..hits.len();
        match sort {
            SortBy::Date => {
                self.load_dates(segment, hits)?;
                self.times_of_day.load(segment, Field::UtcTime, hits, TimeOfDay::from_tag)?;
                self.rounds.load(segment, Field::Round, hits, Round::from_tag)?;
                let (times, rounds) = (&self.times_of_day.values, &self.rounds.values);
                let date = |place| Row { rows: self, place }.date();
                Ok(places.map(|n| SortKey::by_date(date(n), times[n], rounds[n])).collect())
            }
            SortBy::Rating => {
                self.load_ratings(segment, hits)?;
                let [white, black] = &self.ratings;
                Ok(places.map(|n| SortKey::by_rating(white.values[n], black.values[n])).collect())
            }
            SortBy::Length => {
                games(hits).map(|n| segment.plies(n).map(SortKey::by_length)).collect()
            }
        }
    }

    fn load_results(&mut self, segment: &SegmentReader<'_>, hits: &[Hit]) -> Decoded<()> {
        segment.results(games(hits), &mut self.results)
    }

    fn load_ratings(&mut self, segment: &SegmentReader<'_>, hits: &[Hit]) -> Decoded<()> {
        let read = |value: &str| only(Field::WhiteElo, value).rating(Color::White);
        let mut columns = self.ratings.iter_mut().zip(RATING_FIELDS);
        columns.try_for_each(|(ratings, field)| ratings.load(segment, field, hits, read))
    }

    fn load_dates(&mut self, segment: &SegmentReader<'_>, hits: &[Hit]) -> Decoded<()> {
        let read = |value: &str| only(Field::Date, value).date().map(|date| Day::new(Some(date)));
        let [dates, others @ ..] = &mut self.dates;
        dates.load(segment, DATE_FIELDS[0], hits, read)?;
        for (others, &field) in others.iter_mut().zip(&DATE_FIELDS[1..]) {
            if dates.values.contains(&None) {
                others.load(segment, field, hits, read)?;
                let pairs = dates.values.iter_mut().zip(&others.values);
                pairs.for_each(|(date, &other)| *date = date.or(other));
            }
        }
        Ok(())
    }

    /// Few time controls need the game's site, and fewer still its other tags.
    fn load_speeds(&mut self, segment: &SegmentReader<'_>, hits: &[Hit]) -> Decoded<()> {
        self.time_controls.load(segment, Field::TimeControl, hits, TimeControl::from_tag)?;
        let mut tags = Tags::new();
        self.speeds.clear();
        for (game, control) in games(hits).zip(&self.time_controls.values) {
            let mut speed = control.and_then(TimeControl::speed);
            if let (Some(control), None) = (control, speed) {
                speed =
                    control.speed_at(segment.text(Field::Site, segment.code(Field::Site, game)?)?);
                if speed.is_none() {
                    segment.tags(game, &mut tags)?;
                    speed = Some(control.speed_in(&tags));
                }
            }
            self.speeds.push(speed);
        }
        Ok(())
    }

    /// Only the games without the tag are replayed.
    fn load_openings(
        &mut self,
        segment: &SegmentReader<'_>,
        test: &OpeningTest,
        hits: &[Hit],
    ) -> Decoded<()> {
        self.named_openings.load(segment, Field::Opening, hits, |value| test.of_tag(value))?;
        let (mut buffer, mut words) = (ReplayBuffer::default(), Vec::new());
        for (game, verdict) in games(hits).zip(&mut self.named_openings.values) {
            if verdict.is_none() && test.has_names() {
                *verdict = test
                    .of_line(buffer.replay(segment.line(game, &mut words)?)?.standard_positions());
            }
        }
        Ok(())
    }

    /// Loads only the columns that a filter will ask for.
    fn load_for(
        &mut self,
        segment: &SegmentReader<'_>,
        filter: &GameFilter,
        hits: &[Hit],
    ) -> Decoded<()> {
        self.load_results(segment, hits)?;
        if filter.plies.is_some() {
            self.plies = games(hits).map(|game| segment.plies(game)).collect::<Decoded<_>>()?;
        }
        if let Some(test) = &filter.opening {
            self.load_openings(segment, test, hits)?;
        }
        if filter.needs_ratings() {
            self.load_ratings(segment, hits)?;
        }
        if filter.asks_for(TagKind::Date) {
            self.load_dates(segment, hits)?;
        }
        if filter.asks_for(TagKind::Speed) {
            self.load_speeds(segment, hits)?;
        }
        self.verdicts.resize_with(filter.text_tests().len(), Typed::default);
        for (verdicts, test) in self.verdicts.iter_mut().zip(filter.text_tests()) {
            match Field::of_tag(test.tag_name()) {
                Some(field) => verdicts.load(segment, field, hits, |value| test.verdict(value))?,
                None => verdicts.values = judge_other_tag(segment, test, hits)?,
            }
        }
        Ok(())
    }
}

/// A tag without a column is found only by decoding each game's tags.
fn judge_other_tag(
    segment: &SegmentReader<'_>,
    test: &TextTest,
    hits: &[Hit],
) -> Decoded<Vec<Option<bool>>> {
    let mut tags = Tags::new();
    let judge = |game| {
        segment.tags(game, &mut tags)?;
        Ok(tags.get(test.tag_name()).and_then(|value| test.verdict(value)))
    };
    games(hits).map(judge).collect()
}

/// One of the games that were last loaded.
struct Row<'a> {
    rows: &'a Rows,
    place: usize,
}

impl Row<'_> {
    #[inline]
    fn day(&self) -> Day {
        self.rows.dates[0].values[self.place].unwrap_or_default()
    }
}

impl GameRow for Row<'_> {
    #[inline]
    fn result(&self) -> GameResult {
        self.rows.results[self.place]
    }

    #[inline]
    fn rating(&self, color: Color) -> Option<u16> {
        self.rows.ratings[color.index()].values[self.place]
    }

    #[inline]
    fn date(&self) -> Option<Date> {
        self.day().date()
    }

    #[inline]
    fn speed(&self) -> Option<Speed> {
        self.rows.speeds[self.place]
    }

    #[inline]
    fn verdict(&self, test: usize) -> Option<bool> {
        self.rows.verdicts[test].values[self.place]
    }

    #[inline]
    fn plies(&self) -> usize {
        self.rows.plies[self.place]
    }

    #[inline]
    fn opening(&self, _: &OpeningTest) -> Option<bool> {
        self.rows.named_openings.values[self.place]
    }
}
