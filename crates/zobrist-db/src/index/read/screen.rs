//! Ruling games out one column at a time, before the filter sees whole rows of the rest.
//!
//! A screen drops only games that surely fail, so those that lack a tag are still counted as such.

use zobrist::Color;
use zobrist_pgn::TimeControl;

use super::rows::only;
use crate::{
    GameFilter,
    filter::{TagKind, TextTest},
    index::format::{Decoded, Fault, Field, SegmentReader},
};

/// What a value says of a game. The verdicts of two columns combine by a bitwise or.
const PASSES: u8 = 0;
const FAILS: u8 = 1;
const UNKNOWN: u8 = 2;
const UNREAD: u8 = 4;

const RESTING_BATCHES: u8 = 31;

type Judge<'a> = dyn Fn(&str) -> Option<bool> + 'a;

/// A condition on one column, or on the two ratings, with the verdict for each code.
struct ColumnTest<'a> {
    fields: Vec<Field>,
    judge: Box<Judge<'a>>,
    verdicts: Vec<u8>,
    /// For how many more batches it is left out, because it last ruled out too few games to pay.
    rests_for: u8,
}

pub(crate) struct Screen<'a> {
    tests: Vec<ColumnTest<'a>>,
    marks: Vec<u8>,
    games: Vec<u32>,
    codes: Vec<u32>,
}

impl<'a> Screen<'a> {
    pub fn new(filter: &'a GameFilter) -> Screen<'a> {
        let mut tests = Vec::new();
        let mut add = |fields: &[Field], judge| {
            tests.push(ColumnTest {
                fields: fields.into(),
                judge,
                verdicts: Vec::new(),
                rests_for: 0,
            })
        };
        if filter.asks_for(TagKind::Speed) {
            add(
                &[Field::TimeControl],
                Box::new(|text: &str| {
                    Some(filter.allows_speed(TimeControl::from_tag(text)?.speed()?))
                }) as Box<dyn Fn(&str) -> _>,
            );
        }
        if filter.asks_for(TagKind::Date) {
            add(
                &[Field::Date],
                Box::new(|text| {
                    only(Field::Date, text).date().map(|date| filter.allows_date(date))
                }),
            );
        }
        if filter.asks_for(TagKind::Ratings) {
            let judge = |text: &str| {
                only(Field::WhiteElo, text)
                    .rating(Color::White)
                    .map(|rating| filter.allows_rating(rating))
            };
            add(&[Field::WhiteElo, Field::BlackElo], Box::new(judge));
        }
        // Whether a name fails depends on the other side's too.
        for test in filter.text_tests().iter().filter(|test| !matches!(test, TextTest::Name(..))) {
            if let Some(field) = Field::of_tag(test.tag_name()) {
                add(&[field], Box::new(|text| test.verdict(text)));
            }
        }
        Screen { tests, marks: Vec::new(), games: Vec::new(), codes: Vec::new() }
    }

    /// Sets `kept` to the rising places of those among some rising games that may pass. The screen must always be
    /// given the same segment.
    pub fn run(
        &mut self,
        segment: &SegmentReader<'_>,
        all: &[u32],
        kept: &mut Vec<u32>,
    ) -> Decoded<()> {
        let Screen { tests, marks, games, codes } = self;
        kept.clear();
        kept.extend(0..all.len() as u32);
        all.clone_into(games);
        for test in tests {
            if let Some(left) = test.rests_for.checked_sub(1) {
                test.rests_for = left;
                continue;
            }
            test.verdicts.resize(1 + segment.highest_code(test.fields[0]), UNREAD);
            marks.clear();
            marks.resize(games.len(), PASSES);
            for side in 0..test.fields.len() {
                segment.gather_codes(test.fields[side], games, codes)?;
                test.mark(segment, codes, marks)?;
            }
            // Verdicts cannot be predicted, so this loop has no branch.
            let (mut count, kept_places, kept_games) =
                (0, &mut kept[..marks.len()], &mut games[..marks.len()]);
            for (place, &mark) in marks.iter().enumerate() {
                (kept_places[count], kept_games[count]) = (kept_places[place], kept_games[place]);
                count += usize::from(mark != FAILS);
            }
            test.rests_for = if 4 * count > 3 * kept.len() { RESTING_BATCHES } else { 0 };
            kept.truncate(count);
            games.truncate(count);
        }
        Ok(())
    }
}

impl ColumnTest<'_> {
    fn mark(
        &mut self,
        segment: &SegmentReader<'_>,
        codes: &[u32],
        marks: &mut [u8],
    ) -> Decoded<()> {
        for (&code, mark) in codes.iter().zip(marks) {
            *mark |= match self.verdicts.get(code as usize) {
                Some(&verdict) if verdict != UNREAD => verdict,
                _ => self.read(segment, code)?,
            };
        }
        Ok(())
    }

    #[cold]
    fn read(&mut self, segment: &SegmentReader<'_>, code: u32) -> Decoded<u8> {
        let passes = (code > 0)
            .then(|| segment.text(self.fields[0], code.into()))
            .transpose()?
            .and_then(&*self.judge);
        let verdict = self.verdicts.get_mut(code as usize).ok_or(Fault::Malformed)?;
        *verdict = passes.map_or(UNKNOWN, |passes| if passes { PASSES } else { FAILS });
        Ok(*verdict)
    }
}
