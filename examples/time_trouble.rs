//! Builds an index, asks it what was played after 1. e4, reads the games' clocks, and writes the
//! games in which someone had under ten seconds left as PGN.
//!
//! `cargo run --release --example time_trouble -- GAMES.pgn > scrambles.pgn`

use std::{
    env,
    error::Error,
    io::{self, Write},
    time::Duration,
};

use zobrist_db::{
    Collection, GameFilter, IndexWriter, MainLineNotes, Position, Query, ReplayedGame, Search,
    parse_line,
};

const TIME_TROUBLE: Duration = Duration::from_secs(10);

/// `IndexWriter::open_or_create` would keep the index in a folder.
fn index(pgn: &Collection) -> Result<Collection, zobrist_db::Error> {
    let mut writer = IndexWriter::in_memory();
    writer.add(pgn, &GameFilter::new())?;
    Ok(writer.commit()?.into())
}

fn replies(games: &Collection, moves: &str) -> Result<Vec<(String, u64)>, Box<dyn Error>> {
    let line = parse_line(Position::START, moves)?.convert::<zobrist_db::VariantPosition>();
    let found = games.explore(&Query::reaching(&line))?;
    Ok(found
        .moves()
        .iter()
        .map(|reply| (line.position().san(reply.mv), reply.results.games()))
        .collect())
}

fn has_time_trouble(game: ReplayedGame<'_>) -> Result<bool, zobrist_db::Error> {
    let mut notes = MainLineNotes::new();
    game.read_notes(&mut notes)?;
    Ok(notes.iter().filter_map(|notes| notes.clock()).any(|clock| clock < TIME_TROUBLE))
}

/// Returns how many games it wrote.
fn write_scrambles(games: &Collection, out: &mut dyn Write) -> Result<u64, zobrist_db::Error> {
    // The games are visited in parallel, and come back in the order of their ids.
    let mut verdicts = Vec::new();
    games.replay(
        &GameFilter::new(),
        Vec::new,
        |batch, game| batch.push(has_time_trouble(game)),
        |batch| {
            verdicts.extend(batch.into_iter().collect::<Result<Vec<_>, _>>()?);
            Ok(())
        },
    )?;
    let ids = (0..).zip(verdicts).filter_map(|(id, is_wanted)| is_wanted.then_some(id));
    Ok(games.export(&Search::all(GameFilter::new()).ids(ids), out)?.given)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name a PGN file")?;
    let games = index(&Collection::open([path])?)?;
    for (san, count) in replies(&games, "1. e4")? {
        eprintln!("1. e4 {san}: {count}");
    }
    let written = write_scrambles(&games, &mut io::stdout().lock())?;
    eprintln!("Games with time trouble: {written}");
    Ok(())
}

#[test]
fn replies_are_counted_and_only_the_scramble_is_written() {
    let pgn = "1. e4 {[%clk 0:03:00]} c5 {[%clk 0:02:59]} 1-0\n1. e4 c5 {[%clk 0:00:09]} 2. c3 0-1\n1. d4 *";
    let (games, mut out) = (index(&Collection::from_pgn("games", pgn)).unwrap(), Vec::new());
    assert_eq!(replies(&games, "e4").unwrap(), [("c5".into(), 2)]);
    assert_eq!(write_scrambles(&games, &mut out).unwrap(), 1);
    assert!(String::from_utf8(out).unwrap().contains("2. c3 0-1"));
}
