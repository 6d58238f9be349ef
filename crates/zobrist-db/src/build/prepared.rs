//! The work on a game that any thread can do.

use zobrist::{Bitboard, Color, Game, Position, Role, cpu};
use zobrist_pgn::{GameTree, Record};
use zobrist_variants::{VariantGame, VariantPosition};

use crate::{
    IndexError,
    either::{EitherGame, Stored},
    format::{
        Decoded, Fault,
        game::{Fingerprints, GameData},
        line::{self, MAX_PLIES},
        notes::{ANY_POSITION, MAX_NOTES_SIZE, NoteKind, Notes},
        signature::Signature,
        variant_line,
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
    pub fn from_record<P: Stored>(record: &Record<P>) -> PreparedGame {
        let game = P::either_game(record.game());
        let (notes, variations) = notes_of(record);
        let (tags, result) = (record.tags().clone(), record.result());
        PreparedGame::new(GameData { tags, result, notes, ..bare(game) }, game, variations)
    }

    /// Refuses a game that could not be read back.
    pub fn from_tree(tree: &GameTree) -> Result<PreparedGame, IndexError> {
        if tree.main_line.nodes.len() > MAX_PLIES {
            return Err(IndexError::bad_game(format_args!("it has more than {MAX_PLIES} plies")));
        }
        let game = EitherGame::Chess(&tree.to_game().map_err(IndexError::bad_game)?);
        let (notes, variations) = encode_notes(tree)?;
        let data = GameData { tags: tree.tags.clone(), result: tree.result, notes, ..bare(game) };
        Ok(PreparedGame::new(data, game, variations))
    }

    /// Checks every move of a stored game. `game` only lends its memory.
    pub fn from_stored(data: GameData, game: &mut Game) -> Decoded<PreparedGame> {
        match data.variant {
            None => PreparedGame::replayed::<Position>(data, game),
            Some(_) => {
                let mut game = VariantGame::from_position(data.line().start_as()?);
                PreparedGame::replayed::<VariantPosition>(data, &mut game)
            }
        }
    }

    fn replayed<P: Stored>(data: GameData, game: &mut P::Game) -> Decoded<PreparedGame> {
        P::replay(data.line(), game)?;
        let variations = match data.notes.kind {
            NoteKind::None | NoteKind::Remarks => Vec::new(),
            NoteKind::Variations => {
                variation_keys(&data.tree::<P>()?).map_err(|_| Fault::Malformed)?
            }
            NoteKind::Text => vec![ANY_POSITION],
        };
        Ok(PreparedGame::new(data, P::either_game(game), variations))
    }

    fn new(data: GameData, game: EitherGame<'_>, variations: Vec<u64>) -> PreparedGame {
        let (structures, signature) = match game {
            EitherGame::Chess(game) => cpu::tuned(
                #[inline(always)]
                || {
                    let (structures, pawns) = follow_pawns(game);
                    (structures, Signature::new(game, pawns))
                },
            ),
            // Both rest on pawns and pieces never coming back.
            EitherGame::Variant(_) => Default::default(),
        };
        let (fingerprints, facts) = (data.fingerprints(), Facts::new(&data.tags));
        PreparedGame { data, fingerprints, facts, signature, structures, variations }
    }
}

fn bare(game: EitherGame<'_>) -> GameData {
    let (variant, start, moves) = match game {
        EitherGame::Chess(game) => {
            (None, line::encode_start(game.start()), line::encode(game.moves()))
        }
        EitherGame::Variant(game) => {
            let start = variant_line::encode_start(game.start());
            (Some(game.variant()), start, line::encode(game.moves()))
        }
    };
    GameData { variant, start, moves, ..GameData::default() }
}

/// The notes of a tree, and the keys of the positions in its variations.
fn encode_notes(tree: &GameTree<impl Stored>) -> Result<(Notes, Vec<u64>), IndexError> {
    let notes = Notes::encode(&tree.main_line).filter(|notes| notes.bytes.len() <= MAX_NOTES_SIZE);
    let notes = notes.ok_or_else(|| IndexError::bad_game("its notes are too long or too deep"))?;
    let keys = if notes.kind.has_variations() { variation_keys(tree) } else { Ok(Vec::new()) };
    Ok((notes, keys.map_err(IndexError::bad_game)?))
}

fn variation_keys<P: Stored>(tree: &GameTree<P>) -> Result<Vec<u64>, P::IllegalMove> {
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
pub(crate) fn notes_of(record: &Record<impl Stored>) -> (Notes, Vec<u64>) {
    match record.may_have_notes() {
        true => (record.tree().ok().and_then(|tree| encode_notes(&tree).ok()))
            .unwrap_or_else(|| (Notes::from_text(record.text()), vec![ANY_POSITION])),
        false => Default::default(),
    }
}
