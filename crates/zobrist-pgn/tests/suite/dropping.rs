//! Dropping games by their tags.

use fastrand::Rng;
use zobrist_pgn::{ReadError, Reader};

use crate::reader;

/// The text of each game that was visited and has the wanted player, and how many games there were in all.
fn wanted(reader: Reader) -> (Vec<String>, usize) {
    let (mut texts, mut others) = (Vec::new(), 0);
    let read = reader.run(
        Vec::new,
        |games, record| games.push(record.text().to_owned()),
        |batch| {
            others += batch.dropped.len();
            texts.extend(batch.output);
            Ok::<_, ReadError>(())
        },
    );
    read.unwrap();
    let all = texts.len() + others;
    (texts.into_iter().filter(|text| text.contains("\"Tal\"")).collect(), all)
}

fn dropping(pgn: &str) -> Reader {
    reader(pgn).dropping(|tags, _| (tags.get("White") != Some("Tal")).then_some(0))
}

#[test]
fn a_dropped_game_ends_where_a_replayed_one_does() {
    let moves = [
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O",
        "1. d4 { 0-1 is\n[Event \"not\"] a tag } d5 (1... f5 { 1-0 } 2. g3) 2. c4 ; 1/2-1/2 {\n",
        "1.e4 e5 2.Nf3 Nf6 3.Bc4 Bc5 4.0-0 0-0",
        "",
    ];
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let game = |_| {
            let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
            let (white, moves) = (pick(&["Tal", "Euwe", "Réti"]), pick(&moves));
            let (end, gap) = (pick(&["1-0", "1-0", "*", ""]), pick(&["\n\n", "\n", "\r\n"]));
            format!("[White \"{white}\"]\n[Result \"1-0\"]\n\n{moves} {end}{gap}")
        };
        let pgn: String = (0..12).map(game).collect();
        assert_eq!(wanted(dropping(&pgn)), wanted(reader(&pgn)), "{pgn}");
    }
}

#[test]
fn its_moves_are_not_played() {
    let pgn = "[White \"Euwe\"]\n[Result \"1-0\"]\n\n1. Ke3 1-0\n\n[White \"Tal\"]\n\n1. e4 *\n";
    assert_eq!((wanted(dropping(pgn)).1, wanted(reader(pgn)).1), (2, 1));
}
