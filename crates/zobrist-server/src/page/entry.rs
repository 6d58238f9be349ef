//! Reading what is typed or pasted into the page's box, and finding where it belongs.

use std::cmp::Reverse;

use axum::{
    Json,
    body::{self, Body},
    http::StatusCode,
};
use serde_json::Value;
use tokio::time::timeout;
use zobrist::{Color, FenParser, Position};
use zobrist_pgn::{AnyGame, AnyPosition, GameError, GameTree, parse_tree};

use super::tree;
use crate::{
    params::Params,
    refusal::Refusal,
    rules::{Rules, Usual, by_rules},
    server::PATIENCE,
};

const MAX_TEXT_BYTES: usize = 256 * 1024;

/// A position that typed moves may start from.
struct Place<P: Rules> {
    before: P::Game,
    /// Whether the moves go on with the line on show, and are no line of their own.
    is_continuation: bool,
}

/// The text is the body of the request, or else the parameter `text`.
pub(super) async fn read(params: Params, body: Body) -> Result<Json<Value>, Refusal> {
    let too_long = format!("the text has more than {} KiB", MAX_TEXT_BYTES >> 10);
    let bytes = timeout(PATIENCE, body::to_bytes(body, MAX_TEXT_BYTES)).await;
    let bytes =
        bytes.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the text never came"))?;
    let bytes = bytes.map_err(|_| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, too_long))?;
    let sent = String::from_utf8_lossy(&bytes);
    let text = params.text("text")?.unwrap_or(&sent).trim_start_matches('\u{feff}').trim();
    // A pasted game may name its own variant.
    let named = parse_tree(Position::START, text).err().and_then(|fault| fault.variant());
    let usual = if named.is_some() { Usual::of(named) } else { params.usual(None)? };
    by_rules!(read_text, usual, &params, text).map(Json)
}

fn read_text<P: Rules>(usual: P, params: &Params, text: &str) -> Result<Value, Refusal> {
    let (Place { mut before, is_continuation }, tree) = if FenParser::looks_like_fen(text) {
        read_position(usual.usual_start(), text)?
    } else if text.starts_with(['[', '{', ';', '%']) {
        read_moves(text, vec![Place::at(usual.usual_start())])?
    } else {
        let (line, ply) = (params.line(usual)?, params.number("ply")?.unwrap_or(usize::MAX));
        read_moves(text, places::<P>(text, &line, ply)?)?
    };
    // A `FEN` tag takes the place of the start.
    if *before.position() != tree.start {
        before = P::Game::from_position(tree.start);
    }
    let lines = tree::to_text(before.moves(), &tree);
    for node in &tree.main_line.nodes {
        before.push(node.mv).map_err(Refusal::internal)?;
    }
    let mut has_notes = !tree.main_line.comments.is_empty();
    tree.walk(|_, _, node| has_notes |= !(node.comments.is_empty() && node.glyphs.is_empty()))
        .map_err(Refusal::internal)?;
    let mut answer = tree::line_json(&before);
    answer["lines"] = lines.into();
    answer["isContinuation"] = is_continuation.into();
    answer["hadNotes"] = has_notes.into();
    Ok(answer)
}

/// A FEN, which moves or the operations of an EPD line may follow.
fn read_position<P: Rules>(usual: P, text: &str) -> Result<(Place<P>, GameTree<P>), Refusal> {
    let words = Vec::from_iter(text.split_whitespace());
    let fields = &words[..P::count_fen_words(&words)];
    let rest = fields.iter().fold(text, |rest, field| rest[field.len()..].trim_start());
    let start = usual.read_fen(&fields.join(" "));
    let start = start.map_err(|cause| refuse(format_args!("bad FEN: {cause}")))?;
    let is_epd = rest.ends_with(';') && usual.read_fen(text).is_ok();
    let tree =
        parse_tree(start, if is_epd { "" } else { rest }).map_err(|cause| blame::<P>(&cause))?;
    Ok((Place::at(start), tree))
}

fn read_moves<P: Rules>(
    text: &str,
    places: Vec<Place<P>>,
) -> Result<(Place<P>, GameTree<P>), Refusal> {
    let mut faults = Vec::new();
    for place in places {
        let start = *place.before.position();
        let fault = match parse_tree(start, text) {
            Ok(tree) if tree.main_line.nodes.is_empty() && tree.start == start => {
                return Err(refuse("the text has no move and no FEN"));
            }
            Ok(tree) => return Ok((place, tree)),
            Err(fault) => fault,
        };
        let good_plies =
            P::place_of(&fault).map_or(0, |at| plies(at).saturating_sub(plies(&start)));
        faults.push((good_plies, fault));
        // Moves that fit the board at first are meant for it, so a slip must not start a new line.
        if place.is_continuation && good_plies > 0 {
            break;
        }
    }
    let furthest = faults.iter().min_by_key(|&&(good_plies, _)| Reverse(good_plies));
    Err(blame::<P>(&furthest.expect("there is always a place").1))
}

/// Where some text may start, the likeliest first.
fn places<P: Rules>(text: &str, line: &P::Game, ply: usize) -> Result<Vec<Place<P>>, Refusal> {
    let usual = line.start().usual_start();
    let afresh = Place::at(usual);
    let within = |ply, is_continuation| Place { before: tree::cut(line, ply), is_continuation };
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
        return Err(refuse(gap));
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

fn plies(position: &impl AnyPosition) -> u64 {
    2 * u64::from(position.fullmove_number()) + position.turn().pick(0, 1)
}

impl<P: Rules> Place<P> {
    fn at(start: P) -> Place<P> {
        Place { before: P::Game::from_position(start), is_continuation: false }
    }
}

/// Beside a board, the position's FEN would only bury the reason.
fn blame<P: Rules>(error: &GameError) -> Refusal {
    let message = error.to_string();
    refuse(
        P::place_of(error).map(|at| message.replace(&format!(" in {at}"), "")).unwrap_or(message),
    )
}

fn refuse(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, message)
}
