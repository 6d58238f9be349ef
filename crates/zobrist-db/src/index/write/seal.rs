//! Writing a draft as a segment.
//!
//! Each game is filed under its pawn structures. Where a structure is frequent, its games are
//! replayed and filed under their positions too. Where a position is frequent, it gets totals.
//! A variant's games have no structures, and are filed under all their positions.

use crate::index::format::packed_moves;
use std::{io, mem};

use rayon::prelude::*;
use zobrist_variants::Variant;

use super::{Draft, DraftRow, summary::summarize};
use crate::index::{
    format::{
        ContainerWriter, Field,
        directory::Need::{Optional, Required},
        game::result_code,
        line::MOVE_SIZE,
        notes::blocks,
        postings::write_table,
        sections::{
            CLASS_TOTALS, FINGERPRINTS, FORMER_VERSIONS, ID_GAPS, IDENTITY, MOVES, MOVES_STRIDE,
            NOTE_BLOCKS, NOTE_KINDS, NOTE_STARTS, PACKED_MOVES, PLIES, POSITIONS, READING,
            RESULT_CODES, SIGNATURES, SITE_RESTS, STRINGS, STRUCTURES, TOTALS, VARIATIONS, VISITS,
        },
        totals,
    },
    workers::map_range,
};
use crate::{filter::names::sound::name_keys, index::format::players};

/// Fewer games are searched at once by their columns.
const FEWEST_FOR_PLAYER_TABLES: usize = 2048;

impl Draft {
    /// Writes the sections of a segment, on the current pool of threads.
    pub fn write(&mut self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let counts = self.write_moves(out)?;
        self.write_notes(out)?;
        self.write_lengths(out, &counts)?;
        self.write_columns(out)?;
        if self.games() >= FEWEST_FOR_PLAYER_TABLES {
            self.write_players(out)?;
        }
        self.write_tables(out)
    }

    fn write_players(&self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let names = &self.values[Field::White as usize].strings;
        let entries = |place: usize| {
            let keys = name_keys(&String::from_utf8_lossy(names.get(place))).into_iter();
            keys.map(move |key| players::key_entry(key, place as u32 + 1))
        };
        let mut keys: Vec<_> = (0..names.len()).into_par_iter().flat_map_iter(entries).collect();
        keys.extend(
            self.fide_ids.iter().map(|&(id, code)| players::key_entry(players::fide_key(id), code)),
        );
        keys.par_sort_unstable();

        // A code stands above a game's number.
        let is_named = |code: u32| code > 0 && !matches!(names.get(code as usize - 1), b"" | b"?");
        let mut games = Vec::with_capacity(2 * self.games());
        for (game, row) in (0..).zip(&self.rows) {
            for code in [Field::White, Field::Black].map(|side| row.codes[side as usize]) {
                games.extend((!is_named(code)).then_some(game));
                games.extend((code > 0).then_some(u64::from(code) << 32 | game));
            }
        }
        games.par_sort_unstable();
        games.dedup();
        let mut rest = &games[..];
        let lists = (0..=names.len() as u64).map(|code| {
            let count = rest.iter().take_while(|&&game| game >> 32 == code).count();
            rest.split_off(..count).into_iter().flatten().map(|&game| game as u32 as u64).collect()
        });
        players::write(out, &keys, lists)
    }

    fn move_sections(&self) -> [&'static str; 3] {
        if self.variant == Variant::Standard { PACKED_MOVES } else { MOVES }
    }

    /// Returns how many items of the section each game has.
    fn write_moves(&self, out: &mut ContainerWriter<'_>) -> io::Result<Vec<u64>> {
        const GAMES_A_JOB: usize = 1024;
        if self.variant != Variant::Standard {
            out.section(
                MOVES[0],
                Required,
                [self.plies() as usize, 8 * MOVE_SIZE],
                self.moves.bytes(),
            )?;
            return Ok(self.moves.iter().map(|words| (words.len() / MOVE_SIZE) as u64).collect());
        }
        let mut sizes = vec![0; self.games()];
        let pack = |(job, sizes): (usize, &mut [u64])| {
            let mut packed = Vec::new();
            for (game, size) in (job * GAMES_A_JOB..).zip(sizes) {
                let before = packed.len();
                packed_moves::pack(self.moves.get(game), &mut packed);
                *size = (packed.len() - before) as u64;
            }
            packed
        };
        let packed: Vec<_> = sizes.par_chunks_mut(GAMES_A_JOB).enumerate().map(pack).collect();
        out.section(PACKED_MOVES[0], Required, [packed.iter().map(Vec::len).sum(), 8], &[])?;
        packed.iter().try_for_each(|bytes| out.append(bytes)).map(|()| sizes)
    }

    fn write_lengths(&self, out: &mut ContainerWriter<'_>, counts: &[u64]) -> io::Result<()> {
        let [_, before_name, counts_name] = self.move_sections();
        out.column(
            PLIES,
            Required,
            (0..self.games()).map(|game| (self.moves.get(game).len() / MOVE_SIZE) as u64),
        )?;
        if counts_name != PLIES {
            out.column(counts_name, Required, counts.iter().copied())?;
        }
        let before = counts
            .chunks(MOVES_STRIDE)
            .scan(0, |sum, counts| Some(mem::replace(sum, *sum + counts.iter().sum::<u64>())));
        out.column(before_name, Required, Vec::from_iter(before).into_iter())
    }

    fn write_values(&self, out: &mut ContainerWriter<'_>, field: Field) -> io::Result<()> {
        /// The addresses of online games share at least so much.
        const LONG_START: usize = 8;
        let values = &self.values[field as usize].strings;
        let shared = |a: &'_ [u8], b: &[u8]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let start = (field == Field::Site && values.len() > 1)
            .then(|| values.iter().map(|value| shared(value, values.get(0))).min());
        match start.flatten() {
            Some(start @ LONG_START..) => out.array(
                SITE_RESTS,
                Required,
                8,
                [&values.get(0)[..start]]
                    .into_iter()
                    .chain(values.iter().map(|value| &value[start..])),
            ),
            _ => out.array(&field.values_name(), Required, 8, values.iter()),
        }
    }

    fn write_notes(&self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let plan = blocks::plan(self.notes.iter().map(<[u8]>::len));
        let pack = |block: usize| blocks::pack(plan[block].clone().map(|n| (n, self.notes.get(n))));
        let mut outcome = Ok(());
        let packed = map_range(plan.len(), pack);
        let packed = packed.map_while(|block| block.map_err(|error| outcome = Err(error)).ok());
        out.array(NOTE_BLOCKS, Required, 1, packed)?;
        outcome?;
        out.column(NOTE_STARTS, Required, plan.iter().map(|games| games.start as u64))
    }

    fn write_columns(&self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let (games, rows, first_id) =
            (0..self.games(), self.rows.iter(), self.first_id().unwrap_or(0));

        out.column(
            ID_GAPS,
            Required,
            games.map(|game| self.rows[game].id - first_id - game as u64),
        )?;
        out.column(
            RESULT_CODES,
            Required,
            self.entries.iter().map(|entry| result_code(entry.result)),
        )?;
        out.column(NOTE_KINDS, Required, rows.clone().map(|row| row.note_kind as u64))?;

        for field in Field::ALL {
            let codes: Vec<_> = rows.clone().map(|row| row.codes[field as usize]).collect();
            out.column(field.name(), Required, codes.iter().map(|&code| code.into()))?;
            if field.owner() == field {
                self.write_values(out, field)?;
            }
        }
        out.array(STRINGS, Required, 8, self.strings.strings.iter())?;
        if !self.former_versions.bytes().is_empty() {
            out.array(FORMER_VERSIONS, Required, 16, self.former_versions.iter())?;
        }
        for (name, number) in IDENTITY.into_iter().zip([first_id as usize, self.variant as usize]) {
            out.section(name, Optional, [number, 0], &[])?;
        }
        if self.variant == Variant::Standard {
            self.write_signatures(out)?;
        }
        Ok(())
    }

    fn write_signatures(&self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let parts = |DraftRow { signature, .. }: &DraftRow| {
            [signature.material.0, signature.pawns[0].0, signature.pawns[1].0]
        };
        (SIGNATURES.iter().enumerate()).try_for_each(|(part, name)| {
            out.column(name, Optional, self.rows.iter().map(|row| parts(row)[part]))
        })
    }

    fn write_tables(&mut self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let games = self.games();
        // The draft is used again after a failure, and its fingerprints are linked by their places.
        let mut fingerprints = self.fingerprints.clone();
        for (table, postings) in
            [(FINGERPRINTS, &mut fingerprints), (VARIATIONS, &mut self.variations)]
        {
            postings.par_sort_unstable();
            write_table(out, table, games, postings, |&posting| posting)?;
        }

        self.structures.par_sort_unstable();
        let structures = write_table(out, STRUCTURES, games, &self.structures, |&posting| posting)?;

        let mut occurrences = self.occurrences(&structures);
        occurrences.par_sort_unstable_by_key(|occurrence| occurrence.posting);
        let positions =
            write_table(out, POSITIONS, games, &occurrences, |occurrence| occurrence.posting)?;

        let (mut visits, mut classes) = (Vec::new(), Vec::new());
        let summaries = map_range(positions.len(), |place| summarize(self, positions[place]));
        let totals = summaries.map(|summary| {
            visits.push(summary.visits);
            classes.push(summary.classes);
            summary.totals
        });
        out.array(TOTALS, Optional, 1, totals)?;
        out.array(VISITS, Optional, 1, visits)?;
        if classes.iter().any(|totals| !totals.is_empty()) {
            out.array(CLASS_TOTALS, Optional, 1, classes)?;
        }
        out.section(READING, Optional, [totals::READING, 0], &[])
    }
}
