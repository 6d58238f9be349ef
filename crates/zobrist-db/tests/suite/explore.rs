use zobrist::Position;
use zobrist_db::{Collection, Exploration, GameFilter, Query, Results};
use zobrist_pgn::parse_line;

const GAMES: &str = r#"
[White "A"] [Date "1990"] 1. d4 d5 2. Nf3 Nf6 1-0
[White "B"] [Result "1/2-1/2"] 1. Nf3 d5 2. d4 Nc6 3. Nc3 Nb8 4. Nb1 c5 *
[White "bad"] 1. d4 d5 2. Nf3 Kd5 *
[White "C"] [WhiteElo "2500"] 1. Nf3 d5 2. d4 0-1
[White "D"] 1. e4 e5 1-0
[White "E"] [FEN "rnbqkbnr/ppp1pppp/8/3p4/3P4/5N2/PPP1PPPP/RNBQKB1R b KQkq - 9 30"] Nf6 *
"#;

fn query(line: &str) -> Query {
    Query::new(*parse_line(Position::START, line).unwrap().position())
}

fn explore(query: &Query, chunk_size: usize) -> Exploration {
    Collection::from_pgn("games", GAMES).chunk_size(chunk_size).threads(2).explore(query).unwrap()
}

#[test]
fn a_game_counts_once_under_its_last_move_from_the_position() {
    let found = explore(&query("d4 d5 Nf3"), 1 << 20);
    assert_eq!(found.results(), Results { white: 1, draws: 1, black: 1, unfinished: 1 });
    let moves: Vec<_> =
        found.moves().iter().map(|m| (m.mv.to_string(), m.results.games())).collect();
    assert_eq!(moves, [("g8f6".into(), 2), ("c7c5".into(), 1)]);

    let orders: Vec<_> =
        found.move_orders().iter().map(|o| (o.line.to_movetext(), o.games)).collect();
    assert_eq!(orders[0], ("1. Nf3 d5 2. d4".into(), 2));
    assert_eq!(orders.len(), 3);
    assert_eq!(found.top_games().iter().map(|game| game.id).collect::<Vec<_>>(), [2, 0, 1, 4]);
}

#[test]
fn the_answer_does_not_depend_on_how_the_games_are_split() {
    let query = query("d4 d5 Nf3").top_games(3).move_orders(2);
    assert_eq!(explore(&query, 1), explore(&query, 1 << 20));
}

#[test]
fn a_filter_narrows_the_games_but_keeps_their_ids() {
    let found = explore(&query("").filter(GameFilter::new().player("d", None)), 1);
    assert_eq!((found.results().games(), found.top_games()[0].id), (1, 3));
}
