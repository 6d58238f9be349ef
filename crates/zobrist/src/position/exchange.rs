//! Static exchange evaluation: what a move wins if both sides keep capturing on its square.

use core::iter;

use super::Position;
use crate::{Move, Role};

/// What each role is worth in an exchange. The king is worth 0, since it is never captured.
///
/// ```
/// use zobrist::{PieceValues, Position};
///
/// const VALUES: PieceValues = PieceValues::new([1, 3, 3, 5, 9]);
///
/// // The rook wins a pawn, and is then lost to another.
/// let position: Position = "4k3/8/3p4/4p3/8/8/8/K3R3 w".parse()?;
/// let mv = position.parse_move("Rxe5")?;
/// assert_eq!(position.material_gain(mv, &VALUES), 1);
/// assert_eq!(position.see(mv, &VALUES), 1 - 5);
/// assert!(!position.see_ge(mv, 0, &VALUES));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceValues([i32; 6]);

impl PieceValues {
    /// The values of a pawn, a knight, a bishop, a rook and a queen, in any unit.
    pub const fn new([pawn, knight, bishop, rook, queen]: [u16; 5]) -> PieceValues {
        PieceValues([pawn as i32, knight as i32, bishop as i32, rook as i32, queen as i32, 0])
    }

    /// The value of one role.
    #[inline]
    pub const fn of(&self, role: Role) -> i32 {
        self.0[role.index()]
    }
}

impl Position {
    /// What a legal move captures and gains by promotion, before any reply.
    #[inline]
    pub fn material_gain(&self, mv: Move, values: &PieceValues) -> i32 {
        self.captured_role(mv).map_or(0, |role| values.of(role))
            + mv.promotion().map_or(0, |role| values.of(role) - values.of(Role::Pawn))
    }

    /// The static exchange evaluation of a legal move: what it wins if the sides then take turns
    /// to capture on its square, and each stops when that suits it.
    ///
    /// A side captures with a pawn first, then a knight, bishop, rook, queen and king. Sliders
    /// join in from behind other pieces. Pins and checks are ignored, and a pawn that recaptures
    /// does not promote. See [`PieceValues`] for an example.
    pub fn see(&self, mv: Move, values: &PieceValues) -> i32 {
        /// What the side to capture can win, when a piece of role `exposed` stands on the square.
        fn best(exposed: Role, mut rest: impl Iterator<Item = Role>, values: &PieceValues) -> i32 {
            rest.next().map_or(0, |role| (values.of(exposed) - best(role, rest, values)).max(0))
        }
        self.material_gain(mv, values) - best(role_after(mv), self.recapturers(mv), values)
    }

    /// Whether [`Position::see`] is at least `threshold`. It stops as soon as that is decided.
    #[inline]
    pub fn see_ge(&self, mv: Move, threshold: i32, values: &PieceValues) -> bool {
        // How far the side that captured last is above what it needs, if the exchange ends here.
        let mut surplus = self.material_gain(mv, values).saturating_sub(threshold);
        if surplus < 0 {
            return false;
        }
        let (mut exposed, mut recapturers) = (role_after(mv), self.recapturers(mv));
        let mut mover_captured_last = true;
        // A side that can afford to lose the exposed piece has what it needs, whatever follows.
        while surplus < values.of(exposed)
            && let Some(role) = recapturers.next()
        {
            // The one side needs to reach the threshold, and the other to stay below it.
            surplus = values.of(exposed) - surplus - 1;
            (exposed, mover_captured_last) = (role, !mover_captured_last);
        }
        mover_captured_last
    }

    /// The roles that capture on the move's square after it, for each side in turn.
    #[inline(always)]
    fn recapturers(&self, mv: Move) -> impl Iterator<Item = Role> {
        let (mut side, mut occupied) = (self.turn(), self.occupied() ^ mv.from());
        if mv.is_en_passant() {
            occupied ^= mv.en_passant_victim();
        }
        iter::from_fn(move || {
            side = !side;
            let attackers = self.attackers_through(mv.to(), occupied);
            let own = attackers & self.by_color(side);
            let attacker = |role| Some((role, (own & self.by_role(role)).first()?));
            let (role, from) = Role::ALL.into_iter().find_map(attacker)?;
            occupied ^= from;
            // A king cannot take a defended piece.
            (role != Role::King || attackers == own).then_some(role)
        })
    }
}

/// The role that a move leaves open to capture. For castling and the null move it is the king,
/// whose value of 0 ends the exchange at once.
#[inline(always)]
fn role_after(mv: Move) -> Role {
    mv.promotion().unwrap_or(mv.role())
}
