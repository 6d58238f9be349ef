//! Reading the games of a variant. The parser finds each game and its tags as it does for
//! [`Reader::headers`](crate::Reader::headers), and the moves are then played by the variant's rules.

use zobrist::{FenParser, Game, Position, Rules, Square};
use zobrist_variants::{Variant, VariantPosition, replay_game};

use super::{Checks, Entry, Parser, TagFilter, queue};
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
    record.set(&header, replay(&header, start, false, &|start| play_main_line(&header, start))?);
    Ok(record)
}

type Parsed<'a> = (Entry, &'a Record<VariantPosition>);

/// A [`GameParser`](super::GameParser) for any rules. A game whose brackets or tags are broken is
/// reported whatever its variant, which may be just what is lost.
pub(crate) fn for_each_game(
    variant: Variant,
    text: &[u8],
    checks: Checks,
    filter: Option<&TagFilter>,
    visit: &mut dyn FnMut(Option<Parsed<'_>>),
) -> bool {
    if variant == Variant::Standard {
        return queue::for_each_game(text, checks, filter, &mut |entry, record| {
            visit(Some((entry, &record.convert())))
        });
    }
    let (start, mut parser) = (variant.start(), Parser::new(text, Checks::Brackets));
    let mut record = Record::without_text(Game::from(start));
    while let Some(mut entry) = parser.next_entry() {
        let (header, moves) = (&parser.record, &parser.unplayed);
        if entry.outcome.is_ok() {
            if header.tags().variant() != variant {
                visit(None);
                continue;
            }
            // The text is read once more only if it has a move that is bad or not plain.
            let play = |start| {
                let mut game = Game::from(start);
                replay_game(&mut game, moves);
                if game.moves().len() == moves.len() && moves.len() < MAX_PLIES {
                    Ok(game)
                } else {
                    play_main_line(header, start)
                }
            };
            let checked =
                replay(header, start, checks == Checks::Standard, &play).and_then(|game| {
                    record.set(header, game);
                    checks.check_notes(&record)
                });
            entry.outcome = checked.map_err(|error| header.locate(error, entry.span.start));
        }
        visit(Some((entry, &record)));
    }
    parser.saw_prose
}

/// Plays the main line from the start that the tags give. As in standard chess, a `FEN` tag may prove
/// to be only a diagram or the final position.
fn replay<P>(
    header: &Record,
    typed_start: P,
    strict: bool,
    play: &dyn Fn(P) -> Result<Game<P>, GameError>,
) -> Result<Game<P>, GameError>
where
    P: Rules + Into<VariantPosition> + TryFrom<VariantPosition>,
{
    let usual: VariantPosition = typed_start.into();
    let tags = header.tags();
    let named = tags.get("Variant").and_then(Variant::from_tag);
    let is_chess960 = usual.is_chess960() || named.is_some_and(|(_, is_chess960)| is_chess960);
    let parser = FenParser::new().chess960(is_chess960);
    let read_fen = |fen| VariantPosition::from_fen(usual.variant(), fen, parser);
    let unsaid = (is_chess960 && !usual.is_chess960()).then(|| usual.variant().start_fen());
    let Some(fen) = tags.get("FEN").filter(|fen| !fen.is_empty()).or(unsaid) else {
        return play(typed_start);
    };
    let start =
        read_fen(fen).map_err(|cause| tag_error(header, "FEN", GameErrorKind::VariantFen(cause)));
    let from_fen = start.clone().and_then(|start| {
        play(P::try_from(start).ok().expect("the FEN was read by the rules of the start"))
    });

    let from_usual = || play(typed_start).ok().filter(|game| !game.moves().is_empty());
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
    header: &Record,
    start: P,
) -> Result<Game<P>, GameError> {
    let text = header.text_before_ending().as_bytes();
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
