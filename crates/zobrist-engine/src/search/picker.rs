//! Staged move ordering. A cutoff by an early move saves generating the later ones.

use zobrist::{Move, MoveList, Position, Role, Selection};

use super::{
    exchange,
    history::{Context, History},
};

/// A move and how promising it is, packed so that the greatest number is the best move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i64);

impl Candidate {
    #[inline]
    fn new(mv: Move, score: i32) -> Candidate {
        Candidate(i64::from(score) << 16 | i64::from(mv.to_bits()))
    }

    #[inline]
    fn mv(self) -> Option<Move> {
        Move::from_bits(self.0 as u16)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListTactical,
    GoodTactical,
    Killer,
    ListQuiet,
    Quiet,
    BadTactical,
}

/// Yields each legal move once, likeliest first.
///
/// All of a thread's pickers keep their moves on one stack. Each owns the part from `start` to `end`,
/// and drops whatever deeper nodes have left above it.
pub struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// `None` when quiet moves are not wanted.
    context: Option<Context>,
    wants_only_quiet_checks: bool,
    wants_bad_tactical: bool,
    start: usize,
    /// Tactical moves that lose material wait between `start` and here.
    bad_end: usize,
    cursor: usize,
    end: usize,
}

impl Picker {
    /// Picks every move. `table_move` must be legal; `killer` need not be.
    pub fn all(
        stack: &[Candidate],
        table_move: Option<Move>,
        killer: Option<Move>,
        context: Context,
    ) -> Picker {
        Picker {
            table_move,
            killer: killer.filter(|&killer| Some(killer) != table_move),
            context: Some(context),
            wants_bad_tactical: true,
            ..Picker::good_tactical(stack, None)
        }
    }

    /// Picks `table_move`, and then the captures and promotions that do not lose material.
    pub fn good_tactical(stack: &[Candidate], table_move: Option<Move>) -> Picker {
        let start = stack.len();
        Picker {
            stage: Stage::TableMove,
            table_move,
            killer: None,
            context: None,
            wants_only_quiet_checks: false,
            wants_bad_tactical: false,
            start,
            bad_end: start,
            cursor: start,
            end: start,
        }
    }

    pub fn skip_quiet_moves(&mut self) {
        self.context = None;
    }

    pub fn skip_quiet_moves_but_checks(&mut self) {
        self.wants_only_quiet_checks = true;
    }

    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        stack: &mut Vec<Candidate>,
    ) -> Option<Move> {
        stack.truncate(self.end);
        loop {
            let (found, next_stage) = match (self.stage, self.context) {
                (Stage::TableMove, _) => (self.table_move, Stage::ListTactical),
                (Stage::ListTactical, _) => {
                    let score = |mv| tactical_score(position, history, mv);
                    self.list(position, Selection::Tactical, stack, score);
                    (None, Stage::GoodTactical)
                }
                (Stage::GoodTactical, _) => match self.next_good_tactical(position, stack) {
                    None => (None, Stage::Killer),
                    found => return found,
                },
                (Stage::Killer, Some(_)) => {
                    self.killer
                        .take_if(|&mut mv| position.is_capture(mv) || !position.is_legal(mv));
                    (self.killer, Stage::ListQuiet)
                }
                (Stage::ListQuiet, Some(context)) => {
                    self.list(position, Selection::Quiet, stack, |mv| history.quiet(&context, mv));
                    (None, Stage::Quiet)
                }
                (Stage::Quiet, Some(_)) if self.wants_only_quiet_checks => {
                    match self.next_check(position, stack) {
                        None => (None, Stage::BadTactical),
                        found => return found,
                    }
                }
                (Stage::Quiet, Some(_)) if self.cursor < self.end => {
                    return self.take_best(stack)?.mv();
                }
                (Stage::Killer | Stage::ListQuiet | Stage::Quiet, _) => (None, Stage::BadTactical),
                (Stage::BadTactical, _) => return self.next_bad_tactical(stack),
            };
            self.stage = next_stage;
            if found.is_some() {
                return found;
            }
        }
    }

    #[inline]
    fn list(
        &mut self,
        position: &Position,
        selection: Selection,
        stack: &mut Vec<Candidate>,
        score: impl Fn(Move) -> i32,
    ) {
        let mut moves = MoveList::new();
        position.append_moves(selection, &mut moves);
        let killer = self.killer.filter(|_| selection == Selection::Quiet);
        let untried = moves.iter().filter(|&&mv| ![self.table_move, killer].contains(&Some(mv)));
        stack.extend(untried.map(|&mv| Candidate::new(mv, score(mv))));
        self.end = stack.len();
    }

    /// One step of a selection sort, since most nodes need only a few moves.
    #[inline]
    fn take_best(&mut self, stack: &mut [Candidate]) -> Option<Candidate> {
        let (best, rest) = stack[self.cursor..self.end].split_first_mut()?;
        let mut greatest = *best;
        for other in rest {
            (greatest, *other) = (greatest.max(*other), greatest.min(*other));
        }
        self.cursor += 1;
        Some(greatest)
    }

    fn next_good_tactical(&mut self, position: &Position, stack: &mut [Candidate]) -> Option<Move> {
        loop {
            let candidate = self.take_best(stack)?;
            let mv = candidate.mv()?;
            if !is_underpromotion(mv) && exchange::wins_at_least(position, mv, 0) {
                return Some(mv);
            }
            stack[self.bad_end] = candidate;
            self.bad_end += 1;
        }
    }

    fn next_check(&mut self, position: &Position, stack: &[Candidate]) -> Option<Move> {
        let rest = stack[self.cursor..self.end].iter().inspect(|_| self.cursor += 1);
        rest.filter_map(|candidate| candidate.mv()).find(|&mv| position.gives_check(mv))
    }

    fn next_bad_tactical(&mut self, stack: &[Candidate]) -> Option<Move> {
        let next = stack[self.start..self.bad_end].first().filter(|_| self.wants_bad_tactical)?;
        self.start += 1;
        next.mv()
    }
}

fn is_underpromotion(mv: Move) -> bool {
    mv.promotion().is_some_and(|role| role != Role::Queen)
}

#[inline]
fn tactical_score(position: &Position, history: &History, mv: Move) -> i32 {
    32 * exchange::gain(position, mv) + history.tactical(position, mv) - mv.role().index() as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::history::PieceTo;

    #[test]
    fn every_legal_move_is_picked_once() {
        let (mut rng, history) = (fastrand::Rng::with_seed(2), History::new());
        for _ in 0..30 {
            let (mut position, mut quiet_moves) = (Position::START, Vec::new());
            while let (Some(mv), None) = (rng.choice(position.legal_moves()), position.outcome()) {
                quiet_moves.extend(position.select_moves(Selection::Quiet));
                let killer = rng.choice(quiet_moves.iter().rev().take(80)).copied();
                let context = Context::new(&position, [PieceTo::NONE; 3]);
                let mut stack = Vec::new();
                let mut picker = Picker::all(&stack, Some(mv), killer, context);
                let mut picked: Vec<Move> =
                    std::iter::from_fn(|| picker.next(&position, &history, &mut stack)).collect();
                assert_eq!(picked[0], mv);

                let mut legal = position.legal_moves().to_vec();
                legal.sort();
                picked.sort();
                assert_eq!(picked, legal, "{position}");
                position = position.play(mv);
            }
        }
    }
}
