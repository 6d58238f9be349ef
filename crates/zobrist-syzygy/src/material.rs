//! Which pieces a table is for, and the file names that say so.

use std::{fmt, iter};

use zobrist::{Color, MaterialKey, Piece, Position, Role};

use crate::MAX_PIECES;

/// The order of the letters in a table's name.
const NAME_ORDER: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// How many pieces of each colour and role there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Material {
        let count = |color, role| position.pieces(color, role).count() as u8;
        Material(Color::ALL.map(|color| Role::ALL.map(|role| count(color, role))))
    }

    /// Reads a name such as `KRPvKR`, in either case.
    fn parse(name: &str) -> Option<Material> {
        let (white, black) =
            name.split_once(['v', 'V']).filter(|_| name.len() <= MAX_PIECES + 1)?;
        let pieces = [(Color::White, white), (Color::Black, black)].into_iter().flat_map(
            |(color, letters)| letters.chars().map(move |c| Some(Role::from_char(c)?.of(color))),
        );
        let has_kings =
            |all: &Material| Color::ALL.iter().all(|&c| all.count(Role::King.of(c)) == 1);
        pieces.collect::<Option<Material>>().filter(has_kings)
    }

    pub fn count(&self, piece: Piece) -> usize {
        self.0[piece.color.index()][piece.role.index()].into()
    }

    pub fn total(&self) -> usize {
        self.pieces().count()
    }

    /// How many pieces are the only one of their colour and role.
    pub fn unique_pieces(&self) -> usize {
        self.pieces().filter(|&piece| self.count(piece) == 1).count()
    }

    /// How many of the two sides have a pawn.
    pub fn sides_with_pawns(&self) -> usize {
        Color::ALL.into_iter().filter(|&color| self.count(Role::Pawn.of(color)) > 0).count()
    }

    pub fn with_colors_swapped(self) -> Material {
        Material([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(&self) -> bool {
        self.0[0] == self.0[1]
    }

    pub fn key(&self) -> MaterialKey {
        self.pieces().collect()
    }

    /// The colours as file names have them: White has more pieces, or as many and better ones.
    fn stronger_side_first(self) -> Material {
        let strength =
            |color| (self.roles(color).count(), NAME_ORDER.map(|role| self.count(role.of(color))));
        if strength(Color::White) >= strength(Color::Black) {
            self
        } else {
            self.with_colors_swapped()
        }
    }

    fn roles(&self, color: Color) -> impl Iterator<Item = Role> {
        NAME_ORDER
            .into_iter()
            .flat_map(move |role| iter::repeat_n(role, self.count(role.of(color))))
    }

    fn pieces(&self) -> impl Iterator<Item = Piece> {
        Color::ALL.into_iter().flat_map(|color| self.roles(color).map(move |role| role.of(color)))
    }
}

impl FromIterator<Piece> for Material {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Material {
        let mut material = Material::default();
        for piece in pieces {
            material.0[piece.color.index()][piece.role.index()] += 1;
        }
        material
    }
}

/// What a file stores for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    fn extension(self) -> &'static str {
        match self {
            Metric::Wdl => "rtbw",
            Metric::Dtz => "rtbz",
        }
    }
}

/// The name under which a table is published. It displays as the file name.
///
/// ```
/// use zobrist_syzygy::{ProbeError, Tablebase};
///
/// let result = Tablebase::default().probe_wdl(&"3qk3/8/8/8/8/8/8/R3K3 w".parse()?);
/// let Err(ProbeError::MissingTable(name)) = result else { panic!() };
/// assert_eq!(name.to_string(), "KQvKR.rtbw");
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableName {
    pub(crate) material: Material,
    pub(crate) metric: Metric,
}

impl TableName {
    pub(crate) fn new(material: Material, metric: Metric) -> TableName {
        TableName { material: material.stronger_side_first(), metric }
    }

    pub(crate) fn parse(file_name: &str) -> Option<TableName> {
        let (stem, extension) = file_name.split_once('.')?;
        let is_named = |metric: &Metric| extension.eq_ignore_ascii_case(metric.extension());
        let metric = [Metric::Wdl, Metric::Dtz].into_iter().find(is_named)?;
        Some(TableName::new(Material::parse(stem)?, metric))
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |color| self.material.roles(color).map(Role::to_char).collect::<String>();
        write!(f, "{}v{}.{}", letters(Color::White), letters(Color::Black), self.metric.extension())
    }
}

impl fmt::Debug for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TableName({self})")
    }
}
