//! Finding the positions behind a book's keys, by playing its moves.
//!
//! The walk is breadth-first and enters each position once, so it ends whatever cycles the book has.
//! A book for one side lacks the other side's moves. So when the book's own moves run out, the walk
//! takes a *bridge*: one move from outside the book that leads back into it.

#![cfg_attr(not(feature = "pgn"), allow(dead_code, reason = "only a dump reads the links"))]

use std::{collections::VecDeque, ops::Range};

use zobrist::{Move, PolyglotKey, Position};

use crate::Book;

/// How the walk came to a position.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// How many steps the walk had given before the one that this move follows.
    pub parent: usize,
    pub mv: Move,
    /// `None` for a bridge.
    pub weight: Option<u16>,
}

pub(crate) struct Step {
    /// `None` for a position that the walk starts from.
    pub link: Option<Link>,
    pub position: Position,
    /// The indices of the position's entries.
    pub entries: Range<usize>,
    /// Whether an earlier step has dealt with those entries.
    pub is_revisit: bool,
}

struct Pending {
    link: Option<Link>,
    position: Position,
    ply: usize,
}

pub(crate) struct Walk<'a> {
    book: &'a Book,
    max_ply: usize,
    keys: KeyFilter,
    /// By the index of a position's first entry.
    entered: Vec<bool>,
    book_moves: VecDeque<Pending>,
    bridges: VecDeque<Pending>,
    steps: usize,
}

impl<'a> Walk<'a> {
    pub fn new(
        book: &'a Book,
        starts: impl IntoIterator<Item = Position>,
        max_ply: usize,
    ) -> Walk<'a> {
        let start = |position| Pending { link: None, position, ply: 0 };
        Walk {
            book,
            max_ply,
            keys: KeyFilter::new(book),
            entered: vec![false; book.entry_count()],
            book_moves: starts.into_iter().map(start).collect(),
            bridges: VecDeque::new(),
            steps: 0,
        }
    }

    fn queue_moves(&mut self, position: &Position, ply: usize) {
        let parent = self.steps;
        let after = |mv, weight| Pending {
            link: Some(Link { parent, mv, weight }),
            position: position.play_unchecked(mv),
            ply: ply + 1,
        };
        let known = self.book.readable_moves(position);
        self.book_moves.extend(known.iter().map(|found| after(found.mv, Some(found.weight))));

        let moves = position.legal_moves().into_iter();
        let others = moves.filter(|&mv| known.iter().all(|found| found.mv != mv));
        for bridge in others.map(|mv| after(mv, None)) {
            if self.is_unexplored(bridge.position.polyglot_key()) {
                self.bridges.push_back(bridge);
            }
        }
    }

    fn is_unexplored(&self, key: PolyglotKey) -> bool {
        self.keys.may_contain(key)
            && self.book.find(key).next().is_some_and(|first| !self.entered[first])
    }

    fn next_bridge(&mut self) -> Option<Pending> {
        loop {
            let bridge = self.bridges.pop_front()?;
            if self.is_unexplored(bridge.position.polyglot_key()) {
                return Some(bridge);
            }
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let Pending { link, position, ply } =
            self.book_moves.pop_front().or_else(|| self.next_bridge())?;
        let entries = self.book.find(position.polyglot_key());
        let is_revisit = !entries.is_empty() && self.entered[entries.start];
        if !is_revisit && ply < self.max_ply {
            self.entered[entries.clone()].fill(true);
            self.queue_moves(&position, ply);
        }
        self.steps += 1;
        Some(Step { link, position, entries, is_revisit })
    }
}

/// Nearly every move that is tried as a bridge leads nowhere, and one bit says so sooner than a
/// binary search.
struct KeyFilter(Vec<u32>);

impl KeyFilter {
    fn new(book: &Book) -> KeyFilter {
        let mut filter = KeyFilter(vec![0; book.entry_count() + 1]);
        for entry in book.readable_entries() {
            let (word, bit) = filter.place(entry.key);
            filter.0[word] |= bit;
        }
        filter
    }

    fn may_contain(&self, key: PolyglotKey) -> bool {
        let (word, bit) = self.place(key);
        self.0[word] & bit != 0
    }

    fn place(&self, key: PolyglotKey) -> (usize, u32) {
        let word = (u128::from(key.to_bits()) * self.0.len() as u128) >> 64;
        (word as usize, 1 << (key.to_bits() % 32))
    }
}
