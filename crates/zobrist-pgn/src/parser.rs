//! Finds where each game starts and ends, and replays its main line.

use std::ops::Range;

use zobrist::{FenParser, Game, Position, cpu};

use crate::{
    GameError, GameErrorKind, Record,
    encoding::{decode, line_at},
    lexer::{Lexer, TagSpans, Token, starts_with_tag},
    limits::{MAX_PLIES, MAX_TAGS, MAX_VARIATION_DEPTH},
    prose, strict, variant,
};

/// Reads movetext as a person types it, played from `start`. It may have move numbers, comments,
/// glyphs, variations and a result, and even tags; a `FEN` tag takes the place of `start`.
///
/// # Errors
///
/// If the text is not one good game.
///
/// ```
/// let game = zobrist_pgn::parse_line(zobrist::Position::START, "1.e4 e7e5 2. ♘f3!")?;
/// assert_eq!(game.moves().len(), 3);
/// # Ok::<(), zobrist_pgn::GameError>(())
/// ```
pub fn parse_line(start: Position, movetext: &str) -> Result<Game, GameError> {
    let text = movetext.as_bytes();
    let mut parser = Parser { typed_from: Some(start), ..Parser::new(text, false) };
    let token = parser.lexer.next();
    parser.read_game(token).outcome?;
    match parser.skip_comments() {
        Token::End => Ok(parser.record.game),
        _ => Err(GameError::new(
            GameErrorKind::TrailingText,
            text,
            parser.lexer.span().start..text.len(),
        )),
    }
}

/// One game's place in the text. If it is good, the parser's record holds it.
pub(crate) struct Entry {
    pub span: Range<usize>,
    pub outcome: Result<(), GameError>,
}

pub(crate) struct Parser<'a> {
    lexer: Lexer<'a>,
    strict: bool,
    /// The position that a typed line starts from. Its move numbers are not held against it.
    typed_from: Option<Position>,
    tags: Vec<TagSpans>,
    /// The current game's first fault. After it, tokens are read only to find the game's end.
    fault: Option<GameError>,
    pub record: Record,
    /// Whether any text outside games was neither blank nor a comment.
    pub saw_prose: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], strict: bool) -> Parser<'a> {
        Parser {
            lexer: Lexer::new(text),
            strict,
            typed_from: None,
            tags: Vec::new(),
            fault: None,
            record: Record::empty(),
            saw_prose: false,
        }
    }

    /// Whether more text could change what has been read so far.
    pub fn ran_out(&self) -> bool {
        self.lexer.ran_out
    }

    pub fn next_entry(&mut self) -> Option<Entry> {
        loop {
            let token = self.skip_comments();
            if token == Token::End {
                return None;
            }
            match prose::prose_end(&token, &self.lexer).filter(|_| !self.strict) {
                Some(end) => self.lexer.seek(end),
                None => return Some(self.read_game(token)),
            }
            self.saw_prose = true;
        }
    }

    fn skip_comments(&mut self) -> Token {
        loop {
            match self.lexer.next() {
                // A JSON object would pass for a comment.
                Token::Comment => {
                    self.saw_prose |= self.lexer.token_text()[1..].trim_ascii().starts_with(b"\"");
                }
                token => return token,
            }
        }
    }

    /// Reads the game that starts with `first`, which the lexer has just read.
    fn read_game(&mut self, first: Token) -> Entry {
        let start = self.lexer.span().start;
        let header_end = self.read_tags(first);
        self.lexer.seek(header_end);
        let position = self.start_position();
        self.record.game.reset(position);
        self.record.ending = None;
        self.read_movetext();

        let span =
            start..start + self.lexer.text()[start..self.lexer.span().end].trim_ascii_end().len();
        if let Some(fault) = self.fault.take() {
            return Entry { span, outcome: Err(fault) };
        }
        self.record.set_text(self.lexer.text(), span.clone(), &self.tags);
        let outcome = match self.strict {
            true => strict::check(&self.record).map_err(|error| {
                let offset = start + self.record.source_offset(error.offset());
                error.at_offset(offset)
            }),
            false => Ok(()),
        };
        Entry { span, outcome }
    }

    /// Collects the tags, and returns where the movetext starts.
    fn read_tags(&mut self, mut token: Token) -> usize {
        self.tags.clear();
        let mut end = self.lexer.span().start;
        loop {
            let start = self.lexer.span().start;
            match token {
                Token::Tag(tag) if self.starts_next_game(&tag) => return end,
                Token::Tag(_) if self.tags.len() == MAX_TAGS => {
                    self.fail(GameErrorKind::TooManyTags)
                }
                Token::Tag(tag) => self.tags.push(tag),
                Token::BrokenTag => self.fail(GameErrorKind::BrokenTag),
                Token::Word | Token::Number if self.skip_tag_remnant(start) => {}
                _ if self.skip_text_among_tags(&token) => {}
                _ => return end,
            }
            self.read_plain_tags();
            end = self.lexer.span().end;
            token = self.skip_comments();
        }
    }

    fn read_plain_tags(&mut self) {
        while let Some(tag) = self.lexer.peek_plain_tag()
            && self.tags.len() < MAX_TAGS
            && !self.starts_next_game(&tag)
        {
            self.lexer.seek(tag.end);
            self.tags.push(tag);
        }
    }

    /// A game may be tags alone, and then only a tag that comes again shows where the next starts.
    #[inline(always)]
    fn starts_next_game(&self, tag: &TagSpans) -> bool {
        let name_of = |tag: &TagSpans| &self.lexer.text()[tag.name.clone()];
        let name = name_of(tag);
        match name {
            b"Event" | b"White" | b"FEN" => self.tags.iter().any(|other| name_of(other) == name),
            _ => self.tags.first().is_some_and(|first| name_of(first) == name),
        }
    }

    fn skip_tag_remnant(&mut self, start: usize) -> bool {
        let line = line_at(self.lexer.text(), start);
        let Some(length) = prose::tag_remnant(line) else { return false };
        self.fail_at(GameErrorKind::BrokenTag, start..start + length);
        self.lexer.seek(start + length);
        true
    }

    /// Stray text must not cut the tags in two, or the second half would pass for a whole game.
    fn skip_text_among_tags(&mut self, token: &Token) -> bool {
        if *token != Token::Word {
            return false;
        }
        let Some(end) = prose::prose_end(token, &self.lexer) else { return false };
        let mut ahead = self.lexer.clone();
        ahead.seek(end);
        let Token::Tag(tag) = ahead.next() else { return false };
        let goes_on = !self.starts_next_game(&tag) && &ahead.text()[tag.name] != b"Event";
        if goes_on {
            self.fail_at(GameErrorKind::BrokenTag, self.lexer.span().start..end);
            self.lexer.seek(end);
        }
        goes_on
    }

    /// Where the value of the last tag with this name lies.
    fn tag_value(&self, name: &str) -> Option<Range<usize>> {
        let is_named = |tag: &&TagSpans| {
            self.lexer.text()[tag.name.clone()].eq_ignore_ascii_case(name.as_bytes())
        };
        self.tags.iter().rfind(is_named).map(|tag| tag.value.clone())
    }

    fn start_position(&mut self) -> Position {
        let text = self.lexer.text();
        let mut start = self.typed_from.unwrap_or(Position::START);
        if let Some(name) = self.tag_value("Variant") {
            match variant::is_chess960(&decode(&text[name.clone()])) {
                Some(true) => {
                    start = start.to_setup().with_chess960(true).validate().unwrap_or(start)
                }
                Some(false) => {}
                None => self.fail_at(GameErrorKind::Variant, name),
            }
        }
        // Some programs write an empty FEN tag on every game.
        if let Some(fen) = self.tag_value("FEN").filter(|fen| !fen.is_empty()) {
            let parser = FenParser::new().chess960(start.is_chess960()).strict(self.strict);
            match parser.parse(&decode(&text[fen.clone()])) {
                Ok(position) => start = position,
                Err(cause) => self.fail_at(GameErrorKind::Fen(cause), fen),
            }
        }
        start
    }

    /// Reads up to the end of the game, and leaves the lexer there.
    fn read_movetext(&mut self) {
        let mut unreplayed_plies = 0;
        loop {
            // The fast path passes over move numbers, and a game without tags has its first checked.
            let has_begun = !self.tags.is_empty() || !self.record.game.moves().is_empty();
            if self.fault.is_none() && has_begun {
                replay_plain_moves(&mut self.lexer, &mut self.record.game);
            }
            let plies = self.record.game.moves().len() + unreplayed_plies;
            let before = self.lexer.span().end;
            match self.lexer.next() {
                Token::Word if self.is_double_forfeit() => return,
                Token::Word => unreplayed_plies += usize::from(!self.replay_word()),
                Token::Number if plies >= 2 && self.restarts_at_move_one() => {
                    return self.lexer.seek(before);
                }
                Token::Number if plies == 0 => self.check_first_number(),
                Token::Number | Token::Comment | Token::Mark | Token::Glyph(_) => {}
                Token::Open if self.skip_variation() => {}
                Token::Open => return,
                Token::Close => self.fail(GameErrorKind::MisplacedBracket),
                Token::UnclosedComment => return self.fail(GameErrorKind::UnclosedComment),
                Token::Result(result) => return self.record.ending = Some(result),
                Token::Tag(_) | Token::BrokenTag if !starts_with_tag(self.lexer.token_text()) => {
                    self.fail(GameErrorKind::BrokenTag);
                }
                Token::Tag(_) | Token::BrokenTag | Token::End => return self.lexer.seek(before),
            }
        }
    }

    /// Plays the word just read, and returns whether that happened.
    fn replay_word(&mut self) -> bool {
        let game = &mut self.record.game;
        if self.fault.is_none() {
            match self.lexer.parse_move(game.position()) {
                Ok(_) if game.moves().len() == MAX_PLIES => self.fail(GameErrorKind::TooManyPlies),
                Ok(mv) => game.push_unchecked(mv),
                Err(cause) => {
                    let (text, span) = (self.lexer.text(), self.lexer.span());
                    self.fault = Some(GameError::for_move(cause, text, span, game.position()));
                }
            }
        }
        self.fault.is_none()
    }

    /// Whether the word just read is the result `0-0`, and not castling.
    fn is_double_forfeit(&self) -> bool {
        let mut ahead = self.lexer.clone();
        self.lexer.token_text() == b"0-0"
            && self.tag_value("Result").is_some_and(|value| &self.lexer.text()[value] == b"0-0")
            && (matches!(ahead.next(), Token::Tag(_) | Token::BrokenTag | Token::End)
                || ahead.token_text() == b"1.")
    }

    /// Whether the number just read starts a game that has no tags, after one that has no result.
    fn restarts_at_move_one(&self) -> bool {
        let mut ahead = self.lexer.clone();
        self.lexer.token_text() == b"1."
            && ahead.next() == Token::Word
            && ahead.parse_move(&Position::START).is_ok()
    }

    /// The tail of a game whose result came too early must not pass for a game of its own.
    fn check_first_number(&mut self) {
        let digits = self.lexer.token_text().iter().take_while(|byte| byte.is_ascii_digit());
        if self.tags.is_empty() && self.typed_from.is_none() && !digits.eq(b"1") {
            self.fail_at(GameErrorKind::NoBeginning, self.lexer.span());
        }
    }

    /// Passes over the variation just opened. Returns `false` if the game ends inside it.
    fn skip_variation(&mut self) -> bool {
        let opened = self.lexer.span().start;
        let (mut depth, mut after_result) = (1, None);
        while depth > 0 {
            let before = self.lexer.span().end;
            let end = match self.lexer.next() {
                Token::Open | Token::Close => {
                    depth = if self.lexer.token_text() == b"(" { depth + 1 } else { depth - 1 };
                    after_result = None;
                    None
                }
                // A variation may end with a result, but moves after one are the next game's.
                Token::Result(_) => {
                    after_result = Some(self.lexer.span().end);
                    None
                }
                Token::Word | Token::Number => after_result,
                Token::Comment | Token::Mark | Token::Glyph(_) => None,
                Token::UnclosedComment => {
                    self.fail(GameErrorKind::UnclosedComment);
                    return false;
                }
                Token::Tag(_) | Token::BrokenTag if after_result.is_some() => after_result,
                Token::Tag(_) | Token::BrokenTag if !starts_with_tag(self.lexer.token_text()) => {
                    self.fail(GameErrorKind::BrokenTag);
                    None
                }
                Token::Tag(_) | Token::BrokenTag | Token::End => after_result.or(Some(before)),
            };
            if let Some(end) = end {
                self.fail_at(GameErrorKind::UnclosedVariation, opened..end);
                self.lexer.seek(end);
                return false;
            }
            if depth > MAX_VARIATION_DEPTH {
                self.fail(GameErrorKind::TooDeep);
            }
        }
        true
    }

    /// Blames the token just read, unless the game already has a fault.
    fn fail(&mut self, kind: GameErrorKind) {
        self.fail_at(kind, self.lexer.span());
    }

    fn fail_at(&mut self, kind: GameErrorKind, span: Range<usize>) {
        let text = self.lexer.text();
        self.fault.get_or_insert_with(|| GameError::new(kind, text, span));
    }
}

/// The loop in which reading spends its time.
fn replay_plain_moves(lexer: &mut Lexer<'_>, game: &mut Game) {
    cpu::tuned(
        #[inline(always)]
        || while game.moves().len() < MAX_PLIES && lexer.play_plain_move(game).is_some() {},
    );
}
