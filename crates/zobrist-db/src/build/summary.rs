//! Working out the totals of a frequent position.

use std::ops::ControlFlow;

use foldhash::HashMap;
use zobrist::{Move, Position};

use super::{
    Draft,
    seal::{OWN_LINE, Sighting},
};
use crate::{
    Matching, Ratings, Results,
    format::totals::{Example, MoveTotals, OpeningTags, Totals},
    ranking::{Order, Shortlist},
    target::{Target, Visit},
};

/// As many as the Lichess explorer gives.
const LISTED_GAMES: usize = 15;
/// Totals hold whole lines, so for copies of a very long game they would grow with its square.
const DEEPEST_MEAN_PLY: usize = 100;

/// The encoded totals of the first position with the sightings' key, or nothing.
pub(super) fn summarize(draft: &Draft, sightings: &[Sighting]) -> Vec<u8> {
    let plies: usize = sightings.iter().map(|sighting| usize::from(sighting.ply)).sum();
    if plies > DEEPEST_MEAN_PLY * sightings.len() {
        return Vec::new();
    }
    let games = || sightings.chunk_by(|a, b| a.posting == b.posting);
    let first = games().take(1).flatten().min_by_key(|sighting| sighting.ply);
    let position = first.map_or(Position::START, |first| position_at(draft, first));

    let mut summary = Summary::new(draft, position);
    for in_game in games() {
        if let Some(visit) = summary.count_order(in_game) {
            summary.count_game(Example { game: in_game[0].posting.game(), visit });
        }
    }
    summary.encode(position)
}

fn position_at(draft: &Draft, sighting: &Sighting) -> Position {
    let mut position = Position::START;
    let walked = draft.line(sighting.posting.game()).walk(|step| {
        position = *step.position;
        if step.ply < sighting.ply.into() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    walked.expect(OWN_LINE);
    position
}

struct Summary<'a> {
    draft: &'a Draft,
    target: Target,
    moves: HashMap<Option<Move>, MoveTotals>,
    openings: HashMap<(Option<Move>, OpeningTags), u64>,
    orders: HashMap<Vec<u8>, u64>,
    top_games: Shortlist<Example>,
    recent_games: Shortlist<Example>,
    prefix: Vec<u8>,
}

impl<'a> Summary<'a> {
    fn new(draft: &'a Draft, position: Position) -> Summary<'a> {
        Summary {
            draft,
            target: Target::new(position, Matching::Position),
            moves: HashMap::default(),
            openings: HashMap::default(),
            orders: HashMap::default(),
            top_games: Shortlist::new(Order::Top, LISTED_GAMES),
            recent_games: Shortlist::new(Order::Recent, LISTED_GAMES),
            prefix: Vec::new(),
        }
    }

    /// Counts a game's move order, unless only its key matches. A game needs no replay if it has the
    /// key once, after moves that are known to lead to the position.
    fn count_order(&mut self, in_game: &[Sighting]) -> Option<Visit> {
        let line = self.draft.line(in_game[0].posting.game());
        if let &[Sighting { ply, next_move, bits, .. }] = in_game {
            line.copy_prefix(ply.into(), bits as usize, &mut self.prefix);
            if let Some(games) = self.orders.get_mut(&self.prefix) {
                *games += 1;
                return Some(Visit { ply: ply.into(), next_move });
            }
        }
        let (visit, bits) = self.target.find_in_line(line).expect(OWN_LINE)?;
        line.copy_prefix(visit.ply, bits, &mut self.prefix);
        *self.orders.entry(self.prefix.clone()).or_default() += 1;
        Some(visit)
    }

    fn count_game(&mut self, example: Example) {
        let (entry, mv) = (&self.draft.entries[example.game], example.visit.next_move);
        let totals = self.moves.entry(mv).or_insert_with(|| MoveTotals {
            first: example,
            results: Results::default(),
            ratings: Ratings::default(),
            openings: Vec::new(),
        });
        totals.results.count(entry.result);
        totals.ratings.count(entry.facts.ratings);
        *self.openings.entry((mv, entry.opening)).or_default() += 1;
        self.top_games.offer(entry.facts, example.game as u64, || example);
        self.recent_games.offer(entry.facts, example.game as u64, || example);
    }

    /// Sorts everything, so that the same games always give the same bytes.
    fn encode(self, position: Position) -> Vec<u8> {
        let mut moves: Vec<_> = self.moves.into_values().collect();
        moves.sort_unstable_by_key(|totals| totals.first.game);
        for totals in &mut moves {
            let own =
                self.openings.iter().filter(|((mv, _), _)| *mv == totals.first.visit.next_move);
            totals.openings = own.map(|(&(_, tags), &games)| (tags, games)).collect();
            totals.openings.sort_unstable();
        }
        let mut orders: Vec<_> =
            self.orders.iter().map(|(line, &games)| (&line[..], games)).collect();
        orders.sort_unstable();
        let totals = Totals {
            position: position.canonical().pack(),
            moves,
            top_games: self.top_games.into_games().collect(),
            recent_games: self.recent_games.into_games().collect(),
            orders,
        };
        totals.encode()
    }
}
