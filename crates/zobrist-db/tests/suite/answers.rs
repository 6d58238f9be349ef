//! An index answers as its PGN does.

use fastrand::Rng;
use zobrist::{Color, Game, Position, Role};
use zobrist_db::{Collection, GameFilter, Index, IndexWriter, Matching, Query};
use zobrist_pgn::{GameResult, GameTree, Input, Speed};

use crate::support::*;

fn filters() -> [GameFilter; 8] {
    let all = GameFilter::new;
    [
        all().player("tal", None).min_rating(1500),
        all().exact_player("TAL", Some(Color::White)),
        all().average_ratings([0..=1599, 2500..=u16::MAX]),
        all().since("1960-04".parse().unwrap()).speeds([Speed::Blitz]),
        all().results([GameResult::Draw]),
        all().players(["Euwe", "Reti"], None).opponent_ratings(2000..=2700),
        all().plies(4..=40).without_event("x").opening("london"),
        all().player("Mikhail Tal", Some(Color::Black)).opponent("réti"),
    ]
}

/// Early positions, which many games share, and late ones.
fn some_positions(games: &[GameTree], count: usize) -> Vec<Position> {
    let mut random = Rng::with_seed(7);
    let positions = (0..count).map(|n| {
        let game = replay(random.choice(games).unwrap());
        let last = if n % 2 == 0 { game.moves().len() } else { game.moves().len().min(5) };
        game.positions()[random.usize(..=last)]
    });
    positions.chain([Position::START, *line("a3 h6 Ra2 Rh7 Ra1 Rh8").position()]).collect()
}

#[test]
fn every_answer_equals_that_of_the_pgn_however_the_games_fall_into_segments() {
    let games = random_games(1, 2500);
    let pgn = to_pgn(&games);
    let indexes = [1 << 30, 4 << 20].map(|memory| {
        let mut writer = IndexWriter::in_memory().memory(memory);
        add_to(&mut writer, &pgn);
        writer.commit().unwrap()
    });
    assert!(indexes[0].segments() == 1 && indexes[1].segments() > 1);

    for (n, position) in some_positions(&games, 40).into_iter().enumerate() {
        let query = Query::new(position).move_orders(100).top_games(15).recent_games(15);
        let varied = match n % 9 {
            8 => query.clone().top_games(40),
            n => query.clone().filter(filters()[n].clone()),
        };
        for query in [query, varied] {
            let expected = explore_pgn(&pgn, &query);
            indexes.iter().for_each(|index| assert_eq!(index.explore(&query).unwrap(), expected));
        }
    }
}

#[test]
fn games_are_found_by_position_pawns_and_material() {
    type Test<'a> = &'a dyn Fn(&Position) -> bool;
    let trees = random_games(2, 800);
    let games: Vec<_> = trees.iter().map(replay).collect();
    let index = index_of(&to_pgn(&trees));
    let pawns = |position: &Position| Color::ALL.map(|color| position.pieces(color, Role::Pawn));

    for wanted in some_positions(&trees, 30) {
        let tests: [(_, Test<'_>); 4] = [
            (Matching::Any, &|_| true),
            (Matching::Position, &|position| position.repeats(&wanted)),
            (Matching::Pawns, &|position| pawns(position) == pawns(&wanted)),
            (Matching::Material, &|position| position.material_key() == wanted.material_key()),
        ];
        for (matching, test) in tests {
            let first =
                |(id, game): (u64, &Game)| Some((id, game.positions().iter().position(test)?));
            let expected: Vec<_> = (0..).zip(&games).filter_map(first).collect();
            let query = Query::new(wanted);
            let found = index.find_games(&query, matching).unwrap().into_iter();
            assert_eq!(found.map(|game| (game.id, game.ply)).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn every_tag_and_move_comes_back() {
    let pgn = to_pgn(&random_games(3, 400));
    let index = index_of(&pgn);
    let expected: Vec<_> = reader(&pgn).games().map(|game| game.unwrap().tree().unwrap()).collect();
    assert_eq!(all_games(&index), expected);
    assert_eq!(to_pgn(&all_games(&index)), pgn);
}

#[test]
fn indexes_and_pgn_mix_as_one_collection() {
    let games = random_games(4, 900);
    let parts = [&games[..400], &games[400..500], &games[500..]].map(to_pgn);
    let [first, last] = [0, 2].map(|n| index_of(&parts[n]));
    let query = Query::new(Position::START).recent_games(5);

    let mut mixed = Collection::from(first);
    mixed.append(collection(&parts[1]));
    mixed.add_index(last);
    assert_eq!(mixed.explore(&query).unwrap(), explore_pgn(&parts.concat(), &query));
}

#[test]
fn a_key_collision_yields_no_wrong_game() {
    // Found by Gaussian elimination on the knights' numbers.
    let [one, other]: [Position; 2] = [
        "k7/1N2N2n/n4Nn1/6n1/2N1n1N1/5N2/1nNn4/7K w - - 0 1",
        "k7/3NnN2/1n1N2N1/4n2n/nN3N2/3N4/1Nn5/7K w - - 0 1",
    ]
    .map(|fen| fen.parse().unwrap());
    assert!(one.key() == other.key() && !one.repeats(&other));
    let games = |position: Position, count| format!("[FEN \"{position}\"] *\n").repeat(count);

    // Rare positions, then frequent ones, of which only the first can have totals.
    for counts in [[2, 3], [300, 400], [1, 400]] {
        let index = index_of(&(games(one, counts[0]) + &games(other, counts[1])));
        for (position, count) in [one, other].into_iter().zip(counts) {
            let query = Query::new(position);
            assert_eq!(index.explore(&query).unwrap().results().games(), count as u64);
            assert_eq!(index.find_games(&query, Matching::Position).unwrap().len(), count);
        }
    }
}

#[test]
fn a_move_has_its_ratings_and_its_only_game() {
    let pgn = r#"
        [WhiteElo "2000"] [BlackElo "1800"] [Date "2001"] 1. e4 1-0
        [WhiteElo "2100"] [BlackElo "1901"] [Date "2003"] [UTCTime "10:00:00"] 1. e4 1/2-1/2
        [WhiteElo "2200"] [Date "2003"] [UTCTime "09:00:00"] 1. e4 *
        [White "Alone"] 1. d4 0-1"#;
    let query = Query::new(Position::START).recent_games(3);
    let found = index_of(pgn).explore(&query).unwrap();
    let [e4, d4] = found.moves() else { panic!("{found:?}") };

    assert_eq!(
        (e4.ratings.average(), e4.ratings.average_of(Color::Black)),
        (Some(2000), Some(1851))
    );
    // In FIDE's table, a score of 75% is worth 193 points.
    assert_eq!(Color::ALL.map(|color| e4.performance(color)), [Some(2044), Some(1907)]);
    assert_eq!((d4.ratings.average(), d4.performance(Color::White)), (None, None));
    assert_eq!([e4, d4].map(|stats| stats.only_game.as_ref().map(|game| game.id)), [None, Some(3)]);
    assert_eq!(found.recent_games().iter().map(|game| game.id).collect::<Vec<_>>(), [1, 2, 0]);
}

const TAGGED: &str = r#"
    [ECO "B90"] [Opening "Sicilian: Najdorf"] 1. e4 c5 2. Nf3 *
    [ECO "B23"] [Opening "Sicilian: Closed"] 1. e4 c5 2. Nc3 *
    [ECO "C00"] [Opening "?"] 1. e4 e6 *
    [ECO "C20"] 1. e4 e5 *"#;

fn name(index: &Index, moves: &str) -> Option<String> {
    index.explore(&Query::reaching(&line(moves))).unwrap().opening().map(ToString::to_string)
}

#[test]
fn without_a_list_the_games_tags_name_the_opening() {
    let index = index_of(TAGGED);
    assert_eq!(name(&index, "e4"), None);
    assert_eq!(name(&index, "e4 e6").unwrap(), "C00");
    assert_eq!(name(&index, "e4 c5").unwrap(), "B23 Sicilian");
    assert_eq!(name(&index, "e4 c5 Nf3").unwrap(), "B90 Sicilian: Najdorf");
}

#[test]
fn a_list_names_positions_by_any_move_order_and_grows() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), TAGGED);
    let lists = [
        "eco\tname\tpgn\nB20\tOld name\t1. e4 c5\nA46\tIndian\t1. d4 Nf6 2. Nf3",
        "pgn\tuci\tECO\tname\r\n1. e4 c5\te2e4 c7c5\tB20\t\"Sicilian, \"\"open\"\"\"\r\n",
    ];
    for list in lists {
        let mut writer = IndexWriter::open(folder.path()).unwrap();
        writer.add_openings(Input::from_bytes("list", list)).unwrap();
        writer.commit().unwrap();
    }
    let index = Index::open(folder.path()).unwrap();
    assert_eq!(name(&index, "Nf3 Nf6 d4").unwrap(), "A46 Indian");
    assert_eq!(name(&index, "e4 c5 Nf3").unwrap(), "B20 Sicilian, \"open\"");
    assert_eq!(name(&index, "e4 e6"), None);
    let found = index.explore(&Query::reaching(&line("e4"))).unwrap();
    assert_eq!(found.moves()[0].opening.as_ref().unwrap().eco, "B20");

    let bad =
        IndexWriter::in_memory().add_openings(Input::from_bytes("a.tsv", "\nA00\tBad\t1. e5"));
    assert!(bad.unwrap_err().to_string().starts_with("a.tsv:2: illegal move"));
}

#[test]
fn an_index_can_be_shared_between_threads() {
    let index = index_of(TAGGED);
    let shared = std::sync::Arc::new(index);
    assert_eq!(std::thread::spawn(move || shared.games()).join().unwrap(), 4);
}
