//! What to leave out of a game, and how to spell its moves.

use std::{borrow::Cow, ops::BitOr, str::FromStr};

use zobrist::Color;

use crate::{ParseValueError, comment::normalize, tree::engine_note::EngineNote};

/// The parts of a game that a [`PgnWriter`](super::PgnWriter) leaves out. It reads from a list such as
/// `comments,clocks`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Strip(u8);

impl Strip {
    /// The text of comments, with arrows and other commands, but not clocks and evaluations.
    pub const COMMENTS: Strip = Strip(1);
    /// `[%clk]`, and the other commands that tell a time.
    pub const CLOCKS: Strip = Strip(2);
    /// `[%eval]`, and the figures that an engine match writes after each move.
    pub const EVALS: Strip = Strip(4);
    /// `!`, `$14` and the like.
    pub const GLYPHS: Strip = Strip(8);
    /// Every line but the main one.
    pub const VARIATIONS: Strip = Strip(16);
    /// All tags but the standard's seven, and those that give the start and the rules.
    pub const TAGS: Strip = Strip(32);

    const NAMES: [&str; 6] = ["comments", "clocks", "evals", "glyphs", "variations", "tags"];
    pub(super) const IN_BRACES: Strip = Strip(Strip::COMMENTS.0 | Strip::CLOCKS.0 | Strip::EVALS.0);
    pub(super) const NOTES: Strip =
        Strip(Strip::IN_BRACES.0 | Strip::GLYPHS.0 | Strip::VARIATIONS.0);

    /// Whether all of these parts are left out.
    #[inline]
    pub fn contains(self, parts: Strip) -> bool {
        self.0 & parts.0 == parts.0
    }

    /// What is left of a comment on a move of `mover`'s, unless nothing is.
    #[inline]
    pub fn apply(self, comment: &str, mover: Color) -> Option<Cow<'_, str>> {
        match self.0 & Strip::IN_BRACES.0 {
            0 => Some(comment.into()),
            _ if self.contains(Strip::IN_BRACES) => None,
            _ => Some(self.remove_parts(comment, mover))
                .filter(|rest| !rest.is_empty())
                .map(Cow::Owned),
        }
    }

    fn remove_parts(self, comment: &str, mover: Color) -> String {
        let keeps = |part| !self.contains(part);
        if let Some(note) = EngineNote::parse(comment, mover) {
            if keeps(Strip::EVALS) && keeps(Strip::COMMENTS) && note.clock.is_none() {
                return comment.into();
            }
            // Its figures are joined, so those that stay become commands.
            let evaluation =
                note.evaluation.map(|(evaluation, depth)| evaluation.to_command(depth));
            let clock = note.clock.map(|time| time.as_secs()).map(|time| {
                format!("[%clk {}:{:02}:{:02}]", time / 3600, time / 60 % 60, time % 60)
            });
            let parts =
                [evaluation.unwrap_or_default(), clock.unwrap_or_default(), note.rest.into()];
            return self.remove_commands(&parts.join(" "));
        }
        self.remove_commands(comment)
    }

    fn remove_commands(self, comment: &str) -> String {
        let (mut kept, mut rest) = (String::with_capacity(comment.len()), comment);
        while !rest.is_empty() {
            let command_end = rest.starts_with("[%").then(|| rest.find(']')).flatten();
            let (part, length) =
                match command_end.map(|end| (rest[2..end].split(' ').next(), end + 1)) {
                    Some((Some("clk" | "emt" | "egt" | "mct"), length)) => (Strip::CLOCKS, length),
                    Some((Some("eval" | "evp" | "wdl"), length)) => (Strip::EVALS, length),
                    Some((_, length)) => (Strip::COMMENTS, length),
                    None => (
                        Strip::COMMENTS,
                        rest.find("[%").filter(|&next| next > 0).unwrap_or(rest.len()),
                    ),
                };
            kept += if self.contains(part) { " " } else { &rest[..length] };
            rest = &rest[length..];
        }
        normalize(&kept)
    }
}

impl BitOr for Strip {
    type Output = Strip;

    fn bitor(self, other: Strip) -> Strip {
        Strip(self.0 | other.0)
    }
}

impl FromStr for Strip {
    type Err = ParseValueError;

    fn from_str(list: &str) -> Result<Strip, ParseValueError> {
        let place = |text: &str| {
            Strip::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        let parts = list.split(',').try_fold(0, |parts, text| Some(parts | 1 << place(text)?));
        parts
            .map(Strip)
            .ok_or(ParseValueError("any of comments, clocks, evals, glyphs, variations and tags"))
    }
}

/// How moves are spelled. It reads from `san`, `long` or `uci`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `Nf3`, which is what the standard asks for.
    #[default]
    San,
    /// `Ng1-f3`.
    Long,
    /// `g1f3`.
    Uci,
}

impl FromStr for Notation {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Notation, ParseValueError> {
        match &*text.to_ascii_lowercase() {
            "san" => Ok(Notation::San),
            "long" => Ok(Notation::Long),
            "uci" => Ok(Notation::Uci),
            _ => Err(ParseValueError("san, long or uci")),
        }
    }
}
