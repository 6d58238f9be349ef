//! The work on a game that any thread can do.

use zobrist::{Bitboard, Color, Game, IllegalMoveError, Role, cpu};
use zobrist_pgn::{GameTree, Record};

use crate::{
    IndexError,
    format::{
        Decoded, Fault,
        game::{Fingerprints, GameData},
        line::{self, MAX_PLIES},
        notes::{ANY_POSITION, MAX_NOTES_SIZE, NoteKind, Notes},
        signature::Signature,
    },
    ranking::Facts,
    variations::walk_tree,
};

pub(crate) struct PreparedGame {
    pub data: GameData,
    pub fingerprints: Fingerprints,
    pub(super) facts: Facts,
    pub(super) signature: Signature,
    /// The key of each pawn structure that the main line passes through. None can come twice.
    pub(super) structures: Vec<u64>,
    /// The key of each position in a variation.
    pub(super) variations: Vec<u64>,
}

impl PreparedGame {
    /// The game has no id or source yet.
    pub fn from_record(record: &Record) -> PreparedGame {
        let game = record.game();
        let (notes, variations) = notes_of(record);
        let (tags, result) = (record.tags().clone(), record.result());
        PreparedGame::new(GameData { tags, result, notes, ..bare(game) }, game, variations)
    }

    /// Refuses a game that could not be read back.
    pub fn from_tree(tree: &GameTree) -> Result<PreparedGame, IndexError> {
        if tree.main_line.nodes.len() > MAX_PLIES {
            return Err(IndexError::bad_game(format_args!("it has more than {MAX_PLIES} plies")));
        }
        let game = tree.to_game().map_err(IndexError::bad_game)?;
        let (notes, variations) = encode_notes(tree)?;
        let data = GameData { tags: tree.tags.clone(), result: tree.result, notes, ..bare(&game) };
        Ok(PreparedGame::new(data, &game, variations))
    }

    /// Checks every move of a stored game. `game` only lends its memory.
    pub fn from_stored(data: GameData, game: &mut Game) -> Decoded<PreparedGame> {
        data.line().replay_into(game)?;
        let variations = match data.notes.kind {
            NoteKind::None | NoteKind::Remarks => Vec::new(),
            NoteKind::Variations => variation_keys(&data.tree()?).map_err(|_| Fault::Malformed)?,
            NoteKind::Text => vec![ANY_POSITION],
        };
        Ok(PreparedGame::new(data, game, variations))
    }

    fn new(data: GameData, game: &Game, variations: Vec<u64>) -> PreparedGame {
        let (structures, signature) = cpu::tuned(
            #[inline(always)]
            || {
                let (structures, pawns) = follow_pawns(game);
                (structures, Signature::new(game, pawns))
            },
        );
        let (fingerprints, facts) = (data.fingerprints(), Facts::new(&data.tags));
        PreparedGame { data, fingerprints, facts, signature, structures, variations }
    }
}

fn bare(game: &Game) -> GameData {
    let (start, moves) = (line::unusual_start(game.start()), line::encode(game.moves()));
    GameData { start, moves, ..GameData::default() }
}

/// The notes of a tree, and the keys of the positions in its variations.
fn encode_notes(tree: &GameTree) -> Result<(Notes, Vec<u64>), IndexError> {
    let notes = Notes::encode(&tree.main_line).filter(|notes| notes.bytes.len() <= MAX_NOTES_SIZE);
    let notes = notes.ok_or_else(|| IndexError::bad_game("its notes are too long or too deep"))?;
    let keys = if notes.kind.has_variations() { variation_keys(tree) } else { Ok(Vec::new()) };
    Ok((notes, keys.map_err(IndexError::bad_game)?))
}

fn variation_keys(tree: &GameTree) -> Result<Vec<u64>, IllegalMoveError> {
    let mut keys = Vec::new();
    walk_tree(tree, |position, _, is_variation| {
        keys.extend(is_variation.then(|| position.key().to_bits()));
    })?;
    keys.sort_unstable();
    keys.dedup();
    Ok(keys)
}

/// The keys of a game's pawn structures, and the squares on which each side's pawns ever stand.
#[inline(always)]
fn follow_pawns(game: &Game) -> (Vec<u64>, [Bitboard; 2]) {
    let mut key = game.start().pawn_key();
    let mut squares = Color::ALL.map(|color| game.start().pieces(color, Role::Pawn));
    let mut keys = Vec::with_capacity(1 + game.moves().len() / 2);
    keys.push(key.to_bits());
    for (pair, &mv) in game.positions().windows(2).zip(game.moves()) {
        if pair[0].by_role(Role::Pawn) != pair[1].by_role(Role::Pawn) {
            key = key.after(&pair[0], mv);
            keys.push(key.to_bits());
            squares[pair[0].turn().index()] |= pair[1].by_role(Role::Pawn) & mv.to();
        }
    }
    (keys, squares)
}

/// A game's notes as an index stores them, and the keys of the positions in its variations. The export
/// of a game with a bad variation is its text, so that is what must be kept.
pub(crate) fn notes_of(record: &Record) -> (Notes, Vec<u64>) {
    match record.may_have_notes() {
        true => (record.tree().ok().and_then(|tree| encode_notes(&tree).ok()))
            .unwrap_or_else(|| (Notes::from_text(record.text()), vec![ANY_POSITION])),
        false => Default::default(),
    }
}
