//! Piece lists with no board beside them, as in the first programs, which had no memory to spare.

use arrayvec::ArrayVec;
use zobrist::{Color, MoveList, Piece, Role, Square};

use crate::{
    drawing,
    rules::{Placement, public_board},
    steps::{Step, Walk, step},
};

public_board! {
    /// A list of pieces for each side, largest first, each with its square.
    ///
    /// Move generation never visits an empty square to find a piece. The price is that asking what
    /// stands on a square is a search of the lists.
    PieceLists(Lists) named "piece-list"
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    role: Role,
    square: Square,
}

#[derive(Clone, Debug, Default)]
struct Lists([ArrayVec<Entry, 16>; 2]);

impl Lists {
    fn of(&self, color: Color) -> &[Entry] {
        &self.0[color.index()]
    }

    fn find(&self, color: Color, square: Square) -> Option<usize> {
        self.of(color).iter().position(|entry| entry.square == square)
    }

    /// Decides from coordinates alone, and searches the lists only for a slider that is in line.
    fn attacks(&self, color: Color, Entry { role, square }: Entry, target: Square) -> bool {
        let files = target.file() as i8 - square.file() as i8;
        let ranks = target.rank() as i8 - square.rank() as i8;
        let is_orthogonal = (files == 0) != (ranks == 0);
        let is_diagonal = files != 0 && files.abs() == ranks.abs();
        let is_clear = || {
            let ray = step(files.signum(), ranks.signum()).ray(square);
            ray.take_while(|&next| next != target).all(|next| self.piece_at(next).is_none())
        };
        match role {
            Role::Pawn => files.abs() == 1 && ranks == color.pick(1, -1),
            Role::Knight => (files * ranks).abs() == 2,
            Role::Bishop => is_diagonal && is_clear(),
            Role::Rook => is_orthogonal && is_clear(),
            Role::Queen => (is_diagonal || is_orthogonal) && is_clear(),
            Role::King => files.abs().max(ranks.abs()) == 1,
        }
    }
}

impl Placement for Lists {
    const TABLE_BYTES: usize = 0;

    fn empty() -> Lists {
        Lists::default()
    }

    fn put(&mut self, Piece { color, role }: Piece, square: Square) {
        let place = self.of(color).partition_point(|entry| entry.role >= role);
        self.0[color.index()].insert(place, Entry { role, square });
    }

    fn remove(&mut self, piece: Piece, square: Square) {
        if let Some(place) = self.find(piece.color, square) {
            self.0[piece.color.index()].remove(place);
        }
    }

    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        if let Some(place) = self.find(piece.color, from) {
            self.0[piece.color.index()][place].square = to;
        }
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        let search = |color| Some(self.of(color)[self.find(color, square)?].role.of(color));
        search(Color::White).or_else(|| search(Color::Black))
    }

    fn king(&self, color: Color) -> Square {
        // Largest first puts the king at the head.
        self.of(color)[0].square
    }

    fn is_attacked(&self, square: Square, by: Color) -> bool {
        self.of(by).iter().any(|&entry| self.attacks(by, entry, square))
    }

    fn push_moves(&self, color: Color, moves: &mut MoveList) {
        for entry in self.of(color) {
            self.push_moves_of(entry.role.of(color), entry.square, moves);
        }
    }

    fn layout(&self) -> String {
        let lists = drawing::side_by_side(Color::ALL.map(|color| {
            let entries = self.of(color).iter().enumerate();
            let lines = entries.map(|(place, e)| format!("{place:2}  {:6} {}", e.role, e.square));
            [color.to_string()].into_iter().chain(lines).collect()
        }));
        lists + "\nThere is no board: a square is empty if no entry names it.\n"
    }
}

impl Walk for Lists {
    type Place = Square;

    fn square(place: Square) -> Square {
        place
    }

    fn next(&self, place: Square, step: Step) -> Option<Square> {
        step.from(place)
    }

    fn piece_on(&self, place: Square) -> Option<Piece> {
        self.piece_at(place)
    }
}
