//! Move generation. Moves are legal by construction: a check mask and two pin masks limit where
//! each piece may go, so nothing has to be played and taken back.
//!
//! A position without checks and pins takes a copy of the generator that has no masks. Pawns move as
//! sets, and the enemy's attacks are computed only when the king has somewhere to go. Each piece's
//! targets go to a sink as a `MoveSet`, so counting is a population count, and a list is one more sink.

use core::{hint, ops::ControlFlow};

use super::{Board, Position};
use crate::{
    Bitboard, Color, MoveList, MoveSet, Rank, Role, Square,
    attacks::{self, Mover},
    castling::CastlingPaths,
    cpu::{self, AttackFinder, Kernel, Vectors},
    moves::Kind,
};

/// Which legal moves to generate.
///
/// ```
/// use zobrist::{Position, Selection};
///
/// let position: Position = "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1".parse()?;
/// assert_eq!(position.select_moves(Selection::Captures).len(), 4);
/// assert_eq!(position.select_moves(Selection::Tactical).len(), 8);
/// assert_eq!(position.select_moves(Selection::Quiet).len(), 5);
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selection {
    /// Every legal move.
    All,
    /// Captures, en passant included.
    Captures,
    /// Captures and promotions.
    Tactical,
    /// Every move that is not tactical, castling included.
    Quiet,
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        MoveList::filled_by(|list| {
            ListMoves { position: self, selection: || Selection::All, list }.run()
        })
    }

    /// Every legal capture.
    #[inline]
    pub fn legal_captures(&self) -> MoveList {
        self.select_moves(Selection::Captures)
    }

    /// The legal moves of one selection.
    pub fn select_moves(&self, selection: Selection) -> MoveList {
        MoveList::filled_by(|list| self.append_moves(selection, list))
    }

    /// Appends the legal moves of one selection to a list, which a search can reuse.
    ///
    /// # Panics
    ///
    /// If the list fills up, which the moves of one position never cause.
    pub fn append_moves(&self, selection: Selection, list: &mut MoveList) {
        ListMoves { position: self, selection: || selection, list }.run();
    }

    /// The number of legal moves, counted without listing them.
    pub fn legal_move_count(&self) -> usize {
        let mut count = 0;
        self.generate(
            Selection::All,
            #[inline(always)]
            |moves| count += moves.len(),
        );
        count
    }

    /// Whether the side to move has a legal move. This is less work than counting them.
    ///
    /// ```
    /// let stalemate: zobrist::Position = "k7/2Q5/8/8/8/8/8/K7 b".parse()?;
    /// assert!(!stalemate.has_legal_moves());
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    pub fn has_legal_moves(&self) -> bool {
        let found = self.try_generate(
            Selection::All,
            #[inline(always)]
            |moves| {
                if moves.targets().any() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        found.is_break()
    }

    /// Hands the legal moves to `sink` in sets, some of which may be empty.
    ///
    /// This is the fastest way to visit moves. Mark a large sink `#[inline(always)]`, and it is
    /// compiled for each piece and for the CPU tier. To play them all, see
    /// [`Position::for_each_child`].
    #[inline]
    pub fn generate(&self, selection: Selection, sink: impl FnMut(MoveSet)) {
        cpu::tuned_with(
            #[inline(always)]
            |finder| generate(self, selection, finder, sink),
        );
    }

    /// As [`Position::generate`], but `sink` can stop it, and is then not called again.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use zobrist::{Position, Selection};
    ///
    /// let position: Position = "4k3/8/8/8/8/8/8/R3K3 w".parse()?;
    /// let check = position.try_generate(Selection::All, |mut moves| {
    ///     let found = moves.find(|&mv| position.gives_check(mv));
    ///     found.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    /// });
    /// assert_eq!(position.san(check.break_value().unwrap()), "Ra8+");
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    #[inline]
    pub fn try_generate<B>(
        &self,
        selection: Selection,
        sink: impl FnMut(MoveSet) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        cpu::tuned_with(
            #[inline(always)]
            |finder| match self.turn() {
                Color::White => Generator::<true>::new(self, selection, finder).try_run(sink),
                Color::Black => Generator::<false>::new(self, selection, finder).try_run(sink),
            },
        )
    }
}

/// The selection is a closure, so that a constant one gets code of its own.
struct ListMoves<'a, S> {
    position: &'a Position,
    selection: S,
    list: &'a mut MoveList,
}

impl<S: Fn() -> Selection> Kernel for ListMoves<'_, S> {
    type Output = ();
    const LISTS_MOVES: bool = true;

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) {
        self.list.0.append_sets(
            vectors,
            #[inline(always)]
            |list| {
                let (position, selection) = (self.position, (self.selection)());
                let finder = vectors.attack_finder();
                let append = {
                    #[inline(always)]
                    |moves| list.append(moves)
                };
                match position.turn() {
                    Color::White => {
                        generate_specialised::<true>(position, selection, finder, append)
                    }
                    Color::Black => {
                        generate_specialised::<false>(position, selection, finder, append)
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn generate(
    position: &Position,
    selection: Selection,
    finder: AttackFinder,
    sink: impl FnMut(MoveSet),
) {
    match position.turn() {
        Color::White => generate_for::<true>(position, selection, finder, sink),
        Color::Black => generate_for::<false>(position, selection, finder, sink),
    }
}

/// [`Position::generate`] for callers that have already chosen the tier and know the side to move.
#[inline(always)]
pub(crate) fn generate_for<const WHITE: bool>(
    position: &Position,
    selection: Selection,
    finder: AttackFinder,
    mut sink: impl FnMut(MoveSet),
) {
    Generator::<WHITE>::new(position, selection, finder).run(&mut sink);
}

/// [`generate_for`], with a second copy of the code for positions without a check or a pin. That is
/// most of them, and the masks fold away there. It suits a small sink.
#[inline(always)]
pub(crate) fn generate_specialised<const WHITE: bool>(
    position: &Position,
    selection: Selection,
    finder: AttackFinder,
    mut sink: impl FnMut(MoveSet),
) {
    let generator = Generator::<WHITE>::new(position, selection, finder);
    if (!generator.check_mask | generator.diagonal_pins | generator.orthogonal_pins).is_empty() {
        Generator::<WHITE>::without_checks_or_pins(position, selection, finder).run(&mut sink);
    } else {
        generator.run(&mut sink);
    }
}

struct Generator<'a, const WHITE: bool> {
    position: &'a Position,
    board: &'a Board,
    selection: Selection,
    finder: AttackFinder,
    king: Square,
    occupied: Bitboard,
    /// Where a piece other than the king must land: anywhere, on a check's line, or nowhere.
    check_mask: Bitboard,
    /// The whole line of each pin, from beside the king to the pinning piece.
    diagonal_pins: Bitboard,
    orthogonal_pins: Bitboard,
}

impl<'a, const WHITE: bool> Generator<'a, WHITE> {
    const US: Color = Color::from_white(WHITE);

    #[inline(always)]
    fn new(position: &'a Position, selection: Selection, finder: AttackFinder) -> Self {
        let mut generator = Self::without_checks_or_pins(position, selection, finder);
        let leapers = position.board.enemy_leapers_attacking(Self::US, generator.king);
        if leapers.any() {
            hint::cold_path();
            generator.check_mask = leapers.only_if(!leapers.more_than_one());
        }
        generator.find_checks_and_pins();
        generator
    }

    /// A generator that knows of no check and no pin.
    #[inline(always)]
    fn without_checks_or_pins(
        position: &'a Position,
        selection: Selection,
        finder: AttackFinder,
    ) -> Self {
        Generator {
            position,
            board: &position.board,
            selection,
            finder,
            king: position.board.our_king(),
            occupied: position.board.occupied(),
            check_mask: Bitboard::FULL,
            diagonal_pins: Bitboard::EMPTY,
            orthogonal_pins: Bitboard::EMPTY,
        }
    }

    /// Finds the checks and pins of their sliders. Few stand on a line with our king, so looking at
    /// each of those is less work than finding what the king sees. What stands between decides:
    ///
    /// ```text
    /// K . . . r    nothing: a check, so other pieces must land on the four squares after the king
    /// K . B . r    one piece of ours: a pin, so the bishop must stay on those squares
    /// K . B n r    anything else: neither
    /// ```
    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let diagonals = Mover::new(Role::Bishop, Self::US, false).origins(self.king);
        let orthogonals = Mover::new(Role::Rook, Self::US, false).origins(self.king);
        let facing = (diagonals & self.board.diagonal) | (orthogonals & self.board.orthogonal);
        let mut pins = Bitboard::EMPTY;
        for slider in facing & self.board.them {
            let between = attacks::between(self.king, slider);
            let shields = between & self.occupied;
            if shields.is_empty() {
                self.check_mask &= between | slider;
            } else if !shields.more_than_one() && (shields & self.board.us).any() {
                pins |= between | slider;
            }
        }
        (self.diagonal_pins, self.orthogonal_pins) = (pins & diagonals, pins & orthogonals);
    }

    #[inline(always)]
    fn run(&self, sink: &mut impl FnMut(MoveSet)) {
        let wanted = self.wanted();
        // The king's moves take longest to arrive, so the processor starts on them first.
        let king_moves = self.king_moves(wanted);
        self.pawns(wanted, sink);
        self.pieces(wanted & self.check_mask, sink);
        self.king(king_moves, sink);
    }

    /// Skips the stages that follow a break. The king's is the last and the costliest.
    #[inline(always)]
    fn try_run<B>(&self, mut sink: impl FnMut(MoveSet) -> ControlFlow<B>) -> ControlFlow<B> {
        let (wanted, mut flow) = (self.wanted(), ControlFlow::Continue(()));
        self.pawns(wanted, &mut until_break(&mut sink, &mut flow));
        if flow.is_continue() {
            self.pieces(wanted & self.check_mask, &mut until_break(&mut sink, &mut flow));
        }
        if flow.is_continue() {
            self.king(self.king_moves(wanted), &mut until_break(&mut sink, &mut flow));
        }
        flow
    }

    /// The squares that the selection's moves land on, apart from promotions and en passant.
    #[inline(always)]
    fn wanted(&self) -> Bitboard {
        match self.selection {
            Selection::All => !self.board.us,
            Selection::Captures | Selection::Tactical => self.board.them,
            Selection::Quiet => !self.occupied,
        }
    }

    #[inline(always)]
    fn pawns(&self, wanted: Bitboard, sink: &mut impl FnMut(MoveSet)) {
        let (us, up) = (Self::US, Self::US.forward());
        let (pawns, empty) = (self.board.pawns & self.board.us, !self.occupied);
        let last_rank = Bitboard::home_rank(!us);

        // A pinned pawn keeps a move only if it lands on a pin line of the same kind.
        let pushers = pawns & !self.diagonal_pins;
        let pushed = empty
            & ((pushers & !self.orthogonal_pins).forward(us)
                | (pushers.forward(us) & self.orthogonal_pins));
        let double = (pushed & Bitboard::rank(Rank::Third.relative_to(us))).forward(us) & empty;
        let (single, double) = (pushed & self.check_mask, double & self.check_mask);

        let capturers = pawns & !self.orthogonal_pins;
        let free = (capturers & !self.diagonal_pins).forward(us);
        let pinned = (capturers & self.diagonal_pins).forward(us);
        let victims = self.board.them & wanted & self.check_mask;
        let west = (free.west() | (pinned.west() & self.diagonal_pins)) & victims;
        let east = (free.east() | (pinned.east() & self.diagonal_pins)) & victims;

        let kind = Kind::normal(Role::Pawn);
        sink(MoveSet::by_step(kind, up, single & wanted & !last_rank));
        sink(MoveSet::by_step(kind, 2 * up, double & wanted));
        if (west | east).any() {
            sink(MoveSet::by_step(kind, up - 1, west & !last_rank));
            sink(MoveSet::by_step(kind, up + 1, east & !last_rank));
        }

        if ((single | west | east) & last_rank).any() {
            let single =
                single.only_if(matches!(self.selection, Selection::All | Selection::Tactical));
            for &(step, targets) in &[(up, single), (up - 1, west), (up + 1, east)] {
                if (targets & last_rank).any() {
                    for &role in &Role::PROMOTIONS {
                        sink(MoveSet::by_step(Kind::promotion(role), step, targets & last_rank));
                    }
                }
            }
        }
        if let Some(target) = self.position.en_passant()
            && self.selection != Selection::Quiet
        {
            for from in self.board.en_passant_capturers(us, target) {
                sink(MoveSet::from_square(Kind::EN_PASSANT, from, target.into()));
            }
        }
    }

    #[inline(always)]
    fn pieces(&self, allowed: Bitboard, sink: &mut impl FnMut(MoveSet)) {
        let ours = |role| self.board.by_role(role) & self.board.us;
        for from in ours(Role::Knight) & !(self.diagonal_pins | self.orthogonal_pins) {
            let targets = attacks::knight(from) & allowed;
            sink(MoveSet::from_square(Kind::normal(Role::Knight), from, targets));
        }
        for from in ours(Role::Bishop) & !self.orthogonal_pins {
            let targets = self.diagonal_targets(from) & allowed;
            sink(MoveSet::from_square(Kind::normal(Role::Bishop), from, targets));
        }
        for from in ours(Role::Rook) & !self.diagonal_pins {
            let targets = self.orthogonal_targets(from) & allowed;
            sink(MoveSet::from_square(Kind::normal(Role::Rook), from, targets));
        }
        for from in ours(Role::Queen) {
            let targets = self.diagonal_targets(from).only_if(!self.orthogonal_pins.contains(from))
                | self.orthogonal_targets(from).only_if(!self.diagonal_pins.contains(from));
            sink(MoveSet::from_square(Kind::normal(Role::Queen), from, targets & allowed));
        }
    }

    #[inline(always)]
    fn diagonal_targets(&self, from: Square) -> Bitboard {
        self.finder.bishop(from, self.occupied) & along_pin(self.diagonal_pins, from)
    }

    #[inline(always)]
    fn orthogonal_targets(&self, from: Square) -> Bitboard {
        self.finder.rook(from, self.occupied) & along_pin(self.orthogonal_pins, from)
    }

    /// Hands over the moves that `king_moves` found.
    #[inline(always)]
    fn king(&self, targets: Bitboard, sink: &mut impl FnMut(MoveSet)) {
        let rooks = targets & self.board.us;
        sink(MoveSet::from_square(Kind::normal(Role::King), self.king, targets ^ rooks));
        if rooks.any() {
            sink(MoveSet::from_square(Kind::CASTLING, self.king, rooks));
        }
    }

    /// The squares that the king can step to, and the rooks that it can castle with.
    #[inline(always)]
    fn king_moves(&self, wanted: Bitboard) -> Bitboard {
        let steps = attacks::king(self.king) & wanted;
        let rooks = self.castling_rooks_in_sight();
        // Their attacks are costly, so skip them when the king is boxed in.
        if (steps | rooks).is_empty() {
            return Bitboard::EMPTY;
        }
        // A slider's attack goes on through the square that the king leaves.
        let attacked = self.board.enemy_attacks(Self::US, self.occupied ^ self.king, self.finder);
        let mut targets = steps & !attacked;
        for rook in rooks {
            let paths = CastlingPaths::new(Self::US, self.king, rook);
            let hindrances = (paths.empty & self.occupied) | (paths.safe & attacked);
            let is_legal = hindrances.is_empty() && !self.board.castling_uncovers_check(rook);
            targets |= Bitboard::square(rook).only_if(is_legal);
        }
        targets
    }

    /// The rooks that may castle and have nothing between them and the king.
    #[inline(always)]
    fn castling_rooks_in_sight(&self) -> Bitboard {
        let rooks = self.board.castling & self.board.us;
        if rooks.is_empty() || !matches!(self.selection, Selection::All | Selection::Quiet) {
            return Bitboard::EMPTY;
        }
        // A king that may castle is at home, and saying so makes its rank a constant.
        let king = Square::new(self.king.file(), Rank::First.relative_to(Self::US));
        rooks & attacks::along_rank(king, self.occupied)
    }
}

/// A sink that passes moves on to `sink` until that breaks, and leaves its last answer in `flow`.
#[inline(always)]
fn until_break<B>(
    sink: &mut impl FnMut(MoveSet) -> ControlFlow<B>,
    flow: &mut ControlFlow<B>,
) -> impl FnMut(MoveSet) {
    #[inline(always)]
    move |moves| {
        if flow.is_continue() {
            *flow = sink(moves);
        }
    }
}

/// Where the piece on `from` may go, as far as `pins` are concerned.
#[inline(always)]
fn along_pin(pins: Bitboard, from: Square) -> Bitboard {
    if pins.contains(from) { pins } else { Bitboard::FULL }
}
