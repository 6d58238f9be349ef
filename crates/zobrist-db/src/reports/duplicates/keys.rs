//! The keys under which a game meets its possible copies.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use zobrist::Color;
use zobrist_pgn::{GameResult, Round};

use crate::ReplayedGame;

/// From so many plies on, the moves are nearly proof.
pub(crate) const LONG: usize = 40;
/// Under so many plies, they prove nothing.
pub(crate) const SHORT: usize = 20;
/// With so few pieces, two different games may well end on the same squares. Copies must then also
/// share their last position with more pieces.
const SPARSE: u32 = 6;

/// A position's key is mixed with what copies must share anyway. Early positions are reached by many
/// games, and this keeps most of those apart.
pub(crate) struct Keys<'a> {
    game: ReplayedGame<'a>,
    year: Option<u16>,
    /// The hashes of the names and of the year.
    players: u64,
    period: u64,
    /// The last ply with more than [`SPARSE`] pieces, or else 0.
    last_crowded: usize,
}

impl<'a> Keys<'a> {
    pub fn of(game: ReplayedGame<'a>) -> Keys<'a> {
        let players = hash(Color::ALL.map(|color| game.tags.player(color)));
        let year = game.tags.date().map(|date| date.year());
        let is_crowded = |&ply: &usize| game.position(ply).occupied().count() > SPARSE;
        let last_crowded = (0..=game.plies()).rfind(is_crowded).unwrap_or(0);
        Keys { game, year, players, period: hash(year), last_crowded }
    }

    /// The keys of the final position. A short game without a result has a second, under which it
    /// meets the whole game, since a live board may have been saved at any move.
    pub fn at_end(&self) -> impl Iterator<Item = u64> + use<> {
        let plies = self.game.plies();
        if plies >= SHORT {
            return [self.at(plies), 0].into_iter().take(1);
        }
        let round = self.game.tags.get("Round").and_then(Round::from_tag).map(Round::number);
        let finished = hash((self.game.line.key(plies), self.year, round));
        let is_live = self.game.result == GameResult::Unfinished;
        [finished, self.at(plies)].into_iter().take(1 + usize::from(is_live))
    }

    /// The key of the players, the event, the round and the opening. A copy with a slip in its later moves
    /// shares no other. A full date stands in for an unknown round.
    pub fn of_pairing(&self) -> Option<u64> {
        const OPENING_PLIES: usize = 10;
        let tags = self.game.tags;
        // Only the start of a name is spelled alike everywhere.
        let start =
            |name| {
                let letters = tags.get(name)?.bytes().take_while(u8::is_ascii_alphanumeric).take(8);
                Some(letters.fold(0, |start: u64, letter| {
                    start << 8 | u64::from(letter.to_ascii_lowercase())
                }))
            };
        let round = tags.get("Round").and_then(Round::from_tag).map(Round::number);
        let day = || tags.date().filter(|date| date.day().is_some());
        let occasion =
            (round, if round.is_some() { None } else { Some(day()?) }, tags.get("UTCTime"));
        let opening = (self.game.plies() >= SHORT).then(|| self.game.line.key(OPENING_PLIES))?;
        let event = tags.get("Event").unwrap_or_default().bytes().filter(u8::is_ascii_alphanumeric);
        let event = event.fold(0, |sum: u64, letter| {
            sum.wrapping_mul(31).wrapping_add(letter.to_ascii_lowercase().into())
        });
        Some(hash((start("White")?, start("Black")?, event, self.year, occasion, opening)))
    }

    /// The keys of the positions from which the game goes on.
    pub fn before_end(&self) -> Vec<u64> {
        let plies = self.game.plies();
        let mut keys = Vec::with_capacity(plies);
        // Each range gets a loop of its own, in which the choice of a key folds away.
        keys.extend((0..plies.min(SHORT)).map(|ply| self.at(ply)));
        keys.extend((SHORT..plies.min(LONG)).map(|ply| self.at(ply)));
        keys.extend((LONG..plies).map(|ply| self.at(ply)));
        keys
    }

    #[inline(always)]
    fn at(&self, ply: usize) -> u64 {
        let (line, key) = (self.game.line, self.game.line.key(ply));
        match ply {
            ..SHORT => key.to_bits() ^ self.players,
            SHORT..LONG => key.to_bits() ^ self.period,
            _ if ply > self.last_crowded => hash((key, line.key(self.last_crowded))),
            _ => key.to_bits(),
        }
    }
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
