//! The 24 bytes in which the store keeps a result. `docs/index-format.md` describes them.

use bytemuck::{Pod, Zeroable};
use zobrist::{Move, Position};
use zobrist_pgn::Evaluation;

use crate::Limit;

/// A score beyond this is a mate, in as many moves as it is beyond.
const MAX_CENTIPAWNS: i32 = 30_000;
const MAX_MATE: i32 = 2_000;
/// The best move, and two records of four more.
pub(crate) const LINE_PLIES: usize = 9;

/// 96 bits of a position's `Key128`, the most significant word first.
pub(crate) type StoreKey = [u32; 3];

pub(crate) fn key_of(position: &Position) -> StoreKey {
    let key = position.key128().to_bits();
    [(key >> 32) as u32, key as u32, (key >> 64) as u32]
}

/// The records of one key and one engine form a *result*: a head, and any parts with the rest of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    pub key: StoreKey,
    /// The place of its name in the store's list.
    pub engine: u16,
    /// 0 for a head.
    pub part: u8,
    pub depth: u8,
    /// A head's nodes (high word first), score and best move, or a part's four moves. No move is 0.
    data: [u16; 4],
}

impl Record {
    pub fn head(
        key: StoreKey,
        engine: u16,
        evaluation: Evaluation,
        best: Option<Move>,
        depth: u8,
        nodes: u64,
    ) -> Record {
        let score = match evaluation {
            Evaluation::Centipawns(score) => score.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS),
            Evaluation::Mate(moves) => {
                moves.signum() * MAX_CENTIPAWNS + moves.clamp(-MAX_MATE, MAX_MATE)
            }
        };
        let nodes = pack_nodes(nodes);
        let data =
            [(nodes >> 16) as u16, nodes as u16, score as u16, best.map_or(0, Move::to_bits)];
        Record { key, engine, part: 0, depth, data }
    }

    /// This head, and the parts for the moves after the first of a line.
    pub fn with_line(self, line: &[Move]) -> impl Iterator<Item = Record> {
        let rest = line.get(1..line.len().min(LINE_PLIES)).unwrap_or_default();
        let parts = rest.chunks(4).zip(1..).map(move |(moves, part)| {
            let data = std::array::from_fn(|place| moves.get(place).map_or(0, |mv| mv.to_bits()));
            Record { part, data, ..self }
        });
        std::iter::once(self).chain(parts)
    }

    pub fn evaluation(&self) -> Evaluation {
        match i32::from(self.data[2] as i16) {
            score if score.abs() <= MAX_CENTIPAWNS => Evaluation::Centipawns(score),
            score => Evaluation::Mate(score - score.signum() * MAX_CENTIPAWNS),
        }
    }

    pub fn moves(&self) -> &[u16] {
        &self.data[if self.part == 0 { 3 } else { 0 }..]
    }

    pub fn nodes(&self) -> u64 {
        let packed = self.packed_nodes();
        u64::from(packed & NODES_MASK) << (packed >> NODES_BITS)
    }

    fn packed_nodes(&self) -> u32 {
        u32::from(self.data[0]) << 16 | u32::from(self.data[1])
    }

    pub fn reaches(&self, limit: Limit) -> bool {
        match limit {
            Limit::Depth(depth) => self.depth >= depth,
            Limit::Nodes(nodes) => self.packed_nodes() >= pack_nodes(nodes),
        }
    }

    /// Whether this head has a greater depth or more nodes than another.
    pub fn exceeds(&self, other: &Record) -> bool {
        self.depth > other.depth || self.packed_nodes() > other.packed_nodes()
    }

    /// A deeper result stands for another's nodes too, or a search by nodes would be repeated for ever.
    pub fn take_nodes(&mut self, other: &Record) {
        if other.packed_nodes() > self.packed_nodes() {
            self.data[..2].copy_from_slice(&other.data[..2]);
        }
    }

    pub fn result_id(&self) -> (StoreKey, u16) {
        (self.key, self.engine)
    }

    /// Turns it into little-endian, or back.
    pub fn to_le(self) -> Record {
        Record {
            key: self.key.map(u32::to_le),
            engine: self.engine.to_le(),
            data: self.data.map(u16::to_le),
            ..self
        }
    }
}

/// An import has only heads, and they come in rising order.
impl zobrist_sort::Record for Record {
    fn absorb(&mut self, next: &Record) -> bool {
        let is_same = self.result_id() == next.result_id();
        if is_same {
            let shallower = std::mem::replace(self, *next);
            self.take_nodes(&shallower);
        }
        is_same
    }
}

const NODES_BITS: u32 = 27;
const NODES_MASK: u32 = (1 << NODES_BITS) - 1;

/// The leading 27 bits, under the number of bits that were dropped. That keeps the order.
fn pack_nodes(nodes: u64) -> u32 {
    let nodes = nodes.min(u64::from(NODES_MASK) << 31);
    let shift = (u64::BITS - nodes.leading_zeros()).saturating_sub(NODES_BITS);
    shift << NODES_BITS | (nodes >> shift) as u32
}
