//! Pieces, with their squares and properties.

use zobrist::{Bitboard, Color, File, Piece, Rank, Role, Square};

use super::{Cursor, OPENERS, Parsed};
use crate::{
    error::shortened,
    syntax::{Group, PieceSet, Place, Property},
};

const ADJECTIVES: [(&str, Property); 4] = [
    ("passed", Property::Passed),
    ("isolated", Property::Isolated),
    ("doubled", Property::Doubled),
    ("pinned", Property::Pinned),
];
const PIECES: &str = "pieces, such as `P` or `rq@7`";
const SQUARES: &str = "a square, a file or a rank";

impl Cursor<'_> {
    /// An error at the first token says that `what` was expected.
    pub(super) fn group(&mut self, what: &str) -> Parsed<Group> {
        let mut group = self.pieces(what)?;
        loop {
            group.properties.push(if self.keyword("attacks") {
                // A lone `a` or `b` is a piece here, so files need their `@`.
                if self.symbol("@") || self.word().parse::<Square>().is_ok() {
                    Property::AttacksSquares(self.squares()?)
                } else {
                    Property::Attacks(self.pieces("pieces or a square")?)
                }
            } else if self.keyword("attacked") {
                if !self.keyword("by") {
                    return Err(self.expected("`by`", &[]));
                }
                Property::AttackedBy(self.pieces(PIECES)?)
            } else {
                return Ok(group);
            });
        }
    }

    fn pieces(&mut self, what: &str) -> Parsed<Group> {
        let mut properties = Vec::new();
        while let Some((_, property)) = ADJECTIVES.into_iter().find(|(name, _)| self.keyword(name))
        {
            properties.push(property);
        }
        let letters = self.word();
        let pieces = self.letters(if properties.is_empty() { what } else { PIECES })?;
        let needs_pawns = properties.iter().any(|property| *property != Property::Pinned);
        if needs_pawns && pieces.iter().any(|piece| piece.role != Role::Pawn) {
            return Err(self.error(letters, "only `P` and `p` can be passed, isolated or doubled"));
        }
        let mut squares = Bitboard::FULL;
        while self.symbol("@") {
            if self.keyword("open") {
                properties.push(Property::OnOpenFile);
            } else if self.keyword("halfopen") || self.symbol("half-open") {
                properties.push(Property::OnHalfOpenFile);
            } else {
                squares &= self.squares()?;
            }
        }
        Ok(Group { pieces, squares, properties })
    }

    fn letters(&mut self, what: &str) -> Parsed<PieceSet> {
        let word = self.word();
        let set_of = |letter| match letter {
            'A' => Some(PieceSet::side(Color::White)),
            'a' => Some(PieceSet::side(Color::Black)),
            _ => Piece::from_char(letter).map(PieceSet::from),
        };
        let pieces =
            word.chars().try_fold(PieceSet::default(), |set, letter| Some(set | set_of(letter)?));
        let Some(pieces) = pieces.filter(|_| !word.is_empty()) else {
            return Err(match { *self }.move_pattern() {
                Ok(_) => {
                    let hint = format!("; did you mean `move {}`?", shortened(self.argument()));
                    self.unexpected(self.argument(), what, &hint)
                }
                Err(_) => self.expected(what, OPENERS),
            });
        };
        if let Some(twice) = word.chars().find(|&letter| word.matches(letter).count() > 1) {
            let message =
                format!("`{twice}` is named twice; for two such pieces, write `{twice} = 2`");
            return Err(self.error(word, &message));
        }
        self.skip(word);
        Ok(pieces)
    }

    pub(super) fn squares(&mut self) -> Parsed<Bitboard> {
        let mut squares = self.area()?;
        while self.symbol(",") {
            squares |= self.area()?;
        }
        Ok(squares)
    }

    fn area(&mut self) -> Parsed<Bitboard> {
        if self.keyword("light") {
            return Ok(Bitboard::LIGHT_SQUARES);
        } else if self.keyword("dark") {
            return Ok(Bitboard::DARK_SQUARES);
        }
        let (start, keywords) = (self.rest(), ["light", "dark", "open", "halfopen"]);
        let first = place(self.word()).ok_or_else(|| self.expected(SQUARES, &keywords))?;
        self.skip(self.word());

        // A `-` makes a range if no space comes before it, and no pieces follow it as in `P@d-p@d`.
        let mut after = *self;
        if !self.unread.starts_with('-') || !after.symbol("-") {
            return Ok(first.squares());
        }
        let (word, last) = (after.word(), place(after.word()));
        after.skip(word);
        let is_piece =
            word.chars().all(|c| c.eq_ignore_ascii_case(&'a') || Role::from_char(c).is_some());
        if is_piece && (last.is_none() || after.rest().starts_with('@')) {
            return Ok(first.squares());
        }
        *self = after;
        last.and_then(|last| rectangle(first, last)).ok_or_else(|| {
            let range = &start[..start.len() - self.unread.len()];
            self.unexpected(range, "a range such as `c-e`, `5-8` or `a5-h8`", "")
        })
    }
}

/// Reads `d4`, `d`, `4`, or the empty text as the whole board.
pub(super) fn any_place(text: &str) -> Option<Place> {
    let mut letters = text.chars().peekable();
    let file = letters.next_if_map(|c| File::from_char(c).ok_or(c));
    let rank = letters.next_if_map(|c| Rank::from_char(c).ok_or(c));
    letters.next().is_none().then_some(Place { file, rank })
}

fn place(word: &str) -> Option<Place> {
    any_place(word).filter(|_| !word.is_empty())
}

/// The squares from one place to another of the same kind.
fn rectangle(first: Place, last: Place) -> Option<Bitboard> {
    let kind = |place: Place| (place.file.is_some(), place.rank.is_some());
    let corners = first.squares() | last.squares();
    let (lowest, highest) = (corners.first()?, corners.last()?);
    let files = || corners.into_iter().map(Square::file);
    let (files, ranks) = (files().min()?..=files().max()?, lowest.rank()..=highest.rank());
    let is_inside =
        |square: &Square| files.contains(&square.file()) && ranks.contains(&square.rank());
    (kind(first) == kind(last)).then(|| Square::ALL.into_iter().filter(is_inside).collect())
}
