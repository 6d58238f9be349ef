//! Deciding whom and what the names in a filter mean among a collection's games.

use std::borrow::Cow;

use foldhash::HashSet;

use super::{OpenPart, Part};
use crate::{
    Collection, Error, GameFilter, Progress, Variant,
    filter::{
        Name, NameLog,
        people::{Census, Pairing},
    },
    search::PgnGame,
};

/// More PGN than this is not read beforehand only to count the games of a surname.
const QUICK_READ: u64 = 8 << 20;

impl Collection {
    /// The filter with its names fitted to these games. Every question does this itself, so call it to save
    /// that work for several, or to learn from [`GameFilter::names_met`] what the names have meant.
    ///
    /// A surname means everyone who has it, and a name that is nobody's surname matches given names. A full name
    /// means one person: the spellings that fit it, less those that FIDE ids, ratings or a game between them
    /// show to be someone else's. For that, PGN is read once more. The aliases in the indexes count too.
    ///
    /// ```
    /// use zobrist_db::{Collection, Exclusion, GameFilter};
    ///
    /// let games = Collection::from_pgn("a.pgn", "[White \"Anand,V\"] [Black \"Anand,Vignesh\"] *");
    /// let filter = games.resolve_names(GameFilter::new().player("Vignesh Anand", None))?;
    /// let (spelling, reason) = &filter.names_met()[0].left_out[0];
    /// assert_eq!((&*spelling.name, *reason), ("Anand,V", Exclusion::Opponent));
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn resolve_names(&self, mut filter: GameFilter) -> Result<GameFilter, Error> {
        if let Some(test) = filter.opening.as_mut().filter(|test| !test.is_resolved()) {
            let names = self.all_openings()?;
            test.resolve(
                names
                    .iter()
                    .filter_map(|(packed, opening)| Some((packed.unpack().ok()?, &*opening.name))),
            );
        }
        if filter.is_resolved() {
            return Ok(filter);
        }
        for index in self.indexes() {
            if let Some(aliases) = index.aliases()? {
                filter = filter.spellings(aliases);
            }
        }
        let mut names = Vec::from_iter(filter.names().cloned());
        self.resolve(&mut names)?;
        filter.change_names(&mut |name| {
            let is_same =
                |other: &&Name| other.typed == name.typed && other.is_whole() == name.is_whole();
            *name = names.iter().find(is_same).expect("each name has been resolved").clone();
        });
        Ok(filter)
    }

    pub(crate) fn resolved<'a>(
        &self,
        filter: &'a GameFilter,
    ) -> Result<Cow<'a, GameFilter>, Error> {
        if filter.is_resolved() {
            Ok(Cow::Borrowed(filter))
        } else {
            self.resolve_names(filter.clone()).map(Cow::Owned)
        }
    }

    fn resolve(&self, names: &mut [Name]) -> Result<(), Error> {
        let has_stream = self.pgn_sources().any(|source| source.is_stream());

        let is_quick = !has_stream && self.pgn_bytes().is_some_and(|bytes| bytes <= QUICK_READ);
        if self.is_partial || !(is_quick || names.iter().any(Name::is_full)) {
            for name in names {
                let may_look = !self.is_partial && !has_stream && name.may_be_given_name();
                name.matches_given_names |= may_look && !self.has_name(name)?;
                name.note_spellings();
            }
            return Ok(());
        }
        self.keep_streams()?;
        let census = self.census_for(names)?;
        let spellings = || census.profiles.iter().map(|profile| &profile.player.name);
        for name in names {
            name.matches_given_names |=
                name.may_be_given_name() && !spellings().any(|spelling| name.fits(spelling));
            name.is_surname =
                name.is_full() && spellings().any(|spelling| name.is_surname_of(spelling));
            let (met, log) = (census.meaning_of(name), NameLog::new(&name.typed));
            if met.matched.is_empty() {
                spellings().for_each(|spelling| log.offer_as_nearest(spelling));
                let mut offer = |spelling: &str| {
                    log.offer_as_nearest(spelling);
                    false
                };
                self.indexes().try_for_each(|index| {
                    index.count_names(None, &mut offer, &mut Census::default())
                })?;
            }
            name.mean(log.with_nearest(met));
        }
        Ok(())
    }

    /// Every spelling in the PGN, and those in the indexes that may concern one of the names.
    fn census_for(&self, names: &[Name]) -> Result<Census, Error> {
        let mut census = Census::default();
        census.weighs_evidence = names.iter().any(Name::is_full);
        let games = self.map_progress(|_| Progress::default()).variations(false).salvage(false);
        games.for_each_part(Variant::Standard, &mut |part, meter| {
            let OpenPart::Pgn(mut pgn) = part else { return Ok(()) };
            pgn.takes_all_variants = true;
            let read =
                |games: &mut Vec<_>, _, game: PgnGame<'_>| games.push(Pairing::of(game.tags()));
            pgn.read(meter, &Vec::new, &read, &mut |batch| {
                batch.output.iter().for_each(|game| census.add(game, [true; 2]));
                Ok(())
            })?;
            Ok(())
        })?;
        let keys =
            names.iter().map(Name::keys).collect::<Option<Vec<_>>>().map(|keys| keys.concat());
        let mut counted = HashSet::default();
        let mut may_concern = |spelling: &str| {
            let may_concern = names.iter().any(|name| name.may_concern(spelling));
            counted.extend(may_concern.then(|| spelling.to_owned()));
            may_concern
        };
        self.indexes().try_for_each(|index| {
            index.count_names(keys.as_deref(), &mut may_concern, &mut census)
        })?;

        let is_asked =
            |spelling: &str| names.iter().any(|name| name.is_full() && name.fits(spelling));
        let asked = census
            .profiles
            .iter()
            .filter(|profile| profile.fide_id().is_some() && is_asked(&profile.player.name));
        let ids = Vec::from_iter(asked.filter_map(|profile| profile.fide_id()));
        if !ids.is_empty() {
            let in_pgn = census
                .profiles
                .iter()
                .filter(|profile| profile.fide_id().is_some_and(|id| ids.contains(&id)));
            let mut others = HashSet::from_iter(in_pgn.map(|profile| profile.player.name.clone()));
            for index in self.indexes() {
                others.extend(index.names_with_fide_ids(&ids)?);
            }
            others.retain(|other| !counted.contains(other));
            let others = Vec::from_iter(others.iter().map(|other| Name::whole(other)));
            let keys =
                others.iter().map(Name::keys).collect::<Option<Vec<_>>>().map(|keys| keys.concat());
            let mut is_other = |spelling: &str| others.iter().any(|other| other.typed == spelling);
            self.indexes().try_for_each(|index| {
                index.count_names(keys.as_deref(), &mut is_other, &mut census)
            })?;
        }
        Ok(census)
    }

    /// PGN is read up to the first game with the name.
    fn has_name(&self, name: &Name) -> Result<bool, Error> {
        for part in &self.parts {
            let has_name = match part {
                Part::Index { index, .. } => {
                    let mut census = Census::default();
                    index.count_names(
                        name.keys(),
                        &mut |spelling| name.fits(spelling),
                        &mut census,
                    )?;
                    !census.profiles.is_empty()
                }
                // The question itself will report what cannot be read.
                Part::Pgn(sources) => self.reader_of(sources)?.headers().flatten().any(|game| {
                    ["White", "Black"].iter().any(|side| {
                        game.tags().get(side).is_some_and(|spelling| name.fits(spelling))
                    })
                }),
            };
            if has_name {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
