//! Reading and writing positions and moves.

mod epd;
mod fen_error;
mod fen_reader;
mod fen_sniffer;
mod fen_writer;
mod move_index;
mod move_pattern;
mod move_reader;
mod move_writer;
mod plain_san;
mod text;
mod uci_move;

pub use epd::{Epd, EpdOperation};
pub use fen_error::FenError;
pub use fen_reader::{DroppedRights, FenParser};
pub use fen_writer::Fen;
pub use move_pattern::{MovePattern, SquarePattern};
pub use move_reader::MoveError;
pub use move_writer::{San, Uci};
pub(crate) use plain_san::read as read_plain_san;
pub use uci_move::UciMove;

/// Whether `c` is a hyphen, or one of the dashes that word processors put in its place.
fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether `c` is white space, or as invisible as a byte-order mark or a zero-width space.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Whether `c` only steers the layout of text, as soft hyphens, joiners, marks of direction and
/// variation selectors do. They come along when text is copied from a page or a chat.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
}
