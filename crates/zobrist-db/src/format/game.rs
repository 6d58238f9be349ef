//! Everything that an index holds of one game, and what makes two games copies of each other.

use std::{ops::ControlFlow, sync::Arc};

use zobrist::{Move, PackedPosition};
use zobrist_pgn::{GameResult, GameTree, Input, Node, Reader, Tags};

use super::{
    Decoded, Fault,
    line::{Line, decode_move},
    notes::Notes,
};
use crate::variations::walk_tree;

/// In the order of their codes.
pub(crate) const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unfinished];

pub(crate) fn result_code(result: GameResult) -> u64 {
    RESULTS.iter().take_while(|&&other| other != result).count() as u64
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameData {
    pub id: u64,
    pub tags: Tags,
    pub result: GameResult,
    /// Empty if it is not known.
    pub source: Arc<str>,
    pub start: Option<PackedPosition>,
    /// As [`line::encode`](super::line::encode) gives them.
    pub moves: Vec<u8>,
    pub notes: Notes,
}

/// The keys under which a game's copies are found. The order of the tags, and the implied ones, play
/// no part in them.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprints {
    /// That of its copies without notes.
    pub bare: u64,
    /// That of its copies with any notes.
    pub annotated: u64,
    /// That of its copies with these very notes, or with none if it has none.
    pub exact: u64,
}

impl Fingerprints {
    /// The keys that the game itself is filed under.
    pub fn own(self, notes: &Notes) -> impl Iterator<Item = u64> + use<> {
        [self.exact, self.annotated].into_iter().take(if notes.is_empty() { 1 } else { 2 })
    }
}

impl GameData {
    pub fn line(&self) -> Line<'_> {
        Line::new(self.start, &self.moves)
    }

    /// The game with its notes. No move is checked.
    pub fn tree(&self) -> Decoded<GameTree> {
        let mut tree = GameTree::default();
        (tree.tags, tree.start, tree.result) =
            (self.tags.clone(), self.line().start()?, self.result);
        let words = self.moves.as_chunks().0.iter();
        words.clone().try_for_each(|&word| decode_move(word).map(drop))?;
        // Knowing the count, `extend` builds the nodes in place.
        let node = |&word| Node::new(decode_move(word).unwrap_or(Move::NULL));
        tree.main_line.nodes.extend(words.map(node));
        self.notes.annotate(&mut tree.main_line)?;
        Ok(tree)
    }

    /// The game with its notes, with every move checked.
    pub fn checked_tree(&self) -> Decoded<GameTree> {
        let tree = self.tree()?;
        walk_tree(&tree, |_, _, _| {}).map_err(|_| Fault::Malformed)?;
        Ok(tree)
    }

    /// As [`GameData::checked_tree`], but a game with a bad variation loses only that branch.
    pub fn salvaged_tree(&self) -> Decoded<GameTree> {
        let Some(text) = self.notes.text()? else { return self.checked_tree() };
        let record = Reader::new([Input::from_bytes("", text.to_owned())]).games().next();
        Ok(record.and_then(Result::ok).ok_or(Fault::Malformed)?.salvaged_tree())
    }

    /// Decodes the notes and checks every move.
    pub fn check(&self) -> Decoded<()> {
        self.notes.text()?;
        match self.notes.is_empty() {
            true => self.line().walk(|_| ControlFlow::Continue(())),
            false => self.checked_tree().map(drop),
        }
    }

    pub fn fingerprints(&self) -> Fingerprints {
        let start = self.start.map_or(0, |start| crc32fast::hash(&start.to_bytes()));
        let values = self.telling_tags().map(|(_, value)| crc32fast::hash(value.as_bytes()));
        let terms = [start, crc32fast::hash(&self.moves), 2 * result_code(self.result) as u32];
        let sum = values.chain(terms).fold(0, u32::wrapping_add);
        let key = |term: u32| u64::from(sum.wrapping_add(term)) << 32;
        Fingerprints {
            bare: key(0),
            annotated: key(1),
            exact: key(crc32fast::hash(&self.notes.bytes)),
        }
    }

    /// Whether the other game has the same moves, result and tags, these in any order and but for the
    /// implied ones. Notes play no part.
    pub fn is_copy_of(&self, other: &GameData) -> bool {
        fn sorted(game: &GameData) -> Vec<(&str, &str)> {
            let mut tags: Vec<_> = game.telling_tags().collect();
            tags.sort_unstable();
            tags
        }
        (self.result, self.start, &self.moves) == (other.result, other.start, &other.moves)
            && (self.tags == other.tags || sorted(self) == sorted(other))
    }

    /// About how many bytes the game takes in memory.
    pub fn memory(&self) -> usize {
        let tags: usize = self.tags.iter().map(|(name, value)| name.len() + value.len() + 16).sum();
        2 * (size_of::<GameData>() + tags + self.moves.len() + self.notes.bytes.len())
    }

    fn telling_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().filter(|&(name, value)| !Tags::is_implied(name, value))
    }
}
