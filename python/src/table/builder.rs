//! Filling the columns of one batch. A column is chosen once a game, and not once a row.

use std::{
    fmt::Write,
    iter,
    ops::{Range, RangeInclusive},
};

use arrow_array::{ArrayRef, builder::LargeStringBuilder};
use zobrist::{Color, Game, Position, Role, UciMove};
use zobrist_book::{Rules, Tally};
use zobrist_db::{CountedPosition, Error, ReplayedGame, VariantPosition};
use zobrist_pgn::{MainLineNotes, Tags};

use super::{
    Plan,
    columns::{Column, OfGame, OfMove, OfNote, OfPosition, OfStandard, Rows, Source},
    values::{Values, mismatch},
};
use crate::values::{is_white, seconds};

pub struct BatchBuilder<'a> {
    rows: Rows,
    plies: RangeInclusive<usize>,
    columns: Vec<(&'a Column, Values)>,
    /// There if a column needs them.
    notes: Option<MainLineNotes>,
    /// The number that the next game gets, counted from the start of the batch.
    pub next_game: i64,
}

impl<'a> BatchBuilder<'a> {
    pub fn new(&Plan { rows, ref columns, ref plies, .. }: &'a Plan) -> BatchBuilder<'a> {
        let needs_notes = columns.iter().any(|column| matches!(column.source, Source::Note(_)));
        let columns = columns.iter().map(|c| (c, Values::new(&c.source.data_type()))).collect();
        BatchBuilder {
            rows,
            plies: plies.clone(),
            columns,
            notes: needs_notes.then(MainLineNotes::new),
            next_game: 0,
        }
    }

    pub fn add_game(&mut self, game: ReplayedGame<'_>) -> Result<(), Error> {
        let end = game.plies().min(*self.plies.end()) + 1;
        let plies =
            if self.rows == Rows::Games { game.plies() } else { end.min(*self.plies.start()) }..end;
        let standard = game.standard().map(|game| &game.positions()[plies.clone()]);
        if let Some(notes) = &mut self.notes {
            game.read_notes(notes)?;
        }
        for (column, values) in &mut self.columns {
            match (column.source, &self.notes) {
                (Source::Game(part), _) => {
                    add_game(values, part, &column.name, (game, self.next_game), plies.len())?
                }
                (Source::Move(part), _) => add_moves(values, part, game, plies.clone()),
                (Source::Note(part), Some(notes)) => {
                    add_notes(values, part, notes, game, plies.clone())
                }
                (source, _) => add_positions(values, source, standard, plies.clone(), &|ply| {
                    game.position(ply)
                }),
            }
        }
        self.next_game += 1;
        Ok(())
    }

    /// Adds a row for each position. Where a FEN has an error, its position is only a stand-in.
    pub fn add_fens(&mut self, positions: &[VariantPosition], errors: &[Option<String>]) {
        let standard: Option<Vec<_>> = positions.iter().map(|p| p.as_standard().copied()).collect();
        for (column, values) in &mut self.columns {
            match (column.source, values) {
                (Source::Valid, Values::Flags(flags)) => {
                    errors.iter().for_each(|error| flags.append_value(error.is_none()))
                }
                (Source::Error, Values::Text(text)) => {
                    text.extend(errors.iter().map(Option::as_ref))
                }
                (source, values) => {
                    add_positions(values, source, standard.as_deref(), 0..positions.len(), &|row| {
                        positions[row]
                    })
                }
            }
        }
    }

    pub fn add_counted(&mut self, rows: &[CountedPosition]) {
        let positions = Vec::from_iter(rows.iter().map(|row| row.position));
        for (column, values) in &mut self.columns {
            match (column.source, values) {
                (Source::Games(count), Values::GameNumbers(counts)) => {
                    counts.extend(rows.iter().map(|row| count(row.results) as i64))
                }
                (Source::Evaluation(part), Values::Numbers(numbers)) => {
                    numbers.extend(rows.iter().map(|row| part.of(row.evaluation?)))
                }
                (source, values) => {
                    add_positions(values, source, Some(&positions), 0..rows.len(), &|row| {
                        positions[row].into()
                    })
                }
            }
        }
    }

    pub fn finish(self, games_before: i64) -> Vec<ArrayRef> {
        let columns = self.columns.into_iter();
        columns.map(|(c, values)| values.finish(c.source.data_type(), games_before)).collect()
    }
}

fn add_game(
    values: &mut Values,
    part: OfGame,
    name: &str,
    (game, number): (ReplayedGame<'_>, i64),
    rows: usize,
) -> Result<(), Error> {
    let repeat = |text: &mut LargeStringBuilder, value: Option<&str>| match value {
        Some(value) => text.append_value_n(value, rows),
        None => text.append_nulls(rows),
    };
    match (part, values) {
        (OfGame::Number, Values::GameNumbers(all)) => all.resize(all.len() + rows, number),
        (OfGame::Plies, Values::Numbers(numbers)) => {
            numbers.append_value_n(game.plies() as i32, rows)
        }
        (OfGame::Count(count), Values::Numbers(numbers)) => match count(game.tags) {
            Some(count) => numbers.append_value_n(count, rows),
            None => numbers.append_nulls(rows),
        },
        (OfGame::Result, Values::Text(text)) => repeat(text, Some(game.result.as_str())),
        (OfGame::Tag(tag), Values::Text(text)) => repeat(text, game.tags.get(tag.unwrap_or(name))),
        (OfGame::Text(get), Values::Text(text)) => repeat(text, get(game.tags).as_deref()),
        (OfGame::Movetext, Values::Text(text)) => text.append_value(
            game.standard().map_or_else(|| game.to_game().to_movetext(), Game::to_movetext),
        ),
        (OfGame::Pgn, Values::Text(text)) => text.append_value(game.text()?),
        _ => mismatch(),
    }
    Ok(())
}

/// `standard` holds the same positions, if they are of standard chess.
fn add_positions(
    values: &mut Values,
    source: Source,
    standard: Option<&[Position]>,
    rows: Range<usize>,
    position: &dyn Fn(usize) -> VariantPosition,
) {
    let each = rows.clone().map(position);
    let part = match (source, standard) {
        (Source::Position(part), _) => part,
        (Source::Standard(part), Some(positions)) => return add_standard(values, part, positions),
        _ => mismatch(),
    };
    match (part, values) {
        (OfPosition::Ply, Values::Numbers(plies)) => plies.extend(rows.map(|ply| Some(ply as i32))),
        (OfPosition::Key, Values::Keys(keys)) => match standard {
            // This is a default column, and so is worth not copying the positions.
            Some(positions) => keys.extend(positions.iter().map(|p| p.key().to_bits())),
            None => keys.extend(each.map(|p| p.key().to_bits())),
        },
        (OfPosition::Turn, Values::Flags(flags)) => {
            each.for_each(|p| flags.append_value(is_white(p.turn())))
        }
        (OfPosition::InCheck, Values::Flags(flags)) => {
            each.for_each(|p| flags.append_value(p.checkers().any()))
        }
        (OfPosition::Number(number), Values::Numbers(numbers)) => {
            numbers.extend(each.map(|p| number(&p)))
        }
        (OfPosition::Fen, Values::Text(text)) => each.for_each(|p| add_displayed(text, &p)),
        (OfPosition::Castling, Values::Text(text)) if let Some(positions) = standard => {
            // The rights seldom change, and only a FEN spells them.
            for run in positions.chunk_by(|a, b| {
                a.castling_rooks() == b.castling_rooks() && !a.is_chess960() && !b.is_chess960()
            }) {
                text.append_value_n(run[0].fen().split(' ').nth(2).unwrap_or_default(), run.len());
            }
        }
        (OfPosition::Castling, Values::Text(text)) => {
            each.for_each(|p| text.append_option(p.fen().split(' ').nth(2)))
        }
        (OfPosition::Epd, Values::Text(text)) => {
            each.for_each(|p| text.append_option(p.fen().rsplitn(3, ' ').last()))
        }
        (OfPosition::Bitboards, Values::Keys(bitboards)) => match standard {
            Some(positions) => positions
                .iter()
                .for_each(|p| bitboards.extend(planes(|color, role| p.pieces(color, role)))),
            None => {
                each.for_each(|p| bitboards.extend(planes(|color, role| p.pieces(color, role))))
            }
        },
        (OfPosition::LegalCount, Values::Numbers(counts)) => {
            counts.extend(each.map(|p| Some(p.legal_move_count() as i32)))
        }
        _ => mismatch(),
    }
}

#[inline(always)]
fn planes(pieces: impl Fn(Color, Role) -> zobrist::Bitboard) -> [u64; 12] {
    std::array::from_fn(|plane| pieces(Color::ALL[plane / 6], Role::ALL[plane % 6]).0)
}

fn add_standard(values: &mut Values, part: OfStandard, positions: &[Position]) {
    let each = positions.iter();
    match (part, values) {
        (OfStandard::Polyglot, Values::Keys(keys)) => {
            keys.extend(each.map(|p| p.polyglot_key().to_bits()))
        }
        (OfStandard::OtherKey(key), Values::Keys(keys)) => keys.extend(each.map(key)),
        (OfStandard::Packed, Values::Bytes(bytes)) => each.for_each(|p| {
            bytes.append_value(p.pack().to_bytes()).expect("the column is as wide as this")
        }),
        (OfStandard::LegalMask, Values::Masks(bits)) => each.for_each(|p| {
            let row = bits.len();
            bits.advance(UciMove::INDEX_COUNT);
            for index in p.legal_moves().iter().filter_map(|&mv| p.uci_move(mv).to_index()) {
                bits.set_bit(row + index, true);
            }
        }),
        _ => mismatch(),
    }
}

fn add_moves(values: &mut Values, part: OfMove, game: ReplayedGame<'_>, rows: Range<usize>) {
    let plies = rows.clone().filter_map(|ply| Some((game.position(ply), game.move_at(ply)?)));
    let standard = game.standard().map(|game| {
        iter::zip(&game.positions()[rows.clone()], game.moves().iter().skip(rows.start))
    });
    match (part, &mut *values, standard) {
        // In standard chess, the text of a move is ready without a formatter.
        (OfMove::Uci, Values::Text(text), Some(plies)) => {
            plies.for_each(|(p, &mv)| text.append_value(p.uci(mv)))
        }
        (OfMove::San, Values::Text(text), Some(plies)) => {
            plies.for_each(|(p, &mv)| text.append_value(p.san(mv)))
        }
        (OfMove::Uci, Values::Text(text), None) => {
            plies.for_each(|(p, mv)| add_displayed(text, &p.uci(mv)))
        }
        (OfMove::San, Values::Text(text), None) => {
            plies.for_each(|(p, mv)| text.append_value(p.san(mv)))
        }
        (OfMove::IsCapture, Values::Flags(flags), _) => {
            plies.for_each(|(p, mv)| flags.append_value(p.is_capture(mv)))
        }
        (OfMove::Index, Values::Numbers(indices), Some(plies)) => {
            indices.extend(plies.map(|(p, &mv)| Some(p.uci_move(mv).to_index()? as i32)))
        }
        (OfMove::Book(part), Values::Numbers(numbers), _) if let Some(line) = game.standard() => {
            numbers.extend(
                tallies(line, game.tags)
                    .skip(rows.start)
                    .take(rows.len())
                    .map(|tally| tally.map(part)),
            )
        }
        _ => mismatch(),
    }
    if rows.contains(&game.plies()) {
        values.push_null();
    }
}

fn add_notes(
    values: &mut Values,
    part: OfNote,
    notes: &MainLineNotes,
    game: ReplayedGame<'_>,
    rows: Range<usize>,
) {
    let plies = rows.start..rows.end.min(game.plies());
    let (each, first_mover) = (plies.clone().map(|ply| notes.get(ply)), game.position(0).turn());
    let evaluation = |ply: usize| {
        notes.get(ply).deep_evaluation(if ply.is_multiple_of(2) {
            first_mover
        } else {
            !first_mover
        })
    };
    match (part, &mut *values) {
        (OfNote::Own(part), Values::Numbers(numbers)) => {
            return numbers.extend(rows.map(|ply| part.of(evaluation(ply.checked_sub(1)?)?)));
        }
        (OfNote::After(part), Values::Numbers(numbers)) => {
            numbers.extend(plies.map(|ply| part.of(evaluation(ply)?)))
        }
        (OfNote::Clock, Values::Seconds(column)) => {
            column.extend(each.map(|notes| notes.clock().map(seconds)))
        }
        (OfNote::Comment, Values::Text(text)) => {
            text.extend(each.map(|notes| Some(notes.comment).filter(|text| !text.is_empty())))
        }
        (OfNote::Nags, Values::Lists(lists)) => each.for_each(|notes| {
            lists.append_value(notes.glyphs.iter().map(|&glyph| Some(glyph.into())))
        }),
        _ => mismatch(),
    }
    if rows.contains(&game.plies()) {
        values.push_null();
    }
}

fn add_displayed(text: &mut LargeStringBuilder, value: &impl std::fmt::Display) {
    write!(text, "{value}").expect("the builder takes any text");
    text.append_value("");
}

/// What a book counts at each ply. The rules pass over some, so they are asked about one at a time.
fn tallies(game: &Game, tags: &Tags) -> impl Iterator<Item = Option<Tally>> {
    // As in `book make` and polyglot, only the tag names a winner.
    let (winner, mut ply) = (tags.result().and_then(|result| result.winner()), Game::new());
    iter::zip(game.positions(), game.moves()).map(move |(&position, &mv)| {
        ply.reset(position);
        ply.push_unchecked(mv);
        Rules::new().tallies(&ply, winner).next().map(|(_, tally)| tally)
    })
}
