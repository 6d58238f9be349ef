//! The work on a game that any thread can do.

use std::cell::RefCell;
use zobrist::{Bitboard, Color, Game, IllegalMoveError, Role, Rules, cpu};
use zobrist_pgn::{GameTree, MainLineNotes, Record};
use zobrist_variants::VariantPosition;

use crate::{
    Error,
    filter::GameClass,
    index::format::{
        Decoded, Fault, Fingerprints, GameData, NoteKind, Notes, ReplayBuffer, Signature,
        line::MAX_PLIES,
        notes::{ANY_POSITION, MAX_NOTES_SIZE},
    },
    search::{
        MainLine, PgnGame, RankingKeys, StoredMove, main_line::with_record, variations::walk_tree,
    },
};

pub(crate) struct PreparedGame {
    pub data: GameData,
    pub fingerprints: Fingerprints,
    pub(crate) ranking: RankingKeys,
    pub(crate) class: GameClass,
    pub(crate) fide_ids: [Option<u64>; 2],
    pub(crate) signature: Signature,
    /// The key of each pawn structure that the main line passes through. None can come twice.
    pub(crate) structures: Vec<u64>,
    /// The key of each position in a variation.
    pub(crate) variations: Vec<u64>,
}

impl PreparedGame {
    /// The game has no id yet.
    pub fn from_pgn(game: PgnGame<'_>) -> PreparedGame {
        let (notes, variations) = with_record!(game, record => notes_of(record));
        let (tags, result, line) = (game.tags().clone(), game.result(), game.main_line());
        PreparedGame::new(
            GameData { tags, result, notes, ..GameData::bare(line) },
            line,
            variations,
        )
    }

    /// Refuses a game that could not be read back.
    pub fn from_tree(tree: &GameTree) -> Result<PreparedGame, Error> {
        if tree.main_line.nodes.len() > MAX_PLIES {
            return Err(Error::bad_game(format_args!("it has more than {MAX_PLIES} plies")));
        }
        let game = MainLine::Standard(&tree.to_game().map_err(Error::bad_game)?);
        let (notes, variations) = encode_notes(tree)?;
        let data = GameData {
            tags: tree.tags.clone(),
            result: tree.result,
            notes,
            ..GameData::bare(game)
        };
        Ok(PreparedGame::new(data, game, variations))
    }

    /// Checks every move of a stored game.
    pub fn from_stored(data: GameData, buffer: &mut ReplayBuffer) -> Decoded<PreparedGame> {
        let line = buffer.replay(data.line())?;
        let variations = match data.notes.kind {
            NoteKind::None | NoteKind::Remarks => Vec::new(),
            NoteKind::Variations => {
                variation_keys(&data.checked_tree()?).map_err(|_| Fault::Malformed)?
            }
            NoteKind::Text => vec![ANY_POSITION],
        };
        Ok(PreparedGame::new(data, line, variations))
    }

    /// Has only what it takes to find the game's copies, which needs no replay.
    pub fn to_compare(data: GameData) -> PreparedGame {
        let (fingerprints, ranking) = (data.fingerprints(), RankingKeys::new(&Default::default()));
        let (class, fide_ids, signature, structures, variations) = Default::default();
        PreparedGame {
            data,
            fingerprints,
            ranking,
            class,
            fide_ids,
            signature,
            structures,
            variations,
        }
    }

    fn new(data: GameData, game: MainLine<'_>, variations: Vec<u64>) -> PreparedGame {
        let (structures, signature) = match game {
            MainLine::Standard(game) => cpu::tuned(
                #[inline(always)]
                || {
                    let (structures, pawns) = follow_pawns(game);
                    (structures, Signature::new(game, pawns))
                },
            ),
            // Both rest on pawns and pieces never coming back.
            MainLine::Any(_) => Default::default(),
        };
        let (fingerprints, ranking) = (data.fingerprints(), RankingKeys::new(&data.tags));
        let class = GameClass::of(&data.tags);
        let fide_ids = Color::ALL.map(|color| data.tags.fide_id(color));
        PreparedGame {
            data,
            fingerprints,
            ranking,
            class,
            fide_ids,
            signature,
            structures,
            variations,
        }
    }
}

/// The notes of a tree, and the keys of the positions in its variations.
fn encode_notes(tree: &GameTree<impl Rules<Move: StoredMove>>) -> Result<(Notes, Vec<u64>), Error> {
    let notes = Notes::encode(&tree.main_line).filter(|notes| notes.bytes.len() <= MAX_NOTES_SIZE);
    let notes = notes.ok_or_else(|| Error::bad_game("its notes are too long or too deep"))?;
    let keys = if notes.kind.has_variations() { variation_keys(tree) } else { Ok(Vec::new()) };
    Ok((notes, keys.map_err(Error::bad_game)?))
}

fn variation_keys<P: Rules>(tree: &GameTree<P>) -> Result<Vec<u64>, IllegalMoveError> {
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
pub(crate) fn notes_of(
    record: &Record<impl Rules<Move: StoredMove> + Into<VariantPosition>>,
) -> (Notes, Vec<u64>) {
    if !record.may_have_notes() {
        return Default::default();
    }
    thread_local!(static PLAIN: RefCell<MainLineNotes> = RefCell::default());
    if let Some(notes) =
        PLAIN.with_borrow_mut(|plain| plain.read_all(record).then(|| Notes::from_plain(plain)))
    {
        return (notes, Vec::new());
    }
    let encoded = record.tree().ok().and_then(|tree| encode_notes(&tree).ok());
    encoded.unwrap_or_else(|| (Notes::from_text(record.text()), vec![ANY_POSITION]))
}
