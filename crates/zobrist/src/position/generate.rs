//! Move generation. Moves are legal by construction: a check mask and two pin masks limit where
//! each piece may go, so nothing has to be played and taken back.

use core::ops::ControlFlow;

use super::{Board, Position};
use crate::{
    Bitboard, Color, MoveList, MoveSet, Rank, Role, Square, attacks,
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
            |moves| match moves.targets().any() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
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
                Color::White => Generator::<true>::new(self, selection).try_run(finder, sink),
                Color::Black => Generator::<false>::new(self, selection).try_run(finder, sink),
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

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) {
        self.list.append_sets(
            vectors,
            #[inline(always)]
            |list| {
                generate(
                    self.position,
                    (self.selection)(),
                    vectors.attack_finder(),
                    #[inline(always)]
                    |moves| list.append(moves),
                );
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
    Generator::<WHITE>::new(position, selection).run(finder, &mut sink);
}

struct Generator<'a, const WHITE: bool> {
    position: &'a Position,
    board: &'a Board,
    selection: Selection,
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
    fn new(position: &'a Position, selection: Selection) -> Self {
        let board = &position.board;
        let king = board.our_king();
        let leapers = board.enemy_leapers_attacking(Self::US, king);
        let mut generator = Generator {
            position,
            board,
            selection,
            king,
            occupied: board.occupied(),
            check_mask: match leapers.any() {
                true => leapers.only_if(!leapers.more_than_one()),
                false => Bitboard::FULL,
            },
            diagonal_pins: Bitboard::EMPTY,
            orthogonal_pins: Bitboard::EMPTY,
        };
        // Looking through our own pieces finds the sliders that check and those that pin at once.
        let (them, diagonal, orthogonal) = (board.them, board.diagonal, board.orthogonal);
        generator.diagonal_pins = generator.aim(attacks::bishop(king, them) & diagonal & them);
        generator.orthogonal_pins = generator.aim(attacks::rook(king, them) & orthogonal & them);
        generator
    }

    /// Narrows the check mask for each of `sliders` that checks, and returns the lines of pins.
    #[inline(always)]
    fn aim(&mut self, sliders: Bitboard) -> Bitboard {
        let mut pins = Bitboard::EMPTY;
        for slider in sliders {
            let line = attacks::between(self.king, slider) | slider;
            let shields = line & self.board.us;
            if shields.is_empty() {
                self.check_mask &= line;
            } else {
                pins |= line.only_if(!shields.more_than_one());
            }
        }
        pins
    }

    #[inline(always)]
    fn run(&self, finder: AttackFinder, sink: &mut impl FnMut(MoveSet)) {
        let wanted = self.wanted();
        self.pawns(wanted, sink);
        self.pieces(wanted & self.check_mask, sink);
        self.king(wanted, finder, sink);
    }

    /// Skips the stages that follow a break. The king's is the last and the costliest.
    #[inline(always)]
    fn try_run<B>(
        &self,
        finder: AttackFinder,
        mut sink: impl FnMut(MoveSet) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (wanted, mut flow) = (self.wanted(), ControlFlow::Continue(()));
        self.pawns(wanted, &mut until_break(&mut sink, &mut flow));
        if flow.is_continue() {
            self.pieces(wanted & self.check_mask, &mut until_break(&mut sink, &mut flow));
        }
        if flow.is_continue() {
            self.king(wanted, finder, &mut until_break(&mut sink, &mut flow));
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
        sink(MoveSet::by_step(kind, up - 1, west & !last_rank));
        sink(MoveSet::by_step(kind, up + 1, east & !last_rank));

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
        attacks::bishop(from, self.occupied) & along_pin(self.diagonal_pins, from)
    }

    #[inline(always)]
    fn orthogonal_targets(&self, from: Square) -> Bitboard {
        attacks::rook(from, self.occupied) & along_pin(self.orthogonal_pins, from)
    }

    #[inline(always)]
    fn king(&self, wanted: Bitboard, finder: AttackFinder, sink: &mut impl FnMut(MoveSet)) {
        let steps = attacks::king(self.king) & wanted;
        let rooks = self.castling_rooks_in_sight();
        // Their attacks are costly, so skip them when the king is boxed in.
        if (steps | rooks).is_empty() {
            return;
        }
        // A slider's attack goes on through the square that the king leaves.
        let attacked = self.board.enemy_attacks(Self::US, self.occupied ^ self.king, finder);
        sink(MoveSet::from_square(Kind::normal(Role::King), self.king, steps & !attacked));
        for rook in rooks {
            let paths = CastlingPaths::new(Self::US, self.king, rook);
            let hindrances = (paths.empty & self.occupied) | (paths.safe & attacked);
            if hindrances.is_empty() && !self.board.castling_uncovers_check(rook) {
                sink(MoveSet::from_square(Kind::CASTLING, self.king, rook.into()));
            }
        }
    }

    #[inline(always)]
    fn castling_rooks_in_sight(&self) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        if matches!(self.selection, Selection::All | Selection::Quiet) {
            for rook in self.board.castling & self.board.us {
                let blockers = attacks::between(self.king, rook) & self.occupied;
                rooks |= Bitboard::square(rook).only_if(blockers.is_empty());
            }
        }
        rooks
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
