//! Reading, searching and writing PGN.

mod read;
mod tree;

use bridge::{Either, MoveBits};
use zobrist_pgn::AnyPosition;

/// A position that PGN can hold, and that can cross to JavaScript with its moves.
trait Crossing: AnyPosition<Move: MoveBits> + Into<Either> {}

impl<P: AnyPosition<Move: MoveBits> + Into<Either>> Crossing for P {}
