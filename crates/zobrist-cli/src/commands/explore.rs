//! `zobrist explore`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use serde_json::{Map, Value, json};
use zobrist::{Color, Game, Position};
use zobrist_db::{Exploration, FoundGame, Query, Results};
use zobrist_pgn::{Input, format_line};

use crate::{
    args::{self, FilterArgs, PositionArgs},
    output::{self, BOLD, DIM, counted, escaped, grouped},
    reading::ReadArgs,
    table::{
        Column::{Left, Right},
        write_table,
    },
};

const SAMPLE: &[u8] = include_bytes!("../../assets/sample.pgn.zst");
const SAMPLE_NOTE: &str = "These come from a sample: 3,036 public-domain master games collected for GNU \
    Chess.\nUse --db FILE to explore your own.";

/// Show what was played from a position in your games, whatever move order reached it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  zobrist explore \"1. d4 Nf6 2. c4 e6\" --db games.pgn --since 2020"
)]
pub struct Explore {
    #[command(flatten)]
    position: PositionArgs,

    /// A PGN file, a folder of them, or - for standard input; may be repeated [default: a built-in sample]
    #[arg(long, value_name = "PATH")]
    db: Vec<PathBuf>,

    /// How many move orders and games to list
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,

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
        let game = self.position.game()?;
        let is_sample = self.db.is_empty();
        let inputs = match is_sample {
            true => vec![Input::from_bytes("the sample", SAMPLE)],
            false => args::pgn_inputs(&self.db)?,
        };
        let query = Query::new(*game.position()).filter(self.filter.to_filter());
        let query = query.move_orders(self.top).top_games(self.top);

        let (reader, mut monitor) = self.read.start(inputs)?;
        let found = query.explore_pgn(reader, |batch| monitor.watch(batch))?;
        let verdict = monitor.finish()?;

        if self.json {
            output::print_json(&to_json(game.position(), &found, is_sample))?;
        } else {
            let mut out = output::stdout();
            write_report(&mut out, &game, &found)?;
            if is_sample {
                writeln!(out, "\n{DIM}{SAMPLE_NOTE}{DIM:#}")?;
            }
        }
        verdict.check()
    }
}

fn to_json(position: &Position, found: &Exploration, is_sample: bool) -> Value {
    let with_results = |mut object: Value, results: Results| {
        object["games"] = results.games().into();
        object["white"] = results.white.into();
        object["draws"] = results.draws.into();
        object["black"] = results.black.into();
        object["unfinished"] = results.unfinished.into();
        object
    };
    let named = |mv| json!({ "uci": position.uci(mv).as_str(), "san": position.san(mv).as_str() });
    let moves = found.moves().iter().map(|stats| with_results(named(stats.mv), stats.results));
    let orders = found.move_orders().iter().map(|order| {
        json!({ "moves": format_line(&order.line), "games": order.games, "start": order.line.start().to_string() })
    });
    let games = found.top_games().iter().map(|game| {
        let tags: Map<_, _> = game.tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
        json!({ "id": game.id, "tags": tags, "result": game.result.as_str(), "move": game.next_move.map(named) })
    });

    let head = json!({ "fen": position.to_string(), "key": position.key().to_string(), "sample": is_sample });
    let mut report = with_results(head, found.results());
    report["moves"] = moves.collect();
    report["move_orders"] = orders.collect();
    report["top_games"] = games.collect();
    report
}

fn write_report(out: &mut impl Write, game: &Game, found: &Exploration) -> io::Result<()> {
    let (position, total) = (game.position(), found.results());
    output::write_board(out, game)?;
    output::write_fields(
        out,
        &[("FEN", position.to_string()), ("Key", format!("{BOLD}{}{BOLD:#}", position.key()))],
    )?;
    if total.games() == 0 {
        return writeln!(out, "\nNo game reaches this position.");
    }

    writeln!(out)?;
    let row = |name: String, results: Results| {
        let [white, draws, black] = percentages(results);
        [name, grouped(results.games()), white, draws, black, result_bar(results)]
    };
    let moves =
        found.moves().iter().map(|stats| row(position.san(stats.mv).to_string(), stats.results));
    let columns =
        [Left("Move"), Right("Games"), Right("White"), Right("Draw"), Right("Black"), Left("")];
    write_table(out, columns, moves.chain([row(format!("{BOLD}All{BOLD:#}"), total)]))?;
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
            .map(|order| [grouped(order.games), describe_order(&order.line)]);
        write_table(out, [Right("Games"), Left("Move order")], rows)?;
    }
    if !found.top_games().is_empty() {
        writeln!(out)?;
        let columns = [
            Left("White"),
            Left("Black"),
            Left("Result"),
            Left("Year"),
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

fn percentages(results: Results) -> [String; 3] {
    let finished = results.games() - results.unfinished;
    [results.white, results.draws, results.black].map(|games| match finished {
        0 => "-".into(),
        _ => format!("{:.0}%", 100.0 * games as f64 / finished as f64),
    })
}

/// White's wins, the draws and Black's wins, side by side.
fn result_bar(results: Results) -> String {
    const WIDTH: u64 = 30;
    let finished = results.games() - results.unfinished;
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

fn describe_order(line: &Game) -> String {
    let moves = format_line(line);
    if line.start().repeats(&Position::START) {
        moves
    } else {
        format!("{moves} {DIM}(from {}){DIM:#}", line.start())
    }
}

fn describe_game(position: &Position, game: &FoundGame) -> [String; 6] {
    const LONGEST_CELL: usize = 28;
    let cell = |text: &str| escaped(&text.chars().take(LONGEST_CELL).collect::<String>());
    let player = |color: Color| {
        let rating = game.tags.rating(color).map(|rating| format!(" {DIM}{rating}{DIM:#}"));
        cell(game.tags.player(color).unwrap_or("?")) + &rating.unwrap_or_default()
    };
    let place = ["Event", "Site"]
        .into_iter()
        .filter_map(|name| game.tags.get(name))
        .find(|&text| text != "?");
    [
        player(Color::White),
        player(Color::Black),
        game.result.to_string(),
        game.tags.date().map_or("?".into(), |date| date.year().to_string()),
        game.next_move.map(|mv| position.san(mv).to_string()).unwrap_or_default(),
        cell(place.unwrap_or_default()),
    ]
}
