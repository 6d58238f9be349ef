//! The parts from which each variant builds its move generator. Moves are legal by construction,
//! and go to a sink in sets.

use zobrist::{Bitboard, CastlingSide, Rank, Role, Square, attacks};

use crate::{VariantState, board::Board, move_list::MoveSet, moves::Kind};

/// Receives sets of moves, some of which may be empty.
pub(crate) trait Sink: FnMut(MoveSet) {}

impl<F: FnMut(MoveSet)> Sink for F {}

/// What the safety of our king asks of the other pieces.
#[derive(Clone, Copy)]
pub(crate) struct Guard {
    pub king: Square,
    /// Where a piece must land: anywhere, on the line of a check, or nowhere.
    pub evasions: Bitboard,
    pub pinned: Bitboard,
}

impl Guard {
    #[inline(always)]
    pub fn new(position: &VariantState, king: Square) -> Guard {
        let board = &position.board;
        let (mut evasions, mut pinned) = (Bitboard::FULL, Bitboard::EMPTY);
        for leaper in board.enemy_leapers(position.turn, king) {
            evasions &= Bitboard::square(leaper);
        }
        for slider in board.sliders_facing(king) & board.them {
            let between = attacks::between(king, slider);
            let shields = between & board.occupied();
            evasions &= (between | slider) | Bitboard::FULL.only_if(shields.any());
            pinned |= (shields & board.us).only_if(!shields.more_than_one());
        }
        Guard { king, evasions, pinned }
    }

    /// For a king that nothing can check.
    #[inline(always)]
    pub fn idle(king: Square) -> Guard {
        Guard { king, evasions: Bitboard::FULL, pinned: Bitboard::EMPTY }
    }
}

/// Generates the moves of standard chess, and returns where a piece would shield our king enough.
#[inline(always)]
pub(crate) fn orthodox_moves(
    position: &VariantState,
    movers: Bitboard,
    sink: &mut impl Sink,
) -> Bitboard {
    let (board, turn) = (&position.board, position.turn);
    let Some(king) = board.ours(Role::King).first() else { return Bitboard::EMPTY };
    let guard = Guard::new(position, king);
    if movers.contains(king) {
        king_moves(position, king, !board.us, Bitboard::EMPTY, sink);
    }
    guarded_moves(position, guard, movers, !board.us, sink);
    en_passant_moves(position, sink, |from, to| {
        let victim = Bitboard::square(to).forward(!turn);
        board.enemies_attacking(turn, king, (board.occupied() ^ from ^ victim) | to).is_empty()
    });
    guard.evasions
}

/// The moves to `targets` that keep the king safe, but for the king's own and en passant.
#[inline(always)]
pub(crate) fn guarded_moves(
    position: &VariantState,
    guard: Guard,
    movers: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    let targets = targets & guard.evasions;
    // The free pieces go together, and then each pinned one by itself, along its pin.
    let mut pinned = (guard.pinned & movers).into_iter();
    let (mut movers, mut allowed) = (position.board.us & movers & !guard.pinned, targets);
    loop {
        pawn_moves(position, movers, allowed, &Role::PROMOTIONS, sink);
        piece_moves(&position.board, movers, allowed, sink);
        let Some(next) = pinned.next() else { return };
        (movers, allowed) = (next.into(), targets & attacks::ray(guard.king, next));
    }
}

/// The pushes and captures of the pawns among `movers`, but for en passant.
#[inline(always)]
pub(crate) fn pawn_moves(
    position: &VariantState,
    movers: Bitboard,
    targets: Bitboard,
    promotions: &[Role],
    sink: &mut impl Sink,
) {
    let (board, turn) = (&position.board, position.turn);
    let (up, empty) = (turn.pick(8, -8), !board.occupied());
    let ahead = (board.all(Role::Pawn) & movers).forward(turn);
    // Only a pawn of the horde can be pushed to the second rank, and it may go on from there too.
    let halfway = Bitboard(Bitboard::rank(Rank::Second).0 | Bitboard::rank(Rank::Third).0);
    let double = (ahead & empty & halfway.relative_to(turn)).forward(turn) & empty & targets;
    let single = ahead & empty & targets;
    let (west, east) = (ahead.west() & board.them & targets, ahead.east() & board.them & targets);

    let (kind, last_rank) = (Kind::normal(Role::Pawn), Bitboard::home_rank(!turn));
    sink(MoveSet::by_step(kind, up, single & !last_rank));
    sink(MoveSet::by_step(kind, 2 * up, double));
    sink(MoveSet::by_step(kind, up - 1, west & !last_rank));
    sink(MoveSet::by_step(kind, up + 1, east & !last_rank));
    if ((single | west | east) & last_rank).any() {
        for &(step, targets) in &[(up, single), (up - 1, west), (up + 1, east)] {
            for &role in promotions {
                sink(MoveSet::by_step(Kind::promotion(role), step, targets & last_rank));
            }
        }
    }
}

/// The moves of the knights, bishops, rooks and queens among `movers`.
#[inline(always)]
pub(crate) fn piece_moves(
    board: &Board,
    movers: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    let occupied = board.occupied();
    let set = |role, from, attacked| MoveSet::from_square(Kind::normal(role), from, attacked);
    for from in board.all(Role::Knight) & movers {
        sink(set(Role::Knight, from, attacks::knight(from) & targets));
    }
    for from in board.all(Role::Bishop) & movers {
        sink(set(Role::Bishop, from, attacks::bishop(from, occupied) & targets));
    }
    for from in board.all(Role::Rook) & movers {
        sink(set(Role::Rook, from, attacks::rook(from, occupied) & targets));
    }
    for from in board.all(Role::Queen) & movers {
        sink(set(Role::Queen, from, attacks::queen(from, occupied) & targets));
    }
}

/// The captures en passant that pass a test of their origin and target.
#[inline(always)]
pub(crate) fn en_passant_moves(
    position: &VariantState,
    sink: &mut impl Sink,
    is_legal: impl Fn(Square, Square) -> bool,
) {
    let Some(to) = position.en_passant else { return };
    for from in attacks::pawn(!position.turn, to) & position.board.ours(Role::Pawn) {
        if is_legal(from, to) {
            sink(MoveSet::from_square(Kind::EN_PASSANT, from, to.into()));
        }
    }
}

/// Castling, and the king's steps to `targets`. No attack counts on the squares of `shelter`.
#[inline(always)]
pub(crate) fn king_moves(
    position: &VariantState,
    king: Square,
    targets: Bitboard,
    shelter: Bitboard,
    sink: &mut impl Sink,
) {
    let (board, turn) = (&position.board, position.turn);
    let (steps, others) = (attacks::king(king) & targets, board.occupied() ^ king);
    let mut rooks = position.castling_rooks & board.us;
    if rooks.any() {
        rooks &= attacks::rook(king, others);
    }
    // Their attacks are costly, so skip them when the king is boxed in.
    if (steps | rooks).is_empty() {
        return;
    }
    let danger = board.enemy_attacks(turn, others) & !shelter;
    sink(MoveSet::from_square(Kind::normal(Role::King), king, steps & !danger));

    for rook in rooks {
        let side = CastlingSide::of(king, rook);
        let (king_to, rook_to) = (side.king_target(turn), side.rook_target(turn));
        let passed = attacks::between(king, king_to) | king;
        let crossed = passed | attacks::between(rook, rook_to) | king_to | rook_to;
        // The rook can open or close a line to the king's target, so that is judged afterwards.
        let bystanders = others ^ rook;
        if ((crossed & bystanders) | (passed & danger)).is_empty()
            && (shelter.contains(king_to)
                || board.enemies_attacking(turn, king_to, bystanders | rook_to).is_empty())
        {
            sink(MoveSet::from_square(Kind::CASTLING, king, rook.into()));
        }
    }
}
