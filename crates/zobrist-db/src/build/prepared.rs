//! The work on a game that any thread can do.

use zobrist::{Game, PawnKey, Role};
use zobrist_pgn::{GameResult, Tags};

use crate::{
    format::{
        Decoded, line,
        segment::{SegmentReader, fingerprint},
    },
    ranking::Facts,
};

pub(crate) struct PreparedGame {
    pub(super) tags: Tags,
    pub(super) result: GameResult,
    pub(super) facts: Facts,
    pub(super) line: Vec<u8>,
    pub(super) plies: usize,
    pub(super) fingerprint: u64,
    pub(super) structures: Vec<PawnKey>,
}

impl PreparedGame {
    pub fn new(game: &Game, tags: Tags, result: GameResult) -> PreparedGame {
        let plies = game.moves().len();
        let line = line::encode(game, plies);
        let (facts, fingerprint) = (Facts::new(&tags), fingerprint(&line, &tags));
        PreparedGame { tags, result, facts, line, plies, fingerprint, structures: structures(game) }
    }

    pub fn from_segment(segment: &SegmentReader<'_>, game: usize) -> Decoded<PreparedGame> {
        let mut tags = Tags::new();
        let result = segment.header(game, &mut tags)?;
        Ok(PreparedGame::new(&segment.line(game)?.to_game()?, tags, result))
    }

    pub fn is_in(&self, segment: &SegmentReader<'_>) -> Decoded<bool> {
        for fingerprint in self.fingerprints_of_copies() {
            for game in segment.with_fingerprint(fingerprint)? {
                let header = |tags: &mut Tags| segment.header(game, tags);
                if self.equals(segment.line_bytes(game)?, header)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// This may be the export of a stored game that lacks any of its implied tags. A fingerprint is a
    /// sum, so each such tag can be taken out of it.
    fn fingerprints_of_copies(&self) -> Vec<u64> {
        const MOST_IMPLIED_TAGS: usize = 10;
        let mut sums = vec![self.fingerprint];
        let implied = self.tags.iter().filter(|&(name, value)| Tags::is_implied(name, value));
        for tag in implied.take(MOST_IMPLIED_TAGS) {
            let term = fingerprint(&[], &Tags::from_iter([tag]));
            sums.extend(sums.clone().into_iter().map(|sum| sum.wrapping_sub(term)));
            sums.sort_unstable();
            sums.dedup();
        }
        sums
    }

    /// Whether a stored game has the same moves, result and tags, these in any order and but for
    /// the implied ones.
    pub(super) fn equals(
        &self,
        line: &[u8],
        header: impl FnOnce(&mut Tags) -> Decoded<GameResult>,
    ) -> Decoded<bool> {
        let mut tags = Tags::new();
        Ok(line == self.line
            && header(&mut tags)? == self.result
            && (tags == self.tags || sorted(&tags) == sorted(&self.tags)))
    }
}

fn sorted(tags: &Tags) -> Vec<(&str, &str)> {
    let mut pairs: Vec<_> =
        tags.iter().filter(|&(name, value)| !Tags::is_implied(name, value)).collect();
    pairs.sort_unstable();
    pairs
}

/// The key of each pawn structure that a game passes through. None can come twice.
fn structures(game: &Game) -> Vec<PawnKey> {
    let mut key = game.start().pawn_key();
    let mut keys = Vec::with_capacity(1 + game.moves().len() / 2);
    keys.push(key);
    for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
        if pair[0].by_role(Role::Pawn) != pair[1].by_role(Role::Pawn) {
            key = key.after(&pair[0], mv);
            keys.push(key);
        }
    }
    keys
}
