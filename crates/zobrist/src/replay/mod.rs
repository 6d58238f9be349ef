//! Replaying recorded games, one in each lane of a vector.
//!
//! In one game, each move waits for the one before, and which piece moves cannot be predicted. So a
//! core mostly idles. Here eight games (four with AVX2) go through the same instructions together:
//!
//! ```text
//!          a round of eight plies             the next round
//! lane 0   e4  e5  Nf3 Nc6 Bb5 a6  Ba4 Nf6    Qe2 b5  Bb3 …
//! lane 1   Re1 Be7 c3  O-O ·   ·   ·   ·      h3  Na5 Bc2 …    castling ends a lane's round
//! lane 2   Kg2 Ra2 ·   ·   ·   ·   ·   ·      d4  Nf6 c4  …    a finished lane takes the next game
//! ```
//!
//! Vectors play only *routine* moves, which shift a piece and perhaps take another. A lane stops at
//! any move that touches castling rights, en passant or promotion, or is not plainly legal. The
//! ordinary code then judges and plays that one, so the rare rules still live in one place.
//!
//! | File | Job |
//! | --- | --- |
//! | `plain_san` | What a move's text says, packed for a lane |
//! | `sight` | Which pieces a square can see along its four lines |
//! | `ply` | One ply in every lane: finding the origin, playing the move, checking it |
//! | `round` | Carrying games into the lanes, and positions back out |
//! | `writing` | The way back: the SAN of a game, with one of its plies in each lane |

mod plain_san;
mod ply;
mod round;
mod sight;
mod writing;

use alloc::vec::Vec;
use core::cmp::Reverse;

pub use plain_san::{PlainMove, PlainSan};
use round::Round;
pub(crate) use writing::write_sans;

use crate::{
    Bitboard, Game,
    cpu::{Kernel, Tier, Vectors},
};

/// Plays each list of moves in its game, up to the first that is illegal or ambiguous. This is the
/// fastest way to replay games, and does best with a few dozen at a time.
///
/// ```
/// use zobrist::{Game, PlainSan, replay_games};
///
/// let parse = |line: &str| line.split(' ').flat_map(PlainSan::parse).collect::<Vec<_>>();
/// let lines = [parse("d4 d5 c4 dxc4"), parse("e4 e5 Ke3 Ke7")];
/// let mut games = [Game::new(), Game::new()];
///
/// replay_games(games.iter_mut().zip(lines.iter().map(Vec::as_slice)));
/// assert_eq!(games.map(|game| game.moves().len()), [4, 2]);
/// ```
pub fn replay_games<'a>(games: impl IntoIterator<Item = (&'a mut Game, &'a [PlainSan])>) {
    replay(games.into_iter().map(|(game, moves)| Job { game, moves }).collect());
}

/// A game, and the moves that are still to be played in it.
struct Job<'a> {
    game: &'a mut Game,
    moves: &'a [PlainSan],
}

fn replay(mut jobs: Vec<Job<'_>>) {
    // Without vector shifts and comparisons, two lanes take twice as long as two games in turn.
    if Tier::current() == Tier::Baseline {
        return jobs.iter_mut().for_each(Job::play_all);
    }
    // With the longest games first, the lanes run dry at about the same time.
    jobs.sort_unstable_by_key(|job| Reverse(job.moves.len()));
    Replay(jobs).run();
}

struct Replay<'a>(Vec<Job<'a>>);

impl Kernel for Replay<'_> {
    type Output = ();

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) {
        let (mut waiting, mut lanes) = (self.0.into_iter(), Vec::with_capacity(V::LANES));
        let mut round = Round::EMPTY;
        loop {
            while lanes.len() < V::LANES
                && let Some(mut job) = waiting.next()
            {
                job.play_until_routine();
                lanes.extend((!job.moves.is_empty()).then_some(job));
            }
            // A round costs as much for one game as for a full vector.
            if lanes.len() < 2 {
                break;
            }
            round.play(vectors, &mut lanes);
            lanes.retain(|job| !job.moves.is_empty());
        }
        for mut job in lanes {
            job.play_all();
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn play_all(&mut self) {
        while !self.moves.is_empty() {
            self.play_one();
        }
    }

    /// Plays the next move with the ordinary code. One that cannot be played ends the job.
    #[inline(always)]
    fn play_one(&mut self) {
        let Some((san, rest)) = self.moves.split_first() else { return };
        self.moves = match san.to_move(self.game.position()) {
            Some(mv) => {
                self.game.push_unchecked(mv);
                rest
            }
            None => &[],
        };
    }

    /// Plays on while any move would change a term of the key: an en passant capture lapses, and in
    /// Chess960 a castling rook off its corner may become the outermost.
    #[inline(always)]
    fn play_until_routine(&mut self) {
        while !self.moves.is_empty() && !self.allows_routine_moves() {
            self.play_one();
        }
    }

    #[inline(always)]
    fn allows_routine_moves(&self) -> bool {
        let position = self.game.position();
        position.en_passant().is_none()
            && (position.castling_rooks() & !Bitboard::CORNERS).is_empty()
    }
}
