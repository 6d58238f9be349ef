//! Reading a game's tags.

use std::ops::Range;

use super::{Parser, prose};
use crate::{
    GameErrorKind,
    encoding::{count_line_ends, line_at},
    lexer::{TagSpans, Token},
    limits::MAX_TAGS,
    plain,
};

impl<'a> Parser<'a> {
    /// Collects the tags, and returns where the movetext starts.
    pub(super) fn read_tags(&mut self, mut token: Token) -> usize {
        self.tags.clear();
        self.next_header = None;
        let mut end = self.lexer.span().start;
        loop {
            let start = self.lexer.span().start;
            if token == Token::BrokenTag {
                // A name alone cannot start a game, so where another tag might, it stays broken.
                let name_alone = self.lexer.tag_without_value();
                token = name_alone.filter(|tag| !self.comes_again(tag)).map_or(token, Token::Tag);
            }
            match token {
                Token::Tag(tag) if self.starts_next_game(&tag) => {
                    self.next_header = Some(start);
                    return end;
                }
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

    /// Where the value of the last tag with this name lies.
    #[inline]
    pub(super) fn tag_value(&self, name: &str) -> Option<Range<usize>> {
        self.last_tag(name.as_bytes()).map(|tag| tag.value.clone())
    }

    #[inline]
    fn last_tag(&self, name: &[u8]) -> Option<&TagSpans> {
        let mut same_length = self.tags.iter().filter(|tag| tag.name.len() == name.len());
        same_length.rfind(|tag| self.name_of(tag).eq_ignore_ascii_case(name))
    }

    fn name_of(&self, tag: &TagSpans) -> &'a [u8] {
        &self.lexer.text()[tag.name.clone()]
    }

    fn read_plain_tags(&mut self) {
        let (text, at) = (self.lexer.text(), self.lexer.span().end);
        if at < self.plain_from {
            return;
        }
        let end = plain::read_tags(
            text,
            at,
            #[inline(always)]
            |tag| {
                let is_taken = self.tags.len() < MAX_TAGS && !self.starts_next_game(&tag);
                self.tags.extend(is_taken.then_some(tag));
                is_taken
            },
        );
        self.lexer.seek(end);
    }

    /// A game may be tags alone, and then only a tag that comes again shows where the next starts.
    #[inline(always)]
    fn starts_next_game(&self, tag: &TagSpans) -> bool {
        self.comes_again(tag) && self.opens_another_header(tag)
    }

    /// Whether the header already has this tag, and it is one that a game has only once.
    #[inline(always)]
    fn comes_again(&self, tag: &TagSpans) -> bool {
        let name = self.name_of(tag);
        match name {
            b"Event" | b"White" | b"FEN" => self.tags.iter().any(|tag| self.name_of(tag) == name),
            _ => self.tags.first().is_some_and(|first| self.name_of(first) == name),
        }
    }

    /// Tells the header of another game from a tag that a program wrote twice. Another header
    /// stands apart, or gives several tags again and changes one of them.
    #[cold]
    fn opens_another_header(&self, repeat: &TagSpans) -> bool {
        const TAGS_COMPARED: usize = 16;
        let text = self.lexer.text();
        let stands_apart = |tag: &TagSpans, after: &TagSpans| {
            count_line_ends(&text[after.end..tag.name.start]) > 1
        };
        let mut run = vec![repeat.clone()];
        let mut ahead = self.lexer.clone();
        ahead.seek(repeat.end);
        while run.len() < TAGS_COMPARED
            && let Token::Tag(tag) = ahead.next()
            && !stands_apart(&tag, &run[run.len() - 1])
            && run.iter().all(|other| self.name_of(other) != self.name_of(&tag))
        {
            run.push(tag);
        }

        let (mut repeated, mut is_changed) = (0, false);
        for tag in &run {
            let Some(earlier) = self.last_tag(self.name_of(tag)) else { continue };
            repeated += 1;
            is_changed |= text[earlier.value.clone()] != text[tag.value.clone()];
        }
        self.tags.last().is_some_and(|last| stands_apart(repeat, last))
            || (is_changed && repeated >= self.tags.len().min(2))
    }

    fn skip_tag_remnant(&mut self, start: usize) -> bool {
        let line = line_at(self.lexer.text(), start);
        let Some(length) = prose::tag_remnant(line) else { return false };
        self.fail_at(GameErrorKind::BrokenTag, start..start + length);
        self.lexer.seek(self.lexer.span().end.max(start + length));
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
        let goes_on = !self.starts_next_game(&tag) && self.name_of(&tag) != b"Event";
        if goes_on {
            self.fail_at(GameErrorKind::BrokenTag, self.lexer.span().start..end);
            self.lexer.seek(end);
        } else {
            self.next_header = Some(ahead.span().start);
        }
        goes_on
    }
}
