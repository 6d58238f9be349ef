//! The answers that tables give. All are from the point of view of the side to move.

use std::{fmt, ops::Neg};

/// The fifty-move rule, in plies.
const CLOCK_LIMIT: u32 = 100;

/// The result with best play, if the fifty-move clock stands at zero. Better results are greater,
/// and negation gives the opponent's view.
///
/// ```
/// use zobrist_syzygy::Wdl;
///
/// assert!(Wdl::CursedWin > Wdl::Draw);
/// assert_eq!(-Wdl::CursedWin, Wdl::BlessedLoss);
/// assert_eq!(Wdl::Loss as i8, -2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Wdl {
    /// A loss.
    Loss = -2,
    /// A loss that the fifty-move rule turns into a draw.
    BlessedLoss = -1,
    /// A draw.
    Draw = 0,
    /// A win that the fifty-move rule turns into a draw.
    CursedWin = 1,
    /// A win.
    Win = 2,
}

impl Wdl {
    /// From worst to best, which is also how files number them.
    pub(crate) const ALL: [Wdl; 5] =
        [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// The place in [`Wdl::ALL`].
    pub(crate) fn index(self) -> usize {
        (self as i8 + 2) as usize
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    #[inline]
    fn neg(self) -> Wdl {
        Wdl::ALL[4 - self.index()]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Verdict::from(*self).fmt(f)
    }
}

/// The distance to zeroing: how many plies it takes the winner to force a capture, a pawn move or
/// mate that keeps the win. It does not depend on the clock.
///
/// ```
/// use zobrist_syzygy::{Tablebase, Wdl};
///
/// let dtz = Tablebase::default().probe_dtz(&"4k3/8/8/8/8/8/8/4K3 w".parse()?)?;
/// assert_eq!((dtz.plies(), dtz.wdl()), (0, Wdl::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dtz {
    pub(crate) plies: i32,
    pub(crate) rounded: bool,
}

impl Dtz {
    /// The distance if the very next move zeroes, with the result `wdl`.
    pub(crate) fn zeroing(wdl: Wdl) -> Dtz {
        Dtz { plies: [-1, -101, 0, 101, 1][wdl.index()], rounded: false }
    }

    /// The same result, this many plies further away. A draw stays as it is.
    pub(crate) fn delayed(self, plies: u32, rounded: bool) -> Dtz {
        Dtz { plies: self.plies + self.plies.signum() * plies as i32, rounded }
    }

    /// The distance for the opponent, one quiet move earlier.
    pub(crate) fn before_quiet_move(self) -> Dtz {
        Dtz { plies: -self.plies, ..self }.delayed(1, self.rounded)
    }

    /// Orders the distances of one result from nearest to furthest.
    pub(crate) fn length(self) -> (u32, bool) {
        (self.plies.unsigned_abs(), self.rounded)
    }

    /// The result if `clock` plies have already passed. A mated position is the caller's business.
    pub(crate) fn verdict(self, clock: u32) -> Verdict {
        let end = clock.saturating_add(self.plies.unsigned_abs());
        let for_winner = match end {
            CLOCK_LIMIT if self.rounded => Verdict::WinOrDraw,
            ..=CLOCK_LIMIT => Verdict::Win,
            _ => Verdict::CursedWin,
        };
        match self.plies {
            0 => Verdict::Draw,
            1.. => for_winner,
            _ => -for_winner,
        }
    }

    /// The distance: positive for a win, negative for a loss, and 0 for a draw. A mated position
    /// has -1, as in other probers.
    ///
    /// Beyond 100 the fifty-move rule spoils the win, either now or after a later zeroing move. In
    /// the second case the distance is 100 less than this figure.
    pub fn plies(self) -> i32 {
        self.plies
    }

    /// Whether the true distance may be one ply longer. To save space, a table counts whole moves
    /// wherever that cannot change a result with the clock at zero.
    pub fn is_rounded(self) -> bool {
        self.rounded
    }

    /// The result if the clock stands at zero.
    pub fn wdl(self) -> Wdl {
        match self.plies {
            ..-100 => Wdl::BlessedLoss,
            -100..0 => Wdl::Loss,
            0 => Wdl::Draw,
            1..=100 => Wdl::Win,
            101.. => Wdl::CursedWin,
        }
    }
}

/// The result with best play, given the fifty-move clock as it really stands. Better results are
/// greater, and negation gives the opponent's view.
///
/// ```
/// use zobrist_syzygy::{Verdict, Wdl};
///
/// assert!(Verdict::WinOrDraw < Verdict::from(Wdl::Win));
/// assert_eq!((-Verdict::CursedWin).to_string(), "blessed loss");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A loss.
    Loss,
    /// A loss or a blessed loss. It hangs on the one ply that the table has rounded away.
    LossOrDraw,
    /// A loss that the fifty-move rule turns into a draw.
    BlessedLoss,
    /// A draw.
    Draw,
    /// A win that the fifty-move rule turns into a draw.
    CursedWin,
    /// A win or a cursed win. It hangs on the one ply that the table has rounded away.
    WinOrDraw,
    /// A win.
    Win,
}

impl From<Wdl> for Verdict {
    fn from(wdl: Wdl) -> Verdict {
        match wdl {
            Wdl::Loss => Verdict::Loss,
            Wdl::BlessedLoss => Verdict::BlessedLoss,
            Wdl::Draw => Verdict::Draw,
            Wdl::CursedWin => Verdict::CursedWin,
            Wdl::Win => Verdict::Win,
        }
    }
}

impl Neg for Verdict {
    type Output = Verdict;

    fn neg(self) -> Verdict {
        match self {
            Verdict::Loss => Verdict::Win,
            Verdict::LossOrDraw => Verdict::WinOrDraw,
            Verdict::BlessedLoss => Verdict::CursedWin,
            Verdict::Draw => Verdict::Draw,
            Verdict::CursedWin => Verdict::BlessedLoss,
            Verdict::WinOrDraw => Verdict::LossOrDraw,
            Verdict::Win => Verdict::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Loss => "loss",
            Verdict::LossOrDraw => "loss or draw",
            Verdict::BlessedLoss => "blessed loss",
            Verdict::Draw => "draw",
            Verdict::CursedWin => "cursed win",
            Verdict::WinOrDraw => "win or draw",
            Verdict::Win => "win",
        })
    }
}
