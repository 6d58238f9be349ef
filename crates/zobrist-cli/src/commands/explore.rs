//! `zobrist explore`

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use serde::Serialize;
use zobrist::Color;
use zobrist_analysis::Analysis;
use zobrist_db::{
    Evaluation, Exploration, FoundGame, Opening, Query, Results, Score, VariantPosition,
};

use crate::{
    args::{DbArgs, EvalsArg, FilterArgs, KnownEvals, PositionArgs, VariantArg},
    found_game,
    json::{self, Asked, List, Match, Played, Totals},
    output::{self, BOLD, DIM, counted, escaped, grouped, percentages},
    reading::ReadArgs,
    report::write_evaluated_scores,
    table::{Left, Right, write_fitted, write_table},
};

/// Show what was played from a position in your games, whatever move order reached it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  zobrist explore \"1. d4 Nf6 2. c4 e6\" --db games.pgn --since 2020"
)]
pub struct Explore {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    variant: VariantArg,

    #[command(flatten)]
    db: DbArgs,

    /// How many move orders and games to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,

    /// Count the moves in variations too
    #[arg(long)]
    variations: bool,

    #[command(flatten)]
    evals: EvalsArg,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Explore {
    pub fn run(self) -> Result<()> {
        let game = &self.position.line(self.variant.get())?;
        let (games, monitor) = self.read.start(self.db.open()?, self.variant.get())?;
        let filter = self.filter.to_filter(&games)?;
        let (is_filtered, has_player) = (!filter.is_empty(), filter.has_player());
        let query = Query::reaching(game).filter(filter).move_orders(self.top).top_games(self.top);
        let query = query.variations(self.variations);
        let found = games.explore(&query)?;
        let verdict = monitor.finish(found.missing_tags())?;
        self.explain_variations(&found);
        if has_player && self.filter.options.color.is_none() {
            output::print_note(
                "this pools the player's games with both colours; --color white or black takes one",
            );
        }

        let is_sample = self.db.is_sample();
        let evals = Evals::new(&self.evals.if_readable(), game.position(), &found);
        if self.json {
            json::print(&to_json(game.position(), &found, &evals, is_sample))?;
        } else {
            let mut out = output::stdout();
            output::write_board(&mut out, game)?;
            write_report(&mut out, game.position(), &found, &evals, is_filtered)?;
        }
        self.db.mention_sample(!self.json)?;
        verdict.check()
    }

    fn explain_variations(&self, found: &Exploration) {
        if found.has_variations() && !self.variations {
            output::print_note(
                "the games have variations, whose moves count only with --variations",
            );
        }
        if found.bad_variations() > 0 {
            output::print_warning(format_args!(
                "in {} with a bad variation, that line counts only up to its fault; `scan --variations` shows where",
                counted(found.bad_variations(), "game")
            ));
        }
    }
}

/// What the store knows of the position, and of each move from it.
struct Evals {
    own: Option<Analysis>,
    moves: Vec<Option<Evaluation>>,
}

impl Evals {
    fn new(known: &KnownEvals, position: &VariantPosition, found: &Exploration) -> Evals {
        let position = position.as_standard();
        let after = |mv: Option<zobrist::Move>| {
            position.zip(mv).and_then(|(position, mv)| known.ask(|store| store.after(position, mv)))
        };
        Evals {
            own: position.and_then(|position| known.ask(|store| store.probe(position))),
            moves: found.moves().iter().map(|stats| after(stats.mv.to_standard())).collect(),
        }
    }
}

#[derive(Serialize)]
struct ExploreJson<'a> {
    #[serde(flatten)]
    asked: Asked,
    sample: bool,
    #[serde(flatten)]
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Score>,
    opening: Option<&'a Opening>,
    eval: Option<Evaluation>,
    moves: List<'a, ExploreMoveJson<'a>>,
    move_orders: List<'a, OrderJson>,
    top_games: List<'a, Match<'a>>,
}

#[derive(Serialize)]
struct ExploreMoveJson<'a> {
    #[serde(flatten)]
    played: Played,
    #[serde(flatten)]
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Score>,
    average_rating: Option<u16>,
    eval: Option<Evaluation>,
    opening: Option<&'a Opening>,
}

#[derive(Serialize)]
struct OrderJson {
    moves: String,
    games: u64,
    start: String,
}

fn to_json<'a>(
    position: &'a VariantPosition,
    found: &'a Exploration,
    evals: &'a Evals,
    sample: bool,
) -> ExploreJson<'a> {
    let moves = found.moves().iter().zip(&evals.moves).map(|(stats, &eval)| ExploreMoveJson {
        eval,
        played: Played::new(position, stats.mv),
        totals: stats.results.into(),
        player: stats.player_score,
        average_rating: stats.ratings.average(),
        opening: stats.opening.as_ref(),
    });
    let orders = found.move_orders().iter().map(|order| OrderJson {
        moves: order.line.to_movetext(),
        games: order.games,
        start: order.line.start().fen(),
    });
    ExploreJson {
        asked: Asked::new(position),
        sample,
        totals: found.results().into(),
        player: found.player_score(),
        opening: found.opening(),
        eval: evals.own.as_ref().map(|own| own.evaluation),
        moves: List::new(moves),
        move_orders: List::new(orders),
        top_games: List::new(found.top_games().iter().map(|game| Match::new(game, Some(position)))),
    }
}

fn write_report(
    out: &mut impl Write,
    position: &VariantPosition,
    found: &Exploration,
    evals: &Evals,
    is_filtered: bool,
) -> io::Result<()> {
    let total = found.results();
    let mut fields =
        vec![("FEN", position.to_string()), ("Key", format!("{BOLD}{}{BOLD:#}", position.key()))];
    fields.extend(found.opening().map(|opening| ("Opening", escaped(&opening.to_string()))));
    fields.extend(evals.own.as_ref().map(|own| {
        let best = output::or_blank(
            own.best_move().map(|mv| format!(" with {}", position.san(mv.into()))),
        );
        (
            "Eval",
            format!(
                "{:+}{best}  {DIM}{}, depth {}{DIM:#}",
                own.evaluation,
                escaped(&own.engine),
                own.depth
            ),
        )
    }));
    output::write_fields(out, &fields)?;
    if total.games() == 0 {
        let which = if is_filtered { " that passes the filters" } else { "" };
        return writeln!(out, "\nNo game{which} reaches this position.");
    }

    writeln!(out)?;
    match found.player_score() {
        Some(score) => write_player_moves(out, position, found, evals, score)?,
        None => write_moves(out, position, found, evals)?,
    }
    if total.unfinished > 0 {
        writeln!(
            out,
            "{DIM}The shares leave out {} without a result.{DIM:#}",
            counted(total.unfinished, "game")
        )?;
    }

    if found.move_orders().iter().any(|order| !order.line.moves().is_empty()) {
        writeln!(out)?;
        let rows = found
            .move_orders()
            .iter()
            .map(|order| [grouped(order.games), output::line(&order.line)]);
        write_table(out, [Right("Games"), Left("Move order")], rows)?;
    }
    if !found.top_games().is_empty() {
        writeln!(out)?;
        let columns = [
            Left("White"),
            Left("Black"),
            Left("Result"),
            Left("Date"),
            Left("Move"),
            Left("Event"),
        ];
        write_table(
            out,
            columns,
            found.top_games().iter().map(|game| describe_game(position, game)),
        )?;
    }
    Ok(())
}

fn write_moves(
    out: &mut impl Write,
    position: &VariantPosition,
    found: &Exploration,
    evals: &Evals,
) -> io::Result<()> {
    let row = |name: String, eval: Option<Evaluation>, results: Results| {
        let [white, draws, black] = percentages(results);
        vec![
            name,
            output::signed(eval),
            grouped(results.games()),
            white,
            draws,
            black,
            result_bar(results),
        ]
    };
    let moves = found
        .moves()
        .iter()
        .zip(&evals.moves)
        .map(|(stats, &eval)| row(position.san(stats.mv), eval, stats.results));
    let columns = [
        Left("Move"),
        Right("Eval"),
        Right("Games"),
        Right("White"),
        Right("Draw"),
        Right("Black"),
        Left(""),
    ];
    let rows = moves.chain([row(format!("{BOLD}All{BOLD:#}"), None, found.results())]);
    write_fitted(out, &columns, rows.collect(), &["Eval"])
}

fn write_player_moves(
    out: &mut impl Write,
    position: &VariantPosition,
    found: &Exploration,
    evals: &Evals,
    all: Score,
) -> io::Result<()> {
    let moves = found.moves().iter().zip(&evals.moves);
    let moves = moves.map(|(stats, &eval)| {
        (position.san(stats.mv), eval, stats.player_score.unwrap_or_default())
    });
    write_evaluated_scores(out, "Move", moves.chain([(format!("{BOLD}All{BOLD:#}"), None, all)]))
}

/// White's wins, the draws and Black's wins, side by side.
fn result_bar(results: Results) -> String {
    const WIDTH: u64 = 30;
    let finished = results.finished();
    let edge =
        |games: u64| (WIDTH * games + finished / 2).checked_div(finished).unwrap_or(0) as usize;
    let edges = [0, edge(results.white), edge(results.white + results.draws), edge(finished)];
    let shades = [("█", 253), ("▒", 245), ("░", 238)];
    let parts = edges.windows(2).zip(shades).map(|(edges, (pattern, grey))| {
        let style = Style::new().fg_color(Some(Ansi256Color(grey).into()));
        let block = if output::is_colored() { "█" } else { pattern };
        format!("{style}{}{style:#}", block.repeat(edges[1] - edges[0]))
    });
    parts.collect()
}

fn describe_game(position: &VariantPosition, game: &FoundGame) -> [String; 6] {
    [
        found_game::player(&game.tags, Color::White),
        found_game::player(&game.tags, Color::Black),
        game.result.to_string(),
        found_game::date(&game.tags),
        game.next_move.map(|mv| position.san(mv)).unwrap_or_default(),
        found_game::event(&game.tags),
    ]
}
