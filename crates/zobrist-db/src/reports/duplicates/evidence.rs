//! Whether two games that share a position are one game.
//!
//! Players do repeat short draws, and even long forced ones. So the shorter a game is, the more its
//! tags must agree. Losing a real game is far worse than keeping a copy.

use zobrist_pgn::{Date, GameResult, TimeOfDay};

use super::{
    candidate::Candidate,
    keys::{LONG, SHORT},
};
use crate::{Difference, PlayerName, reports::differ};

/// Two games that differ in one of these were played at different times.
const IDENTIFYING_TAGS: [&str; 6] =
    ["UTCTime", "Time", "StartTime", "GameStartTime", "GameId", "Link"];

/// Whether `game` is a copy of `kept`, and can go without any of its notes being lost.
pub(crate) fn is_copy(game: &Candidate, kept: &Candidate) -> bool {
    // Without a result or a date, a game is likely a line of analysis, whose move order matters.
    let is_line = |game: &Candidate| game.result.is_none() && date(game).is_none();
    let has_tags = |game: &Candidate| game.tags.explicit().next().is_some();
    let loses_result = game.result.is_some() && kept.result.is_none();
    (has_tags(game) || has_tags(kept))
        && !loses_result
        && contradiction(game, kept).is_none()
        && (game.has_moves_of(kept) || !(is_line(game) || is_line(kept)))
        && (game.plies() >= LONG || (have_same_players(game, kept) && is_same_occasion(game, kept)))
        && has_all_notes(kept, game)
}

/// The weightiest fact that both games know, and that shows them to be two.
pub(crate) fn contradiction(a: &Candidate, b: &Candidate) -> Option<Difference> {
    let (is_same_event, is_same_round) = (texts_agree(a, b, "Event"), rounds_agree(a, b));
    let is_same_date = dates_agree(a, b);
    let is_draw = [a, b].iter().any(|game| game.result == Some(GameResult::Draw));
    // Sources that name an event differently often number its rounds differently too.
    let rounds_differ = is_same_round == Some(false)
        && (is_same_event != Some(false) || (is_draw && !is_same_day(a, b)));
    // Within one event, a source may give each game the date of the first round.
    let dates_differ = is_same_date == Some(false)
        && (is_same_event != Some(true) || (is_draw && is_same_round != Some(true)));
    let sites = [a, b].map(|game| game.tag("Site").filter(|site| site.contains("://")));
    if differ(sites) || IDENTIFYING_TAGS.iter().any(|name| times_differ(a.tag(name), b.tag(name))) {
        Some(Difference::Time)
    } else if !players_could_agree(a, b) {
        Some(Difference::Players)
    } else if dates_differ || differ([a, b].map(|game| date(game).map(Date::year))) {
        Some(Difference::Date)
    } else if rounds_differ {
        Some(Difference::Round)
    } else {
        differ([a.result, b.result]).then_some(Difference::Result)
    }
}

/// One surname may be misspelled or transcribed in another way, if the other name agrees.
fn players_could_agree(a: &Candidate, b: &Candidate) -> bool {
    let [white, black] = [0, 1].map(|side| (&a.names[side], &b.names[side]));
    let could_agree =
        |(a, b): (&PlayerName, &PlayerName)| a.is_unknown() || b.is_unknown() || a.agrees_with(b);
    (could_agree(white) && could_agree(black))
        || (is_same_player(white) && black.0.resembles(black.1))
        || (is_same_player(black) && white.0.resembles(white.1))
}

pub(crate) fn have_same_players(a: &Candidate, b: &Candidate) -> bool {
    a.names.iter().zip(&b.names).all(is_same_player)
}

fn is_same_player((a, b): (&PlayerName, &PlayerName)) -> bool {
    !a.is_unknown() && !b.is_unknown() && a.agrees_with(b)
}

/// What the tags of a game that is not long must show.
pub(crate) fn is_same_occasion(game: &Candidate, kept: &Candidate) -> bool {
    let [tags, kept_tags] = [game, kept].map(|game| {
        let mut tags: Vec<_> = game.tags.explicit().collect();
        tags.sort_unstable();
        tags
    });
    if tags == kept_tags {
        return true;
    }
    if dates_agree(game, kept) != Some(true) || rounds_agree(game, kept) == Some(false) {
        return false;
    }
    let agree = |name| texts_agree(game, kept, name) == Some(true);
    let is_same_meeting = is_same_day(game, kept) || agree("Event") || agree("Site");
    let is_same_round = rounds_agree(game, kept) == Some(true) || agree("UTCTime");
    // Nobody loses the same game twice to one opponent.
    let is_decisive = game.result.is_some_and(|result| result != GameResult::Draw);
    if game.plies() < SHORT {
        is_same_meeting && is_same_round
    } else {
        is_same_meeting || is_same_round || is_decisive
    }
}

pub(crate) fn has_all_notes(kept: &Candidate, game: &Candidate) -> bool {
    // Most copies are the very text, and taking notes apart costs many times what reading them did.
    if game.text == kept.text {
        return true;
    }
    match game.notes() {
        Some(notes) => notes.is_empty() || kept.notes().is_some_and(|all| notes.is_subset(all)),
        None => game.text.split_whitespace().eq(kept.text.split_whitespace()),
    }
}

/// Whether the tag is the same in any case, if both games have it.
fn texts_agree(a: &Candidate, b: &Candidate, name: &str) -> Option<bool> {
    Some(a.tag(name)?.to_lowercase() == b.tag(name)?.to_lowercase())
}

/// One round may say more than the other, as `5.12` does beside `5`.
fn rounds_agree(a: &Candidate, b: &Candidate) -> Option<bool> {
    let [a, b] = [a, b].map(|game| round_parts(game.tag("Round").unwrap_or_default()));
    (!a.is_empty() && !b.is_empty()).then(|| a.iter().zip(&b).all(|(a, b)| a == b))
}

/// `Round 07b` gives `7` and `b`. A 0 stands for an unknown part, and gives nothing.
fn round_parts(round: &str) -> Vec<String> {
    let chars: Vec<_> = round.to_lowercase().chars().collect();
    let runs = chars.chunk_by(|a, b| {
        (a.is_numeric(), a.is_alphabetic()) == (b.is_numeric(), b.is_alphabetic())
    });
    let parts = runs
        .filter(|run| run[0].is_alphanumeric())
        .map(|run| run.iter().skip_while(|&&c| c == '0').collect::<String>());
    parts.filter(|part| !matches!(&part[..], "" | "round" | "rd" | "r")).collect()
}

fn date(game: &Candidate) -> Option<Date> {
    game.tags.date()
}

/// Whether the dates may be one day, if both games have one.
fn dates_agree(a: &Candidate, b: &Candidate) -> Option<bool> {
    let (a, b) = (date(a)?, date(b)?);
    Some(!a.is_surely_before(b) && !b.is_surely_before(a))
}

fn is_same_day(a: &Candidate, b: &Candidate) -> bool {
    date(a).is_some_and(|date| date.day().is_some()) && date(a) == date(b)
}

fn times_differ(a: Option<&str>, b: Option<&str>) -> bool {
    match [a, b].map(|text| text.and_then(TimeOfDay::from_tag)) {
        [Some(a), Some(b)] => a != b,
        _ => differ([a, b]),
    }
}
