//! The line of JSON that `scan` prints for each position.
//!
//! The lines are written by hand, because a game's number, which starts each, is known only once the games are back
//! in order. None of the values needs escaping.

use zobrist::{Key, cpu};
use zobrist_db::{Error, GameTree, ReplayedGame, VariantMove, VariantPosition};

/// The lines of some games, without their starts.
#[derive(Default)]
pub struct PositionLines {
    text: Vec<u8>,
    line_ends: Vec<usize>,
    /// How many lines there are up to the end of each game.
    game_ends: Vec<usize>,
}

impl PositionLines {
    pub fn add(&mut self, game: ReplayedGame<'_>, variations: bool) -> Result<(), Error> {
        match game.standard() {
            Some(line) => cpu::tuned(
                #[inline(always)]
                || {
                    for (ply, (position, fen)) in
                        line.positions().iter().zip(line.fens()).enumerate()
                    {
                        let mv = line.moves().get(ply).map(|&mv| position.uci(mv));
                        self.push(ply, position.key(), &fen, mv.as_deref());
                    }
                },
            ),
            None => (0..=game.plies())
                .for_each(|ply| self.push_any(ply, &game.position(ply), game.move_at(ply))),
        }
        if variations && game.may_have_notes() {
            self.push_variations(&game.tree()?);
        }
        self.game_ends.push(self.line_ends.len());
        Ok(())
    }

    /// The lines of each variation, from the position where it branches off. Variations are numbered from
    /// 1, in the order in which PGN opens them.
    fn push_variations(&mut self, tree: &GameTree<VariantPosition>) {
        let (mut pending, mut number) = (vec![(&tree.main_line, tree.start, 0)], 0);
        while let Some((line, mut position, first_ply)) = pending.pop() {
            let first_branch = pending.len();
            for (ply, node) in (first_ply..).zip(line.nodes.iter().map(Some).chain([None])) {
                if number > 0 {
                    self.text.extend(format!(r#""variation":{number},"#).bytes());
                    self.push_any(ply, &position, node.map(|node| node.mv));
                }
                let Some(node) = node else { break };
                let branches = node.variations.iter().filter(|branch| !branch.nodes.is_empty());
                pending.extend(branches.map(|branch| (branch, position, ply)));
                // The tree's moves have been checked.
                position = position.try_play(node.mv).unwrap_or(position);
            }
            pending[first_branch..].reverse();
            number += 1;
        }
    }

    fn push_any(&mut self, ply: usize, position: &VariantPosition, mv: Option<VariantMove>) {
        self.push(
            ply,
            position.key(),
            &position.fen(),
            mv.map(|mv| position.uci(mv).to_string()).as_deref(),
        );
    }

    #[inline(always)]
    fn push(&mut self, ply: usize, key: Key, fen: &str, mv: Option<&str>) {
        let text = &mut self.text;
        text.extend_from_slice(br#""ply":"#);
        text.extend_from_slice(itoa::Buffer::new().format(ply).as_bytes());
        text.extend_from_slice(br#","key":""#);
        text.extend_from_slice(&hexadecimal(key.into()));
        text.extend_from_slice(br#"","fen":""#);
        text.extend_from_slice(fen.as_bytes());
        match mv {
            Some(mv) => {
                text.extend_from_slice(br#"","move":""#);
                text.extend_from_slice(mv.as_bytes());
                text.extend_from_slice(b"\"}\n");
            }
            None => text.extend_from_slice(b"\",\"move\":null}\n"),
        }
        self.line_ends.push(text.len());
    }
}

#[inline(always)]
fn hexadecimal(number: u64) -> [u8; 16] {
    let bytes = number.to_be_bytes();
    let digits: [u8; 16] =
        std::array::from_fn(|place| bytes[place / 2] >> (4 - 4 * (place % 2)) & 15);
    digits.map(|digit| digit + if digit < 10 { b'0' } else { b'a' - 10 })
}

/// Counts the games, and completes their lines.
#[derive(Default)]
pub struct Numbering {
    games: u64,
    text: Vec<u8>,
}

impl Numbering {
    pub fn apply(&mut self, lines: &PositionLines) -> &Vec<u8> {
        self.text.clear();
        let (mut first_line, mut start) = (0, 0);
        for &game_end in &lines.game_ends {
            let opening = format!(r#"{{"game":{},"#, self.games);
            for &end in &lines.line_ends[first_line..game_end] {
                self.text.extend_from_slice(opening.as_bytes());
                self.text.extend_from_slice(&lines.text[start..end]);
                start = end;
            }
            (first_line, self.games) = (game_end, self.games + 1);
        }
        &self.text
    }
}
