//! Standard chess and the variants behind one trait, so that each route is written once.

use serde_json::{Map, Value};
use zobrist::{Color, DroppedRights, FenParser, Game, Move, Position, Role, Square, SvgBoard};
use zobrist_db::{Pattern, Search, Searchable};
use zobrist_pgn::{GameError, GameFilter, Reader};
use zobrist_variants::{Variant, VariantGame, VariantMove, VariantPosition};

/// The position that games start from, under the rules that a request asks for.
#[derive(Clone, Copy)]
pub(crate) enum Usual {
    Chess(Position),
    Variant(VariantPosition),
}

impl Usual {
    pub fn of(variant: Option<Variant>) -> Usual {
        variant.map_or(Usual::Chess(Position::START), |variant| Usual::Variant(variant.start()))
    }
}

/// Calls a function that is generic over [`Rules`], with the position of a [`Usual`] first.
macro_rules! by_rules {
    ($function:path, $usual:expr $(, $argument:expr)*) => {
        match $usual {
            $crate::rules::Usual::Chess(usual) => $function(usual $(, $argument)*),
            $crate::rules::Usual::Variant(usual) => $function(usual $(, $argument)*),
        }
    };
}
pub(crate) use by_rules;

/// What a move does on the board.
pub(crate) struct Path {
    pub role: Role,
    /// A drop has none.
    pub from: Option<Square>,
    /// For castling, the rook's square.
    pub to: Square,
    pub destination: Square,
    pub promotion: Option<Role>,
}

/// What the routes need beyond [`Searchable`].
pub(crate) trait Rules: Searchable {
    fn as_chess(&self) -> Option<&Position>;
    fn piece_id_at(&self, square: Square) -> Option<&'static str>;
    /// How many of each piece are in hand, under its id.
    fn pockets(&self) -> Option<Map<String, Value>>;
    fn king_in_check(&self) -> Option<Square>;
    /// White's and Black's, where the rules count them.
    fn checks(&self) -> Option<[u8; 2]>;
    fn moves(&self) -> Vec<Self::Move>;
    /// The null move has none.
    fn path(mv: Self::Move) -> Option<Path>;
    fn ending(line: &Self::Game) -> Option<String>;

    /// A FEN that reads back as the same position, even one of Chess960.
    fn full_fen(&self) -> String;
    /// Reads a position under the rules of this one.
    fn read_fen(&self, fen: &str) -> Result<Self, String>;
    fn count_fen_words(words: &[&str]) -> usize;
    /// The position in which a bad move was to be played.
    fn place_of(error: &GameError) -> Option<&Self>;

    /// Has a reader give the games that are played under the rules of this position.
    fn select_games(&self, reader: Reader) -> Reader<Self>;
    /// Only standard chess has patterns.
    fn pattern_search(pattern: Pattern, filter: GameFilter) -> Option<Search<Self>>;
}

/// Lichess reads `KQkq` as the outermost rooks whatever the variant, so its clients do not say that
/// a position is of Chess960, even in the middle of a game.
fn read_keeping_rights<P>(
    is_chess960: bool,
    parse: impl Fn(FenParser) -> Result<P, String>,
    dropped_rights: impl Fn(&P) -> Option<DroppedRights>,
) -> Result<P, String> {
    let position = parse(FenParser::new().chess960(is_chess960))?;
    match dropped_rights(&position) {
        Some(DroppedRights::NeedChess960) => parse(FenParser::new().chess960(true)),
        _ => Ok(position),
    }
}

/// The methods that read the same for both.
macro_rules! alike {
    ($mv:ty, $game:ty) => {
        fn piece_id_at(&self, square: Square) -> Option<&'static str> {
            self.piece_at(square).map(SvgBoard::piece_id)
        }

        fn moves(&self) -> Vec<$mv> {
            self.legal_moves().to_vec()
        }

        fn path(mv: $mv) -> Option<Path> {
            (!mv.is_null()).then(|| Path {
                role: mv.role(),
                from: Option::from(mv.from()),
                to: mv.to(),
                destination: mv.destination(),
                promotion: mv.promotion(),
            })
        }

        fn ending(line: &$game) -> Option<String> {
            line.outcome().map(|outcome| outcome.to_string())
        }

        fn full_fen(&self) -> String {
            if self.is_chess960() { self.shredder_fen().to_string() } else { self.to_string() }
        }
    };
}

impl Rules for Position {
    alike!(Move, Game);

    fn as_chess(&self) -> Option<&Position> {
        Some(self)
    }

    fn pockets(&self) -> Option<Map<String, Value>> {
        None
    }

    fn king_in_check(&self) -> Option<Square> {
        self.is_check().then(|| self.king(self.turn()))
    }

    fn checks(&self) -> Option<[u8; 2]> {
        None
    }

    fn read_fen(&self, fen: &str) -> Result<Position, String> {
        let parse = |parser: FenParser| parser.parse(fen).map_err(|cause| cause.to_string());
        read_keeping_rights(self.is_chess960(), parse, |read| read.dropped_rights(fen))
    }

    fn count_fen_words(words: &[&str]) -> usize {
        FenParser::count_fen_words(words)
    }

    fn place_of(error: &GameError) -> Option<&Position> {
        error.position()
    }

    fn select_games(&self, reader: Reader) -> Reader {
        reader
    }

    fn pattern_search(pattern: Pattern, filter: GameFilter) -> Option<Search> {
        Some(Search::pattern(pattern, filter))
    }
}

impl Rules for VariantPosition {
    alike!(VariantMove, VariantGame);

    fn as_chess(&self) -> Option<&Position> {
        None
    }

    fn pockets(&self) -> Option<Map<String, Value>> {
        let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)));
        let held = pieces.filter(|&piece| piece.role != Role::King && self.pocket(piece) > 0);
        let counts =
            held.map(|piece| (SvgBoard::piece_id(piece).into(), self.pocket(piece).into()));
        (self.variant() == Variant::Crazyhouse).then(|| counts.collect())
    }

    fn king_in_check(&self) -> Option<Square> {
        self.pieces(self.turn(), Role::King).into_iter().next().filter(|_| self.is_check())
    }

    fn checks(&self) -> Option<[u8; 2]> {
        let given = Color::ALL.map(|color| self.checks_given(color));
        (self.variant() == Variant::ThreeCheck).then_some(given)
    }

    fn read_fen(&self, fen: &str) -> Result<VariantPosition, String> {
        let parse = |parser| {
            VariantPosition::from_fen(self.variant(), fen, parser)
                .map_err(|cause| cause.to_string())
        };
        read_keeping_rights(self.is_chess960(), parse, |read| read.dropped_rights(fen))
    }

    fn count_fen_words(words: &[&str]) -> usize {
        VariantPosition::count_fen_words(words)
    }

    fn place_of(error: &GameError) -> Option<&VariantPosition> {
        error.variant_position()
    }

    fn select_games(&self, reader: Reader) -> Reader<VariantPosition> {
        reader.variant(self.variant())
    }

    fn pattern_search(_: Pattern, _: GameFilter) -> Option<Search<VariantPosition>> {
        None
    }
}
