//! A repertoire beside the games.

use serde_json::{Value, json};
use zobrist::{Move, Position};
use zobrist_db::{Gap, Repertoire, Results};
use zobrist_pgn::{GameFilter, format_line};

use super::{choice::Choice, games, tree};
use crate::{database::Job, lichess, params::Params, refusal::Refusal};

/// Marks the listed moves, and adds those of the repertoire that no game has played.
pub(super) fn mark_moves(repertoire: &Repertoire, position: &Position, listed: &mut Value) {
    let Value::Array(listed) = listed else { return };
    let prepared = repertoire.moves_from(position);
    let mark = |mv: Move| {
        let is_reply = position.turn() != repertoire.color();
        if repertoire.has_gap(position, mv) {
            return Some("gap");
        }
        let transposes =
            is_reply && !repertoire.moves_from(&position.play_unchecked(mv)).is_empty();
        (prepared.contains(&mv) || transposes).then_some("prepared")
    };
    let mut unplayed = prepared.clone();
    for object in &mut *listed {
        let mv = object["uci"].as_str().and_then(|uci| position.parse_move(uci).ok());
        object["repertoire"] = mv.and_then(mark).into();
        unplayed.retain(|&other| Some(other) != mv);
    }
    for mv in unplayed {
        let mut object = lichess::results(Results::default());
        object["uci"] = mv.to_string().into();
        object["san"] = position.san(mv).as_str().into();
        object["repertoire"] = mark(mv).into();
        listed.push(object);
    }
}

pub(super) fn gaps(job: &Job<'_>, params: &Params) -> Result<Value, Refusal> {
    let none = || Refusal::not_found("the server was started without a repertoire");
    let repertoire = job.settings.repertoire.as_ref().ok_or_else(none)?;
    if params.color()?.is_some_and(|color| color != repertoire.color()) {
        let side = repertoire.color();
        return Err(Refusal::bad("color", format_args!("the repertoire is {side}'s")));
    }
    let (choice, (offset, limit)) = (Choice::new(job, params)?, games::page(params)?);
    let find = |filter| repertoire.gaps(job.games, &filter, job.watch());
    let found = find(choice.filter())?;
    let count_all = || Ok(find(GameFilter::new())?.games());

    let listed = |gap: &Gap| {
        let mut line = repertoire.line_to(&gap.position)?;
        line.push(gap.mv).ok()?;
        let mut object = lichess::results(gap.results);
        object["line"] = tree::line_json(&line);
        object["text"] = format_line(&line).into();
        object["chance"] = gap.chance.into();
        object["opening"] = gap.opening.as_ref().map(lichess::opening).into();
        Some(object)
    };
    Ok(json!({
        "count": found.gaps().len(),
        "games": found.games(),
        "coverage": found.coverage(),
        "untested": found.untested(),
        "warning": repertoire.orientation_warning(),
        "gaps": Value::from_iter(found.gaps().iter().skip(offset).take(limit).filter_map(listed)),
        "explanation": choice.explain(found.games(), found.missing_tags(), &count_all),
    }))
}
