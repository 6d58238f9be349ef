//! The game being matched, and the block that has been reached.

use zobrist::{Color, Game, Move, Position, Role, Square};

use super::{BLOCK, Plies, first_plies};

/// The bits of a [`Move`], which nothing has checked. 0 is no move.
#[derive(Clone, Copy, Default)]
pub(super) struct Word(pub u16);

impl Word {
    pub const CASTLING: usize = Word::of(Move::castling(Square::E1, Square::H1)).kind();
    pub const EN_PASSANT: usize = Word::of(Move::en_passant(Square::E5, Square::D6)).kind();
    pub const NULL: usize = Word::of(Move::NULL).kind();
    pub const KINDS: usize = 16;

    pub const fn of(mv: Move) -> Word {
        Word(mv.to_bits())
    }

    /// The kind of a piece's plain moves and captures.
    #[inline(always)]
    pub const fn plain(role: Role) -> usize {
        Word::of(Move::normal(role, Square::A1, Square::A1)).kind()
    }

    /// A move of each kind, with that kind.
    pub fn samples() -> impl Iterator<Item = (usize, Move)> {
        (0..Word::KINDS).filter_map(|kind| Some((kind, Move::from_bits((kind as u16) << 12)?)))
    }

    #[inline(always)]
    pub const fn kind(self) -> usize {
        self.0 as usize >> 12
    }

    #[inline(always)]
    pub fn from(self) -> u32 {
        u32::from(self.0) >> 6 & 63
    }

    #[inline(always)]
    pub fn to(self) -> u32 {
        u32::from(self.0) & 63
    }

    /// The square on which the move takes a piece if one is there, as a bitboard.
    #[inline(always)]
    pub fn victim(self) -> u64 {
        let kind = self.kind();
        let rank = if kind == Word::EN_PASSANT { self.from() } else { self.to() } & 56;
        u64::from((kind != 0) & (kind != Word::CASTLING) & (kind != Word::NULL))
            << (rank | self.to() & 7)
    }
}

pub(super) struct Line {
    /// The moves, and then zeros up to the end of the last block.
    words: Vec<Word>,
    /// The number of moves, which is also the last ply.
    pub length: usize,
    pub block: usize,
    /// It holds the start position, and is played only as far as a test has needed.
    game: Game,
}

impl Line {
    pub fn new() -> Line {
        Line { words: Vec::new(), length: 0, block: 0, game: Game::new() }
    }

    #[inline]
    pub fn reset(&mut self, start: &Position, moves: impl IntoIterator<Item = u16>) {
        self.game.reset(*start);
        self.words.clear();
        self.words.extend(moves.into_iter().map(Word));
        self.length = self.words.len();
        self.words.resize(self.blocks() * BLOCK, Word::default());
    }

    #[inline(always)]
    pub fn start(&self) -> &Position {
        self.game.start()
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.length / BLOCK + 1
    }

    #[inline(always)]
    pub fn is_last_block(&self) -> bool {
        self.block + 1 == self.blocks()
    }

    /// The moves that are played from the positions of a block.
    #[inline(always)]
    pub fn moves_of(&self, block: usize) -> &[Word] {
        &self.words[block * BLOCK..self.length.min((block + 1) * BLOCK)]
    }

    /// The move from each ply of this block.
    #[inline(always)]
    pub fn words(&self) -> &[Word; BLOCK] {
        &self.words.as_chunks().0[self.block]
    }

    /// The plies of this block that the game has.
    #[inline(always)]
    pub fn plies(&self) -> Plies {
        first_plies(self.length + 1 - self.block * BLOCK)
    }

    /// The game's last ply less `back`, if that is in this block.
    #[inline(always)]
    pub fn before_end(&self, back: usize) -> Plies {
        let ply = self.length.checked_sub(back).filter(|ply| ply / BLOCK == self.block);
        ply.map_or(0, |ply| 1 << (ply % BLOCK))
    }

    /// Who is to move at a ply of any block.
    #[inline(always)]
    pub fn turn(&self, ply: usize) -> Color {
        Color::ALL[(self.start().turn().index() + ply) % 2]
    }

    /// The game up to a ply counted from this block's first, unless a move before it is illegal.
    #[cold]
    pub fn game_at(&mut self, ply: usize) -> Option<&Game> {
        let (ply, game, words) = (self.block * BLOCK + ply, &mut self.game, &self.words);
        while game.moves().len() > ply {
            game.pop();
        }
        zobrist::cpu::tuned(
            #[inline(always)]
            || {
                for word in words.get(game.moves().len()..ply)? {
                    game.push(Move::from_bits(word.0)?).ok()?;
                }
                Some(())
            },
        )?;
        Some(game)
    }
}
