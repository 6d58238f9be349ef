//! The tests of one position or one move.

use std::{array, ops::RangeInclusive};

use zobrist::{Bitboard, CastlingSide, Color, Move, Position, Role, cpu};

use super::{
    BLOCK, Plies,
    board::{Board, files},
    counters::{Halfmoves, Repetitions},
    line::Word,
    state::{State, Tracked},
    test_all, test_each,
};
use crate::syntax::{MoveShape, PieceSet, Place, Promotion, Quantity, Term};

pub(super) enum Leaf {
    Turn(Color),
    /// The move is of one of some kinds, a bit for each, and has these bits under the mask.
    Move {
        kinds: u32,
        mask: u16,
        bits: u16,
    },
    Castles(CastlingSide),
    /// Whether a track's pieces on some squares are exactly `pieces` is `value`. That covers "none",
    /// "any" and "all" without counting.
    Stand {
        track: usize,
        squares: u64,
        pieces: u64,
        value: bool,
    },
    Captures(Tracked),
    /// Each addend comes with whether it is subtracted.
    Sum(Vec<(bool, Addend)>, RangeInclusive<i64>),
    /// These two test the position that is 0 or 1 plies ahead.
    Check {
        ahead: usize,
    },
    Checkmate {
        ahead: usize,
    },
    Stalemate,
    Glyph(u8),
}

pub(super) enum Addend {
    Count(Tracked),
    OpenFiles {
        pawns: usize,
        files: Bitboard,
    },
    Ply,
    /// A count below `least` may be given as 1.
    Repetitions {
        least: i64,
    },
    Halfmoves,
    Eval,
    Clock,
}

impl Leaf {
    pub fn sum(terms: &[Term], range: &RangeInclusive<i64>, state: &mut State) -> Leaf {
        if let [Term { is_subtracted: false, quantity: Quantity::Count(group) }] = terms
            && group.properties.is_empty()
        {
            let (track, squares) = (state.track(group.pieces), group.squares.0);
            let all = i64::from(squares.count_ones());
            let stand = |pieces, value| Leaf::Stand { track, squares, pieces, value };
            match (*range.start().max(&0), *range.end().min(&all)) {
                (0, 0) => return stand(0, true),
                bounds if bounds == (1, all) => return stand(0, false),
                bounds if bounds == (all, all) => return stand(squares, true),
                _ => {}
            }
        }
        let least = if matches!(terms, [only] if !only.is_subtracted) { *range.start() } else { 0 };
        let addends = terms
            .iter()
            .map(|term| (term.is_subtracted, Addend::new(&term.quantity, least, state)));
        Leaf::Sum(addends.collect(), range.clone())
    }

    pub fn of_shape(shape: MoveShape) -> Leaf {
        let (role, from, to, promotion) = match shape {
            MoveShape::Castling(side) => return Leaf::Castles(side),
            MoveShape::EnPassant => {
                return Leaf::Move { kinds: 1 << Word::EN_PASSANT, mask: 0, bits: 0 };
            }
            MoveShape::Piece { role, from, to, promotion } => (role, from, to, promotion),
        };
        let fits = |mv: Move| {
            let promotes_so = match promotion {
                Promotion::Free => true,
                Promotion::Any => mv.promotion().is_some(),
                Promotion::To(role) => mv.promotion() == Some(role),
            };
            promotes_so
                && role.is_none_or(|role| mv.role() == role)
                && !mv.is_castling()
                && !mv.is_null()
        };
        let kinds = Word::samples().map(|(kind, mv)| u32::from(fits(mv)) << kind).sum();
        // The bits that a place fixes are those on which its first and last squares agree.
        let [low, high] = [Bitboard::first, Bitboard::last].map(|end| {
            let square = |place: Place| end(place.squares()).expect("a place has a square");
            Move::normal(Role::Pawn, square(from), square(to)).to_bits()
        });
        let mask = !(low ^ high) & 0x0fff;
        Leaf::Move { kinds, mask, bits: low & mask }
    }

    /// Ranks the tests by the state that they need.
    pub fn cost(&self) -> u8 {
        let cost_of = |tracked: &Tracked| if tracked.group.properties.is_empty() { 2 } else { 4 };
        match self {
            Leaf::Turn(_) | Leaf::Move { .. } | Leaf::Castles(_) | Leaf::Glyph(_) => 0,
            Leaf::Stand { .. } => 2,
            Leaf::Captures(tracked) => cost_of(tracked),
            Leaf::Sum(addends, _) => {
                let costs = addends.iter().map(|(_, addend)| match addend {
                    Addend::Ply | Addend::Halfmoves | Addend::Eval | Addend::Clock => 1,
                    Addend::Count(tracked) => cost_of(tracked),
                    Addend::OpenFiles { .. } => 2,
                    Addend::Repetitions { .. } => 5,
                });
                costs.max().unwrap_or(0)
            }
            Leaf::Check { .. } | Leaf::Checkmate { .. } | Leaf::Stalemate => 3,
        }
    }

    /// Those of the wanted plies at which the test holds.
    #[inline(never)]
    pub fn holds(&self, wanted: Plies, state: &mut State) -> Plies {
        wanted
            & cpu::tuned(
                #[inline(always)]
                || self.answers(wanted, state),
            )
    }

    #[inline(always)]
    fn answers(&self, wanted: Plies, state: &mut State) -> Plies {
        const EVEN_PLIES: Plies = 0x5555_5555_5555_5555;
        match *self {
            Leaf::Turn(color) => EVEN_PLIES << u32::from(state.line.turn(0) != color),
            Leaf::Move { kinds, mask, bits } => {
                let words = state.line.words();
                let fitting = test_all(|ply| words[ply].0 & mask == bits);
                fitting & test_all(|ply| kinds >> words[ply].kind() & 1 != 0)
            }
            Leaf::Castles(side) => {
                let words = state.line.words();
                let is_kingside = |ply: usize| words[ply].to() > words[ply].from();
                let castlings = test_all(|ply| words[ply].kind() == Word::CASTLING);
                test_each(castlings, |ply| is_kingside(ply) == (side == CastlingSide::Kingside))
            }
            Leaf::Stand { track, squares, pieces, value } => {
                let rows = state.squares(track);
                let plies = test_all(|ply| rows[ply] & squares == pieces);
                if value { plies } else { !plies }
            }
            Leaf::Captures(ref tracked) => {
                let (members, words) = (state.members(tracked, wanted), state.line.words());
                test_all(|ply| members[ply] & words[ply].victim() != 0)
            }
            Leaf::Sum(ref addends, ref range) => {
                let (mut sums, mut known) = ([0; BLOCK], !0);
                for (is_subtracted, addend) in addends {
                    if matches!(addend, Addend::Eval | Addend::Clock) {
                        known &= test_all(|ply| addend.noted(ply, state).is_some());
                    }
                    for (sum, value) in sums.iter_mut().zip(&addend.values(wanted, state)) {
                        *sum += if *is_subtracted { -value } else { *value };
                    }
                }
                let (least, most) = (*range.start(), *range.end());
                known & test_all(|ply| (least <= sums[ply]) & (sums[ply] <= most))
            }
            Leaf::Glyph(glyph) => test_all(|ply| state.facts(ply, 0).glyphs >> glyph & 1 != 0),
            Leaf::Check { ahead } => checks(wanted, ahead, state),
            // No move follows a mate, not even a null move.
            Leaf::Checkmate { ahead } => {
                let checks = checks(wanted & state.line.before_end(ahead), ahead, state);
                test_each(checks, |ply| is_stuck(state, ply + ahead, Position::is_checkmate))
            }
            Leaf::Stalemate => {
                let words = state.line.words();
                let stops =
                    state.line.before_end(0) | test_all(|ply| words[ply].kind() == Word::NULL);
                test_each(wanted & stops, |ply| {
                    let board = Board(&state.boards.rows(&state.line)[ply]);
                    !board.has_plain_move(state.line.turn(ply))
                        && is_stuck(state, ply, Position::is_stalemate)
                })
            }
        }
    }
}

#[inline(always)]
fn checks(wanted: Plies, ahead: usize, state: &mut State) -> Plies {
    if wanted == 0 {
        return 0;
    }
    let (line, boards) = (&state.line, state.boards.rows(&state.line));
    test_each(
        wanted,
        #[inline(always)]
        |ply| Board(&boards[ply + ahead]).is_check(line.turn(ply + ahead)),
    )
}

/// Asks the full rules whether a position is mate or stalemate, unless the king can plainly move.
fn is_stuck(state: &mut State, ply: usize, test: fn(&Position) -> bool) -> bool {
    !Board(&state.boards.rows(&state.line)[ply]).can_king_flee(state.line.turn(ply))
        && state.line.game_at(ply).is_some_and(|game| test(game.position()))
}

impl Addend {
    /// Values below `least` need not be told apart.
    fn new(quantity: &Quantity, least: i64, state: &mut State) -> Addend {
        match *quantity {
            Quantity::Count(ref group) => Addend::Count(state.tracked(group)),
            Quantity::OpenFiles(files) => {
                Addend::OpenFiles { pawns: state.track(PieceSet::role(Role::Pawn)), files }
            }
            Quantity::Ply => Addend::Ply,
            Quantity::Eval | Quantity::Clock => {
                state.notes.get_or_insert_default();
                if *quantity == Quantity::Eval { Addend::Eval } else { Addend::Clock }
            }
            Quantity::Repetitions => {
                state.repetitions = Some(Repetitions::new());
                Addend::Repetitions { least }
            }
            Quantity::Halfmoves => {
                state.halfmoves = Some(Halfmoves::new());
                Addend::Halfmoves
            }
        }
    }

    #[inline(always)]
    fn noted(&self, ply: usize, state: &State) -> Option<i32> {
        if matches!(self, Addend::Eval) {
            state.facts(ply, 1).eval
        } else {
            state.facts(ply, 0).clock
        }
    }

    /// The values are right only at the wanted plies.
    #[inline(always)]
    fn values(&self, wanted: Plies, state: &mut State) -> [i64; BLOCK] {
        const COMPILED: &str = "compiling an addend adds its counter";
        let mut values = [0; BLOCK];
        match *self {
            Addend::Count(ref tracked) => {
                for (value, members) in values.iter_mut().zip(&state.members(tracked, wanted)) {
                    *value = members.count_ones().into();
                }
            }
            Addend::OpenFiles { pawns, files: asked } => {
                for (value, &pawns) in values.iter_mut().zip(state.squares(pawns)) {
                    *value = (asked & !files(Bitboard(pawns))).count().into();
                }
            }
            Addend::Ply => values = array::from_fn(|ply| (state.line.block * BLOCK + ply) as i64),
            Addend::Repetitions { least } => {
                values = state.repetitions.as_ref().expect(COMPILED).values(
                    wanted,
                    least,
                    &mut state.line,
                );
            }
            Addend::Eval | Addend::Clock => {
                values = array::from_fn(|ply| self.noted(ply, state).unwrap_or(0).into())
            }
            Addend::Halfmoves => values = state.halfmoves.as_ref().expect(COMPILED).values,
        }
        values
    }
}
