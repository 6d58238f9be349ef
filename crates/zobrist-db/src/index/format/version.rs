//! What is kept of a game that is no longer stored as it came: enough to know it when it comes again.

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Cursor, Decoded, GameData, bytes::put_blob, game::result_code};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    /// The high half of its bare fingerprint.
    key: u32,
    /// The hash of all that copies share. It is long enough to stand for the values themselves.
    game: u128,
    notes: u64,
}

impl Version {
    pub fn of(game: &GameData) -> Version {
        let mut bytes = vec![result_code(game.result) as u8];
        for part in [game.variant.name().as_bytes(), &game.start, &game.moves] {
            put_blob(&mut bytes, part);
        }
        for (name, value) in game.sorted_tags() {
            put_blob(&mut bytes, name.as_bytes());
            put_blob(&mut bytes, value.as_bytes());
        }
        let key = (game.fingerprints().bare >> 32) as u32;
        Version { key, game: xxh3_128(&bytes), notes: xxh3_64(&game.joined_notes().bytes) }
    }

    pub fn fingerprint(self) -> u64 {
        u64::from(self.key) << 32
    }

    /// Whether the two differ at most in their notes.
    pub fn is_copy_of(self, other: Version) -> bool {
        self.game == other.game
    }

    pub fn encode(versions: &[Version]) -> Vec<u8> {
        let mut out = Vec::new();
        for Version { key, game, notes } in versions {
            out.extend(key.to_le_bytes());
            out.extend(game.to_le_bytes());
            out.extend(notes.to_le_bytes());
        }
        out
    }

    pub fn decode(bytes: &[u8]) -> Decoded<Vec<Version>> {
        let (mut cursor, mut versions) = (Cursor(bytes), Vec::new());
        while !cursor.is_empty() {
            let key = u32::from_le_bytes(cursor.array()?);
            versions.push(Version {
                key,
                game: u128::from_le_bytes(cursor.array()?),
                notes: cursor.u64()?,
            });
        }
        Ok(versions)
    }
}

impl GameData {
    /// Has this game stand for another, and for all that the other stood for.
    pub fn stand_for(&mut self, other: &GameData) {
        for &version in other.former_versions.iter().chain([&Version::of(other)]) {
            if !self.former_versions.contains(&version) {
                self.former_versions.push(version);
            }
        }
    }
}
