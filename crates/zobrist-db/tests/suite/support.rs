//! Collections of games, and indexes of them.

use std::{fs, path::Path};

use fastrand::Rng;
use tempfile::TempDir;
use zobrist::{Game, Move, Position};
use zobrist_db::{
    Added, Collection, Error, Exploration, FoundGame, GameFilter, Index, IndexWriter, Matching,
    Query, Search, VariantMove, VariantPosition,
};
use zobrist_pgn::{GameResult, GameTree, Input, Line, Node, Reader, parse_line};

pub fn reader(pgn: &str) -> Reader {
    Reader::new([Input::from_bytes("games", pgn.to_owned())]).threads(2)
}

pub fn collection(pgn: &str) -> Collection {
    Collection::from_pgn("games", pgn).threads(2)
}

pub fn index_of(pgn: &str) -> Index {
    let mut writer = IndexWriter::in_memory().keep_duplicates(true);
    add_to(&mut writer, pgn);
    writer.commit().unwrap()
}

/// Asks an index as the only part of a collection.
pub trait Ask {
    fn explore(&self, query: &Query) -> Result<Exploration, Error>;
    fn find_games(&self, query: &Query, matching: Matching) -> Result<Vec<FoundGame>, Error>;
    fn game(&self, id: u64) -> Result<Option<GameTree<VariantPosition>>, Error>;
}

impl Ask for Index {
    fn explore(&self, query: &Query) -> Result<Exploration, Error> {
        Collection::from(self.clone()).explore(query)
    }

    fn find_games(&self, query: &Query, matching: Matching) -> Result<Vec<FoundGame>, Error> {
        Ok(Collection::from(self.clone()).find(&Search::new(query.clone()).matching(matching))?.0)
    }

    fn game(&self, id: u64) -> Result<Option<GameTree<VariantPosition>>, Error> {
        Collection::from(self.clone()).game(id)
    }
}

/// The same tree in the types of standard chess.
pub fn standard(tree: GameTree<VariantPosition>) -> GameTree {
    fn convert(line: Line<VariantMove>) -> Line {
        let mut converted = Line::from_moves(&[]);
        converted.comments = line.comments;
        for node in line.nodes {
            let new = converted.nodes.push_mut(Node::new(node.mv.to_standard().unwrap()));
            (new.glyphs, new.comments) = (node.glyphs, node.comments);
            new.variations = node.variations.into_iter().map(convert).collect();
        }
        converted
    }
    let mut converted = GameTree::from_moves(*tree.start.as_standard().unwrap(), &[]);
    (converted.tags, converted.result, converted.main_line) =
        (tree.tags, tree.result, convert(tree.main_line));
    converted
}

pub fn line(moves: &str) -> Game {
    parse_line(Position::START, moves).unwrap()
}

pub fn add_to(writer: &mut IndexWriter, pgn: &str) -> Added {
    writer.add(&collection(pgn), &GameFilter::new()).unwrap()
}

pub fn add(path: &Path, pgn: &str) -> Added {
    let mut writer = IndexWriter::open_or_create(path).unwrap();
    let added = add_to(&mut writer, pgn);
    writer.commit().unwrap();
    added
}

pub fn explore_pgn(pgn: &str, query: &Query) -> Exploration {
    collection(pgn).explore(query).unwrap()
}

pub fn all_games(index: &Index) -> Vec<GameTree> {
    (0..).map_while(|id| index.game(id).unwrap()).map(standard).collect()
}

pub fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Games that share openings, transpose and repeat as real ones do, and then go their own ways.
pub fn random_games(seed: u64, count: usize) -> Vec<GameTree> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|_| random_game(&mut random)).collect()
}

pub fn to_pgn(games: &[GameTree]) -> String {
    games.iter().map(|game| game.to_pgn().unwrap()).collect()
}

pub fn replay(tree: &GameTree) -> Game {
    let mut game = Game::from_position(tree.start);
    tree.main_line.nodes.iter().for_each(|node| game.push(node.mv).unwrap());
    game
}

fn random_game(random: &mut Rng) -> GameTree {
    const BOOK: [&str; 8] = ["d2d4", "g1f3", "f3g1", "c2c4", "d7d5", "g8f6", "f6g8", "e7e6"];
    let mut game = Game::from_position(match random.u8(..20) {
        0 => Position::chess960_start(random.u32(516..520)).unwrap(),
        1 => "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6 7 31".parse().unwrap(),
        _ => Position::START,
    });
    let book_plies = random.usize(..10);
    for ply in 0..book_plies + random.usize(..3) * random.usize(..60) {
        let position = game.position();
        let mut moves: Vec<_> = position.legal_moves().into_iter().collect();
        if ply < book_plies {
            moves.retain(|mv| BOOK.contains(&&*mv.to_string()));
        } else if !position.is_check() {
            moves.push(Move::NULL);
        }
        moves.sort();
        let special = moves.iter().find(|mv| mv.is_castling() || mv.is_en_passant());
        let Some(&mv) = special.filter(|_| random.bool()).or(random.choice(&moves)) else { break };
        game.push(mv).unwrap();
    }

    let mut tree = GameTree::from_game(&game);
    let results =
        [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unfinished];
    tree.result = random.choice(results).unwrap();
    tree.tags.push("Round", &random.u64(..).to_string());
    let choices: [(&str, &[&str]); 10] = [
        ("White", &["Tal, Mikhail", "Tal", "Réti"]),
        ("Black", &["Tal, Mikhail", "Euwe", ""]),
        ("WhiteElo", &["1500", "2100", "2750", "?"]),
        ("BlackElo", &["1499", "2200", "2600"]),
        ("Date", &["1960.??.??", "1960.03.15", "2024.06.30"]),
        ("utcdate", &["1959.01.01", "2025.01.01"]),
        ("UTCTime", &["09:15:00", "23:00:01"]),
        ("TimeControl", &["60+0", "180+2"]),
        ("ECO", &["D02", "D02", "D02", "A40"]),
        ("Opening", &["Queen's Pawn: Zukertort", "Queen's Pawn: London", "Indian"]),
    ];
    for (name, values) in choices {
        if random.u8(..8) > 0 {
            tree.tags.push(name, random.choice(values).unwrap());
        }
    }
    tree
}

pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
pub const FIXTURE_GAMES: &str = include_str!("../fixtures/games.pgn");

pub fn copy_of_fixture(name: &str) -> TempDir {
    let (fixture, copy) = (Path::new(FIXTURES).join(name), tempfile::tempdir().unwrap());
    for name in file_names(&fixture) {
        fs::copy(fixture.join(&name), copy.path().join(&name)).unwrap();
    }
    copy
}

/// Every game, as the command would write it.
pub fn export(games: impl Into<Collection>) -> String {
    let mut text = Vec::new();
    games.into().export(&Search::all(GameFilter::new()), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn export_pgn(pgn: &str) -> String {
    export(collection(pgn))
}

/// As [`random_games`], and most have notes.
pub fn annotated_games(seed: u64, count: usize) -> Vec<GameTree> {
    let (mut games, mut random) = (random_games(seed, count), Rng::with_seed(seed));
    for game in games.iter_mut().filter(|game| game.result != GameResult::Unfinished) {
        annotate(&mut game.main_line, game.start, 0, &mut random);
    }
    games
}

fn annotate(line: &mut Line, mut position: Position, depth: u8, random: &mut Rng) {
    line.comments.extend((random.u8(..8) == 0).then(|| random_comment(random)));
    for node in &mut line.nodes {
        node.glyphs.extend((random.u8(..10) == 0).then(|| random.u8(..)));
        node.comments.extend((0..random.u8(..5) / 2).map(|_| random_comment(random)));
        while depth < 3 && random.u8(..12) == 0 {
            let mut game = Game::from_position(position);
            for _ in 0..random.u8(1..5) {
                let moves: Vec<_> = game.position().legal_moves().into_iter().collect();
                random.choice(moves).into_iter().for_each(|mv| game.push(mv).unwrap());
            }
            let mut variation = Line::from_moves(game.moves());
            annotate(&mut variation, position, depth + 1, random);
            node.variations.push(variation);
        }
        position = position.try_play(node.mv).unwrap();
    }
}

/// Clocks and evaluations, some of them nearly but not quite as Lichess writes them, or else words.
fn random_comment(random: &mut Rng) -> String {
    let (hours, minutes, seconds) = (random.u8(..12), random.u8(..61), random.u8(..61));
    let clock =
        format!("[%clk {hours}:{minutes:02}:{seconds:02}{}]", ["", ".0", ".7"][random.usize(..3)]);
    let score = f64::from(random.i32(-2000..2000)) / 100.0;
    match random.u8(..7) {
        0 => clock,
        1 => format!("[%eval {score:?}]"),
        2 => format!("[%eval {score:.2}] {clock}"),
        3 => format!("[%eval #{}] {clock}", random.i8(..)),
        4 => format!("{clock} Slow."),
        _ => ["", "Zwölf ♘", "Better is (=) 1-0"][random.usize(..3)].into(),
    }
}
