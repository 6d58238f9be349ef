//! A repertoire as a graph of positions, and the reports on it.

mod chapters;
mod compare;
mod flow;
mod gaps;
mod names;
mod outline;
pub(crate) mod prose;

use std::collections::VecDeque;

pub use compare::{Comparison, Departure, Habit, LeftBy};
pub use gaps::{Gap, Gaps};
pub use outline::{Junction, Outline};
use zobrist::{Color, Game, Move, Position};
use zobrist_pgn::{ReadError, Tags};

use crate::{Collection, IndexError, Progress, collection::Piece, position_set::PositionSet};

/// The moves that one side has prepared. All the games and variations of a file form one graph, in
/// which a position stands once, however many move orders reach it.
///
/// Our own moves that are marked `?` or `??` are left out with all that follows them, as are null
/// moves. The opponent's mistakes stay, since we want to know how to punish them. A chapter whose
/// `Orientation` tag names the other colour is left out.
///
/// ```
/// use zobrist::{Color, Position};
/// use zobrist_db::{Collection, Progress, Repertoire};
/// use zobrist_pgn::{format_line, parse_line};
///
/// let mut file = Collection::new();
/// file.add_bytes("white.pgn", "1. d4 d5 (1... e6 2. c4 d5) 2. c4 (2. e4?) e6 3. Nc3 *".as_bytes());
/// let repertoire = Repertoire::read(file, Color::White, Progress::ignore)?;
///
/// let reached = *parse_line(Position::START, "1. c4 e6 2. d4 d5")?.position();
/// assert_eq!(repertoire.moves_from(&reached), [reached.parse_move("Nc3")?]);
/// let lines: Vec<_> = repertoire.lines_to(&reached).iter().map(format_line).collect();
/// assert_eq!(lines, ["1. d4 d5 2. c4 e6", "1. d4 e6 2. c4 d5"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Repertoire {
    color: Color,
    /// The whole file, to be written back with notes.
    file: Vec<Piece>,
    /// The tags of the chapters that count.
    chapters: Vec<Tags>,
    positions: PositionSet,
    /// What is known of each position, under its number.
    stations: Vec<Station>,
    /// The numbers of all positions, each after the one that its route comes from.
    order: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Station {
    /// The first chapter that has the position.
    chapter: usize,
    ways_out: Vec<Link>,
    ways_in: Vec<Link>,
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
    fn new(color: Color, file: Vec<Piece>) -> Repertoire {
        let (chapters, positions, stations, order) = Default::default();
        let mut repertoire =
            Repertoire { color, file: Vec::new(), chapters, positions, stations, order };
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
    /// `watch` gets a warning with its place.
    ///
    /// # Errors
    ///
    /// As for [`Collection::explore`].
    pub fn read<E: From<ReadError> + From<IndexError>>(
        file: Collection,
        color: Color,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Repertoire, E> {
        let mut pieces = Vec::new();
        file.for_each_piece(watch, &mut |piece| {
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
        self.stations.iter().map(|station| station.ways_out.len() as u64).sum()
    }

    /// Whether it has a position.
    pub fn contains(&self, position: &Position) -> bool {
        self.positions.find(position).is_some()
    }

    /// Its moves in a position, the main line's first.
    pub fn moves_from(&self, position: &Position) -> Vec<Move> {
        self.positions.find(position).map(|number| self.moves_at(number)).unwrap_or_default()
    }

    /// The shortest line that leads to a position: from the standard start if there is one, and
    /// otherwise from the start of a chapter.
    pub fn line_to(&self, position: &Position) -> Option<Game> {
        self.positions.find(position).map(|number| self.route_to(number))
    }

    /// A line for each of the moves that lead into a position.
    pub fn lines_to(&self, position: &Position) -> Vec<Game> {
        let station = self.positions.find(position).map(|number| &self.stations[number]);
        let ways_in = station.into_iter().flat_map(|station| &station.ways_in);
        ways_in.map(|&way| self.route_through(way)).collect()
    }

    fn moves_at(&self, number: usize) -> Vec<Move> {
        self.stations[number].ways_out.iter().map(|way| way.mv).collect()
    }

    fn is_our_turn(&self, number: usize) -> bool {
        self.positions[number].turn() == self.color
    }

    fn route_to(&self, mut number: usize) -> Game {
        let mut moves = Vec::new();
        while let Some(step) = self.stations[number].route {
            moves.push(step.mv);
            number = step.position;
        }
        let mut line = Game::from_position(self.positions[number]);
        moves.into_iter().rev().for_each(|mv| line.push_unchecked(mv));
        line
    }

    fn route_through(&self, way_in: Link) -> Game {
        let mut line = self.route_to(way_in.position);
        line.push_unchecked(way_in.mv);
        line
    }

    fn add_position(&mut self, position: &Position, chapter: usize) -> usize {
        let number = self.positions.insert(position);
        if number == self.stations.len() {
            self.stations.push(Station { chapter, ways_out: vec![], ways_in: vec![], route: None });
        }
        number
    }

    fn add_move(&mut self, from: usize, mv: Move, to: usize) {
        let way_out = Link { mv, position: to };
        if !self.stations[from].ways_out.contains(&way_out) {
            self.stations[from].ways_out.push(way_out);
            self.stations[to].ways_in.push(Link { mv, position: from });
        }
    }

    /// Searches breadth first. A chapter that starts inside another one is thus no root.
    fn find_routes(&mut self, mut starts: Vec<usize>) {
        starts.sort_by_key(|&start| {
            let is_set_up = !self.positions[start].repeats(&Position::START);
            (is_set_up, !self.stations[start].ways_in.is_empty())
        });
        let mut is_reached = vec![false; self.stations.len()];
        for start in starts {
            let mut pending = VecDeque::from([(start, None)]);
            while let Some((number, route)) = pending.pop_front() {
                if !std::mem::replace(&mut is_reached[number], true) {
                    self.order.push(number);
                    let station = &mut self.stations[number];
                    station.route = route;
                    let onward =
                        |way: &Link| (way.position, Some(Link { position: number, ..*way }));
                    pending.extend(station.ways_out.iter().map(onward));
                }
            }
        }
    }
}
