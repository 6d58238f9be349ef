//! Changes to the tags of a game.

use zobrist_pgn::{GameResult, Tags, parse_record};

use crate::{
    Error,
    index::format::{GameData, Notes},
};

/// Tags to set, and tags to take away. A later change to a tag overrides an earlier one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct TagEdit(Vec<(String, Option<String>)>);

impl TagEdit {
    /// An edit that changes nothing.
    pub fn new() -> TagEdit {
        TagEdit::default()
    }

    /// Gives a tag this value. Setting `Result` changes the game's result.
    ///
    /// # Errors
    ///
    /// If PGN cannot hold the name or the value, the value is no result, or the tag is `FEN`, `SetUp` or
    /// `Variant`, on which the moves rest.
    pub fn set(self, name: &str, value: &str) -> Result<TagEdit, Error> {
        self.with(name.trim(), Some(value))
    }

    /// Takes a tag away.
    ///
    /// # Errors
    ///
    /// As for [`TagEdit::set`]. Every game has a result, so that cannot be taken away either.
    pub fn unset(self, name: &str) -> Result<TagEdit, Error> {
        self.with(name.trim(), None)
    }

    fn with(mut self, name: &str, mut value: Option<&str>) -> Result<TagEdit, Error> {
        const MAX_BYTES: usize = 64 << 10;
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        let refuse = |reason| Err(Error::BadEdit { name: name.into(), reason });
        let is_word =
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if value.is_some() && !is_word {
            return refuse("a name has only letters, digits and underscores");
        } else if ["FEN", "SetUp", "Variant"].into_iter().any(is) {
            return refuse("the moves rest on it; replace the whole game");
        } else if value.is_some_and(|value| value.contains(char::is_control)) {
            return refuse("a value is one line of text");
        } else if name.len() + value.map_or(0, str::len) > MAX_BYTES {
            return refuse("it would take more than 64 KiB");
        } else if is("Result") {
            let Some(Ok(result)) = value.map(str::parse::<GameResult>) else {
                return refuse("a result is 1-0, 0-1, 1/2-1/2 or *");
            };
            value = Some(result.as_str());
        }
        self.0.push((name.into(), value.map(Into::into)));
        Ok(self)
    }

    /// An edit that sets tags which another game had, and which therefore need no checking.
    pub(crate) fn copying(tags: &Tags) -> TagEdit {
        TagEdit(tags.iter().map(|(name, value)| (name.into(), Some(value.into()))).collect())
    }

    pub(crate) fn apply(&self, game: &GameData) -> Result<GameData, Error> {
        let mut edited = game.clone();
        for (name, value) in &self.0 {
            let is_named = |other: &str| other.eq_ignore_ascii_case(name);
            let (mut value, mut tags) = (value.as_deref(), Tags::new());
            if is_named("Result") {
                edited.result = value.and_then(|value| value.parse().ok()).unwrap_or(edited.result);
            }
            // A tag keeps its place and its spelling, so that an edit which changes nothing is seen as such.
            for (other, old) in edited.tags.iter() {
                tags.extend(
                    if is_named(other) { value.take() } else { Some(old) }
                        .map(|value| (other, value)),
                );
            }
            tags.extend(value.map(|value| (name, value)));
            edited.tags = tags;
        }
        if edited != *game
            && let Ok(Some(text)) = game.notes.text()
        {
            let record = parse_record(game.variant.start(), text).map_err(Error::bad_game)?;
            edited.notes = Notes::from_text(&record.text_with_tags(&edited.tags, edited.result));
        }
        Ok(edited)
    }
}
