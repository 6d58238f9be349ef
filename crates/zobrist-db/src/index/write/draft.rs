//! The games of a segment that has not been written yet.

use std::iter;

use foldhash::{HashMap, HashSet};
use zobrist_variants::Variant;

use super::{Dictionary, Occurrence, PreparedGame, Strings};
use crate::{
    filter::GameClass,
    index::format::{
        Decoded, Field, GameData, Line, NoteKind, Posting, SegmentEntry, Signature, TagEncoder,
        Version,
        line::MOVE_SIZE,
        postings::{self, MAX_GAMES},
        tags::{self, FIELDS},
    },
    search::Entry,
};

/// A game's [`DraftRow`] and its other fixed parts, and its share of the tables that are built from those.
const BYTES_PER_GAME: usize = size_of::<DraftRow>() + size_of::<Entry>() + 192;

/// About the [`Draft::cost`] that a written segment had.
pub(crate) fn estimated_cost(segment: &SegmentEntry) -> u64 {
    const BYTES_PER_PLY: u64 = size_of::<Occurrence>() as u64 + 3;
    let tables = segment.plies.saturating_mul(BYTES_PER_PLY);
    tables.saturating_add((segment.games * BYTES_PER_GAME) as u64 + segment.file.body_length)
}

#[derive(Default)]
pub(crate) struct Draft {
    /// The variant of all its games.
    pub variant: Variant,
    pub(crate) rows: Vec<DraftRow>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) moves: Strings,
    pub(crate) notes: Strings,
    pub(crate) former_versions: Strings,
    /// The values of each field that owns some.
    pub(crate) values: [Dictionary; FIELDS],
    pub(crate) strings: Dictionary,
    pub(crate) fingerprints: Vec<Posting>,
    pub(crate) structures: Vec<Posting>,
    pub(crate) variations: Vec<Posting>,
    /// Each FIDE id with the code of a name that has it.
    pub(crate) fide_ids: HashSet<(u64, u32)>,
    /// The last of the fingerprints with each hash, and for each fingerprint the one before it.
    last_fingerprints: HashMap<u64, u32>,
    earlier_fingerprints: Vec<Option<u32>>,
    encoder: TagEncoder,
}

/// A game's number in each column.
pub(crate) struct DraftRow {
    pub id: u64,
    pub codes: [u32; FIELDS],
    pub signature: Signature,
    pub note_kind: NoteKind,
    pub class: GameClass,
}

impl Draft {
    pub fn games(&self) -> usize {
        self.rows.len()
    }

    pub fn plies(&self) -> u64 {
        (self.moves.bytes().len() / MOVE_SIZE) as u64
    }

    pub fn first_id(&self) -> Option<u64> {
        self.rows.first().map(|row| row.id)
    }

    pub fn is_full(&self, memory: u64) -> bool {
        const MAX_STRINGS: usize = 1 << 31;
        self.games() > 0
            && (self.cost() >= memory
                || self.games() == MAX_GAMES
                || self.strings.strings.len() >= MAX_STRINGS)
    }

    /// The most memory that writing the draft can take, which is when every ply becomes an occurrence.
    pub fn cost(&self) -> u64 {
        let values: usize = self.values.iter().chain([&self.strings]).map(Dictionary::memory).sum();
        let postings = (self.structures.len() + self.variations.len()) * size_of::<Posting>();
        let held = values
            + postings
            + self.moves.memory()
            + self.notes.memory()
            + self.former_versions.memory();
        (held + self.games() * BYTES_PER_GAME) as u64
            + self.plies() * size_of::<Occurrence>() as u64
    }

    /// Adds a game whose id is higher than those so far, and whose variant is theirs.
    pub fn push(&mut self, game: &PreparedGame) {
        let (number, data) = (self.games(), &game.data);
        debug_assert!(number == 0 || self.variant == data.variant);
        self.variant = data.variant;
        let codes = self.encode_fields(data);
        let opening = [Field::Eco, Field::Opening].map(|field| codes[field as usize]);
        self.entries.push(Entry { keys: game.ranking, result: data.result, opening });
        self.rows.push(DraftRow {
            id: data.id,
            codes,
            signature: game.signature,
            note_kind: data.notes.kind,
            class: game.class,
        });
        let named = game
            .fide_ids
            .into_iter()
            .zip([Field::White, Field::Black].map(|side| codes[side as usize]));
        self.fide_ids
            .extend(named.filter_map(|(id, code)| Some((id?, code))).filter(|&(_, code)| code > 0));
        self.moves.push(&data.moves);
        self.notes.push(&data.notes.bytes);
        self.former_versions.push(&Version::encode(&data.former_versions));

        let posting = |key: u64| Posting::new(key, number);
        self.fingerprints.extend(game.fingerprints.own(data).map(posting));
        self.structures.extend(game.structures.iter().copied().map(posting));
        self.variations.extend(game.variations.iter().copied().map(posting));
    }

    fn encode_fields(&mut self, data: &GameData) -> [u32; FIELDS] {
        let mut codes = [0; FIELDS];
        let mut put = |field: Field, value: &[u8]| {
            codes[field as usize] = 1 + self.values[field.owner() as usize].number(value);
        };
        self.encoder.encode(&data.tags, &mut put, |value| self.strings.number(value));
        if !data.start.is_empty() {
            put(Field::Start, &data.start);
        }
        codes
    }

    /// Lets [`Draft::with_fingerprint`] find every game so far. A writer that keeps duplicates need
    /// never do this.
    pub fn link_fingerprints(&mut self) {
        let linked = self.earlier_fingerprints.len();
        for (place, posting) in (linked as u32..).zip(&self.fingerprints[linked..]) {
            self.earlier_fingerprints.push(self.last_fingerprints.insert(posting.hash(), place));
        }
    }

    /// The games that are filed under a fingerprint, the latest first.
    pub fn with_fingerprint(&self, key: u64) -> impl Iterator<Item = usize> {
        let last = self.last_fingerprints.get(&postings::hash(key)).copied();
        let places = iter::successors(last, |&place| self.earlier_fingerprints[place as usize]);
        places.map(|place| self.fingerprints[place as usize].game())
    }

    /// Reads all of a game into `data`, whose buffers are used again.
    pub fn read_game(&self, game: usize, data: &mut GameData) -> Decoded<()> {
        let row = &self.rows[game];
        let value = |field: Field| {
            let values = &self.values[field.owner() as usize].strings;
            Ok(values.get(row.codes[field as usize] as usize - 1))
        };
        tags::decode(value, |number| Ok(self.strings.strings.get(number)), &mut data.tags)?;
        data.former_versions = Version::decode(self.former_versions.get(game))?;
        (data.id, data.result, data.variant) = (row.id, self.entries[game].result, self.variant);
        self.line(game).start.clone_into(&mut data.start);
        self.moves.get(game).clone_into(&mut data.moves);
        self.notes.get(game).clone_into(&mut data.notes.bytes);
        data.notes.kind = row.note_kind;
        Ok(())
    }

    #[inline]
    pub(crate) fn line(&self, game: usize) -> Line<'_> {
        // Most drafts have no start position, and so need not fetch the game's row.
        let starts = &self.values[Field::Start as usize].strings;
        let code = if starts.len() == 0 { 0 } else { self.rows[game].codes[Field::Start as usize] };
        let start = code.checked_sub(1).map_or(&[][..], |place| starts.get(place as usize));
        Line::new(self.variant, start, self.moves.get(game))
    }
}
