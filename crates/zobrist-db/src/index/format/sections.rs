//! The sections of a segment: their names, and where they lie.

use super::players::PlayerTables;
use super::{
    Array, Column, Decoded, Directory, Extent, Field, Pages, Shape, Table,
    fault::ensure,
    line::MOVE_SIZE,
    postings::{MAX_GAMES, array_names},
    tags::FIELDS,
    totals,
};

/// Every game's main line, one after the other, in 16 bits a move. Then how many plies come before one game in
/// each [`MOVES_STRIDE`], and how many each game has.
pub(crate) const MOVES: [&str; 3] = ["moves", "moves.before", PLIES];
/// The same in [packed](super::packed_moves) bytes.
pub(crate) const PACKED_MOVES: [&str; 3] =
    ["packed_moves", "packed_moves.before", "packed_moves.sizes"];
pub(crate) const MOVES_STRIDE: usize = 16;
/// Stands for the values of `Site`. Item 0 is what they all start with, and the others are their rests.
pub(crate) const SITE_RESTS: &str = "Site.rests";
pub(crate) const PLIES: &str = "plies";
/// How many ids the segment has passed over before each game.
pub(crate) const ID_GAPS: &str = "id_gaps";
pub(crate) const RESULT_CODES: &str = "results";
/// The values of the tags that have no column.
pub(crate) const STRINGS: &str = "strings";
pub(crate) const NOTE_KINDS: &str = "notes.kinds";
pub(crate) const NOTE_BLOCKS: &str = "notes.blocks";
/// The first game of each block.
pub(crate) const NOTE_STARTS: &str = "notes.starts";
/// The material, White's pawn squares, and Black's.
pub(crate) const SIGNATURES: [&str; 3] =
    ["signatures.material", "signatures.white_pawns", "signatures.black_pawns"];
pub(crate) const TOTALS: &str = "positions.totals";
/// The totals of each class of the games, for the few positions that a large share of them reach.
pub(crate) const CLASS_TOTALS: &str = "positions.classes";
pub(crate) const VISITS: &str = "positions.visits";
/// Has no bytes. Its count is the [`READING`](totals::READING) of the totals.
pub(crate) const READING: &str = "positions.reading";
/// The [`Version`](super::Version)s that each game stands for besides its own.
pub(crate) const FORMER_VERSIONS: &str = "former_versions";
/// Have no bytes. Their counts are the first id and the variant's place, for when the manifest is gone.
pub(crate) const IDENTITY: [&str; 2] = ["first_id", "variant"];

pub(crate) const FINGERPRINTS: (&str, Shape) = ("whole_fingerprints", Shape::WHOLE);
/// Release 0.1 kept only the first bits of each fingerprint.
const CUT_FINGERPRINTS: (&str, Shape) = ("fingerprints", Shape::PRECISE);
pub(crate) const STRUCTURES: (&str, Shape) = ("structures", Shape::COMPACT);
pub(crate) const POSITIONS: (&str, Shape) = ("positions", Shape::COMPACT);
/// The positions in variations.
pub(crate) const VARIATIONS: (&str, Shape) = ("variations", Shape::PRECISE);

pub(crate) struct Sections {
    pub moves: Column,
    pub moves_before: Column,
    /// How many items of `moves` each game has.
    pub move_counts: Column,
    pub has_site_rests: bool,
    pub plies: Column,
    pub id_gaps: Column,
    pub results: Column,
    pub codes: [Column; FIELDS],
    pub values: [Array; FIELDS],
    pub strings: Array,
    pub note_kinds: Column,
    pub note_blocks: Array,
    pub note_starts: Column,
    pub structures: Table,
    pub positions: Table,
    pub fingerprints: Table,
    pub variations: Table,
    pub signatures: [Option<Column>; 3],
    /// The totals and the visits of each frequent position.
    pub precomputed: Option<(Array, Array)>,
    pub class_totals: Option<Array>,
    pub reading: Option<usize>,
    pub former_versions: Option<Array>,
    pub identity: [Option<usize>; 2],
    pub players: Option<PlayerTables>,
}

impl Sections {
    pub fn locate(pages: &Pages<'_>, games: usize) -> Decoded<Sections> {
        let mut directory = pages.directory()?;
        let known = Sections::take(&mut directory)?;
        ensure(known.plies.len == games)?;
        directory.finish().map(|()| known)
    }

    /// Whether the totals were made as this release would make them.
    pub fn is_current(&self) -> bool {
        self.reading == Some(totals::READING)
    }

    /// Whether a game, removed or not, has variations, which only a kind with the higher bit stands for.
    pub fn has_variations(&self) -> bool {
        self.note_kinds.width > 1
    }

    pub fn take(directory: &mut Directory<'_, Extent>) -> Decoded<Sections> {
        let (plies, site_rests) = (directory.column(PLIES)?, directory.array(SITE_RESTS).ok());
        let (moves, moves_before, move_counts) =
            match PACKED_MOVES.map(|name| directory.column(name)) {
                [Ok(moves), before, sizes] => {
                    (ensure(moves.width == 8).map(|()| moves)?, before?, sizes?)
                }
                _ => {
                    let moves = directory.column(MOVES[0])?;
                    (
                        ensure(moves.width == 8 * MOVE_SIZE).map(|()| moves)?,
                        directory.column(MOVES[1])?,
                        plies,
                    )
                }
            };
        let (mut codes, mut values) = ([Column::default(); FIELDS], [Array::default(); FIELDS]);
        for field in Field::ALL {
            codes[field as usize] = directory.column(field.name())?;
            values[field as usize] = if let (Field::Site, Some(rests)) = (field, site_rests) {
                rests
            } else if field.owner() == field {
                directory.array(&field.values_name())?
            } else {
                values[field.owner() as usize]
            };
        }
        let mut table = |(name, shape)| {
            let [buckets, keys, lists] = array_names(name).map(|name| directory.array(&name));
            Ok(Table::new(shape, plies.len, [buckets?, keys?, lists?]))
        };
        let sections = Sections {
            structures: table(STRUCTURES)?,
            positions: table(POSITIONS)?,
            fingerprints: table(FINGERPRINTS).or_else(|_| table(CUT_FINGERPRINTS))?,
            variations: table(VARIATIONS)?,
            moves,
            moves_before,
            move_counts,
            has_site_rests: site_rests.is_some(),
            plies,
            id_gaps: directory.column(ID_GAPS)?,
            results: directory.column(RESULT_CODES)?,
            codes,
            values,
            strings: directory.array(STRINGS)?,
            note_kinds: directory.column(NOTE_KINDS)?,
            note_blocks: directory.array(NOTE_BLOCKS)?,
            note_starts: directory.column(NOTE_STARTS)?,
            signatures: SIGNATURES.map(|name| directory.column(name).ok()),
            precomputed: directory.array(TOTALS).ok().zip(directory.array(VISITS).ok()),
            class_totals: directory.array(CLASS_TOTALS).ok(),
            reading: directory.take(READING).map(|[_, count, _]| count),
            former_versions: directory.take(FORMER_VERSIONS).map(Array::new).transpose()?,
            players: PlayerTables::take(directory),
            identity: IDENTITY.map(|name| directory.take(name).map(|[_, count, _]| count)),
        };
        let Sections { plies, results, note_kinds, .. } = sections;
        ensure(plies.len <= MAX_GAMES && plies.width <= 16 && move_counts.width <= 18)?;
        ensure(results.width <= 2 && note_kinds.width <= 2)?;
        Ok(sections)
    }
}
