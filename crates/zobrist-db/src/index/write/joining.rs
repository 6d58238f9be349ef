//! Taking over the segments of another index.

use foldhash::HashMap;
use roaring::RoaringTreemap;
use zobrist_variants::Variant;

use super::{Copies, PreparedGame, Verdict, untagged::Reading};
use crate::{
    Added, Error, GameFilter, Index, IndexWriter, Matching, Query,
    index::{
        format::{GameData, SegmentEntry, SourceEntry},
        read::Segment,
        workers::{GAMES_A_JOB, Workers},
    },
};

impl IndexWriter {
    /// Copies the files of another index, whose ids go on from ours. Its exact copies of our games, and the games
    /// that are not wanted, come marked as removed. `reach` is told how many games have been dealt with.
    pub(crate) fn join(
        &mut self,
        other: &Index,
        variant: Option<Variant>,
        filter: &GameFilter,
        added: &mut Added,
        reach: &mut dyn FnMut(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.flush()?;
        let mut wanted = RoaringTreemap::new();
        for each in variant.as_ref().map_or(Variant::ALL, std::slice::from_ref) {
            let query = Query::new(each.start()).filter(filter.clone());
            for found in
                other.matches(&query, Matching::Any, None, |missing| added.missing_tags += missing)
            {
                wanted.insert(found?.id);
            }
        }
        let (sources, shift, ledger) =
            (other.read_sources()?.0, self.index.next_id, self.ledger()?);
        let numbers = Vec::from_iter(sources.iter().map(|source| {
            ledger.number(SourceEntry { ids: RoaringTreemap::new(), ..source.clone() })
        }));
        let earlier = numbers.iter().flat_map(|&number| ledger.earlier_readings(number)).collect();
        self.reading = Reading::new(0, earlier, shift);
        let stored = self.find_stored(other, &wanted, added, reach)?;

        let ledger = self.ledger()?;
        for (source, number) in sources.iter().zip(numbers) {
            for id in &source.ids & &wanted {
                ledger.hold(number, stored.get(&id).copied().unwrap_or(id + shift));
            }
        }
        let new = wanted - RoaringTreemap::from_iter(stored.keys().copied());
        for segment in &other.segments {
            self.take_over(segment, &new, shift)?;
        }
        added.games += new.len();
        self.index.next_id += if new.is_empty() { 0 } else { other.next_id };

        let (own, mut names) = (self.index.all_openings()?, other.all_openings()?);
        names.retain(|position, _| {
            !own.contains_key(position) && !self.new_names.contains_key(position)
        });
        self.new_names.append(&mut names);
        other.aliases()?.map_or(Ok(()), |aliases| self.add_spellings(aliases))
    }

    /// The id of our copy of each wanted game that we have.
    fn find_stored(
        &mut self,
        other: &Index,
        wanted: &RoaringTreemap,
        added: &mut Added,
        reach: &mut dyn FnMut(u64) -> Result<(), Error>,
    ) -> Result<HashMap<u64, u64>, Error> {
        let (mut stored, mut done) = (HashMap::default(), 0);
        if self.keep_duplicates || self.index.games() == 0 {
            return Ok(stored);
        }
        self.fingerprints.sought += wanted.len();
        let read = |(segment, games): (&Segment, std::ops::Range<usize>)| {
            let mut read = Vec::new();
            segment.read(|reader| {
                let mut reader = reader.passing_through();
                for game in games.filter(|&game| !segment.entry.removed.contains(game)) {
                    let mut data = GameData::default();
                    reader.read_game(game, &mut data)?;
                    read.extend(wanted.contains(data.id).then(|| PreparedGame::to_compare(data)));
                }
                Ok((segment.entry.variant, read))
            })
        };
        let jobs = other
            .segments
            .iter()
            .flat_map(|segment| segment.batches(GAMES_A_JOB).map(move |games| (segment, games)));
        Workers::new(self.storage.threads).map_in_order(jobs, read, |read| {
            let (variant, games) = read?;
            self.update_fingerprints()?;
            let IndexWriter { index, drafts, replacements, reading, ledger, fingerprints, .. } =
                self;
            let (mut copies, ledger) = (
                Copies::new(index.segments_of(variant), fingerprints),
                ledger.as_ref().expect("it has been read"),
            );
            done += games.len() as u64;
            for game in games {
                let verdict = if game.data.has_tags() {
                    copies.judge(&game, &mut drafts[variant as usize], replacements)?
                } else {
                    reading.judge(&game, &mut copies, replacements, ledger)?
                };
                let (id, count) = match verdict {
                    Verdict::New => continue,
                    Verdict::Duplicate(id) => (id, &mut added.duplicates),
                    Verdict::Annotates(own) => {
                        let id = own.id;
                        replacements.insert(GameData { notes: game.data.notes, ..own });
                        (id, &mut added.updated)
                    }
                };
                *count += 1;
                stored.insert(game.data.id, id);
            }
            self.limit_replacements()?;
            reach(done)
        })?;
        Ok(stored)
    }

    fn take_over(
        &mut self,
        segment: &Segment,
        new: &RoaringTreemap,
        shift: u64,
    ) -> Result<(), Error> {
        let mut entry =
            SegmentEntry { first_id: segment.entry.first_id + shift, ..segment.entry.clone() };
        segment.read(|reader| {
            for (game, id) in segment.entry.live().zip(reader.ids(segment.entry.live())?) {
                if !new.contains(id) {
                    entry.removed.insert(game);
                    entry.plies = entry.plies.saturating_sub(reader.plies(game)? as u64);
                }
            }
            Ok(())
        })?;
        if entry.live_games() > 0 {
            let file = self.storage.copy_segment(segment, entry.first_id)?;
            let entry = SegmentEntry { file: file.entry, ..entry };
            self.insert_segment(Segment::new(file, entry, self.index.segments.len())?);
        }
        Ok(())
    }
}
