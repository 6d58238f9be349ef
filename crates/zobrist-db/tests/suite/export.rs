//! Changing games as they are written.

use std::fs;

use zobrist_db::{
    Collection, Destination, ExportOptions, GameFilter, Notation, Pattern, Search, SplitBy,
};
use zobrist_output::Output;

use crate::support::{annotated_games, collection, file_names, index_of, to_pgn};

fn written(games: &Collection, search: &Search) -> String {
    let mut text = Vec::new();
    games.export(search, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn search(query: &str) -> Search {
    Search::pattern(query.parse().unwrap(), GameFilter::new())
}

#[test]
fn an_index_writes_what_its_pgn_does() {
    let (pgn, mut random) = (to_pgn(&annotated_games(34, 150)), fastrand::Rng::with_seed(34));
    let (text, index) = (collection(&pgn), Collection::from(index_of(&pgn)));
    let mut searches_with_games = 0;
    for _ in 0..40 {
        let parts = ["comments", "clocks", "evals", "glyphs", "variations", "tags"];
        let strip = parts.iter().filter(|_| random.bool()).map(|part| part.parse().unwrap());
        let options = ExportOptions {
            strip: strip.collect(),
            notation: random.choice([Notation::San, Notation::Long, Notation::Uci]),
            max_ply: random.bool().then(|| random.usize(..20)),
            from_match: random.bool(),
            ..Default::default()
        };
        let query = random.choice(["P@d4", "eval > 500", "captures p", "clock < 9000"]).unwrap();
        let search = search(query).variations(random.bool()).invert(random.u8(..4) == 0);
        let search = search.export_options(options);
        let expected = written(&text, &search);
        assert_eq!(written(&index, &search), expected, "{search:?}");
        searches_with_games += usize::from(!expected.is_empty());
    }
    assert!(searches_with_games > 30);
}

#[test]
fn a_match_in_a_variation_is_marked_there_or_becomes_the_game() {
    let games = collection("1. e4 e5 (1... c5 2. Nf3 d6) 2. Bc4 1-0");
    assert_eq!(written(&games, &search("N@f3")), "");
    let search = search("N@f3").variations(true);
    assert!(written(&games, &search).contains("(1... c5 2. Nf3 { Match } 2... d6) 2. Bc4 1-0"));
    let from_match = ExportOptions { from_match: true, ..Default::default() };
    assert!(written(&games, &search.export_options(from_match)).ends_with("\n2... d6 *\n\n"));
}

#[test]
fn a_pattern_can_be_mirrored_or_marked_where_its_run_begins() {
    let ply = |pattern: Pattern| {
        let search = Search::pattern(pattern, GameFilter::new());
        collection("1. Nc3 a6 2. h3 a5 3. h4 *").find(&search).unwrap().0.pop().map(|game| game.ply)
    };
    let pattern = |query: &str| query.parse::<Pattern>().unwrap();
    assert_eq!(ply(pattern("N@f3 and p@h6")), None);
    assert_eq!(ply(pattern("N@f3 and p@h6").either_wing()), Some(2));
    assert_eq!(ply(pattern("N@c3 for 4")), Some(4));
    assert_eq!(ply(pattern("N@c3 for 4").at_start_of_run().unwrap()), Some(1));
}

#[test]
fn any_text_gets_a_safe_file_of_its_own() {
    let events = ["../up", "CON", "Open", "OPEN", "a/b", "a:b", "-rf", "dot.", "?", "Open"];
    let pgn: String = events.iter().map(|event| format!("[Event \"{event}\"] 1. e4 *\n")).collect();
    let parent = tempfile::tempdir().unwrap();
    let path = parent.path().join("events");
    let mut folder = Output::check(&path).unwrap().create_folder().unwrap();
    let destination = Destination::Folder(&mut folder, SplitBy::Event);
    collection(&pgn).export_to(&Search::all(GameFilter::new()), destination, |_| Ok(())).unwrap();
    folder.publish().unwrap();

    let stems = ["OPEN (2)", "Open", "_._up", "_CON", "_rf", "a_b (2)", "a_b", "dot", "unknown"];
    assert_eq!(file_names(&path), stems.map(|stem| format!("{stem}.pgn")));
    assert_eq!(file_names(parent.path()), ["events"]);
    assert_eq!(fs::read_to_string(path.join("Open.pgn")).unwrap().matches("1. e4").count(), 2);
    assert!(Output::check(&path).and_then(|output| output.create_folder()).is_err());
}

#[test]
fn a_sheet_shows_text_as_text() {
    let (games, mut page) = (collection("[White \"<b>\"] 1. e4! {<script>} *"), Vec::new());
    games.export_to(&search("P@e4"), Destination::Sheet(&mut page, "<i>"), |_| Ok(())).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert!(["<b>", "<script>", "<i>"].iter().all(|markup| !page.contains(markup)));
    assert!(page.contains("1. e4!") && page.contains("&lt;script&gt;") && page.contains("<svg"));
}
