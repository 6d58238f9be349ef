//! What was played from the position on the board.

use serde_json::{Value, json};
use zobrist_db::{Exploration, MoveOrder, Query};
use zobrist_pgn::{AnyGame, AnyPosition};

use super::{choice::Choice, games, repertoire, tree};
use crate::{database::Job, lichess, params::Params, refusal::Refusal, rules::Rules};

const MOVE_ORDERS: usize = 5;
const GAMES: usize = 8;

pub(super) fn statistics<P: Rules>(
    usual: P,
    job: &Job<'_>,
    params: &Params,
) -> Result<Value, Refusal> {
    let (line, choice) = (params.line(usual)?, Choice::new(job, params)?);
    let query =
        Query::reaching(&line).move_orders(MOVE_ORDERS).top_games(GAMES).recent_games(GAMES);
    let found = job.games.explore(&query.clone().filter(choice.filter()), job.watch())?;
    let count_all = || Ok(job.games.explore(&query, job.watch())?.results().games());

    let mut report = report(line.position(), &found);
    if let Some((repertoire, position)) =
        job.settings.repertoire.as_ref().zip(line.position().as_chess())
    {
        repertoire::mark_moves(repertoire, position, &mut report["moves"]);
    }
    report["collectionSize"] = job.games.games().into();
    report["description"] = description(&line).into();
    report["explanation"] =
        choice.explain(found.results().games(), found.missing_tags(), &count_all);
    Ok(report)
}

fn description(line: &impl AnyGame) -> String {
    match (line.positions(), line.moves()) {
        ([.., before, _], &[.., mv]) => format!("After {}", numbered(before, mv)),
        _ if *line.start() == line.start().usual_start() => "Starting position".into(),
        _ => "Set-up position".into(),
    }
}

pub(super) fn numbered<P: AnyPosition>(position: &P, mv: P::Move) -> String {
    let dots = position.turn().pick(".", "…");
    format!("{}{dots} {}", position.fullmove_number(), &*position.san(mv))
}

fn report<P: Rules>(position: &P, found: &Exploration<P>) -> Value {
    let order = |order: &MoveOrder<P>| {
        let text = order.line.to_movetext();
        json!({ "line": tree::line_json(&order.line), "text": text, "games": order.games })
    };
    let game = |found| games::listed(found, Some(position));
    let moves = found.moves().iter().map(|stats| lichess::move_stats(position, stats));
    let mut report = lichess::results(found.results());
    report["opening"] = found.opening().map(lichess::opening).into();
    report["moves"] = moves.collect();
    report["moveOrders"] = found.move_orders().iter().map(order).collect();
    report["topGames"] = found.top_games().iter().map(game).collect();
    report["recentGames"] = found.recent_games().iter().map(game).collect();
    report
}
