//! Comments, glyphs and variations in an index.

use zobrist::Position;
use zobrist_db::{Error, GameFilter, Index, IndexWriter, Query, Selection, TagEdit};
use zobrist_pgn::{GameTree, Line};

use crate::support::*;

const ANNOTATED: &str = include_str!("../fixtures/annotated.pgn");

fn counts(added: zobrist_db::Added) -> [u64; 3] {
    [added.games, added.updated, added.duplicates]
}

#[test]
fn an_export_equals_that_of_the_pgn_before_and_after_compacting() {
    let pgn = ANNOTATED.to_owned() + &to_pgn(&annotated_games(1, 600));
    let folder = tempfile::tempdir().unwrap();
    let mut writer = IndexWriter::open_or_create(&folder).unwrap().memory(1 << 20);
    assert_eq!(add_to(&mut writer, &pgn).skipped, 0);
    let before = writer.commit().unwrap();
    let after = IndexWriter::open(&folder).unwrap().compact().unwrap();
    assert!(before.segments() > 1 && after.segments() == 1);
    for index in [before, after] {
        index.check().unwrap();
        assert!(export(index) == export_pgn(&pgn));
    }
    assert!(export_pgn(&pgn).contains("(1... Ke3?? {No such move.})"));
}

#[test]
fn trees_from_memory_come_back_and_bad_ones_are_refused() {
    let (games, mut writer) = (annotated_games(2, 300), IndexWriter::in_memory());
    assert!(games.iter().all(|game| writer.add_game(game).unwrap()));

    let e4 = GameTree::from_game(&line("e4"));
    let with = |variation: Line| {
        let mut game = e4.clone();
        game.main_line.nodes[0].variations.push(variation);
        game
    };
    let deep = (0..1001).fold(e4.clone(), |inner, _| with(inner.main_line));
    for bad in [with(Line::from_moves(&line("e4 e5").moves()[1..])), deep] {
        assert!(matches!(writer.add_game(&bad), Err(Error::BadGame { .. })));
    }
    assert_eq!(all_games(&writer.commit().unwrap()), games);
}

#[test]
fn a_copy_gives_its_notes_to_a_bare_game_wherever_that_is() {
    let game = |movetext: &str| format!("[White \"Tal\"] {movetext} 1-0\n");
    let [bare, first, second] = ["1. e4 e5", "1. e4! e5", "1. e4 e5 {Solid.}"].map(game);
    let exported = export_pgn(&bare);
    let steps = [
        (&bare, [1, 0, 0]),
        (&exported, [0, 0, 1]),
        (&first, [0, 1, 0]),
        (&bare, [0, 0, 1]),
        (&first, [0, 0, 1]),
        (&second, [1, 0, 0]),
        (&second, [0, 0, 1]),
    ];
    // With a commit after each step, after every second one, and so on.
    for steps_a_commit in 1..=steps.len() {
        let folder = tempfile::tempdir().unwrap();
        for steps in steps.chunks(steps_a_commit) {
            let mut writer = IndexWriter::open_or_create(&folder).unwrap();
            for (pgn, expected) in steps {
                assert_eq!(counts(add_to(&mut writer, pgn)), *expected, "{pgn}");
            }
            writer.commit().unwrap();
        }
        assert_eq!(export(Index::open(&folder).unwrap()), export_pgn(&[&*first, &second].concat()));
    }
}

#[test]
fn more_updates_than_fit_in_memory_keep_every_id() {
    let annotated = annotated_games(3, 400);
    let strip = |tree: &GameTree| {
        let mut bare = tree.clone();
        bare.main_line = Line::from_moves(replay(tree).moves());
        bare
    };
    let bare: Vec<_> = annotated.iter().map(strip).collect();
    let with_notes = annotated.iter().zip(&bare).filter(|(one, other)| one != other).count() as u64;
    let backwards: Vec<_> = annotated.iter().rev().cloned().collect();

    let mut writer = IndexWriter::in_memory().memory(600 << 10);
    add_to(&mut writer, &to_pgn(&bare));
    for updated in [with_notes, 0] {
        assert_eq!(counts(add_to(&mut writer, &to_pgn(&backwards))), [0, updated, 400 - updated]);
    }
    assert!(export(writer.commit().unwrap()) == to_pgn(&annotated));
}

#[test]
fn new_tags_reach_filters_totals_and_duplicates() {
    let folder = tempfile::tempdir().unwrap();
    let pgn: String =
        (0..300).map(|n| format!("[Round \"{n}\"] 1. e4 {{Note {n}.}} *\n")).collect();
    add(folder.path(), &(pgn + "1. e4 (1. e5) *"));

    let mut writer = IndexWriter::open(&folder).unwrap();
    let edit = TagEdit::new()
        .unset("Round")
        .unwrap()
        .set("White", "Tal")
        .unwrap()
        .set("WhiteElo", "2705")
        .unwrap();
    assert_eq!(writer.edit(&Selection::new().ids([7]), &edit).unwrap(), [7]);
    assert!(matches!(
        writer.edit(&Selection::new().ids([301]), &edit),
        Err(Error::NoSuchGame { .. })
    ));
    let index = writer.commit().unwrap();

    let query = Query::new(Position::START);
    for query in [query.clone(), query.filter(GameFilter::new().player("tal", None))] {
        assert_eq!(index.explore(&query).unwrap().top_games()[0].id, 7);
    }
    let game = index.stored_game(7).unwrap().unwrap();
    assert!(game.to_pgn().unwrap().contains("Note 7."));
    let copies = "[WhiteElo \"2705\"] [White \"Tal\"] 1. e4 *\n[Round \"7\"] 1. e4 *";
    assert_eq!(counts(add(folder.path(), copies)), [0, 0, 2]);
}

#[test]
fn a_game_counts_once_under_each_move_of_its_variations() {
    let pgn = "1. d4 Nf6 (1... d5 2. c4 (2. Nf3 Nf6 3. c4)) 2. Nf3 d5 3. Bf4 (3. g3) (3. Bf4) 1-0
               1. e4 (1. Nf3 Nf6 2. d4 d5 3. c4) 0-1
               1. e4 (1. Nf3 d5 2. d4 Nf6) 1/2-1/2";
    let index = index_of(pgn);
    let has_variations =
        |index: &Index| index.explore(&Query::new(Position::START)).unwrap().has_variations();
    assert!(has_variations(&index) && !has_variations(&index_of("1. e4! *")));

    let query = Query::reaching(&line("d4 d5 Nf3 Nf6"));
    assert_eq!(index.explore(&query).unwrap().results().games(), 1);
    let found = index.explore(&query.variations(true)).unwrap();
    let moves: Vec<_> =
        found.moves().iter().map(|m| format!("{} {}", m.mv, m.results.games())).collect();
    assert_eq!(moves, ["c2c4 2", "c1f4 1", "g2g3 1"]);
    let results = found.results();
    assert_eq!([results.white, results.draws, results.black], [1, 1, 1]);
}

#[test]
fn variations_count_as_in_the_pgn() {
    let games = annotated_games(4, 700);
    let pgn = ANNOTATED.to_owned() + &to_pgn(&games);
    let index = index_of(&pgn);
    let mut more = 0;
    for game in &games[..20] {
        let nodes = game.main_line.nodes.iter().zip(replay(game).positions().to_vec());
        for (node, position) in nodes.filter(|(node, _)| !node.variations.is_empty()).take(1) {
            let first = node.variations[0].nodes.first();
            let query = Query::new(first.map_or(position, |node| position.play(node.mv)));
            let plain = index.explore(&query).unwrap().results().games();
            for filter in [GameFilter::new(), GameFilter::new().player("tal", None)] {
                let query = query.clone().variations(true).filter(filter);
                let found = index.explore(&query).unwrap();
                assert_eq!(found, explore_pgn(&pgn, &query));
                more += found.results().games().saturating_sub(plain);
            }
        }
    }
    assert!(more > 0);
}

/// Most games are taken to be bare at a glance, which must miss no way of writing a note.
#[test]
fn no_spelling_of_a_note_is_lost() {
    const SIGNS: &[u8] = b"+-=/N#. \n1O*x";
    let mut random = fastrand::Rng::with_seed(5);
    let mut game = |round| {
        let mut text = "1. e4 Nf6 2. Nc3 e6 1-0".to_owned();
        let place = random.choice([5, 6, 9, 10, 16, 19, 20]).unwrap();
        (0..random.u8(1..5))
            .for_each(|_| text.insert(place, *random.choice(SIGNS).unwrap() as char));
        let header =
            ["", " {In the header.}", " [Site \"x\"]"][random.usize(..20).saturating_sub(17)];
        format!("[Round \"{round}\"]{header}\n\n{text}\n\n")
    };
    let pgn: String = (0..5000).map(&mut game).collect();
    let expected = export_pgn(&pgn);
    assert!(expected.matches('$').count() > 100);
    assert!(export(index_of(&pgn)) == expected);
}
