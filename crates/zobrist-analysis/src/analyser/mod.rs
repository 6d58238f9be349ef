//! Analysing many games: finding the positions that need a search, and storing each result as it comes.

mod annotation;
mod engines;
pub(crate) mod puzzles;
mod walk;

use std::{
    fmt,
    io::Write,
    num::NonZero,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use engines::Engines;
use foldhash::{HashMap, HashSet};
use walk::{History, walk};
use zobrist::{Game, Position};
use zobrist_db::{Collection, GameFilter, MissingTags, ReplayedGame, Variant};
use zobrist_pgn::Evaluation;
use zobrist_syzygy::{ProbeError, Tablebase, Verdict};

use crate::{
    Analysis, EngineChoice, Error, Limit, ScoredLine, Store,
    searcher::is_near_fifty_moves,
    store::{
        SYZYGY,
        record::{Record, StoreKey, key_of},
    },
};

/// A process that is killed outright loses the results of at most this time.
const STORE_INTERVAL: Duration = Duration::from_millis(500);

/// How many searches are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Those that have ended.
    pub done: u64,
    /// All that are needed.
    pub total: u64,
}

type Observer = dyn Fn(Progress) -> Result<(), Error> + Send + Sync;

/// Searches the positions of games that a store lacks, with one engine on each core. The crate's page has an example.
#[derive(Clone)]
#[must_use]
pub struct Analyser {
    engine: EngineChoice,
    limit: Limit,
    threads: usize,
    variations: bool,
    tablebase: Option<Arc<Tablebase>>,
    observer: Arc<Observer>,
}

/// What an [`Analyser`] has done.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysed {
    /// The engine's name in the store.
    pub engine: String,
    /// The games that passed the filter.
    pub games: u64,
    /// The distinct positions with a legal move that were searched now, or taken from a tablebase.
    pub searched: u64,
    /// Those that the store knew well enough.
    pub known: u64,
    /// The searches with a game's history, which are not stored. A repeated position needs one only to be annotated.
    pub with_history: u64,
    /// How often an engine failed, and was started again.
    pub restarts: u64,
    /// The games that the filter dropped for lack of a tag.
    pub missing_tags: MissingTags,
    histories: HashMap<History, Analysis>,
}

/// A position that needs a result.
enum Need {
    Alone(Position),
    WithHistory(History),
}

impl Analyser {
    /// The depth of a search, unless [`Analyser::limit`] sets another limit.
    pub const DEFAULT_DEPTH: u8 = 14;

    /// One with the built-in engine.
    pub fn new() -> Analyser {
        let (engine, limit) = (EngineChoice::default(), Limit::Depth(Analyser::DEFAULT_DEPTH));
        Analyser {
            engine,
            limit,
            threads: 0,
            variations: false,
            tablebase: None,
            observer: Arc::new(|_| Ok(())),
        }
    }

    /// Sets the engine.
    pub fn engine(self, engine: EngineChoice) -> Analyser {
        Analyser { engine, ..self }
    }

    /// Sets when each search ends.
    pub fn limit(self, limit: Limit) -> Analyser {
        Analyser { limit, ..self }
    }

    /// Sets how many cores the engines take together. 0, the default, means all.
    pub fn threads(self, threads: usize) -> Analyser {
        Analyser { threads, ..self }
    }

    /// Takes in the variations too, but for the better lines that an annotation has added.
    pub fn variations(self, variations: bool) -> Analyser {
        Analyser { variations, ..self }
    }

    /// Takes exact results from these tables, where they have them.
    pub fn tablebase(self, tablebase: Option<Tablebase>) -> Analyser {
        Analyser { tablebase: tablebase.map(Arc::new), ..self }
    }

    /// Tells `observer` of the searches, on the calling thread and at least ten times a second. It can end the work by
    /// failing, as with [`Error::stopped`]. All that has been found is then stored.
    pub fn observer(
        self,
        observer: impl Fn(Progress) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Analyser {
        Analyser { observer: Arc::new(observer), ..self }
    }

    /// Searches the positions of the standard games that pass a filter, unless the store knows them well enough.
    ///
    /// # Errors
    ///
    /// If the games cannot be read, the store cannot be written, or the engine fails twice at one position.
    pub fn analyse(
        &self,
        games: &Collection,
        filter: &GameFilter,
        store: &mut Store,
    ) -> Result<Analysed, Error> {
        self.search_games(games, filter, store, false)
    }

    /// As [`Analyser::analyse`], and then writes the text of the games' files with evaluations, glyphs and better lines
    /// added. Nothing else changes, and bad games and those that fail the filter stay.
    ///
    /// # Errors
    ///
    /// As for [`Analyser::analyse`], or if `out` fails.
    pub fn annotate(
        &self,
        games: &Collection,
        filter: &GameFilter,
        store: &mut Store,
        out: &mut dyn Write,
    ) -> Result<Analysed, Error> {
        games.keep_streams()?;
        let filter = &games.resolve_names(filter.clone())?;
        let analysed = self.search_games(&games.clone().salvage(true), filter, store, true)?;
        let source = annotation::Source { analyser: self, analysed: &analysed, store };
        games.annotate(filter, out, |tree| Ok(source.annotate(tree)?))?;
        Ok(analysed)
    }

    fn search_games(
        &self,
        games: &Collection,
        filter: &GameFilter,
        store: &mut Store,
        annotates: bool,
    ) -> Result<Analysed, Error> {
        let engines = Engines::start(self)?;
        let mut analysed = Analysed { engine: engines.name().into(), ..Analysed::default() };
        let (mut needs, mut unstored) = (Vec::new(), Vec::new());
        // A position may come with its history in one game, and alone in another.
        let (mut alone, mut others, mut histories) =
            (HashSet::default(), HashSet::<StoreKey>::default(), HashSet::default());
        let games = games.clone().variant(Variant::Standard).salvage(annotates || self.variations);
        let summary = games.map_games(
            filter,
            |game| self.needs_of(game, annotates),
            |_, found| {
                // An engine's table helps most if a game is searched from its end.
                for (key, need) in found.into_iter().rev() {
                    match need {
                        Need::WithHistory(history) => {
                            others.insert(key);
                            needs.extend(
                                histories
                                    .insert(history.clone())
                                    .then_some(Need::WithHistory(history)),
                            );
                        }
                        Need::Alone(_) if !alone.insert(key) => {}
                        Need::Alone(position) => {
                            let known = store.reusable(&position, &analysed.engine, self.limit)?;
                            let is_exact =
                                known.as_ref().is_some_and(|known| known.engine == SYZYGY);
                            match if is_exact {
                                None
                            } else {
                                self.exact(&Game::from(position.canonical()))?
                            } {
                                Some(exact) => unstored.extend(records(&position, 1, &exact)),
                                None if known.is_some() => analysed.known += 1,
                                None => needs.push(Need::Alone(position)),
                            }
                        }
                    }
                }
                Ok(())
            },
        )?;
        (analysed.games, analysed.missing_tags) = (summary.games, summary.missing_tags);
        analysed.searched =
            (alone.len() + others.difference(&alone).count()) as u64 - analysed.known;
        analysed.with_history = histories.len() as u64;
        drop((alone, others, histories));

        let (name, mut stored_at) = (analysed.engine.clone(), Instant::now());
        let names = &[&name, SYZYGY][..1 + usize::from(!unstored.is_empty())];
        let mut save = |unstored: &mut Vec<Record>| {
            unstored.sort_unstable();
            if unstored.is_empty() {
                Ok(0)
            } else {
                store.add(names, &mut unstored.drain(..).map(Ok))
            }
        };
        let game_of = |job: usize| match &needs[job] {
            Need::Alone(position) => Game::from(position.canonical()),
            Need::WithHistory(history) => history.to_game(),
        };
        let searched = engines.search_all(needs.len(), &game_of, 1, &mut |result| {
            match result.map(|(job, mut lines)| (&needs[job], lines.swap_remove(0))) {
                Some((Need::Alone(position), line)) => {
                    unstored.extend(records(position, 0, &self.credited(line)))
                }
                Some((Need::WithHistory(history), line)) => {
                    let ScoredLine { evaluation, moves, depth, nodes } =
                        self.exact(&history.to_game())?.unwrap_or(line);
                    analysed.histories.insert(
                        history.clone(),
                        Analysis { evaluation, line: moves, depth, nodes, engine: name.clone() },
                    );
                }
                None => {}
            }
            if stored_at.elapsed() > STORE_INTERVAL {
                save(&mut unstored)?;
                stored_at = Instant::now();
            }
            Ok(())
        });
        let saved = save(&mut unstored);
        analysed.restarts = searched?;
        saved.map(|_| analysed)
    }

    /// The built-in engine goes no deeper than 126, and may need fewer nodes than it was allowed.
    fn credited(&self, line: ScoredLine) -> ScoredLine {
        match self.limit {
            _ if self.engine.program.is_some() => line,
            Limit::Depth(depth) => ScoredLine { depth: line.depth.max(depth), ..line },
            Limit::Nodes(nodes) => ScoredLine { nodes: line.nodes.max(nodes), ..line },
        }
    }

    fn needs_of(
        &self,
        game: ReplayedGame<'_>,
        annotates: bool,
    ) -> Result<Vec<(StoreKey, Need)>, zobrist_db::Error> {
        let (Some(mut tree), mut needs) = (game.standard_tree()?, Vec::new()) else {
            return Ok(Vec::new());
        };
        let mut add = |line: &Game, lacks_evaluation: bool| {
            let position = line.position();
            let need = match History::of(line) {
                None => Some(Need::Alone(*position)),
                Some(history) => (is_near_fifty_moves(position) || (annotates && lacks_evaluation))
                    .then_some(Need::WithHistory(history)),
            };
            needs.extend(
                need.filter(|_| position.has_legal_moves()).map(|need| (key_of(position), need)),
            );
        };
        add(&Game::from(tree.start), true);
        walk(&mut tree, self.variations, |line, _, node| {
            add(line, node.deep_evaluation(!line.position().turn()).is_none());
            Ok(())
        })?;
        Ok(needs)
    }

    /// A table that is missing is no fault, since sets may be partial.
    fn exact(&self, game: &Game) -> Result<Option<ScoredLine>, Error> {
        let Some(tables) =
            self.tablebase.as_ref().filter(|tables| tables.may_cover(game.position()))
        else {
            return Ok(None);
        };
        let best = tables
            .rank_moves(game)
            .map(|moves| moves.first().map(|best| (best.mv(), best.verdict())));
        let by_result = |_| {
            tables
                .probe_wdl_moves(game)
                .map(|moves| moves.first().map(|&(mv, wdl)| (mv, wdl.into())))
        };
        let is_damage = |error: &ProbeError| {
            matches!(error, ProbeError::Unreadable { .. } | ProbeError::Damaged { .. })
        };
        let (mv, verdict) = match best
            .or_else(|error| if is_damage(&error) { Err(error) } else { by_result(error) })
        {
            Ok(Some(best)) => best,
            Err(error) if is_damage(&error) => return Err(error.into()),
            _ => return Ok(None),
        };
        let score = match verdict {
            Verdict::Win => Analysis::TABLEBASE_WIN,
            Verdict::Loss => -Analysis::TABLEBASE_WIN,
            _ => 0,
        };
        let evaluation = Evaluation::Centipawns(score).relative_to(game.position().turn());
        Ok(Some(ScoredLine { evaluation, moves: vec![mv], depth: Analysis::EXACT, nodes: 0 }))
    }

    fn engine_count(&self) -> usize {
        let cores = NonZero::new(self.threads).or_else(|| thread::available_parallelism().ok());
        (cores.map_or(1, NonZero::get) / self.engine.threads()).max(1)
    }
}

fn records(position: &Position, engine: u16, line: &ScoredLine) -> impl Iterator<Item = Record> {
    Record::head(
        key_of(position),
        engine,
        line.evaluation,
        line.moves.first().copied(),
        line.depth,
        line.nodes,
    )
    .with_line(&line.moves)
}

impl Default for Analyser {
    fn default() -> Analyser {
        Analyser::new()
    }
}

impl fmt::Debug for Analyser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analyser")
            .field("engine", &self.engine)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}
