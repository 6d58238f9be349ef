//! Every report that reads tags and notes works on any PGN, and gives the same from an index of it.

#![no_main]

use zobrist_analysis::{Mistakes, Store};
use zobrist_db::{Collection, Color, GameFilter, Repertoire, Search, Speed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (pgn, all) = (Collection::from_pgn("fuzz", bytes).threads(1), GameFilter::new());
    let Ok(index) = pgn.indexed() else { return };
    let store = Store::open("no such folder").unwrap();
    let answers = |games: &Collection| {
        let pattern = "eval > 50 or clock < 60 or move A*??".parse().unwrap();
        let found = [
            Search::pattern(pattern, all.clone()),
            Search::all(all.clone().speeds([Speed::Blitz]).since("2000".parse().unwrap())),
        ]
        .map(|search| games.find(&search).unwrap().1.games);
        let report = games.report(&all.clone().player("Mikhail Tal", None)).unwrap().to_html();
        let mistakes = Mistakes::find(games, &all, &store).unwrap().errors;
        let copies = games.duplicates(1 << 20).unwrap().copies().len();
        (found, report, mistakes, copies, games.players(&all).unwrap())
    };
    assert_eq!(answers(&pgn), answers(&index));

    if let Ok(repertoire) = Repertoire::read(pgn.clone(), Color::White) {
        std::hint::black_box(repertoire.gaps(&index, &all).unwrap().to_pgn(10).unwrap());
    }
    index.novelties(&pgn, &all).unwrap().export(&pgn, &mut std::io::sink()).unwrap();
});
