//! A repertoire as a graph of positions, and the reports on it.

pub(crate) mod chapters;
pub(crate) mod compare;
pub(crate) mod flow;
pub(crate) mod gaps;
pub(crate) mod names;
pub(crate) mod outline;

use std::collections::VecDeque;

use zobrist::{Color, Game, Move, Position};
use zobrist_pgn::{Record, Tags};
use zobrist_variants::{Variant, VariantMove};

use crate::{Collection, Error, ReplayedGame, collection::Piece, search::PositionSet};

/// The moves that one side has prepared. All the games and variations of a file form one graph, in
/// which a position stands once, however many move orders reach it.
///
/// Our own moves that are marked `?` or `??` are left out with all that follows them, as are null
/// moves. The opponent's mistakes stay, since we want to know how to punish them. A chapter whose
/// `Orientation` tag names the other colour is left out.
///
/// ```
/// use zobrist::{Color, Position};
/// use zobrist_db::{Collection, Repertoire};
/// use zobrist_pgn::parse_line;
///
/// let mut file = Collection::new();
/// file.add_bytes("white.pgn", "1. d4 d5 (1... e6 2. c4 d5) 2. c4 (2. e4?) e6 3. Nc3 *".as_bytes());
/// let repertoire = Repertoire::read(file, Color::White)?;
///
/// let reached = *parse_line(Position::START, "1. c4 e6 2. d4 d5")?.position();
/// assert_eq!(repertoire.moves_from(&reached), [reached.parse_move("Nc3")?]);
/// let lines: Vec<_> = repertoire.lines_to(&reached).iter().map(zobrist::Game::to_movetext).collect();
/// assert_eq!(lines, ["1. d4 d5 2. c4 e6", "1. d4 e6 2. c4 d5"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Repertoire {
    color: Color,
    /// The whole file, to be written back with notes.
    file: Vec<Piece<Box<Record>>>,
    /// The tags of the chapters that count.
    chapters: Vec<Tags>,
    positions: PositionSet<Position>,
    /// The links of each position, indexed by its number.
    links: Vec<PositionLinks>,
    /// The numbers of all positions, each after the one that its route comes from.
    order: Vec<usize>,
}

#[derive(Clone, Debug)]
struct PositionLinks {
    /// The first chapter that has the position.
    chapter: usize,
    moves_out: Vec<Link>,
    moves_in: Vec<Link>,
    /// The last step of the shortest line that leads here. A root has none.
    route: Option<Link>,
}

/// A move, with the number of the position at its other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    mv: Move,
    position: usize,
}

impl Repertoire {
    fn new(color: Color, file: Vec<Piece<Box<Record>>>) -> Repertoire {
        let (chapters, positions, links, order) = Default::default();
        let mut repertoire =
            Repertoire { color, file: Vec::new(), chapters, positions, links, order };
        let mut starts = Vec::new();
        for record in chapters::games(&file).filter(|record| chapters::is_for(record, color)) {
            let (chapter, mut tree) = (repertoire.chapters.len(), record.salvaged_tree());
            starts.push(repertoire.add_position(&tree.start, chapter));
            chapters::walk(&mut tree, color, &mut |from, node, to| {
                let [from, to] = [from, to].map(|end| repertoire.add_position(end, chapter));
                repertoire.add_move(from, node.mv, to);
            });
            repertoire.chapters.push(tree.tags);
        }
        repertoire.find_routes(starts);
        Repertoire { file, ..repertoire }
    }

    /// Reads the chapters from a collection. A bad move in a variation costs only that branch, and
    /// the collection's observer gets a warning with its place.
    pub fn read(file: Collection, color: Color) -> Result<Repertoire, Error> {
        let mut pieces = Vec::new();
        let read = |game: ReplayedGame<'_>| game.record(Position::START).map(Box::new);
        file.variant(Variant::Standard).for_each_piece(&read, &mut |piece| {
            pieces.push(piece);
            Ok(())
        })?;
        Ok(Repertoire::new(color, pieces))
    }

    /// A sentence on the chapters that were left out for their `Orientation`, if there are any.
    pub fn orientation_warning(&self) -> Option<String> {
        let left_out = chapters::games(&self.file).count() - self.chapters.len();
        let (plural, other) =
            (if left_out == 1 { "" } else { "s" }, self.color.pick("black", "white"));
        (left_out > 0).then(|| {
            format!(
                "left out {left_out} chapter{plural} with the tag [Orientation \"{other}\"], since the \
                 repertoire is {}'s",
                self.color
            )
        })
    }

    /// The side that it is for.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The number of chapters that it was made from.
    pub fn chapters(&self) -> u64 {
        self.chapters.len() as u64
    }

    /// The number of distinct positions.
    pub fn positions(&self) -> u64 {
        self.positions.len() as u64
    }

    /// The number of moves of both sides. One that several lines share counts once.
    pub fn moves(&self) -> u64 {
        self.links.iter().map(|node| node.moves_out.len() as u64).sum()
    }

    /// Whether it has a position.
    pub fn contains(&self, position: &Position) -> bool {
        self.positions.find(position).is_some()
    }

    /// Its moves in a position, the main line's first.
    pub fn moves_from(&self, position: &Position) -> Vec<Move> {
        self.positions.find(position).map(|number| self.moves_at(number)).unwrap_or_default()
    }

    /// Each of our own moves with its position, the earliest in a game first.
    pub fn our_moves(&self) -> impl Iterator<Item = (&Position, Move)> {
        let ours = self.order.iter().filter(|&&number| self.is_our_turn(number));
        ours.flat_map(move |&number| {
            self.moves_at(number).into_iter().map(move |mv| (&self.positions[number], mv))
        })
    }

    /// The shortest line that leads to a position: from the standard start if there is one, and
    /// otherwise from the start of a chapter.
    pub fn line_to(&self, position: &Position) -> Option<Game> {
        self.positions.find(position).map(|number| self.route_to(number))
    }

    /// A line for each of the moves that lead into a position.
    pub fn lines_to(&self, position: &Position) -> Vec<Game> {
        let node = self.positions.find(position).map(|number| &self.links[number]);
        let moves_in = node.into_iter().flat_map(|node| &node.moves_in);
        moves_in.map(|&way| self.route_through(way)).collect()
    }

    fn moves_at(&self, number: usize) -> Vec<Move> {
        self.links[number].moves_out.iter().map(|way| way.mv).collect()
    }

    fn is_our_turn(&self, number: usize) -> bool {
        self.positions[number].turn() == self.color
    }

    fn route_to(&self, mut number: usize) -> Game {
        let mut moves = Vec::new();
        while let Some(step) = self.links[number].route {
            moves.push(step.mv);
            number = step.position;
        }
        let mut line = Game::from_position(self.positions[number]);
        for mv in moves.into_iter().rev() {
            line.push_unchecked(mv);
        }
        line
    }

    fn route_through(&self, way_in: Link) -> Game {
        let mut line = self.route_to(way_in.position);
        line.push_unchecked(way_in.mv);
        line
    }

    fn add_position(&mut self, position: &Position, chapter: usize) -> usize {
        let number = self.positions.insert(position);
        if number == self.links.len() {
            let (moves_out, moves_in, route) = Default::default();
            self.links.push(PositionLinks { chapter, moves_out, moves_in, route });
        }
        number
    }

    fn add_move(&mut self, from: usize, mv: Move, to: usize) {
        let way_out = Link { mv, position: to };
        if !self.links[from].moves_out.contains(&way_out) {
            self.links[from].moves_out.push(way_out);
            self.links[to].moves_in.push(Link { mv, position: from });
        }
    }

    /// Searches breadth first. A chapter that starts inside another one is thus no root.
    fn find_routes(&mut self, mut starts: Vec<usize>) {
        starts.sort_by_key(|&start| {
            let is_set_up = !self.positions[start].repeats(&Position::START);
            (is_set_up, !self.links[start].moves_in.is_empty())
        });
        let mut is_reached = vec![false; self.links.len()];
        for start in starts {
            let mut pending = VecDeque::from([(start, None)]);
            while let Some((number, route)) = pending.pop_front() {
                if !std::mem::replace(&mut is_reached[number], true) {
                    self.order.push(number);
                    let node = &mut self.links[number];
                    node.route = route;
                    let onward =
                        |way: &Link| (way.position, Some(Link { position: number, ..*way }));
                    pending.extend(node.moves_out.iter().map(onward));
                }
            }
        }
    }
}

/// A move from a game of standard chess, which is all that a repertoire is compared with.
pub(crate) fn standard(mv: VariantMove) -> Move {
    mv.to_standard().unwrap_or(Move::NULL)
}
