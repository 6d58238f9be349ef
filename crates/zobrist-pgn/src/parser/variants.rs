//! Reading the games of a variant. The parser finds each game and its tags as it does for
//! [`Reader::headers`](crate::Reader::headers), and the moves are then played by the variant's rules.

use zobrist::{FenParser, Game, Position, Rules, Square};
use zobrist_variants::{Variant, VariantPosition};

use super::{Checks, Entry, Parser, queue};
use crate::{
    GameError, GameErrorKind, Record,
    lexer::{Lexer, Meaning, Token},
    limits::MAX_PLIES,
};

pub(super) fn read_typed<P>(text: &str, start: P) -> Result<Record<P>, GameError>
where
    P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
{
    let header = Parser::read_typed(text, Position::START, Checks::Brackets)?;
    if header.tags().get("Variant").is_some() && header.tags().variant() != start.into().variant() {
        return Err(tag_error(&header, "Variant", GameErrorKind::Variant));
    }
    let mut record = Record::without_text(Game::from(start));
    record.set(&header, replay(&header, start, false)?);
    Ok(record)
}

type Parsed<'a> = (Entry, &'a Record<VariantPosition>);

/// A [`GameParser`](super::GameParser) for any rules. A game whose brackets or tags are broken is
/// reported whatever its variant, which may be just what is lost.
pub(crate) fn for_each_game(
    variant: Variant,
    text: &[u8],
    checks: Checks,
    visit: &mut dyn FnMut(Option<Parsed<'_>>),
) -> bool {
    if variant == Variant::Standard {
        return queue::for_each_game(text, checks, &mut |entry, record| {
            visit(Some((entry, &record.convert())))
        });
    }
    let start = variant.start();
    let mut record = Record::without_text(Game::from(start));
    queue::for_each_game(text, Checks::Brackets, &mut |mut entry, header| {
        if entry.outcome.is_ok() {
            if header.tags().variant() != variant {
                return visit(None);
            }
            let checked = replay(header, start, checks == Checks::Standard).and_then(|game| {
                record.set(header, game);
                checks.check_notes(&record)
            });
            entry.outcome = checked.map_err(|error| header.locate(error, entry.span.start));
        }
        visit(Some((entry, &record)));
    })
}

/// Plays the main line from the start that the tags give. As in standard chess, a `FEN` tag may prove
/// to be only a diagram or the final position.
fn replay<P>(header: &Record, typed_start: P, strict: bool) -> Result<Game<P>, GameError>
where
    P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
{
    let usual: VariantPosition = typed_start.into();
    let (tags, text) = (header.tags(), header.text_before_ending().as_bytes());
    let named = tags.get("Variant").and_then(Variant::from_tag);
    let is_chess960 = usual.is_chess960() || named.is_some_and(|(_, is_chess960)| is_chess960);
    let parser = FenParser::new().chess960(is_chess960);
    let read_fen = |fen| VariantPosition::from_fen(usual.variant(), fen, parser);
    let unsaid = (is_chess960 && !usual.is_chess960()).then(|| usual.variant().start_fen());
    let Some(fen) = tags.get("FEN").filter(|fen| !fen.is_empty()).or(unsaid) else {
        return play_main_line(text, typed_start);
    };
    let start =
        read_fen(fen).map_err(|cause| tag_error(header, "FEN", GameErrorKind::VariantFen(cause)));
    let from_fen = start.clone().and_then(|start| {
        play_main_line(
            text,
            P::try_from(start).ok().expect("the FEN was read by the rules of the start"),
        )
    });

    let from_usual =
        || play_main_line(text, typed_start).ok().filter(|game| !game.moves().is_empty());
    let reconsidered = match (tags.get("SetUp").map(str::trim), start) {
        _ if strict || is_chess960 => None,
        (Some("0"), _) => from_usual(),
        (None, Ok(end)) if from_fen.is_err() => from_usual().filter(|game| {
            Square::ALL
                .into_iter()
                .all(|at| (*game.position()).into().piece_at(at) == end.piece_at(at))
        }),
        _ => None,
    };
    reconsidered.map_or(from_fen, Ok)
}

fn play_main_line<P: Rules + Into<VariantPosition>>(
    text: &[u8],
    start: P,
) -> Result<Game<P>, GameError> {
    let (mut lexer, mut game) = (Lexer::new(text), Game::from(start));
    loop {
        match lexer.next() {
            Token::End => return Ok(game),
            Token::Open => lexer.skip_to_close(),
            Token::Word => match lexer.read_word(game.position()) {
                Ok(Meaning::Novelty) => {}
                Ok(_) if game.moves().len() == MAX_PLIES => {
                    return Err(GameError::new(GameErrorKind::TooManyPlies, text, lexer.span()));
                }
                Ok(Meaning::Move(mv)) => game.push_unchecked(mv),
                Err(cause) => {
                    return Err(GameError::for_move(cause, text, lexer.span(), *game.position()));
                }
            },
            _ => {}
        }
    }
}

/// Reports an error at the value of the last tag with this name.
#[cold]
fn tag_error(header: &Record, name: &str, kind: GameErrorKind) -> GameError {
    let text = header.text().as_bytes();
    let mut parser = Parser::without_fast_path(text, Checks::Brackets);
    let first = parser.lexer.next();
    parser.read_tags(first);
    GameError::new(kind, text, parser.tag_value(name).unwrap_or_default())
}
