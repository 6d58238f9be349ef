//! Notes as a list of steps, in the order in which PGN writes them.
//!
//! ```text
//!    7   6         0      0  nothing           3  a variation opens
//! +------+----------+     1  a glyph: a byte   4  it closes
//! | move |   note   |     2  a comment: text   16 to 26  a comment of `commands`
//! +------+----------+
//! ```
//!
//! With the top bit set, the next move comes before the note. In a variation its two bytes follow the
//! step's first; the main line's moves are stored elsewhere, and those after the last note are left out.

use zobrist_pgn::{Line, MainLineNotes, MoveNotes, Node};

use super::commands::{Commands, Previous};
use crate::{
    index::format::{Cursor, Decoded, Fault, bytes::put_blob, fault::ensure, line::decode_move},
    search::StoredMove,
};

const MOVE: u8 = 0x80;
const NOTHING: u8 = 0;
const GLYPH: u8 = 1;
const COMMENT: u8 = 2;
const OPEN: u8 = 3;
const CLOSE: u8 = 4;
const COMMANDS: u8 = 16;

/// As deep as the PGN reader lets variations nest.
const MAX_DEPTH: usize = 1000;

pub(crate) fn encode(main_line: &Line<impl StoredMove>) -> Option<Vec<u8>> {
    let mut encoder = Encoder::default();
    encoder.line(main_line, 0)?;
    Some(encoder.out)
}

/// As [`encode`] gives for the tree, where these are [all its notes](MainLineNotes::read_all).
pub(crate) fn encode_plain(notes: &MainLineNotes) -> Vec<u8> {
    let (mut encoder, mut end) = (
        Encoder { out: Vec::with_capacity(4 * notes.iter().size_hint().0), ..Encoder::default() },
        0,
    );
    for (plies, MoveNotes { comment, glyphs, .. }) in (1..).zip(notes.iter()) {
        encoder.start_move();
        glyphs.iter().for_each(|&glyph| encoder.glyph(glyph));
        if !comment.is_empty() {
            encoder.comment(comment, plies);
        }
        if encoder.bare_move.is_none() {
            end = encoder.out.len();
        }
    }
    encoder.out.truncate(end);
    encoder.out
}

#[derive(Default)]
struct Encoder {
    out: Vec<u8>,
    /// Where the last step starts, if it has a move and no note yet.
    bare_move: Option<usize>,
    previous: Previous,
}

impl Encoder {
    fn line(&mut self, line: &Line<impl StoredMove>, depth: usize) -> Option<()> {
        let end = match depth {
            0 => line.nodes.iter().rposition(Node::has_notes).map_or(0, |last| last + 1),
            1..=MAX_DEPTH => line.nodes.len(),
            _ => return None,
        };
        line.comments.iter().for_each(|comment| self.comment(comment, 0));
        for (plies, node) in (1..).zip(&line.nodes[..end]) {
            self.start_move();
            if depth > 0 {
                self.out.extend(node.mv.code().to_bits().to_le_bytes());
            }
            node.glyphs.iter().for_each(|&glyph| self.glyph(glyph));
            node.comments.iter().for_each(|comment| self.comment(comment, plies));
            for variation in &node.variations {
                self.note(OPEN);
                self.line(variation, depth + 1)?;
                self.note(CLOSE);
            }
        }
        Some(())
    }

    fn start_move(&mut self) {
        self.bare_move = Some(self.out.len());
        self.out.push(MOVE | NOTHING);
    }

    fn glyph(&mut self, glyph: u8) {
        self.note(GLYPH);
        self.out.push(glyph);
    }

    fn note(&mut self, note: u8) {
        match self.bare_move.take() {
            Some(step) => self.out[step] |= note,
            None => self.out.push(note),
        }
    }

    fn comment(&mut self, comment: &str, plies: usize) {
        match Commands::parse(comment) {
            Some(commands) => {
                self.note(COMMANDS + commands.form());
                commands.put(&mut self.out, &mut self.previous, plies);
            }
            None => {
                self.note(COMMENT);
                put_blob(&mut self.out, comment.as_bytes());
            }
        }
    }
}

pub(crate) fn decode<M: StoredMove>(bytes: &[u8], main_line: &mut Line<M>) -> Decoded<()> {
    let (mut cursor, mut previous) = (Cursor(bytes), Previous::default());
    // The variations that are open, the innermost last, and how far the main line has come.
    let (mut open, mut main_plies) = (Vec::<Line<M>>::new(), 0);
    while !cursor.is_empty() {
        let [step] = cursor.array()?;
        match open.last_mut() {
            _ if step & MOVE == 0 => {}
            Some(variation) => variation.nodes.push(Node::new(decode_move(cursor.array()?)?)),
            None => main_plies += 1,
        }
        let note = step & !MOVE;
        let closed = (note == CLOSE).then(|| open.pop().ok_or(Fault::Malformed)).transpose()?;
        let (plies, line) = match open.last_mut() {
            Some(variation) => (variation.nodes.len(), variation),
            None => (main_plies, &mut *main_line),
        };
        ensure(plies <= line.nodes.len())?;
        let node = line.nodes[..plies].last_mut();
        match note {
            NOTHING => {}
            GLYPH => node.ok_or(Fault::Malformed)?.glyphs.extend(cursor.array::<1>()?),
            OPEN => open.push(Line::from_moves(&[])),
            CLOSE => node.ok_or(Fault::Malformed)?.variations.extend(closed),
            _ => {
                let comment = match note {
                    COMMENT => cursor.text()?.into(),
                    _ => {
                        let form = note.wrapping_sub(COMMANDS);
                        Commands::take(&mut cursor, form, &mut previous, plies)?.to_text()
                    }
                };
                node.map_or(&mut line.comments, |node| &mut node.comments).push(comment);
            }
        }
        ensure(open.len() <= MAX_DEPTH)?;
    }
    ensure(open.is_empty())
}
