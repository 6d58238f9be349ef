//! The fixtures of the sections that release 0.2 has added to format 2.

use std::{fs, path::Path};

use zobrist_db::{
    Collection, GameFilter, Index, IndexWriter, Position, Query, Search, Speed, Variant,
};

use crate::support::*;

const FIRST: &str = include_str!("../fixtures/first.pgn");
const SECOND: &str = include_str!("../fixtures/second.pgn");

fn tag(index: &Index, id: u64, name: &str) -> Option<String> {
    index.stored_game(id).unwrap()?.tags().get(name).map(String::from)
}

#[test]
fn sources_aliases_and_edits_open_whole() {
    let index = Index::open(Path::new(FIXTURES).join("version-2-edits")).unwrap();
    index.check().unwrap();
    let sources = index.sources().unwrap().into_iter().map(|source| (source.name, source.games));
    let wanted = [("annotated.pgn", 7), ("paragraphs.pgn", 2), ("first.pgn", 2), ("second.pgn", 1)];
    assert_eq!(Vec::from_iter(sources), wanted.map(|(name, games)| (name.to_owned(), games)));

    let corrected = FIRST.replace("Hastnigs\"]", "Hastings\"] [Site \"Hastings\"]");
    let club =
        [include_str!("../fixtures/annotated.pgn"), include_str!("../fixtures/paragraphs.pgn")];
    assert_eq!(export(index.clone()), export_pgn(&[club[0], club[1], &corrected].join("\n")));
    assert_eq!(index.variants(), [(Variant::Crazyhouse, 1), (Variant::Atomic, 1)]);
    assert_eq!(tag(&index, 10, "Round").unwrap(), "2");

    let alias = Search::all(GameFilter::new().player("Korchnoi", None));
    assert_eq!(Collection::from(index).find(&alias).unwrap().0[0].id, 9);
}

#[test]
fn former_versions_and_undo_still_hold() {
    let copy = copy_of_fixture("version-2-edits");
    let mut again = Collection::from_pgn("first.pgn", FIRST);
    again.add_bytes("second.pgn", SECOND.as_bytes());
    let added = IndexWriter::open(&copy).unwrap().add(&again, &GameFilter::new()).unwrap();
    assert_eq!((added.games, added.duplicates), (0, 3));
    assert_eq!(tag(&IndexWriter::undo(&copy).unwrap(), 9, "Event").unwrap(), "Hastnigs");
}

fn large_pgn() -> String {
    const NAMES: [&str; 5] =
        ["Tal, Mikhail", "Euwe, Max", "Keres, Paul", "Larsen, Bent", "Polgar, Judit"];
    const LINES: [&str; 7] = [
        "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",
        "d4 d5 c4",
        "e4 c5",
        "e4 e6 e5 d5 exd6",
        "c4 d5 d4",
        "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6 bxa8=N",
        "Nf3",
    ];
    let game = |id: usize| {
        let tags = [
            ("Site", format!("https://example.org/{}", id % 100)),
            ("Date", format!("{}.01.01", 1950 + id % 9)),
            ("White", NAMES[id % 5].into()),
            ("Black", NAMES[(id + 1) % 5].into()),
            ("WhiteFideId", (id % 5 + 1).to_string()),
            ("WhiteElo", ["1750", "2250"][id % 2].into()),
            ("BlackElo", "2100".into()),
            ("TimeControl", ["300+0", "900+0", "900+0"][id % 3].into()),
        ];
        let tags = tags.map(|(name, value)| format!("[{name} \"{value}\"] ")).concat();
        format!("{tags}{} {}\n", LINES[id % 7], ["1-0", "0-1", "1/2-1/2", "1-0"][id % 4])
    };
    (0..16_500).map(game).collect()
}

#[test]
fn the_tables_of_a_large_segment_answer_as_its_pgn() {
    let (pgn, index) =
        (large_pgn(), Index::open(Path::new(FIXTURES).join("version-2-large")).unwrap());
    let all = GameFilter::new;
    for filter in
        [all().speeds([Speed::Blitz]).min_rating(2000), all().player("Judit Polgar", None)]
    {
        let query = Query::new(Position::START).filter(filter);
        assert_eq!(index.explore(&query).unwrap(), explore_pgn(&pgn, &query));
    }
    assert!(export(index) == export_pgn(&pgn));
}

#[test]
fn the_spare_directory_of_a_large_segment_is_read() {
    let copy = copy_of_fixture("version-2-large");
    let path = copy.path().join("00000001.segment");
    let mut bytes = fs::read(&path).unwrap();
    let directory = bytes.windows(7).rposition(|name| name == b"id_gaps").unwrap();
    bytes[directory] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert_eq!(Index::salvage(&copy, &mut Vec::new(), |_| Ok(())).unwrap().games, 16_500);
}
