//! Reading what is typed or pasted into the page's box, and finding where it belongs.

use std::cmp::Reverse;

use axum::{body::Bytes, http::StatusCode};
use serde::Serialize;
use zobrist::{Color, FenParser, Game};
use zobrist_pgn::{GameError, GameErrorKind, GameResult, GameTree, parse_tree};
use zobrist_variants::VariantPosition;

use super::{
    json,
    notes::Notes,
    pasted::{self, PastedGames},
    tree::{self, LineAddress},
};
use crate::{
    database::Answer,
    http_error::HttpError,
    params::{Params, read_fen},
};

/// No address could hold more moves than this text has.
const MAX_MOVES_BYTES: usize = 256 * 1024;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum ReadText {
    Moves(ReadMoves),
    Games(PastedGames),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ReadMoves {
    #[serde(flatten)]
    line: LineAddress,
    lines: String,
    notes: Notes,
    is_continuation: bool,
}

/// A position that typed moves may start from.
struct Place {
    before: Game<VariantPosition>,
    /// Whether the moves join those on show, and are no line of their own.
    is_continuation: bool,
}

/// The text is the body of the request, or else the parameter `text`. With `file`, it can only be games.
pub(super) fn read(params: &Params, body: Bytes) -> Answer {
    let body = params.text("text")?.map_or(body, |text| text.to_owned().into());
    let (usual, sent) = (params.start(None)?, String::from_utf8_lossy(&body));
    let text = sent.trim_start_matches('\u{feff}').trim();
    if params.flag("file")? == Some(true) || is_whole_game(usual, text) {
        return json(ReadText::Games(pasted::split(body.clone(), usual.variant())?));
    }
    if text.len() > MAX_MOVES_BYTES {
        return Err(HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, "the text is too long"));
    }
    let (Place { mut before, is_continuation }, tree) = if FenParser::looks_like_fen(text) {
        read_position(usual.variant().start(), text)?
    } else {
        let (line, ply) = (params.line_under(usual)?, params.number("ply")?.unwrap_or(usize::MAX));
        read_moves(text, places(after_comments(text), &line, ply)?)?
    };
    let (lines, notes) = (tree::to_text(before.moves(), &tree), Notes::of(before.moves(), &tree));
    for node in &tree.main_line.nodes {
        before.push(node.mv).map_err(HttpError::internal)?;
    }
    json(ReadText::Moves(ReadMoves {
        line: LineAddress::of(&before),
        lines,
        notes,
        is_continuation,
    }))
}

/// It has tags, or else leads from the usual start to a result.
fn is_whole_game(usual: VariantPosition, text: &str) -> bool {
    let moves = after_comments(text);
    let has_result =
        text.split_whitespace().next_back().is_some_and(|word| word.parse::<GameResult>().is_ok());
    let is_played = || match parse_tree(usual.variant().start(), text) {
        Ok(tree) => !tree.main_line.nodes.is_empty(),
        Err(fault) => *fault.kind() == GameErrorKind::TrailingText,
    };
    moves.starts_with('[')
        || (has_result && matches!(first_number(moves), None | Some((1, false))) && is_played())
}

fn after_comments(mut text: &str) -> &str {
    while text.starts_with(['{', ';', '%'])
        && let Some((_, rest)) = text.split_once(if text.starts_with('{') { '}' } else { '\n' })
    {
        text = rest.trim_start();
    }
    text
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
    let tree = parse_tree(start, if is_epd { "" } else { rest })
        .map_err(|cause| bad_moves(rest, &cause))?;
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
            Ok(tree) if tree == GameTree::from_moves(start, &[]) => {
                return Err(bad_text("the text has no move and no FEN"));
            }
            Ok(tree) => return Ok((place, tree)),
            Err(fault) => fault,
        };
        let good_plies = fault.position().map_or(0, |at| plies(at).saturating_sub(plies(&start)));
        faults.push((good_plies, fault));
        // Moves that fit a place at first are meant for it.
        if good_plies > 0 {
            break;
        }
    }
    let furthest = faults.iter().min_by_key(|&&(good_plies, _)| Reverse(good_plies));
    Err(bad_moves(text, &furthest.expect("there is always a place").1))
}

/// Where some text may start, the likeliest first. An illegal move must be an error, so the usual start is among them only
/// if the text can mean nothing else.
fn places(text: &str, line: &Game<VariantPosition>, ply: usize) -> Result<Vec<Place>, HttpError> {
    let (usual, on_board) = (line.start().variant().start(), ply.min(line.moves().len()));
    let within = |ply| Place { before: line.up_to(ply), is_continuation: true };
    let Some((number, is_black)) = first_number(text) else { return Ok(vec![within(on_board)]) };
    let ply_of = |side| {
        line.positions().iter().position(|at| (at.fullmove_number(), at.turn()) == (number, side))
    };
    let whites = ply_of(Color::White).filter(|_| !is_black);
    // People also write `2. e6` for the move that Black has to make on the board, but `1. e5` is more often a slip.
    let blacks =
        ply_of(Color::Black).filter(|&at| is_black || (at == on_board && (number > 1 || at == 0)));
    let places = Vec::from_iter(whites.into_iter().chain(blacks).map(within));
    if !places.is_empty() {
        Ok(places)
    } else if number <= 1 && !is_black {
        Ok(vec![Place::at(usual)])
    } else if *line.start() != usual {
        // A FEN often has no true move number.
        Ok(vec![within(on_board)])
    } else {
        let (reached, turn) = (line.position().fullmove_number(), line.position().turn());
        Err(bad_text(format!(
            "the moves begin at move {number}, but the line ends before move {reached} of {turn}"
        )))
    }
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

/// Beside a board, the position's FEN would only bury the reason. The box shows one line, so the error quotes the place.
pub(super) fn bad_moves(text: &str, error: &GameError) -> HttpError {
    const CONTEXT_BYTES: usize = 24;
    let message = error.to_string();
    let fault = bad_text(
        error.position().map(|at| message.replace(&format!(" in {at}"), "")).unwrap_or(message),
    );
    if text.len() <= CONTEXT_BYTES {
        return fault;
    }
    let at = text.floor_char_boundary(error.offset());
    let [start, end] = [at.saturating_sub(CONTEXT_BYTES), at + CONTEXT_BYTES]
        .map(|at| text.floor_char_boundary(at));
    let (indent, marks) = (
        " ".repeat(text[start..at].chars().count()),
        "^".repeat(error.text().chars().count().clamp(1, 12)),
    );
    fault.with_excerpt(&format!(
        "{}\n{indent}{marks}",
        text[start..end].replace(char::is_whitespace, " ")
    ))
}

fn bad_text(message: impl std::fmt::Display) -> HttpError {
    HttpError::new(StatusCode::BAD_REQUEST, message)
}
