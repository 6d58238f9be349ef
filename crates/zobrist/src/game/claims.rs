//! The draws that a player may claim, as the position stands or by announcing a move.

use super::{DrawClaim, Game};
use crate::{Move, Position, Rules};

/// Fifty moves by each side, in plies.
const FIFTY_MOVES: u32 = 100;

impl<P: Rules> Game<P> {
    /// The draw that the player to move may claim in the current position. Mate comes first.
    pub fn draw_claim(&self) -> Option<DrawClaim> {
        claim(self.position(), self.repetitions())
    }
}

impl Game {
    /// The draw that the player to move may claim by announcing `mv`, as the rules also allow.
    /// An illegal move gives `None`.
    pub fn draw_claim_with(&self, mv: Move) -> Option<DrawClaim> {
        let next = self.position().is_legal(mv).then(|| self.position().play_unchecked(mv))?;
        let earlier = self.upcoming_repetitions().filter(|&(repeating, _)| repeating == mv).count();
        claim(&next, 1 + earlier)
    }

    /// The draw that the player to move may claim, as the position stands or by announcing some
    /// move. The fifty-move rule comes first, as in python-chess's `outcome(claim_draw=True)`.
    ///
    /// ```
    /// use zobrist::{DrawClaim, Game};
    ///
    /// let mut game = Game::new();
    /// for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1".split(' ') {
    ///     game.push_text(text)?;
    /// }
    /// // The start position has not come a third time yet, but Black can announce Ng8.
    /// assert_eq!(game.draw_claim(), None);
    /// assert_eq!(game.claimable_draw(), Some(DrawClaim::ThreefoldRepetition));
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    pub fn claimable_draw(&self) -> Option<DrawClaim> {
        if self.can_claim_fifty_moves() {
            return Some(DrawClaim::FiftyMoves);
        }
        self.can_claim_threefold_repetition().then_some(DrawClaim::ThreefoldRepetition)
    }

    /// Whether the position has occurred three times, or a legal move would make one do so.
    pub fn can_claim_threefold_repetition(&self) -> bool {
        // A move is listed once for each earlier occurrence of the position that it leads to.
        let repeating = || self.upcoming_repetitions().map(|(mv, _)| mv);
        let is_listed_twice = |mv| repeating().filter(|&other| other == mv).nth(1).is_some();
        self.repetitions() >= 3 || repeating().any(is_listed_twice)
    }

    /// Whether each side has made 50 moves without a capture or a pawn move, or will have after a
    /// legal move. Mate and stalemate come first.
    pub fn can_claim_fifty_moves(&self) -> bool {
        let is_due = |position: &Position| {
            position.halfmove_clock() >= FIFTY_MOVES && position.has_legal_moves()
        };
        let now = self.position();
        let will_be_due = || now.legal_moves().iter().any(|&mv| is_due(&now.play_unchecked(mv)));
        is_due(now) || (now.halfmove_clock() == FIFTY_MOVES - 1 && will_be_due())
    }
}

fn claim(position: &impl Rules, occurrences: usize) -> Option<DrawClaim> {
    let claim = match (occurrences, position.plies_without_progress()) {
        (3.., _) => DrawClaim::ThreefoldRepetition,
        (_, Some(FIFTY_MOVES..)) => DrawClaim::FiftyMoves,
        _ => return None,
    };
    position.has_legal_moves().then_some(claim)
}
