//! From a position to its index in one part of a table.
//!
//! The pieces fall into groups: a leading group, which decides how the board is mirrored, and then
//! one for each other kind of piece. Each group's placement has a number, and those numbers are the
//! digits of the index.

use zobrist::{Color, Piece, Position, Role};

use super::{
    Damage,
    numbering::{self, choose, combination, file, members, pawn_precedence, rank},
};
use crate::material::Material;

const WRONG_PIECES: Damage = Damage("its pieces are not those of its name");
const BAD_ORDER: Damage = Damage("its pieces are in an impossible order");

/// A position in the table's colours. If they are swapped, the board is upside down too.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    position: &'a Position,
    swapped: bool,
}

impl<'a> View<'a> {
    pub fn new(position: &'a Position, swapped: bool) -> View<'a> {
        View { position, swapped }
    }

    pub fn turn(self) -> Color {
        self.recolor(self.position.turn())
    }

    fn recolor(self, color: Color) -> Color {
        if self.swapped { !color } else { color }
    }

    #[inline]
    fn squares(self, piece: Piece) -> u64 {
        let squares = self.position.pieces(self.recolor(piece.color), piece.role).0;
        if self.swapped { squares.swap_bytes() } else { squares }
    }

    /// The square of a piece that is the only one of its kind.
    #[inline]
    fn square(self, piece: Piece) -> usize {
        self.squares(piece).trailing_zeros() as usize
    }
}

/// One of the board's eight symmetries.
#[derive(Clone, Copy)]
struct Mirror {
    /// 7 mirrors the files, and 56 the ranks.
    xor: usize,
    transpose: bool,
}

impl Mirror {
    /// Brings the leading pawn to the queenside.
    fn for_pawn(leader: usize) -> Mirror {
        Mirror { xor: if file(leader) >= 4 { 7 } else { 0 }, transpose: false }
    }

    /// Brings the first piece to a1-d4, and the first that is off the long diagonal below it.
    #[inline]
    fn for_pieces<const N: usize>(squares: [usize; N]) -> Mirror {
        let xor = Mirror::for_pawn(squares[0]).xor | if rank(squares[0]) >= 4 { 56 } else { 0 };
        let off_diagonal = squares.map(|s| s ^ xor).into_iter().find(|&s| file(s) != rank(s));
        Mirror { xor, transpose: off_diagonal.is_some_and(|s| rank(s) > file(s)) }
    }

    #[inline]
    fn square(self, square: usize) -> usize {
        let square = square ^ self.xor;
        if self.transpose { 8 * file(square) + rank(square) } else { square }
    }

    #[inline]
    fn set(self, squares: u64) -> u64 {
        members(squares).fold(0, |set, square| set | 1 << self.square(square))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Lead {
    /// Without pawns, three pieces that are each alone of their kind, if there are three.
    Pieces([Piece; 3]),
    Kings([Piece; 2]),
    /// All the pawns of one side.
    Pawns(Piece),
}

/// All the pieces of one colour and role, outside the leading group.
struct Group {
    piece: Piece,
    /// What one step of this group's number adds to the index.
    stride: u64,
}

pub(super) struct Layout {
    material: Material,
    lead: Lead,
    lead_stride: u64,
    groups: Vec<Group>,
    len: u64,
}

impl Layout {
    /// A description has a number for each piece. Before those it says which digit of the index is
    /// the leading group's, and which is the other side's pawns' if both sides have some.
    pub fn description_len(material: Material) -> usize {
        material.sides_with_pawns().max(1) + material.total()
    }

    pub fn parse(description: &[u8], named: Material, pawn_file: usize) -> Result<Layout, Damage> {
        let (digits, codes) = description.split_at(description.len() - named.total());
        let pieces: Vec<Piece> = codes.iter().map(|&code| piece(code)).collect::<Result<_, _>>()?;
        let material: Material = pieces.iter().copied().collect();
        if material != named && material != named.with_colors_swapped() {
            return Err(WRONG_PIECES);
        }
        let kinds: Vec<Piece> = pieces.chunk_by(Piece::eq).map(|run| run[0]).collect();
        if kinds.iter().map(|&kind| material.count(kind)).sum::<usize>() != pieces.len() {
            return Err(BAD_ORDER);
        }
        let (lead, others) = split_lead(&kinds, material).ok_or(BAD_ORDER)?;
        let radices = radices(lead, others, material, pawn_file);
        let strides = strides(&radices, digits).ok_or(BAD_ORDER)?;
        let groups =
            others.iter().zip(&strides[1..]).map(|(&piece, &stride)| Group { piece, stride });
        let len = radices.iter().product();
        Ok(Layout { material, lead, lead_stride: strides[0], groups: groups.collect(), len })
    }

    pub fn material(&self) -> Material {
        self.material
    }

    /// The number of indices.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether the two can be parts of one table: the same colours, and the same leading pawns.
    pub fn agrees_with(&self, other: &Layout) -> bool {
        self.material == other.material
            && (self.lead == other.lead || !matches!(self.lead, Lead::Pawns(_)))
    }

    /// Which of the files a to d the leading pawn is mirrored onto, or 0 without pawns.
    #[inline]
    pub fn pawn_file(&self, view: View<'_>) -> usize {
        let Lead::Pawns(pawn) = self.lead else { return 0 };
        numbering::folded_file(leading_pawn(view.squares(pawn)))
    }

    /// The index of a position that has this layout's material.
    pub fn index(&self, view: View<'_>) -> u64 {
        let (mirror, mut taken, number) = match self.lead {
            Lead::Pieces(pieces) => place_pieces(view, pieces, numbering::three_pieces),
            Lead::Kings(kings) => place_pieces(view, kings, numbering::two_kings),
            Lead::Pawns(pawn) => place_pawns(view.squares(pawn)),
        };
        let mut index = number * self.lead_stride;
        for group in &self.groups {
            let squares = mirror.set(view.squares(group.piece));
            let first = if group.piece.role == Role::Pawn { 8 } else { 0 };
            let among_free = |s: usize| s - first - (taken & ((1 << s) - 1)).count_ones() as usize;
            index += combination(members(squares).map(among_free)) * group.stride;
            taken |= squares;
        }
        index
    }
}

fn piece(code: u8) -> Result<Piece, Damage> {
    let role = Role::ALL.get(usize::from(code & 7).wrapping_sub(1)).ok_or(WRONG_PIECES)?;
    Ok(role.of(if code & 8 == 0 { Color::White } else { Color::Black }))
}

/// Splits the kinds of pieces into the leading group and the rest. Pawns must come first.
fn split_lead(kinds: &[Piece], material: Material) -> Option<(Lead, &[Piece])> {
    let unique = |pieces: &[Piece]| pieces.iter().all(|&piece| material.count(piece) == 1);
    match material.sides_with_pawns() {
        0 if material.unique_pieces() >= 3 => {
            let (&lead, others) = kinds.split_first_chunk()?;
            unique(&lead).then_some((Lead::Pieces(lead), others))
        }
        0 => {
            let (&lead, others) = kinds.split_first_chunk()?;
            unique(&lead).then_some((Lead::Kings(lead), others))
        }
        sides => {
            let pawns_first = kinds[..sides].iter().all(|kind| kind.role == Role::Pawn);
            pawns_first.then(|| (Lead::Pawns(kinds[0]), &kinds[1..]))
        }
    }
}

/// How many placements each group has, the leading one first.
fn radices(lead: Lead, others: &[Piece], material: Material, pawn_file: usize) -> Vec<u64> {
    let (mut placed, lead_radix) = match lead {
        Lead::Pieces(_) => (3, numbering::THREE_PIECES),
        Lead::Kings(_) => (2, numbering::TWO_KINGS),
        Lead::Pawns(pawn) => {
            let count = material.count(pawn);
            (count, numbering::pawn_placements(count, pawn_file, 7))
        }
    };
    let mut radices = vec![lead_radix];
    for &piece in others {
        let squares = if piece.role == Role::Pawn { numbering::PAWN_SQUARES } else { 64 };
        radices.push(choose(squares - placed, material.count(piece)));
        placed += material.count(piece);
    }
    radices
}

/// Each group's stride. The first groups are the digits that `fixed` names, counting from the
/// least significant, and the other groups fill the remaining digits in turn.
fn strides(radices: &[u64], fixed: &[u8]) -> Option<Vec<u64>> {
    let mut floating = fixed.len()..radices.len();
    let (mut strides, mut stride) = (vec![0; radices.len()], 1);
    for digit in 0..radices.len() {
        let named = fixed.iter().position(|&place| usize::from(place) == digit);
        let group = named.or_else(|| floating.next())?;
        strides[group] = stride;
        stride *= radices[group];
    }
    Some(strides)
}

/// The mirror that the leading pieces call for, their squares under it, and their number.
#[inline]
fn place_pieces<const N: usize>(
    view: View<'_>,
    pieces: [Piece; N],
    number: impl Fn([usize; N]) -> u64,
) -> (Mirror, u64, u64) {
    let squares = pieces.map(|piece| view.square(piece));
    let mirror = Mirror::for_pieces(squares);
    let squares = squares.map(|square| mirror.square(square));
    (mirror, squares.iter().fold(0, |set, square| set | 1 << square), number(squares))
}

/// The same for the leading pawns.
#[inline]
fn place_pawns(pawns: u64) -> (Mirror, u64, u64) {
    let leader = leading_pawn(pawns);
    let mirror = Mirror::for_pawn(leader);
    let (pawns, leader) = (mirror.set(pawns), mirror.square(leader));
    let followers = members(pawns ^ 1 << leader).fold(0, |set, s| set | 1 << pawn_precedence(s));
    let count = pawns.count_ones() as usize;
    let earlier = numbering::pawn_placements(count, file(leader), rank(leader));
    (mirror, pawns, earlier + combination(members(followers)))
}

#[inline]
fn leading_pawn(pawns: u64) -> usize {
    members(pawns).max_by_key(|&square| pawn_precedence(square)).expect("the table has this pawn")
}
