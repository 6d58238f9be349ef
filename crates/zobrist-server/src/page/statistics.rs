//! What was played from the position on the board.

use serde::Serialize;
use zobrist::Game;
use zobrist_db::{MoveOrder, Opening, Query, Results, VariantMove, VariantPosition};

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
    let query =
        Query::reaching(&line).move_orders(MOVE_ORDERS).top_games(GAMES).recent_games(GAMES);
    let found = job.games.explore(&query.clone().filter(choice.filter()))?;
    let count_all = || Ok(job.games.explore(&query)?.results().games());

    let position = line.position();
    let repertoire = job.settings.repertoire.as_ref().zip(position.as_standard());
    let listed = |mv: VariantMove, results, average_rating, opening| ListedMove {
        results,
        uci: mv.to_string(),
        san: position.san(mv),
        average_rating,
        opening,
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
    json(Statistics {
        results: found.results(),
        opening: found.opening(),
        moves,
        move_orders: found.move_orders().iter().map(order).collect(),
        top_games: found.top_games().iter().map(game).collect(),
        recent_games: found.recent_games().iter().map(game).collect(),
        collection_size: job.games.games(),
        description: description(&line),
        explanation: choice.explain(found.results().games(), found.missing_tags(), &count_all),
    })
}

fn description(line: &Game<VariantPosition>) -> String {
    match (line.positions(), line.moves()) {
        ([.., before, _], &[.., mv]) => format!("After {}", numbered(before, mv)),
        _ if *line.start() == line.start().variant().start() => "Starting position".into(),
        _ => "Set-up position".into(),
    }
}
