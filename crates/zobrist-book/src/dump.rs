//! A book's lines as a game with variations.

use zobrist::Position;
use zobrist_pgn::{GameTree, Line, Node};

use crate::{
    Book, BookError,
    walk::{Link, Walk},
};

/// Variations cannot nest deeper than a line is long, and the PGN reader takes this many levels.
const MAX_PLY: usize = 1000;

/// A move of the walk, with the steps that follow from it.
struct Branch {
    link: Option<Link>,
    transposes: bool,
    replies: Vec<usize>,
}

impl Book {
    /// The book's lines from a position, up to `max_ply` moves long and never more than 1,000.
    ///
    /// The heaviest move is the main line, and each move's comment gives its weight. A position's
    /// moves are listed once; any other line that reaches or repeats it ends with `transposes`. A move
    /// marked `not in the book` leads to entries that the book's own moves do not reach, such as
    /// every reply in a book for one side.
    ///
    /// # Errors
    ///
    /// If the file [cannot be read](Book::ensure_readable).
    ///
    /// ```
    /// # let bytes = 0x463b96181691fc9c_031c_0007_00000000_u128.to_be_bytes();
    /// # let book = zobrist_book::Book::from_bytes("tiny", bytes)?;
    /// let pgn = book.to_tree(&zobrist::Position::START, 20)?.to_pgn()?;
    /// assert!(pgn.contains("1. e4 { weight 7 } *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_tree(&self, start: &Position, max_ply: usize) -> Result<GameTree, BookError> {
        let mut branches: Vec<Branch> = Vec::new();
        let loaded = self.loaded();
        let book = loaded.as_ref().unwrap_or(self);
        for (index, step) in Walk::new(book, [*start], max_ply.min(MAX_PLY)).enumerate() {
            if let Some(link) = step.link {
                branches[link.parent].replies.push(index);
            }
            let (link, transposes) = (step.link, step.is_revisit);
            branches.push(Branch { link, transposes, replies: Vec::new() });
        }
        book.ensure_readable()?;
        let mut tree = GameTree::default();
        tree.start = *start;
        tree.main_line = line(&branches, &branches[0].replies);
        Ok(tree)
    }
}

/// The line that starts with the first of some alternatives, and has the others as variations.
fn line<'a>(branches: &'a [Branch], mut alternatives: &'a [usize]) -> Line {
    let mut main_line = Line::default();
    while let Some((&first, others)) = alternatives.split_first()
        && let Branch { link: Some(link), transposes, replies } = &branches[first]
    {
        let mut node = Node::new(link.mv);
        node.comments = vec![match link.weight {
            Some(weight) if *transposes => format!("weight {weight}, transposes"),
            Some(weight) => format!("weight {weight}"),
            None => "not in the book".to_owned(),
        }];
        node.variations = others.chunks(1).map(|other| line(branches, other)).collect();
        main_line.nodes.push(node);
        alternatives = replies;
    }
    main_line
}
