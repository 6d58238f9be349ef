//! The PGN of a game that was found. `mark` is the ply at which a pattern matched.

use zobrist::Rules;
use zobrist_pgn::{GameTree, Record};
use zobrist_variants::VariantPosition;

use crate::{
    Error, StoredGame,
    index::format::NoteKind,
    search::{PgnGame, main_line::with_record},
};

/// What stands between two inputs, and after a game that is written as its text.
pub(crate) const BLANK_LINE: &str = "\n\n";
const MARK: &str = "Match";

pub(crate) fn from_pgn(game: PgnGame<'_>, mark: Option<usize>) -> String {
    with_record!(game, record => {
        let exported = record.tree().ok().and_then(|tree| marked(tree, mark).to_pgn().ok());
        exported.unwrap_or_else(|| as_text(record, mark))
    })
}

pub(crate) fn from_index(game: &StoredGame, mark: Option<usize>) -> Result<String, Error> {
    match mark {
        None => game.to_pgn(),
        Some(_) if game.data.notes.kind == NoteKind::Text => Ok(as_text(&game.record()?, mark)),
        Some(_) => marked(game.tree()?, mark).to_pgn().map_err(Error::bad_game),
    }
}

/// A game with a bad variation goes out as it came, to lose nothing.
fn as_text<P: Rules + Into<VariantPosition>>(record: &Record<P>, mark: Option<usize>) -> String {
    let text =
        mark.and_then(|_| record.text_with_notes(&marked(record.salvaged_tree(), mark)).ok());
    text.unwrap_or_else(|| record.text().into()) + BLANK_LINE
}

fn marked<P: Rules>(mut tree: GameTree<P>, mark: Option<usize>) -> GameTree<P> {
    if let Some(ply) = mark {
        tree.add_comment(ply, MARK);
    }
    tree
}
