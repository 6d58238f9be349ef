//! All that the tests of one pattern can read about a game.

use std::array;

use zobrist::{Bitboard, Position, cpu};

use super::{
    BLOCK, Plies,
    board::Board,
    counters::{Halfmoves, Repetitions},
    line::Line,
    notes::{MoveFacts, Notes},
    test_all, test_each,
    track::Track,
};
use crate::syntax::{Group, PieceSet};

pub(super) struct State {
    pub line: Line,
    pub boards: Track<{ Board::SETS }>,
    /// One for each set of pieces that the pattern names.
    tracks: Vec<Track<1>>,
    /// These are there only if the pattern reads them.
    pub halfmoves: Option<Halfmoves>,
    pub repetitions: Option<Repetitions>,
    pub notes: Option<Notes>,
}

/// A group, with the number of the track that follows its pieces.
pub(super) struct Tracked {
    pub track: usize,
    pub group: Group,
}

impl State {
    pub fn new() -> State {
        let line = Line::new();
        let boards = Track::new(Board::sets(), line.start());
        State { line, boards, tracks: Vec::new(), halfmoves: None, repetitions: None, notes: None }
    }

    /// The number of the track for a set of pieces, which is added if it is new.
    pub fn track(&mut self, pieces: PieceSet) -> usize {
        self.tracks.iter().position(|track| track.sets == [pieces]).unwrap_or_else(|| {
            self.tracks.push(Track::new([pieces], self.line.start()));
            self.tracks.len() - 1
        })
    }

    pub fn tracked(&mut self, group: &Group) -> Tracked {
        Tracked { track: self.track(group.pieces), group: group.clone() }
    }

    #[inline]
    pub fn start_game(&mut self, start: &Position, moves: impl IntoIterator<Item = u16>) {
        if !start.repeats(self.line.start()) {
            self.boards.set_start(start);
            self.tracks.iter_mut().for_each(|track| track.set_start(start));
        }
        self.boards.rewind();
        self.tracks.iter_mut().for_each(Track::rewind);
        self.line.reset(start, moves);
    }

    #[inline]
    pub fn enter(&mut self, block: usize) {
        self.line.block = block;
        if self.halfmoves.is_some() || self.repetitions.is_some() {
            self.update_counters();
        }
    }

    fn update_counters(&mut self) {
        let track = self.track(PieceSet::ALL);
        let occupied = *self.squares(track);
        if let Some(clock) = &mut self.halfmoves {
            clock.enter(&self.line, &occupied);
        }
        if let Some(counts) = &mut self.repetitions {
            counts.enter(&self.line, &occupied);
        }
    }

    /// Of the move that is played from a ply of this block, or so many plies before it.
    #[inline(always)]
    pub fn facts(&self, ply: usize, back: usize) -> MoveFacts {
        self.notes
            .as_ref()
            .map_or_else(MoveFacts::default, |notes| notes.get(self.line.block, ply, back))
    }

    /// The squares of a track's pieces at each ply of the block.
    #[inline(always)]
    pub fn squares(&mut self, track: usize) -> &[u64; BLOCK] {
        &self.tracks[track].rows(&self.line).as_flattened().as_chunks().0[0]
    }

    /// The squares of a group's pieces. They are right only at the wanted plies.
    #[inline(always)]
    pub fn members(&mut self, tracked: &Tracked, wanted: Plies) -> [u64; BLOCK] {
        let (Tracked { group, .. }, squares) = (tracked, self.squares(tracked.track));
        let mut members = array::from_fn(|ply| squares[ply] & group.squares.0);
        if !group.properties.is_empty() {
            self.narrow(&mut members, group, wanted);
        }
        members
    }

    #[inline(never)]
    fn narrow(&mut self, members: &mut [u64; BLOCK], group: &Group, wanted: Plies) {
        cpu::tuned(
            #[inline(always)]
            || {
                let wanted = wanted & test_all(|ply| members[ply] != 0);
                test_each(
                    wanted,
                    #[inline(always)]
                    |ply| {
                        let board = Board(&self.boards.rows(&self.line)[ply]);
                        members[ply] = board.having(Bitboard(members[ply]), &group.properties).0;
                        true
                    },
                );
            },
        );
    }
}
