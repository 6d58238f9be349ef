//! A game as it was read.

use std::{borrow::Cow, ops::Range};

use memchr::memchr;
use zobrist::{Color, Game, Position, Rules};
use zobrist_variants::VariantPosition;

use crate::{
    GameError, GameResult, GameTree, Tags,
    encoding::{decode, decode_windows_1252},
    lexer::TagSpans,
    tree,
};

/// A good game: its tags, its main line with every position, and its text.
///
/// ```
/// use zobrist_pgn::{GameResult, Input, Reader};
///
/// let pgn = Input::from_bytes("mate.pgn", "1. f3 e5 2. g4 {Oh no.} Qh4# 0-1");
/// let record = Reader::new([pgn]).games().next().unwrap()?;
/// assert!(record.game().position().is_checkmate());
/// assert_eq!(record.result(), GameResult::BlackWins);
/// assert_eq!(record.tree()?.main_line.nodes[2].comments, ["Oh no."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record<P: Rules = Position> {
    pub(crate) game: Game<P>,
    /// The result at the end of the movetext.
    pub(crate) ending: Option<GameResult>,
    tags: Tags,
    text: String,
    /// The length of the forfeit or other irregular result that ends the text, or 0.
    irregular_ending: usize,
    was_utf8: bool,
}

impl Record {
    pub(crate) fn empty() -> Record {
        Record::without_text(Game::new())
    }

    /// The same game, in a type that also has other rules.
    pub fn convert<P: Rules>(&self) -> Record<P> {
        let mut record = Record::without_text(Game::from(P::from(Position::START)));
        record.set(self, self.game.convert());
        record
    }
}

impl<P: Rules> Record<P> {
    pub(crate) fn without_text(game: Game<P>) -> Record<P> {
        Record {
            game,
            ending: None,
            tags: Tags::new(),
            text: String::new(),
            irregular_ending: 0,
            was_utf8: true,
        }
    }

    /// Becomes the game with the text and tags of `header`, and with this main line.
    pub(crate) fn set(&mut self, header: &Record, game: Game<P>) {
        (self.game, self.ending) = (game, header.ending);
        self.tags.clone_from(&header.tags);
        (self.irregular_ending, self.was_utf8) = (header.irregular_ending, header.was_utf8);
        self.text.clone_from(&header.text);
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The main line, with the position before and after each move.
    pub fn game(&self) -> &Game<P> {
        &self.game
    }

    /// The result that the `Result` tag gives, or else the one that ends the movetext. A forfeit
    /// such as `+/-` is no result on the board, and counts as unfinished.
    pub fn result(&self) -> GameResult {
        self.tagged_result().or(self.ending).unwrap_or(GameResult::Unfinished)
    }

    fn tagged_result(&self) -> Option<GameResult> {
        self.tags.result().filter(|&result| result != GameResult::Unfinished)
    }

    /// The results of the tag and of the movetext, if both give one and they differ.
    pub(crate) fn result_conflict(&self) -> Option<[GameResult; 2]> {
        let ending = self.ending.filter(|&result| result != GameResult::Unfinished)?;
        // The two are nearly always spelled alike, which avoids parsing the tag.
        self.tags.get("Result").filter(|&tag| tag != ending.as_str())?;
        self.tagged_result().filter(|&tagged| tagged != ending).map(|tagged| [tagged, ending])
    }

    /// The result, unless there is a [conflict](Record::result_conflict). It seldom needs the tag.
    pub(crate) fn likely_result(&self) -> GameResult {
        let ending = self.ending.filter(|&result| result != GameResult::Unfinished);
        ending.unwrap_or_else(|| self.result())
    }

    /// Whether the game ends in checkmate, and yet `result` gives the mated side a win or a draw.
    pub(crate) fn ignores_mate(&self, result: GameResult) -> bool {
        let end = self.game.position();
        // In most games the side to move has lost, which saves a look at the board.
        let has_points = matches!(
            (result, end.turn()),
            (GameResult::Draw, _)
                | (GameResult::WhiteWins, Color::White)
                | (GameResult::BlackWins, Color::Black)
        );
        has_points && end.is_checkmate()
    }

    pub(crate) fn was_utf8(&self) -> bool {
        self.was_utf8
    }

    /// The text up to any irregular result, which could pass for a move or a glyph.
    pub(crate) fn text_before_ending(&self) -> &str {
        &self.text[..self.text.len() - self.irregular_ending]
    }

    /// Notes that the text ends with `ending`. Only the tag can carry that through an export.
    pub(crate) fn keep_irregular_result(&mut self, ending: &[u8]) {
        let ending = if self.was_utf8 { decode(ending) } else { decode_windows_1252(ending) };
        self.irregular_ending = ending.len();
        let is_known = self.tags.get("Result").is_some_and(GameResult::is_irregular);
        if !is_known && self.tagged_result().is_none() {
            self.tags.set("Result", &ending);
        }
    }

    /// The game's text as it stood in the input, decoded.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The game with its comments, glyphs and variations, which are parsed only now.
    ///
    /// # Errors
    ///
    /// If a variation holds a bad move.
    pub fn tree(&self) -> Result<GameTree<P>, GameError>
    where
        P: Into<VariantPosition>,
    {
        tree::build(self, false)
    }

    /// As [`Record::tree`], but a bad move costs only itself and what follows it in its variation.
    /// [`Reader::salvage`](crate::Reader::salvage) reports such moves.
    ///
    /// ```
    /// use zobrist_pgn::{Input, Reader};
    ///
    /// let pgn = Input::from_bytes("study", "1. e4 e5 (1... c5 2. Nf4 (2. c3) d6) (1... e6) *");
    /// let tree = Reader::new([pgn]).games().next().unwrap()?.salvaged_tree();
    /// assert!(tree.to_pgn()?.contains("1. e4 e5 (1... c5 2. c3) (1... e6) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn salvaged_tree(&self) -> GameTree<P>
    where
        P: Into<VariantPosition>,
    {
        tree::salvage(self, drop)
    }

    /// As [`Record::salvaged_tree`], for a game that will be edited and written again. The text from each
    /// bad move to the end of its variation stays, as a comment.
    pub fn tree_with_faults_quoted(&self) -> GameTree<P>
    where
        P: Into<VariantPosition>,
    {
        tree::quote_faults(self)
    }

    /// Decodes the game at `span` in `source`. The encoding is decided for each game, because files
    /// get joined.
    pub(crate) fn set_text(&mut self, source: &[u8], span: Range<usize>, tags: &[TagSpans]) {
        let text = decode(&source[span.clone()]);
        self.was_utf8 = matches!(text, Cow::Borrowed(_));
        self.irregular_ending = 0;
        self.text.clear();
        self.text.push_str(&text);

        let header_length = tags.last().map_or(0, |tag| tag.end - span.start);
        let is_verbatim = self.was_utf8
            && !tags.iter().any(|tag| tag.is_flawed)
            && memchr(b'\\', &text.as_bytes()[..header_length]).is_none();
        if is_verbatim {
            let inside = |part: &Range<usize>| part.start - span.start..part.end - span.start;
            let spans = tags.iter().map(|tag| [inside(&tag.name), inside(&tag.value)]);
            self.tags.set_header(&text[..header_length], spans);
        } else {
            self.set_tags_one_by_one(source, tags);
        }
    }

    fn set_tags_one_by_one(&mut self, source: &[u8], tags: &[TagSpans]) {
        let decode = if self.was_utf8 { decode } else { decode_windows_1252 };
        self.tags.clear();
        for tag in tags {
            let mut name = decode(&source[tag.name.clone()]);
            if tag.is_flawed {
                // `Time Control` is the tag that filters know as `TimeControl`.
                name = name.trim_end_matches([':', '=']).replace(' ', "").into();
            }
            self.tags.push_escaped(&name, &decode(&source[tag.value.clone()]));
        }
    }

    /// Moves an error from its place in the decoded text to that in the bytes of the input, where the
    /// game starts at `start`.
    pub(crate) fn locate(&self, error: GameError, start: usize) -> GameError {
        let chars = self.text.char_indices().take_while(|&(at, _)| at < error.offset());
        let offset = if self.was_utf8 { error.offset() } else { chars.count() };
        error.at_offset(start + offset)
    }
}
