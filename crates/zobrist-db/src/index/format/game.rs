//! Everything that an index holds of one game, and what makes two games copies of each other.

use std::{borrow::Cow, ops::ControlFlow};

use zobrist::{Move, Rules};
use zobrist_pgn::{GameResult, GameTree, Node, Tags, parse_record};
use zobrist_variants::{Variant, VariantPosition};

use super::{
    Decoded, Fault, Line, NoteKind, Notes, Version,
    line::{self, decode_move},
    start,
};
use crate::search::{MainLine, StoredMove, variations::walk_tree};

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
    pub variant: Variant,
    /// The encoded start position, which is empty for the usual one.
    pub start: Vec<u8>,
    /// As [`line::encode`] gives them.
    pub moves: Vec<u8>,
    pub notes: Notes,
    /// What it was before its edits, and the copies that gave way to it. None of them is added again.
    pub former_versions: Vec<Version>,
}

/// The keys under which a game's copies are found. The order of the tags, and the implied ones, play
/// no part in them.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprints {
    /// The key of its copies without notes.
    pub bare: u64,
    /// The key of its copies with any notes.
    pub annotated: u64,
    /// The key of its copies with the same [joined notes](GameData::joined_notes), or with none if it
    /// has none.
    pub exact: u64,
}

impl Fingerprints {
    /// The keys that the game, whose fingerprints these are, is filed under.
    pub fn own(self, game: &GameData) -> impl Iterator<Item = u64> {
        let own = [self.exact, self.annotated].into_iter().take(if game.notes.is_empty() {
            1
        } else {
            2
        });
        own.chain(game.former_versions.iter().map(|version| version.fingerprint()))
    }

    /// The keys that every copy of the game is filed under one of, the closest copies' first.
    pub fn of_copies(self, game: &GameData) -> [u64; 2] {
        [self.exact, if game.notes.is_empty() { self.annotated } else { self.bare }]
    }
}

impl GameData {
    pub fn line(&self) -> Line<'_> {
        Line::new(self.variant, &self.start, &self.moves)
    }

    /// The game with its notes, from its start in the type that its moves were encoded as. No move is
    /// checked.
    pub fn tree_from<P: Rules<Move: StoredMove>>(&self, start: P) -> Decoded<GameTree<P>> {
        let mut tree = GameTree::from_moves(start, &[]);
        (tree.tags, tree.result) = (self.tags.clone(), self.result);
        let words = self.moves.as_chunks().0.iter();
        words.clone().try_for_each(|&word| decode_move::<P::Move>(word).map(drop))?;
        // Knowing the count, `extend` builds the nodes in place.
        let node = |&word| Node::new(decode_move(word).unwrap_or(Move::NULL.into()));
        tree.main_line.nodes.extend(words.map(node));
        self.notes.annotate(&mut tree.main_line)?;
        Ok(tree)
    }

    /// As [`GameData::tree_from`], with every move checked. A bad variation costs only its branch.
    pub fn checked_tree_from<P>(&self, start: P) -> Decoded<GameTree<P>>
    where
        P: Rules<Move: StoredMove> + Into<VariantPosition> + TryFrom<VariantPosition>,
    {
        if let Some(text) = self.notes.text()? {
            return Ok(parse_record(start, text).map_err(|_| Fault::Malformed)?.salvaged_tree());
        }
        let tree = self.tree_from(start)?;
        walk_tree(&tree, |_, _, _| {}).map_err(|_| Fault::Malformed)?;
        Ok(tree)
    }

    pub fn checked_tree(&self) -> Decoded<GameTree<VariantPosition>> {
        match self.line().start_position()? {
            VariantPosition::Standard(start) => Ok(self.checked_tree_from(start)?.convert()),
            start => self.checked_tree_from(start),
        }
    }

    /// The game in export format, or its text if that is what was kept.
    pub fn to_pgn(&self) -> Decoded<String> {
        let pgn = match (self.notes.text()?, self.line().start_position()?) {
            (Some(text), _) => Ok(format!("{text}\n\n")),
            (None, VariantPosition::Standard(start)) => self.tree_from(start)?.to_pgn(),
            (None, start) => self.tree_from(start)?.to_pgn(),
        };
        pgn.map_err(|_| Fault::Malformed)
    }

    /// Decodes the notes and checks every move.
    pub fn check(&self) -> Decoded<()> {
        if self.variant == Variant::Standard && self.notes.is_empty() {
            return self.line().walk(|_| ControlFlow::Continue(()));
        }
        self.checked_tree().map(drop)
    }

    /// A game without tags, notes or an id.
    pub fn bare(game: MainLine<'_>) -> GameData {
        let moves = match game {
            MainLine::Standard(game) => line::encode(game.moves()),
            MainLine::Any(game) => line::encode(game.moves()),
        };
        let start = game.position(0);
        GameData {
            variant: start.variant(),
            start: start::encode(&start),
            moves,
            ..GameData::default()
        }
    }

    pub fn fingerprints(&self) -> Fingerprints {
        let start = crc32fast::hash(&self.start);
        let values = self.tags.explicit().map(|(_, value)| crc32fast::hash(value.as_bytes()));
        let terms = [start, crc32fast::hash(&self.moves), 2 * result_code(self.result) as u32];
        let sum = values.chain(terms).fold(0, u32::wrapping_add);
        let key = |term: u32| u64::from(sum.wrapping_add(term)) << 32;
        Fingerprints {
            bare: key(0),
            annotated: key(1),
            exact: key(crc32fast::hash(&self.joined_notes().bytes)),
        }
    }

    /// The notes with the paragraphs of each comment joined. Release 0.1 stored them so, and its games
    /// must still be found as copies.
    pub fn joined_notes(&self) -> Cow<'_, Notes> {
        let has_steps = matches!(self.notes.kind, NoteKind::Remarks | NoteKind::Variations);
        let may_have_paragraphs =
            has_steps && self.notes.bytes.windows(2).any(|pair| pair == b"\n\n");
        let joined = match may_have_paragraphs.then(|| self.line().start_position()) {
            Some(Ok(VariantPosition::Standard(start))) => {
                self.tree_from(start).ok().and_then(join_paragraphs)
            }
            Some(Ok(start)) => self.tree_from(start).ok().and_then(join_paragraphs),
            _ => None,
        };
        joined.map_or(Cow::Borrowed(&self.notes), Cow::Owned)
    }

    /// Whether the other game has the same moves, result and tags, these in any order and but for the
    /// implied ones. Notes play no part.
    pub fn is_copy_of(&self, other: &GameData) -> bool {
        (self.result, self.variant) == (other.result, other.variant)
            && (&self.start, &self.moves) == (&other.start, &other.moves)
            && (self.tags == other.tags || self.sorted_tags() == other.sorted_tags())
    }

    pub(super) fn sorted_tags(&self) -> Vec<(&str, &str)> {
        let mut tags: Vec<_> = self.tags.explicit().collect();
        tags.sort_unstable();
        tags
    }

    /// About how many bytes the game takes in memory.
    pub fn memory(&self) -> usize {
        let tags: usize = self.tags.iter().map(|(name, value)| name.len() + value.len() + 16).sum();
        2 * (size_of::<GameData>() + tags + self.moves.len() + self.notes.bytes.len())
    }

    /// Whether it has a tag that an export could not have added.
    pub fn has_tags(&self) -> bool {
        self.tags.explicit().next().is_some()
    }
}

fn join_paragraphs(mut tree: GameTree<impl Rules<Move: StoredMove>>) -> Option<Notes> {
    let join = |comment: &mut String| *comment = comment.replace("\n\n", " ");
    let mut pending = vec![&mut tree.main_line];
    while let Some(line) = pending.pop() {
        line.comments.iter_mut().for_each(join);
        for node in &mut line.nodes {
            node.comments.iter_mut().for_each(join);
            pending.extend(&mut node.variations);
        }
    }
    Notes::encode(&tree.main_line)
}
