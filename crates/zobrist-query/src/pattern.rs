//! A query that has been read.

use std::str::FromStr;

use zobrist::{Color, Position, Role};

use crate::{
    Matcher, PatternError, Requirement, parse,
    syntax::{Group, PieceSet, Reflection, Test, all_pieces},
};

/// What to look for in the main line of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Pattern {
    pub(crate) test: Test,
    /// How many plies before the test holds a match is placed.
    lead: usize,
}

impl Pattern {
    /// A summary of the language, for people.
    pub const SYNTAX: &str = "\
Queries:
  P@d4  r@2  N@c-f,a8  B@light  R@open   Pieces on squares. White's are upper case; A and a are all
  passed, isolated, doubled, pinned P    Only such pieces
  N attacks q, q attacked by N           Only those that attack, or are attacked
  Q - q = 1  ply < 40  repetitions >= 3  Counts, compared. Also halfmoves, and open FILES
  material KRPvKR, contains PLACEMENT    Exactly these pieces; at least those of a FEN
  turn white, check, checkmate           Also turn black and stalemate
  move Bxh7+, move N*#, captures q       The move played from the position. * is any square
  eval > 150  clock < 10  move A*??      From the notes: centipawns for White, seconds left, glyphs
  not, and, or, for N, next, then        Join tests, from the tightest to the loosest";

    /// The most bytes that a query may have.
    pub const MAX_LENGTH: usize = 4096;
    /// How deep brackets and `not` may nest.
    pub const MAX_NESTING: usize = 64;

    /// Matches where each side has as many pieces of each kind as in `position`.
    pub fn material_of(position: &Position) -> Pattern {
        let pieces = all_pieces().flat_map(|piece| {
            position.pieces(piece.color, piece.role).into_iter().map(move |_| piece)
        });
        Pattern::new(Test::material(&pieces.collect::<Vec<_>>()))
    }

    /// Matches where the pawns stand as in `position`, and there are no others.
    pub fn pawns_of(position: &Position) -> Pattern {
        let tests = Color::ALL.into_iter().flat_map(|color| {
            let (pawns, squares) = (Role::Pawn.of(color), position.pieces(color, Role::Pawn));
            let elsewhere = Group::new(PieceSet::from(pawns), !squares);
            [Test::filled(pawns, squares), Test::count(elsewhere, 0..=0)]
        });
        Pattern::new(Test::And(tests.collect()))
    }

    /// Also matches a game that would match with its colours swapped and its ranks flipped.
    pub fn either_color(self) -> Pattern {
        self.or_reflected(Reflection::Colors)
    }

    /// Also matches a game that would match with its files flipped, so that a-pawns count as h-pawns.
    pub fn either_wing(self) -> Pattern {
        self.or_reflected(Reflection::Files)
    }

    /// Places a match where the run of `A for N` begins, and not where it has lasted long enough. There is no such
    /// pattern unless this one ends with `for`.
    #[must_use]
    pub fn at_start_of_run(self) -> Option<Pattern> {
        Some(Pattern { lead: self.test.run_length()?, ..self })
    }

    fn new(test: Test) -> Pattern {
        Pattern { test, lead: 0 }
    }

    fn or_reflected(self, reflection: Reflection) -> Pattern {
        let mut reflected = self.test.clone();
        reflected.reflect(reflection);
        Pattern { test: Test::Or(vec![self.test, reflected]), ..self }
    }

    /// Compiles the pattern. Each thread needs a matcher of its own, which serves for many games.
    pub fn matcher(&self) -> Matcher {
        Matcher::new(&self.test, self.lead)
    }

    /// A game can match only if it meets at least one of these.
    #[doc(hidden)]
    pub fn requirements(&self) -> Vec<Requirement> {
        Requirement::of(&self.test)
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(query: &str) -> Result<Pattern, PatternError> {
        parse::query(query).map(Pattern::new)
    }
}
