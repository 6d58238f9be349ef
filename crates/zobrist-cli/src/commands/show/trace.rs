//! `show --trace`: how each move changes the key, and how unmaking changes it back.

use std::io::{self, Write};

use serde_json::{Value, json};
use zobrist::{CastlingSide, Color, Game, Key, KeyChange, KeyTerm};
use zobrist_variants::{VariantGame, VariantKeyTerm};

use crate::{
    output::BOLD,
    table::{Column, write_table},
};

pub struct Trace {
    start: Key,
    plies: Vec<Ply>,
    /// The key after each move is unmade, from the last move to the first.
    unmade: Vec<Key>,
}

/// A move, with each term that it changes and whether the term comes or goes.
struct Step {
    number: u32,
    mover: Color,
    san: String,
    changes: Vec<(VariantKeyTerm, bool)>,
}

struct Ply {
    number: String,
    san: String,
    terms: Vec<Term>,
}

struct Term {
    kind: &'static str,
    feature: String,
    number: Key,
    running_key: Key,
}

impl Trace {
    pub fn of(game: &Game) -> Trace {
        let steps = game.positions().iter().zip(game.moves()).map(|(position, &mv)| {
            let change = |change: KeyChange| {
                (VariantKeyTerm::Standard(change.term()), matches!(change, KeyChange::Added(_)))
            };
            Step {
                number: position.fullmove_number(),
                mover: position.turn(),
                san: position.san(mv).to_string(),
                changes: position.key_changes(mv).into_iter().map(change).collect(),
            }
        });
        Trace::new(game.start().key(), steps.collect())
    }

    /// A move's changes are the terms that only one of its two positions has.
    pub fn of_variant(game: &VariantGame) -> Trace {
        let steps = game.positions().windows(2).zip(game.moves()).map(|(pair, &mv)| {
            let (before, after) = (pair[0].key_terms(), pair[1].key_terms());
            let gone = before.iter().filter(|term| !after.contains(term)).map(|&t| (t, false));
            let come = after.iter().filter(|term| !before.contains(term)).map(|&t| (t, true));
            let mut changes: Vec<_> = gone.chain(come).collect();
            changes
                .sort_by_key(|&(term, _)| term == VariantKeyTerm::Standard(KeyTerm::WhiteToMove));
            let (number, mover) = (pair[0].fullmove_number(), pair[0].turn());
            Step { number, mover, san: pair[0].san(mv), changes }
        });
        Trace::new(game.start().key(), steps.collect())
    }

    /// Every key but the first comes from XORing terms, forwards and then backwards.
    fn new(start: Key, steps: Vec<Step>) -> Trace {
        let mut key = start;
        let plies: Vec<_> = steps.into_iter().map(|step| Ply::new(step, &mut key)).collect();
        let unmake = |ply: &Ply| {
            key ^= ply.difference();
            key
        };
        Trace { start, unmade: plies.iter().rev().map(unmake).collect(), plies }
    }

    pub fn to_json(&self) -> Value {
        let term = |Term { kind, feature, number, running_key }: &Term| {
            let (number, key) = (number.to_string(), running_key.to_string());
            json!({ "kind": kind.replace(' ', "_"), "feature": feature, "xor": number, "key": key })
        };
        let ply = |Ply { san, terms, .. }: &Ply| json!({ "san": san, "terms": Value::from_iter(terms.iter().map(term)) });
        json!({
            "start": self.start.to_string(),
            "moves": Value::from_iter(self.plies.iter().map(ply)),
            "unmade": Value::from_iter(self.unmade.iter().map(Key::to_string)),
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let start = ["Start", "", "", "", &bold(self.start)].map(str::to_owned);
        let made = self.plies.iter().flat_map(Ply::rows);
        let unmade = self.plies.iter().rev().zip(&self.unmade).map(|(ply, &key)| {
            let terms = format!("the same {} terms", ply.terms.len());
            [ply.label(), "unmake".to_owned(), terms, ply.difference().to_string(), bold(key)]
        });
        let columns = ["Move", "Term", "", "XOR", "Key"].map(Column::Left);
        write_table(out, columns, [start].into_iter().chain(made).chain(unmade))
    }
}

impl Ply {
    fn new(Step { number, mover, san, changes }: Step, key: &mut Key) -> Ply {
        let terms = changes.into_iter().map(|(term, is_added)| {
            let (kind, feature) = describe(term, is_added, mover);
            *key ^= term.key();
            Term { kind, feature, number: term.key(), running_key: *key }
        });
        Ply { number: format!("{number}{}", mover.pick(".", "...")), san, terms: terms.collect() }
    }

    fn label(&self) -> String {
        format!("{} {}", self.number, self.san)
    }

    fn difference(&self) -> Key {
        self.terms.iter().fold(Key::default(), |all, term| all ^ term.number)
    }

    /// Only the last running key is that of a position, so it alone is bold.
    fn rows(&self) -> impl Iterator<Item = [String; 5]> {
        self.terms.iter().enumerate().map(|(index, term)| {
            let label = if index == 0 { self.label() } else { String::new() };
            let is_last = index + 1 == self.terms.len();
            let key = if is_last { bold(term.running_key) } else { term.running_key.to_string() };
            [label, term.kind.to_owned(), term.feature.clone(), term.number.to_string(), key]
        })
    }
}

fn bold(key: Key) -> String {
    format!("{BOLD}{key}{BOLD:#}")
}

/// The kind of a change, and the feature that it concerns.
fn describe(term: VariantKeyTerm, is_added: bool, mover: Color) -> (&'static str, String) {
    let way = if is_added { "in" } else { "out" };
    let term = match term {
        VariantKeyTerm::Standard(term) => term,
        VariantKeyTerm::Pocket(piece, count) => {
            return ("pocket", format!("{} {} {count} {way}", piece.color, piece.role));
        }
        VariantKeyTerm::Promoted(square) => return ("promoted", format!("{square} {way}")),
        VariantKeyTerm::Check(color, count) => return ("check", format!("{color} check {count}")),
        _ => return ("other", format!("term {} {way}", term.index())),
    };
    match term {
        KeyTerm::Piece(piece, square) => {
            let kind = match (piece.color == mover, is_added) {
                (true, true) => "piece in",
                (true, false) => "piece out",
                (false, _) => "capture",
            };
            (kind, format!("{} {} {square}", piece.color, piece.role))
        }
        KeyTerm::Castling(color, CastlingSide::Kingside) => ("castling", format!("{color} O-O")),
        KeyTerm::Castling(color, CastlingSide::Queenside) => ("castling", format!("{color} O-O-O")),
        KeyTerm::InnerCastlingRook(color, file) => {
            ("castling", format!("{color} inner {file}-rook {way}"))
        }
        KeyTerm::EnPassant(file) => ("en passant", format!("{file}-file {way}")),
        KeyTerm::WhiteToMove => ("side", format!("{} to move", !mover)),
    }
}
