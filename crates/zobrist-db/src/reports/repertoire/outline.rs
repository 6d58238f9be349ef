//! Where the lines of a repertoire meet, and where it is undecided.

use foldhash::HashSet;
use zobrist::{Move, Position};

use super::names::OpeningNames;
use crate::{Collection, Error, Opening, Repertoire, reports::prose};

/// The transpositions and conflicts of a repertoire, the earliest in a game first.
///
/// ```
/// use zobrist_db::{Collection, Repertoire};
///
/// let mut file = Collection::new();
/// file.add_bytes("white.pgn", "1. d4 d5 2. c4 (2. Nf3) *\n1. Nf3 d5 2. d4 *".as_bytes());
/// let repertoire = Repertoire::read(file, zobrist::Color::White)?;
///
/// let outline = repertoire.outline(&Collection::new())?;
/// assert_eq!((outline.transpositions().len(), outline.conflicts().len()), (1, 2));
/// assert!(outline.to_pgn()?.contains("{ Conflict: the repertoire also plays 1. Nf3. }"));
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outline<'a> {
    repertoire: &'a Repertoire,
    transpositions: Vec<Junction>,
    conflicts: Vec<Junction>,
}

/// A position at which lines meet or part. [`Outline`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Junction {
    /// The position. [`Repertoire::lines_to`] gives the lines that lead to it.
    pub position: Position,
    /// The repertoire's moves there.
    pub moves: Vec<Move>,
    /// The name of its opening.
    pub opening: Option<Opening>,
}

impl Repertoire {
    /// Finds the transpositions and conflicts. The collection, which may be empty, only names their
    /// openings, as [`Exploration::opening`](crate::Exploration::opening) does. Where it knows no
    /// name, the chapter's tags give one.
    pub fn outline(&self, names: &Collection) -> Result<Outline<'_>, Error> {
        let [transpositions, conflicts] = [Self::is_transposition, Self::is_conflict].map(|test| {
            self.order.iter().copied().filter(|&number| test(self, number)).collect::<Vec<_>>()
        });
        let mut wanted = transpositions.iter().chain(&conflicts).copied();
        let names = OpeningNames::look_up(self, &mut wanted, names)?;
        let junction = |number| Junction {
            position: self.positions[number],
            moves: self.moves_at(number),
            opening: names.of(number),
        };
        let [transpositions, conflicts] =
            [transpositions, conflicts].map(|numbers| numbers.into_iter().map(junction).collect());
        Ok(Outline { repertoire: self, transpositions, conflicts })
    }

    fn is_transposition(&self, number: usize) -> bool {
        self.links[number].moves_in.len() > 1
    }

    fn is_conflict(&self, number: usize) -> bool {
        self.is_our_turn(number) && self.links[number].moves_out.len() > 1
    }
}

impl Outline<'_> {
    /// The positions that two different moves lead into.
    pub fn transpositions(&self) -> &[Junction] {
        &self.transpositions
    }

    /// The positions in which we have more than one move.
    pub fn conflicts(&self) -> &[Junction] {
        &self.conflicts
    }

    /// The whole file, with a comment on each move that transposes or has a rival.
    ///
    /// # Errors
    ///
    /// If a chapter cannot be written.
    pub fn to_pgn(&self) -> Result<String, Error> {
        self.to_pgn_with(&|_, _| None)
    }

    /// As [`Outline::to_pgn`], with any further comment that `remark` has on a move.
    pub fn to_pgn_with(
        &self,
        remark: &dyn Fn(&Position, Move) -> Option<String>,
    ) -> Result<String, Error> {
        let (repertoire, mut seen) = (self.repertoire, HashSet::default());
        repertoire.annotated(&mut |from, node, to| {
            if !seen.insert((from, to)) {
                return;
            }
            node.comments.extend(remark(&repertoire.positions[from], node.mv));
            if repertoire.is_conflict(from) {
                let rivals = repertoire.moves_at(from).into_iter().filter(|&mv| mv != node.mv);
                let rivals = prose::either(&repertoire.positions[from], rivals);
                node.comments.push(format!("Conflict: the repertoire also plays {rivals}."));
            }
            for &way in repertoire.links[to].moves_in.iter().filter(|way| way.position != from) {
                let line = repertoire.route_through(way).to_movetext();
                node.comments.push(format!("Transposition: also reached by {line}."));
            }
        })
    }
}
