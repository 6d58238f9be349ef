//! What a thread learns as it searches: which moves cause cutoffs, and how the evaluation errs.

use zobrist::{Bitboard, Color, Move, PawnKey, Position, Role, attacks};

use crate::score::Value;

/// The number of [`PieceTo`] values.
const PIECE_TOS: usize = 2 * 6 * 64;
const CORRECTION_BITS: u32 = 14;

/// A move reduced to its colour, role and target, which mean much the same across positions.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move or none. It is a pawn going to its own first rank.
    pub const NONE: PieceTo = PieceTo(0);

    #[inline]
    pub fn new(side: Color, mv: Move) -> PieceTo {
        PieceTo(((side.index() * 6 + mv.role().index()) * 64 + mv.to().index()) as u16)
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// A history score between ±[`Counter::LIMIT`]. The nearer it is to a limit, the less a bonus adds.
#[derive(Clone, Copy, Default)]
struct Counter(i16);

impl Counter {
    const LIMIT: i32 = 16_384;

    #[inline]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    fn update(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / Counter::LIMIT) as i16;
    }
}

fn counters(count: usize) -> Box<[Counter]> {
    vec![Counter::default(); count].into()
}

/// The circumstances in which a quiet move is judged.
#[derive(Clone, Copy)]
pub struct Context {
    side: Color,
    /// What the opponent attacks. Fleeing a threat differs from making the same move at leisure.
    threatened: Bitboard,
    /// The moves one, two and four plies ago.
    earlier: [PieceTo; 3],
}

impl Context {
    pub fn new(position: &Position, earlier: [PieceTo; 3]) -> Context {
        let (them, occupied) = (!position.turn(), position.occupied());
        let theirs = |role| position.pieces(them, role);
        let mut threatened =
            attacks::pawns(them, theirs(Role::Pawn)) | attacks::king(position.king(them));
        for square in theirs(Role::Knight) {
            threatened |= attacks::knight(square);
        }
        for square in theirs(Role::Bishop) | theirs(Role::Queen) {
            threatened |= attacks::bishop(square, occupied);
        }
        for square in theirs(Role::Rook) | theirs(Role::Queen) {
            threatened |= attacks::rook(square, occupied);
        }
        Context { side: !them, threatened, earlier }
    }

    #[inline]
    fn squares_index(&self, mv: Move) -> usize {
        let place = |square| usize::from(self.threatened.contains(square)) * 64 + square as usize;
        (self.side.index() * 128 + place(mv.from())) * 128 + place(mv.to())
    }

    #[inline]
    fn continuation_indices(&self, mv: Move) -> [usize; 3] {
        let reply = PieceTo::new(self.side, mv).index();
        self.earlier.map(|earlier| earlier.index() * PIECE_TOS + reply)
    }
}

/// How often moves have caused cutoffs.
pub struct History {
    by_squares: Box<[Counter]>,
    continuations: Box<[Counter]>,
    captures: Box<[Counter]>,
}

impl History {
    pub fn new() -> History {
        History {
            by_squares: counters(2 * 128 * 128),
            continuations: counters(PIECE_TOS * PIECE_TOS),
            captures: counters(PIECE_TOS * 6),
        }
    }

    #[inline]
    pub fn quiet(&self, context: &Context, mv: Move) -> i32 {
        let [one, two, four] =
            context.continuation_indices(mv).map(|i| self.continuations[i].get());
        self.by_squares[context.squares_index(mv)].get() + one + two + four / 2
    }

    pub fn update_quiet(&mut self, context: &Context, mv: Move, bonus: i32) {
        self.by_squares[context.squares_index(mv)].update(bonus);
        for (index, earlier) in context.continuation_indices(mv).into_iter().zip(context.earlier) {
            if earlier.index() != PieceTo::NONE.index() {
                self.continuations[index].update(bonus);
            }
        }
    }

    #[inline]
    pub fn tactical(&self, position: &Position, mv: Move) -> i32 {
        self.captures[capture_index(position, mv)].get()
    }

    pub fn update_tactical(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.captures[capture_index(position, mv)].update(bonus);
    }
}

/// No king is ever captured, so its place is free for promotions that capture nothing.
#[inline]
fn capture_index(position: &Position, mv: Move) -> usize {
    let victim = position.captured_role(mv).unwrap_or(Role::King);
    PieceTo::new(position.turn(), mv).index() * 6 + victim.index()
}

/// How far searches have differed from the static evaluation in positions that share this one's
/// pawns, White's pieces, Black's pieces or last two moves.
pub struct Corrections(Box<[Counter]>);

/// The counters that apply to one position.
#[derive(Clone, Copy)]
pub struct CorrectionIndices([u32; 4]);

impl CorrectionIndices {
    #[inline]
    pub fn new(position: &Position, pawn_key: PawnKey, earlier: [PieceTo; 3]) -> CorrectionIndices {
        let pieces = |side| (position.by_color(side) & !position.by_role(Role::Pawn)).0;
        let moves = (earlier[0].index() * PIECE_TOS + earlier[1].index()) as u64;
        let aspects = [pawn_key.to_bits(), pieces(Color::White), pieces(Color::Black), moves];
        CorrectionIndices(std::array::from_fn(|aspect| {
            let folded = aspects[aspect] ^ aspects[aspect] >> 29;
            let hash = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CORRECTION_BITS);
            ((2 * aspect + position.turn().index()) << CORRECTION_BITS) as u32 | hash as u32
        }))
    }
}

impl Corrections {
    pub fn new() -> Corrections {
        Corrections(counters(8 << CORRECTION_BITS))
    }

    #[inline]
    pub fn get(&self, correction_indices: CorrectionIndices) -> Value {
        correction_indices.0.iter().map(|&index| self.0[index as usize].get()).sum::<i32>() / 300
    }

    pub fn learn(&mut self, correction_indices: CorrectionIndices, error: Value, depth: i32) {
        let bonus = (2 * error * depth).clamp(-Counter::LIMIT / 4, Counter::LIMIT / 4);
        for index in correction_indices.0 {
            self.0[index as usize].update(bonus);
        }
    }
}
