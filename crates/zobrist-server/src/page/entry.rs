//! Reading what is typed or pasted into the page's box, and finding where it belongs.

use std::cmp::Reverse;

use axum::{
    body::{self, Body},
    http::StatusCode,
};
use serde::Serialize;
use tokio::time::timeout;
use zobrist::{Color, FenParser, Game, Position};
use zobrist_pgn::{GameError, GameTree, parse_tree};
use zobrist_variants::VariantPosition;

use super::{
    json,
    tree::{self, LineAddress},
};
use crate::{
    database::Answer,
    http_error::HttpError,
    params::{Params, read_fen},
    server::READ_TIMEOUT,
};

const MAX_TEXT_BYTES: usize = 256 * 1024;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ReadText {
    #[serde(flatten)]
    line: LineAddress,
    lines: String,
    is_continuation: bool,
    had_notes: bool,
}

/// A position that typed moves may start from.
struct Place {
    before: Game<VariantPosition>,
    /// Whether the moves go on with the line on show, and are no line of their own.
    is_continuation: bool,
}

/// The text is the body of the request, or else the parameter `text`.
pub(super) async fn read(params: Params, body: Body) -> Answer {
    let too_long = format!("the text has more than {} KiB", MAX_TEXT_BYTES >> 10);
    let bytes = timeout(READ_TIMEOUT, body::to_bytes(body, MAX_TEXT_BYTES)).await;
    let bytes =
        bytes.map_err(|_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the text never came"))?;
    let bytes = bytes.map_err(|_| HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, too_long))?;
    let sent = String::from_utf8_lossy(&bytes);
    let text = params.text("text")?.unwrap_or(&sent).trim_start_matches('\u{feff}').trim();
    // A pasted game may name its own variant.
    let named = parse_tree(Position::START, text).err().and_then(|fault| fault.variant());
    let usual = named.map_or_else(|| params.start(None), |variant| Ok(variant.start()))?;
    let (Place { mut before, is_continuation }, tree) = if FenParser::looks_like_fen(text) {
        read_position(usual.variant().start(), text)?
    } else if text.starts_with(['[', '{', ';', '%']) {
        read_moves(text, vec![Place::at(usual.variant().start())])?
    } else {
        let (line, ply) = (params.line_under(usual)?, params.number("ply")?.unwrap_or(usize::MAX));
        read_moves(text, places(text, &line, ply)?)?
    };
    // A `FEN` tag takes the place of the start.
    if *before.position() != tree.start {
        before = Game::from(tree.start);
    }
    let lines = tree::to_text(before.moves(), &tree);
    for node in &tree.main_line.nodes {
        before.push(node.mv).map_err(HttpError::internal)?;
    }
    let mut has_notes = !tree.main_line.comments.is_empty();
    tree.walk(|_, _, node| has_notes |= !(node.comments.is_empty() && node.glyphs.is_empty()))
        .map_err(HttpError::internal)?;
    json(ReadText { line: LineAddress::of(&before), lines, is_continuation, had_notes: has_notes })
}

/// A FEN, which moves or the operations of an EPD line may follow.
fn read_position(
    usual: VariantPosition,
    text: &str,
) -> Result<(Place, GameTree<VariantPosition>), HttpError> {
    let words = Vec::from_iter(text.split_whitespace());
    let fields = &words[..VariantPosition::count_fen_words(&words)];
    let rest = fields.iter().fold(text, |rest, field| rest[field.len()..].trim_start());
    let start = read_fen(&usual, &fields.join(" "));
    let start = start.map_err(|cause| bad_text(format_args!("bad FEN: {cause}")))?;
    let is_epd = rest.ends_with(';') && read_fen(&usual, text).is_ok();
    let tree =
        parse_tree(start, if is_epd { "" } else { rest }).map_err(|cause| bad_moves(&cause))?;
    Ok((Place::at(start), tree))
}

fn read_moves(
    text: &str,
    places: Vec<Place>,
) -> Result<(Place, GameTree<VariantPosition>), HttpError> {
    let mut faults = Vec::new();
    for place in places {
        let start = *place.before.position();
        let fault = match parse_tree(start, text) {
            Ok(tree) if tree.main_line.nodes.is_empty() && tree.start == start => {
                return Err(bad_text("the text has no move and no FEN"));
            }
            Ok(tree) => return Ok((place, tree)),
            Err(fault) => fault,
        };
        let good_plies = fault.position().map_or(0, |at| plies(at).saturating_sub(plies(&start)));
        faults.push((good_plies, fault));
        // Moves that fit the board at first are meant for it, so a slip must not start a new line.
        if place.is_continuation && good_plies > 0 {
            break;
        }
    }
    let furthest = faults.iter().min_by_key(|&&(good_plies, _)| Reverse(good_plies));
    Err(bad_moves(&furthest.expect("there is always a place").1))
}

/// Where some text may start, the likeliest first.
fn places(text: &str, line: &Game<VariantPosition>, ply: usize) -> Result<Vec<Place>, HttpError> {
    let usual = line.start().variant().start();
    let afresh = Place::at(usual);
    let within = |ply, is_continuation| Place { before: line.up_to(ply), is_continuation };
    let Some((number, is_black)) = first_number(text) else {
        // One move that does not fit the board is a slip.
        let is_line = text.split_whitespace().nth(1).is_some();
        return Ok([within(ply, true)].into_iter().chain(is_line.then_some(afresh)).collect());
    };

    let ply_of = |side| {
        line.positions().iter().position(|at| (at.fullmove_number(), at.turn()) == (number, side))
    };
    // People also write `2. e6` for the move that Black has to make on the board.
    let whites = ply_of(Color::White).filter(|_| !is_black);
    let blacks = ply_of(Color::Black).filter(|&at| is_black || at == ply.min(line.moves().len()));
    let mut places = Vec::from_iter(whites.into_iter().chain(blacks).map(|at| within(at, at > 0)));
    if number <= 1 && !is_black {
        // `1. e5` is a slip more often than it is Black's first move.
        places.retain(|place| !place.is_continuation);
        places.push(afresh);
    } else if places.is_empty() && *line.start() != usual {
        // A FEN often has no true move number.
        places.push(within(ply, true));
    } else if places.is_empty() {
        let (reached, turn) = (line.position().fullmove_number(), line.position().turn());
        let gap = format!(
            "the moves begin at move {number}, but the line ends before move {reached} of {turn}"
        );
        return Err(bad_text(gap));
    }
    Ok(places)
}

/// The move number that a text starts with, and whether it has the dots of a move of Black's.
fn first_number(text: &str) -> Option<(u32, bool)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    let dots =
        String::from_iter(rest.chars().take_while(|c| ". …".contains(*c)).filter(|&c| c != ' '));
    // `0-0` is castling, and `1-0` a result.
    (!rest.starts_with(['-', '–', '/'])).then_some((number, !matches!(&*dots, "" | ".")))
}

fn plies(position: &VariantPosition) -> u64 {
    2 * u64::from(position.fullmove_number()) + position.turn().pick(0, 1)
}

impl Place {
    fn at(start: VariantPosition) -> Place {
        Place { before: Game::from(start), is_continuation: false }
    }
}

/// Beside a board, the position's FEN would only bury the reason.
fn bad_moves(error: &GameError) -> HttpError {
    let message = error.to_string();
    bad_text(
        error.position().map(|at| message.replace(&format!(" in {at}"), "")).unwrap_or(message),
    )
}

fn bad_text(message: impl std::fmt::Display) -> HttpError {
    HttpError::new(StatusCode::BAD_REQUEST, message)
}
