//! `show --trace`: how each move changes the key, and how unmaking changes it back.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use zobrist::{CastlingSide, Color, Game, Key, KeyChange, KeyTerm};
use zobrist_variants::{VariantKeyTerm, VariantMove, VariantPosition};

use crate::{
    json::Text,
    output::BOLD,
    table::{Column, write_table},
};

#[derive(Serialize)]
pub struct Trace {
    start: Text<Key>,
    #[serde(rename = "moves")]
    plies: Vec<Ply>,
    /// The key after each move is unmade, from the last move to the first.
    unmade: Vec<Text<Key>>,
}

#[derive(Serialize)]
struct Ply {
    #[serde(skip)]
    number: String,
    san: String,
    terms: Vec<Term>,
}

#[derive(Serialize)]
struct Term {
    #[serde(serialize_with = "as_identifier")]
    kind: &'static str,
    feature: String,
    xor: Text<Key>,
    /// The key so far.
    key: Text<Key>,
}

fn as_identifier<S: Serializer>(words: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&words.replace(' ', "_"))
}

/// Each term that a move changes, and whether the term is added.
fn changes(position: &VariantPosition, mv: VariantMove) -> Vec<(VariantKeyTerm, bool)> {
    if let Some((position, mv)) = position.as_standard().zip(mv.to_standard()) {
        let change = |change: KeyChange| {
            (VariantKeyTerm::Standard(change.term()), matches!(change, KeyChange::Added(_)))
        };
        return position.key_changes(mv).into_iter().map(change).collect();
    }
    let (before, after) = (position.key_terms(), position.play_unchecked(mv).key_terms());
    let gone = before.iter().filter(|term| !after.contains(term)).map(|&term| (term, false));
    let come = after.iter().filter(|term| !before.contains(term)).map(|&term| (term, true));
    let mut changes: Vec<_> = gone.chain(come).collect();
    changes.sort_by_key(|&(term, _)| term == VariantKeyTerm::Standard(KeyTerm::WhiteToMove));
    changes
}

impl Trace {
    /// Every key but the first comes from XORing terms, forwards and then backwards.
    pub fn of(game: &Game<VariantPosition>) -> Trace {
        let mut key = game.start().key();
        let steps = game.positions().iter().zip(game.moves());
        let plies: Vec<_> = steps.map(|(position, &mv)| Ply::new(position, mv, &mut key)).collect();
        let unmake = |ply: &Ply| {
            key ^= ply.difference();
            Text(key)
        };
        Trace {
            start: Text(game.start().key()),
            unmade: plies.iter().rev().map(unmake).collect(),
            plies,
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let start = ["Start", "", "", "", &bold(self.start.0)].map(str::to_owned);
        let made = self.plies.iter().flat_map(Ply::rows);
        let unmade = self.plies.iter().rev().zip(&self.unmade).map(|(ply, &Text(key))| {
            let terms = format!("the same {} terms", ply.terms.len());
            [ply.label(), "unmake".to_owned(), terms, ply.difference().to_string(), bold(key)]
        });
        let columns = ["Move", "Term", "", "XOR", "Key"].map(Column::Left);
        write_table(out, columns, [start].into_iter().chain(made).chain(unmade))
    }
}

impl Ply {
    fn new(position: &VariantPosition, mv: VariantMove, key: &mut Key) -> Ply {
        let (number, mover, san) = (position.fullmove_number(), position.turn(), position.san(mv));
        let terms = changes(position, mv).into_iter().map(|(term, is_added)| {
            let (kind, feature) = describe(term, is_added, mover);
            *key ^= term.key();
            Term { kind, feature, xor: Text(term.key()), key: Text(*key) }
        });
        Ply { number: format!("{number}{}", mover.pick(".", "...")), san, terms: terms.collect() }
    }

    fn label(&self) -> String {
        format!("{} {}", self.number, self.san)
    }

    fn difference(&self) -> Key {
        self.terms.iter().fold(Key::default(), |all, term| all ^ term.xor.0)
    }

    /// Only the last running key is that of a position, so it alone is bold.
    fn rows(&self) -> impl Iterator<Item = [String; 5]> {
        self.terms.iter().enumerate().map(|(index, term)| {
            let label = if index == 0 { self.label() } else { String::new() };
            let is_last = index + 1 == self.terms.len();
            let key = if is_last { bold(term.key.0) } else { term.key.0.to_string() };
            [label, term.kind.to_owned(), term.feature.clone(), term.xor.0.to_string(), key]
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
