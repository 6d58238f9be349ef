//! Choosing a move, where the clock and the game's history matter.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use zobrist::{DrawClaim, Game, Move, Position, Role};

use crate::{Dtz, ProbeError, Tablebase, Verdict, Wdl, tablebase::check_probeable};

/// A legal move, and what it leads to for the side that plays it.
///
/// ```
/// use zobrist::Game;
/// use zobrist_syzygy::{Tablebase, Verdict};
///
/// let game = Game::from_position("4k3/8/8/8/8/8/8/4KB2 w".parse()?);
/// let moves = Tablebase::default().rank_moves(&game)?;
///
/// // An engine searches only these.
/// let best = moves.iter().filter(|ranked| ranked.rank() == 1);
/// assert_eq!(best.count(), game.position().legal_move_count());
/// assert_eq!(moves[0].verdict(), Verdict::Draw);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RankedMove {
    mv: Move,
    verdict: Verdict,
    dtz: Dtz,
    repetition: bool,
    rank: u32,
}

impl RankedMove {
    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The result of playing it, counting the clock and repetition.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The distance to zeroing, this move included. It ignores the clock and repetition.
    pub fn dtz(&self) -> Dtz {
        self.dtz
    }

    /// Whether the move makes a position occur a third time, or lets the losing side do so with
    /// its reply. The verdict is then a draw.
    pub fn draws_by_repetition(&self) -> bool {
        self.repetition
    }

    /// 1 for the best moves, 2 for the next best, and so on. Whoever always plays some move of rank
    /// 1 converts a won position inside the fifty-move rule.
    ///
    /// All moves that win in time share a rank, so that an engine can pick a natural one. Once a
    /// position has been repeated, only the quickest do. Drawing moves share a rank too. Other
    /// moves go by their distance: the winner hurries, and the loser delays.
    pub fn rank(&self) -> u32 {
        self.rank
    }

    /// Greater is better.
    fn merit(&self, position: &Position) -> (Verdict, i64) {
        let clock = if position.is_zeroing(self.mv) { 0 } else { position.halfmove_clock() };
        let end = i64::from(clock) + i64::from(self.dtz.plies.abs());
        match self.verdict {
            Verdict::Draw => (self.verdict, 0),
            Verdict::Win => (self.verdict, -i64::from(self.dtz.plies)),
            Verdict::WinOrDraw | Verdict::CursedWin => (self.verdict, -end),
            Verdict::BlessedLoss | Verdict::LossOrDraw | Verdict::Loss => (self.verdict, end),
        }
    }
}

impl Tablebase {
    /// Every legal move in the game's current position, best first. Among wins, the nearest to
    /// zeroing comes first. The list is empty after mate or stalemate.
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::probe_dtz`], for the position after any of the moves.
    pub fn rank_moves(&self, game: &Game) -> Result<Vec<RankedMove>, ProbeError> {
        let position = game.position();
        check_probeable(position)?;
        let mut scratch = game.clone();
        let judged = position.legal_moves().into_iter().map(|mv| self.judge(&mut scratch, mv));
        let mut moves = judged.collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_cached_key(|m| Reverse((m.merit(position), appeal(position, m.mv))));

        let may_wander = !has_repeated(game);
        let equally_good = |a: &RankedMove, b: &RankedMove| {
            (may_wander && b.verdict == Verdict::Win) || a.merit(position) == b.merit(position)
        };
        for (rank, equals) in (1..).zip(moves.chunk_by_mut(equally_good)) {
            equals.iter_mut().for_each(|ranked| ranked.rank = rank);
        }
        Ok(moves)
    }

    /// Every legal move with its result for the side that plays it, best first, from the `.rtbw`
    /// files alone. Repetition counts as for [`Tablebase::rank_moves`], but the clock does not.
    ///
    /// Unlike a rank, this does not say which wins make progress. Among equals, the moves that
    /// surely do come first: mates, captures and pawn moves.
    ///
    /// ```
    /// use zobrist::Game;
    /// use zobrist_syzygy::{Tablebase, Wdl};
    ///
    /// let game = Game::from_position("4k3/8/8/8/8/8/8/4KB2 w".parse()?);
    /// let moves = Tablebase::default().probe_wdl_moves(&game)?;
    /// assert!(moves.iter().all(|&(_, wdl)| wdl == Wdl::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::probe_wdl`], for the position after any of the moves.
    pub fn probe_wdl_moves(&self, game: &Game) -> Result<Vec<(Move, Wdl)>, ProbeError> {
        let position = game.position();
        check_probeable(position)?;
        let (mut scratch, mut moves) = (game.clone(), Vec::new());
        for mv in position.legal_moves() {
            let next = position.play_unchecked(mv);
            let wdl = if next.is_checkmate() { Wdl::Win } else { -self.probe_wdl(&next)? };
            let repetition = draws_by_repetition(&mut scratch, mv, wdl);
            moves.push((mv, if repetition { Wdl::Draw } else { wdl }));
        }
        moves.sort_by_cached_key(|&(mv, wdl)| {
            Reverse((wdl, appeal(position, mv), position.is_zeroing(mv)))
        });
        Ok(moves)
    }

    /// Both sides' best moves from the game's current position, up to mate. If the fifty-move rule
    /// spoils the win, the line ends where the draw can be claimed. For a plain draw it is empty.
    ///
    /// The winner heads for the nearest capture or pawn move, so this is seldom the shortest mate.
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::rank_moves`], for any position on the way.
    pub fn best_line(&self, game: &Game) -> Result<Vec<Move>, ProbeError> {
        let mut line = game.clone();
        while let Some(best) = self.rank_moves(&line)?.first()
            && best.verdict != Verdict::Draw
            && (best.verdict == Verdict::Win || line.draw_claim().is_none())
        {
            line.push_unchecked(best.mv);
        }
        Ok(line.moves()[game.moves().len()..].to_vec())
    }

    /// Everything about a move but its rank. The game is left as it was.
    fn judge(&self, game: &mut Game, mv: Move) -> Result<RankedMove, ProbeError> {
        let (position, next) = (*game.position(), game.position().play_unchecked(mv));
        let (dtz, clock) = if next.is_checkmate() {
            (Dtz::zeroing(Wdl::Win), 0)
        } else if position.is_zeroing(mv) {
            (Dtz::zeroing(-self.probe_wdl(&next)?), 0)
        } else {
            (self.probe_dtz(&next)?.before_quiet_move(), position.halfmove_clock())
        };
        let repetition = draws_by_repetition(game, mv, dtz.wdl());
        let verdict = if repetition { Verdict::Draw } else { dtz.verdict(clock) };
        Ok(RankedMove { mv, verdict, dtz, repetition, rank: 0 })
    }
}

/// Breaks ties as a player would: mate, then the biggest capture, then the best promotion.
fn appeal(position: &Position, mv: Move) -> (bool, Option<Role>, Option<Role>) {
    (position.play_unchecked(mv).is_checkmate(), position.captured_role(mv), mv.promotion())
}

/// Whether a move that would otherwise give `wdl` ends in a threefold repetition. The game is left as
/// it was.
fn draws_by_repetition(game: &mut Game, mv: Move, wdl: Wdl) -> bool {
    game.push_unchecked(mv);
    let draws = game.repetitions() >= 3 || (wdl > Wdl::Draw && can_claim_repetition(game));
    game.pop();
    draws
}

fn can_claim_repetition(game: &Game) -> bool {
    game.upcoming_repetitions()
        .any(|(mv, _)| game.draw_claim_with(mv) == Some(DrawClaim::ThreefoldRepetition))
}

/// Whether any position has occurred twice since the last zeroing move.
fn has_repeated(game: &Game) -> bool {
    let reversible = (game.position().halfmove_clock() as usize).saturating_add(1);
    let mut seen = FxHashSet::default();
    game.positions().iter().rev().take(reversible).any(|position| !seen.insert(position.key()))
}
