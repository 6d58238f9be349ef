use std::collections::BTreeMap;

use fastrand::Rng;
use zobrist::{Color, Game, Position};
use zobrist_book::{Book, BookError, BookMaker, Entry, Rules};
use zobrist_pgn::parse_line;

use crate::support::{after, book_from_pgn, finish, listing, random_games};

const GAMES: &str = r#"
[Result "1-0"] 1. e4 e5 1-0
[Result "1-0"] 1. e4 c5 1-0
[Result "0-1"] 1. e4 c5 0-1
[Result "*"] 1. d4 d5 *
[Result "0-1"] 1. f3 e5 0-1
"#;

fn every_move() -> Rules {
    Rules::new().min_games(1)
}

fn make(mut maker: BookMaker, games: &[(Game, Option<Color>)]) -> Vec<u8> {
    games.iter().for_each(|(game, winner)| maker.add_game(game, *winner).unwrap());
    finish(maker)
}

#[test]
fn each_rule_does_what_polyglot_s_does() {
    for (rules, first_moves, replies) in [
        (Rules::new(), "e4 4", ""),
        (every_move(), "e4 4, d4 1", "c5 2"),
        (every_move().max_ply(1), "e4 4, d4 1", ""),
        (every_move().min_score(50.0), "e4 4, d4 1", "c5 2"),
        (every_move().min_score(50.1), "e4 4", ""),
        (every_move().only(Some(Color::Black)), "", "c5 2"),
        (every_move().uniform(true), "d4 1, e4 1", "c5 1"),
    ] {
        let book = book_from_pgn(rules, GAMES);
        assert_eq!(listing(&book, &Position::START), first_moves, "{rules:?}");
        assert_eq!(listing(&book, &after("e4")), replies, "{rules:?}");
    }
}

#[test]
fn repeats_count_and_a_game_without_a_result_tag_is_a_draw() {
    let book = book_from_pgn(every_move(), "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 0-1");
    assert_eq!(listing(&book, &Position::START), "Nf3 2");
}

#[test]
fn a_null_move_is_left_out_and_the_game_goes_on() {
    let book = book_from_pgn(every_move(), "1. e4 -- 2. d4 *");
    assert_eq!(book.entry_count(), 2);
    assert_eq!(listing(&book, &after("e4 --")), "d4 1");
}

#[test]
fn chess960_castling_is_stored_unless_the_key_cannot_tell_the_rook() {
    let moves = |fen: &str| {
        let book = book_from_pgn(every_move(), &format!("[FEN \"{fen}\"]\n1. O-O *"));
        book.entries().map(Result::unwrap).map(|entry| entry.mv.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(moves("4k3/8/8/8/8/8/8/1K4R1 w G - 0 1"), ["b1g1"]);
    assert_eq!(moves("4k3/8/8/8/8/8/8/1K1R3R w D - 0 1"), [""; 0]);
}

#[test]
fn large_counts_stay_exact_and_rare_moves_survive() {
    let weights = |e4_wins| {
        let mut maker = BookMaker::new(every_move());
        let game = |line| parse_line(Position::START, line).unwrap();
        maker.add_game(&game("a3"), None).unwrap();
        for (game, wins) in [(game("e4"), e4_wins), (game("d4"), 20_000)] {
            (0..wins).for_each(|_| maker.add_game(&game, Some(Color::White)).unwrap());
        }
        listing(&Book::from_bytes("test", finish(maker)).unwrap(), &Position::START)
    };
    assert_eq!(weights(32_767), "e4 65534, d4 40000, a3 1");
    assert_eq!(weights(100_000), "e4 65535, d4 13107, a3 1");
}

#[test]
fn order_memory_and_threads_change_nothing() {
    let mut rng = Rng::with_seed(6);
    let mut games = random_games(&mut rng, 3000);
    for rules in [every_move(), Rules::new().max_ply(6).min_score(45.0)] {
        // The way of those who group the tallies themselves.
        let mut positions = BTreeMap::<_, Vec<_>>::new();
        for (key, tally) in games.iter().flat_map(|(game, winner)| rules.tallies(game, *winner)) {
            positions.entry(key).or_default().push(tally);
        }
        let entries = positions.into_iter().flat_map(|(key, tallies)| rules.entries(key, tallies));
        let expected: Vec<_> = entries.flat_map(Entry::to_bytes).collect();
        assert!(expected.len() > 1000);

        for (memory, threads) in [(0, 1), (100_000, 2), (500_000, 3), (usize::MAX, 8)] {
            rng.shuffle(&mut games);
            let maker = BookMaker::new(rules).memory(memory).threads(threads);
            assert!(make(maker, &games) == expected, "{memory} bytes, {threads} threads");
        }
    }
}

#[test]
fn a_spill_that_fails_names_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut maker = BookMaker::new(every_move()).memory(0).temp_dir(folder.path().join("gone"));
    let games = random_games(&mut Rng::with_seed(1), 200);
    let error = games.iter().try_for_each(|(game, _)| maker.add_game(game, None)).unwrap_err();
    assert!(matches!(error, BookError::Spill { folder, .. } if folder.ends_with("gone")));
}
