//! Whether the games show a spelling to be a person's, or someone else's.

use std::fmt;

use super::{Census, census::RatedMonth};

/// Ratings that differ by so much, within so many months, are not one person's.
const RATING_GAP: u64 = 250;
const SAME_TIME: u32 = 12;
/// Only the longest careers last so many years, and they do not have most of their games at the two ends.
const CAREER: u16 = 70;

/// Why a name does not take a spelling that is like it. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Exclusion {
    /// It only sounds alike, so it may well be the same person.
    Spelling,
    /// It has another FIDE id.
    FideId,
    /// Its ratings are far from the person's at about the same time.
    Ratings,
    /// Its games are a lifetime away from the person's.
    Years,
    /// It has played against the person.
    Opponent,
    /// It has a number that the person's name lacks.
    Number,
}

impl fmt::Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Exclusion::Spelling => "spelled differently",
            Exclusion::FideId => "another FIDE id",
            Exclusion::Ratings => "ratings far apart",
            Exclusion::Years => "years far apart",
            Exclusion::Opponent => "they played each other",
            Exclusion::Number => "another number",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Evidence {
    SameId,
    CloseRatings,
    None,
    Against(Exclusion),
}

impl Census {
    /// Holds a spelling against those of a person.
    pub fn weigh(&self, person: &[usize], other: usize) -> Evidence {
        let other_profile = &self.profiles[other];
        let fide_id = person.iter().find_map(|&member| self.profiles[member].fide_id());
        if let Some((own, other)) = fide_id.zip(other_profile.fide_id()) {
            return if own == other {
                Evidence::SameId
            } else {
                Evidence::Against(Exclusion::FideId)
            };
        }
        if person.iter().any(|&member| self.have_met(member, other)) {
            return Evidence::Against(Exclusion::Opponent);
        }
        let mut gaps = Vec::new();
        for own in person.iter().map(|&member| &self.profiles[member].ratings) {
            gaps.extend(
                rating_gaps(own, &other_profile.ratings)
                    .chain(rating_gaps(&other_profile.ratings, own)),
            );
        }
        // The median is not swayed by a mistyped rating.
        gaps.sort_unstable();
        match gaps.get(gaps.len().saturating_sub(1) / 2) {
            Some(RATING_GAP..) => Evidence::Against(Exclusion::Ratings),
            Some(_) => Evidence::CloseRatings,
            None => {
                let years = |&member: &usize| self.profiles[member].years_from(other_profile);
                match person.iter().filter_map(years).min() {
                    Some(CAREER..) => Evidence::Against(Exclusion::Years),
                    _ => Evidence::None,
                }
            }
        }
    }
}

/// For each month of `ours`, how far its rating is from that of the nearest month of `theirs`.
fn rating_gaps(ours: &[RatedMonth], theirs: &[RatedMonth]) -> impl Iterator<Item = u64> {
    ours.iter().filter_map(|own| {
        let next = theirs.partition_point(|other| other.month < own.month);
        let around = theirs[next.saturating_sub(1)..].iter().take(2);
        let distance = |other: &&RatedMonth| other.month.abs_diff(own.month);
        let nearest = around.min_by_key(distance).filter(|other| distance(other) <= SAME_TIME)?;
        Some((own.sum / own.games).abs_diff(nearest.sum / nearest.games))
    })
}
