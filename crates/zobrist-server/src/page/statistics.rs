//! What was played from the position on the board.

use std::cell::OnceCell;

use serde::Serialize;
use zobrist::Game;
use zobrist_db::{
    Collection, MoveOrder, Opening, Query, Results, Variant, VariantMove, VariantPosition,
};

use super::{
    choice::{Choice, Explanation},
    games::{ListedGame, numbered},
    json,
    repertoire::Mark,
    tree::LineAddress,
};
use crate::{
    database::{Answer, Job},
    params::Params,
};

const MOVE_ORDERS: usize = 5;
const ALL_MOVE_ORDERS: usize = 5000;
const GAMES: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Statistics<'a> {
    #[serde(flatten)]
    results: Results,
    opening: Option<&'a Opening>,
    moves: Vec<ListedMove<'a>>,
    move_orders: Vec<ListedOrder>,
    top_games: Vec<ListedGame<'a>>,
    recent_games: Vec<ListedGame<'a>>,
    collection_size: Option<u64>,
    /// Stands in for the name of an opening.
    description: String,
    faults: Vec<String>,
    explanation: Explanation<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ListedMove<'a> {
    #[serde(flatten)]
    results: Results,
    uci: String,
    san: String,
    average_rating: Option<u16>,
    opening: Option<&'a Opening>,
    repertoire: Option<Mark>,
    evaluation: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListedOrder {
    line: LineAddress,
    text: String,
    games: u64,
}

pub(super) fn statistics(job: &Job<'_>, params: &Params) -> Answer {
    let (line, choice) = (params.line()?, Choice::new(job, params)?);
    let orders = if params.flag("orders")? == Some(true) { ALL_MOVE_ORDERS } else { MOVE_ORDERS };
    let query = Query::reaching(&line).move_orders(orders).top_games(GAMES).recent_games(GAMES);
    let found = job.games.explore(&query.clone().filter(choice.filter()))?;
    let count_all = || Ok(job.games.explore(&query)?.results().games());

    let position = line.position();
    // The games matter more than a repertoire or a store that cannot be read.
    let (repertoire, store) = (job.settings.latest_repertoire(), job.settings.store());
    let mut faults = Vec::from_iter(
        [repertoire.as_ref().err(), store.as_ref().err()]
            .into_iter()
            .flatten()
            .map(ToString::to_string),
    );
    let (repertoire, store) = (repertoire.ok().flatten(), store.ok().flatten());
    let repertoire = repertoire.as_deref().zip(position.as_standard());
    let store_fault = OnceCell::new();
    let evaluation = |mv: VariantMove| {
        let found = store.as_ref()?.after(position.as_standard()?, mv.to_standard()?);
        Some(format!("{:+}", found.map_err(|error| store_fault.set(error.to_string())).ok()??))
    };
    let listed = |mv: VariantMove, results, average_rating, opening| ListedMove {
        results,
        uci: mv.to_string(),
        san: position.san(mv),
        average_rating,
        opening,
        evaluation: evaluation(mv),
        repertoire: repertoire
            .and_then(|(repertoire, at)| Mark::of(repertoire, at, mv.to_standard()?)),
    };
    let mut moves = Vec::from_iter(found.moves().iter().map(|stats| {
        listed(
            stats.mv,
            stats.results,
            stats.ratings.average_of(position.turn()),
            stats.opening.as_ref(),
        )
    }));
    let prepared = repertoire.map(|(repertoire, at)| repertoire.moves_from(at)).unwrap_or_default();
    for mv in prepared.into_iter().map(Into::into) {
        if found.moves().iter().all(|stats| stats.mv != mv) {
            moves.push(listed(mv, Results::default(), None, None));
        }
    }
    let order = |MoveOrder { line, games, .. }: &MoveOrder| ListedOrder {
        line: LineAddress::of(line),
        text: line.to_movetext(),
        games: *games,
    };
    let game = |found| ListedGame::new(found, Some(position));
    faults.extend(store_fault.get().cloned());
    json(Statistics {
        faults,
        results: found.results(),
        opening: found.opening(),
        moves,
        move_orders: found.move_orders().iter().map(order).collect(),
        top_games: found.top_games().iter().map(game).collect(),
        recent_games: found.recent_games().iter().map(game).collect(),
        collection_size: games_of(&job.games, position.variant()),
        description: description(&line),
        explanation: choice.explain(found.results().games(), found.missing_tags(), &count_all),
    })
}

fn games_of(games: &Collection, variant: Variant) -> Option<u64> {
    let counts = games.variants().into_iter();
    let others: u64 = counts
        .filter(|&(other, _)| variant == Variant::Standard || other == variant)
        .map(|(_, games)| games)
        .sum();
    games.games().map(|all| if variant == Variant::Standard { all - others } else { others })
}

fn description(line: &Game<VariantPosition>) -> String {
    match (line.positions(), line.moves()) {
        ([.., before, _], &[.., mv]) => format!("After {}", numbered(before, mv)),
        _ if *line.start() == line.start().variant().start() => "Starting position".into(),
        _ => "Set-up position".into(),
    }
}
