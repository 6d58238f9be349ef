//! However a game is rewritten or annotated, it reads back with its main line. The first byte chooses how.

#![no_main]

use zobrist::Position;
use zobrist_db::{Collection, Destination, ExportOptions, GameFilter, Search};
use zobrist_pgn::{Input, Reader, parse_record};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let strip =
        ["comments", "clocks", "evals", "glyphs", "variations", "tags"].into_iter().enumerate();
    let strip =
        strip.filter(|(bit, _)| choice >> bit & 1 == 1).map(|(_, name)| name.parse().unwrap());
    let notation =
        ["san", "long", "uci"].get(usize::from(choice >> 6)).map(|name| name.parse().unwrap());
    let options = ExportOptions { strip: strip.collect(), notation, ..Default::default() };

    for record in Reader::new([Input::from_bytes("fuzz", bytes.to_vec())]).games().take(8).flatten()
    {
        let mut annotated = record.salvaged_tree();
        annotated.add_comment(record.game().moves().len().min(1), "New");
        let mut texts = vec![
            record.text_with_notes(&annotated).unwrap(),
            record.tree_with_faults_quoted().to_pgn().unwrap(),
        ];

        let games = Collection::from_pgn("fuzz", record.text()).threads(1);
        let search = Search::all(GameFilter::new()).export_options(options.clone());
        // On its own, a game with NUL bytes in a tag looks like binary data.
        if games
            .export_to(&search, Destination::Sheet(&mut std::io::sink(), ""), |_| Ok(()))
            .is_err()
        {
            continue;
        }
        let keep = |_, pgn| {
            texts.push(pgn);
            Ok(())
        };
        games.for_each_pgn(&search, keep).unwrap();
        for text in texts {
            assert_eq!(
                parse_record(Position::START, &text).expect(&text).game().moves(),
                record.game().moves(),
                "{text}"
            );
        }
    }
});
