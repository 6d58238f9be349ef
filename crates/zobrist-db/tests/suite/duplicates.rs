use fastrand::Rng;
use zobrist::Game;
use zobrist_db::{Collection, Duplicates, GameFilter, Index, IndexWriter, Likeness, Selection};
use zobrist_variants::Variant;

use crate::support::*;

const MEMORY: usize = 1 << 20;

/// The first plies of a seeded game.
fn moves(seed: u64, plies: usize) -> String {
    let (mut rng, mut game) = (Rng::with_seed(seed), Game::new());
    while game.moves().len() < plies {
        let mut moves: Vec<_> = game.position().legal_moves().into_iter().collect();
        moves.retain(|&mv| game.position().play(mv).has_legal_moves());
        moves.sort();
        game.push(rng.choice(moves).unwrap()).unwrap();
    }
    game.to_movetext()
}

/// A game whose tags are given as `White|Black|Date|Round|Result`, and then as `Name=value`.
fn game(tags: &str, moves: &str) -> String {
    let names = ["White", "Black", "Date", "Round", "Result"].into_iter().chain([""; 9]);
    let tag = |(name, value): (&str, &str)| {
        let (name, value) = value.split_once('=').unwrap_or((name, value));
        format!("[{name} \"{value}\"]\n")
    };
    format!("{}\n{moves} *\n\n", names.zip(tags.split('|')).map(tag).collect::<String>())
}

fn find(games: &Collection) -> Duplicates {
    games.duplicates(MEMORY).unwrap()
}

/// Each copy's id, with that of the kept game.
fn pairs(found: &Duplicates) -> Vec<(u64, u64)> {
    found.copies().iter().map(|copy| (copy.id, copy.kept)).collect()
}

#[test]
fn the_shorter_a_game_the_more_its_tags_must_agree() {
    let first = "Tal, Mikhail|Botvinnik, Mikhail|1960.03.15|1|1/2-1/2|Event=Match";
    for (plies, second, is_copy) in [
        (60, "Tal,M|M. Botvinnik|1960.04.02|1|*|Event=Match", true),
        (60, "Tal,M|M. Botvinnik|1960.03.15|7|*|Event=Wch", true),
        (60, "Tal,M|M. Botvinnik|1960.04.02|1|*|Event=Wch", false),
        (60, "Tal,M|Botvinnik,M|1960.03.15|7|*", false),
        (60, "Tal,M|Botvinnik,M|1960.03.15|Round 01.4|*|Event=Match", true),
        (60, "?|?|????.??.??|?|*", true),
        (60, "Tal, Mikh|Botwinnik, M|1960.??.??|?|1/2-1/2", true),
        (60, "Tal, Misha|Botvinnik, M|1960.??.??|?|1/2-1/2", false),
        (60, "Tal,M|Petrosian,T|1960.03.15|1|1/2-1/2", false),
        (60, "Botvinnik,M|Tal,M|1960.03.15|1|1/2-1/2", false),
        (60, "Tal,M|Botvinnik,M|1961.??.??|1|1/2-1/2", false),
        (60, "Tal,M|Botvinnik,M|1960.03.15|1|1-0", false),
        (60, "Tal,M|Botvinnik,M|1960.??.??|3|1/2-1/2|Event=Match", false),
        (30, "Tal,M|Botvinnik,M|1960.03.15|?|1/2-1/2", true),
        (30, "Tal,M|Botvinnik,M|1960.??.??|?|1/2-1/2", false),
        (30, "Tal,M|?|1960.03.15|1|1/2-1/2", false),
        (10, "Tal,M|Botvinnik,M|1960.??.??|1.2|1/2-1/2|Event=match", true),
        (10, "Tal,M|Botvinnik,M|1960.03.15|?|1/2-1/2", false),
        (10, "Tal,M|Botvinnik,M|1960.03.17|1|1/2-1/2", false),
    ] {
        let line = moves(1, plies);
        let found = find(&collection(&(game(first, &line) + &game(second, &line))));
        assert_eq!(pairs(&found), [(1, 0)][..usize::from(is_copy)], "{plies} plies, {second}");
    }
}

#[test]
fn a_vague_game_does_not_join_two_that_conflict() {
    let dates = ["????.??.??", "1960.??.??", "1961.??.??"];
    let pgn =
        dates.map(|date| game(&format!("Tal|Keres|{date}|?|1/2-1/2"), &moves(2, 50))).concat();
    assert_eq!(pairs(&find(&collection(&pgn))), [(1, 0)]);
}

#[test]
fn a_bare_ending_is_a_copy_only_if_it_arose_alike() {
    let mut played = crate::support::line(&moves(5, 600));
    while played.position().occupied().count() < 6 {
        played.pop();
    }
    assert_eq!(played.position().occupied().count(), 6);
    let line: Vec<_> = played.moves().iter().map(ToString::to_string).collect();
    let [direct, delayed] = ["", "Nf3 Nf6 Ng1 Ng8 "]
        .map(|detour| game("Tal|Keres|1960|?|*", &format!("{detour}{}", line.join(" "))));
    assert_eq!(pairs(&find(&collection(&(direct + &delayed)))), [(0, 1)]);

    let shuffle = format!("Rc1 Kd8 {}", "Rc2 Ke8 Rc1 Kd8 ".repeat(10));
    let ending =
        |rank| game(&format!("?|?|1960|?|*|FEN=4k3/8/8/8/8/8/8/{rank} w - - 0 1"), &shuffle);
    let endings = ending("R3K3") + &ending("1R2K3") + &ending("R3K3");
    assert_eq!(pairs(&find(&collection(&endings))), [(2, 0)]);
}

#[test]
fn no_notes_are_lost() {
    let (long, short) = (moves(3, 60), moves(3, 50));
    let lines = [
        long.clone(),
        format!("{long} {{a}}"),
        format!("{long} {{b}}"),
        format!("{long} {{a}}"),
        format!("{short} {{a}}"),
    ];
    let pgn = lines.map(|line| game("Tal|Keres|1960|?|1-0", &line)).concat();
    assert_eq!(pairs(&find(&collection(&pgn))), [(0, 1), (3, 1)]);
}

#[test]
fn games_that_differ_in_what_identifies_them_both_stay() {
    for (one, other) in [
        ("UTCTime=10:00:00", "UTCTime=10:00:01"),
        ("Site=https://lichess.org/aaaaaaaa", "Site=https://lichess.org/bbbbbbbb"),
        ("White=Komodo Dragon 2", "White=Komodo Dragon 3"),
        ("White=lichess AI level 3", "White=lichess AI level 8"),
        ("White=Stockfish 16", "White=Stockfish 16.1"),
        ("Round=1a", "Round=1b"),
    ] {
        let game = |tag| game(&format!("Tal|Keres|1960|?|1-0|{tag}"), &moves(6, 60));
        assert_eq!(pairs(&find(&collection(&(game(one) + &game(other))))), [], "{one}");
        assert_eq!(pairs(&find(&collection(&(game(one) + &game(one))))), [(1, 0)], "{one}");
    }
    let untagged = format!("{} 1-0\n", moves(6, 60));
    assert_eq!(pairs(&find(&collection(&untagged.repeat(2)))), []);
}

#[test]
fn a_live_board_may_be_saved_at_any_move() {
    for plies in [0, 7, 25, 50] {
        let live = game("Tal|Keres|1960.03.15|1|*|PlyCount=0|Board=2", &moves(7, plies));
        let found = find(&collection(&(live + &game("Tal|Keres|1960.03.15|1|1-0", &moves(7, 60)))));
        assert_eq!(pairs(&found), [(0, 1)], "{plies} plies");
        assert!(found.additions(1).unwrap().iter().eq([("Board", "2")]));
    }
}

#[test]
fn a_clean_file_keeps_bad_games_and_those_of_variants() {
    let pgn = "1. e4 *\n\n1. e4 e5 2. Ke3 *\n\n[Variant \"Atomic\"]\n1. Nf3 *\n";
    let mut writer = IndexWriter::in_memory();
    let atomic = collection("[Variant \"Atomic\"] 1. Nh3 *").variant(Variant::Atomic);
    writer.add(&atomic, &GameFilter::new()).unwrap();
    let (mut games, mut clean) = (collection(pgn), Vec::new());
    games.add_index(writer.commit().unwrap());
    assert_eq!(games.export_without(&find(&games), &mut clean).unwrap(), 4);
    let clean = String::from_utf8(clean).unwrap();
    for text in ["1. e4 *", "Ke3", "Nf3", "Nh3"] {
        assert_eq!(clean.matches(text).count(), 1, "{text} in {clean}");
    }
}

#[test]
fn an_index_and_a_clean_file_keep_the_longest_copy_with_what_the_others_knew() {
    let pgn = [
        game("Spare|Game|1950|?|1-0", "1. e4"),
        game("Tal,M|Keres|1960.03.15|?|1-0|WhiteElo=2700", &moves(4, 44)),
        game("Tal,M|Keres|1960.??.??|?|1-0|Event=Tallinn|WhiteElo=2600", &moves(4, 50)),
        game("Tal, Mikhail|Keres, Paul|1960.??.??|?|1-0|WhiteElo=2705", &moves(4, 60)),
    ];
    let games = collection(&pgn.concat());
    let (found, mut clean) = (find(&games), Vec::new());
    assert!(found.copies().iter().all(|copy| copy.likeness == Likeness::CutShort));
    games.export_without(&found, &mut clean).unwrap();
    let clean = String::from_utf8(clean).unwrap();
    let mut clean =
        Vec::from_iter(reader(&clean).games().map(|game| game.unwrap().text().to_owned() + "\n\n"));
    let wanted =
        ["[Date \"1960.03.15\"]", "[Event \"Tallinn\"]", "[WhiteElo \"2705\"]", "Keres, Paul"];
    assert!(clean.len() == 2 && wanted.iter().all(|text| clean[1].contains(text)), "{clean:?}");

    // A removed game makes the ids differ from the places.
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &pgn.concat());
    let mut writer = IndexWriter::open(folder.path()).unwrap();
    writer.remove(&Selection::new().ids([0])).unwrap();
    writer.commit().unwrap();
    let mut writer = IndexWriter::open(folder.path()).unwrap();
    let found = find(&Index::open(folder.path()).unwrap().into());
    assert_eq!((pairs(&found), writer.dedupe(&found).unwrap()), (vec![(1, 3), (2, 3)], 2));
    let index = writer.commit().unwrap();
    assert_eq!(
        (index.games(), index.game(3).unwrap().unwrap().to_pgn().unwrap()),
        (1, clean.remove(1))
    );
}

#[test]
fn planted_copies_are_found_among_many_games_of_one_short_draw() {
    let (mut rng, mut pgn, mut wanted, mut originals) =
        (Rng::with_seed(5), String::new(), Vec::new(), Vec::new());
    for id in 0..3000 {
        let original = match rng.choice(&originals).copied().filter(|_| rng.u8(..4) == 0) {
            Some(original) => wanted.push_mut((id, original)).1,
            None => *originals.push_mut(id),
        };
        let line = if original % 10 == 0 { moves(original, 45) } else { moves(0, 8) };
        pgn += &game(&format!("user_{original}|user_x|2024.06.30|1|1/2-1/2"), &line);
    }
    wanted.sort_by_key(|&(id, kept)| (kept, id));
    let mut writer = IndexWriter::in_memory().keep_duplicates(true);
    add_to(&mut writer, &pgn);
    let index = writer.commit().unwrap();
    assert!(index.share_of_likely_copies(0..3000).unwrap() > 0.2);
    for games in [collection(&pgn), index.into()] {
        assert_eq!(pairs(&games.duplicates(16 * MEMORY).unwrap()), wanted);
    }
    // With little memory the sort goes to disk, and some of the short copies may be missed.
    let found = pairs(&collection(&pgn).duplicates(MEMORY / 8).unwrap());
    assert!(found.iter().all(|pair| wanted.contains(pair)));
    assert!(wanted.iter().filter(|(_, kept)| kept % 10 == 0).all(|pair| found.contains(pair)));
}

#[test]
fn games_that_only_may_be_copies_are_suspects_with_a_reason_the_likeliest_first() {
    use zobrist_db::Difference::*;
    let tags = "Tal,M|Keres,P|1959.09.07|1|1-0|Event=Candidates";
    let mut slipped = line(&moves(5, 40));
    let played = line(&moves(5, 41)).moves()[40];
    let other = slipped.position().legal_moves().into_iter().find(|&mv| mv != played);
    slipped.push(other.unwrap()).unwrap();
    let pgn = [
        game(tags, &moves(3, 60)),
        game(&tags.replace("|1|", "|8|"), &moves(3, 60)),
        game(&tags.replace("Tal,M", "Euwe"), &format!("{} {{My own.}}", moves(4, 60))),
        game(&tags.replace("Tal,M", "Euwe"), &format!("{} {{Yours.}}", moves(4, 60))),
        game(&tags.replace("Tal,M", "Flohr"), &moves(5, 60)),
        game(&tags.replace("Tal,M", "Flohr"), &slipped.to_movetext()),
        game("Fine|Kan|1937.03.01|2|0-1", &moves(6, 60)),
    ];
    let found = find(&collection(&pgn.concat()));
    let suspects = found.suspects().iter().map(|pair| (pair.ids, pair.difference));
    assert_eq!(Vec::from_iter(suspects), [([2, 3], Notes), ([4, 5], LaterMoves), ([0, 1], Round)]);
    assert!(found.copies().is_empty());
}

#[test]
fn a_spared_game_is_no_copy() {
    let games = collection(&game("Tal|Keres|1959.09.07|1|1-0", &moves(3, 60)).repeat(3));
    assert_eq!(pairs(&games.duplicates_sparing(&[1], MEMORY).unwrap()), [(2, 0)]);
}
#[test]
fn a_cut_copy_is_found_before_and_after_the_whole_game() {
    let tags = "Tal|Botvinnik|1960.03.15|?|1-0";
    let (whole, cut) =
        (game(tags, &moves(1, 80)), game("Tal|Botvinnik|1960.??.??|?|1-0", &moves(1, 61)));
    for (pgn, pair) in [(format!("{whole}{cut}"), (1, 0)), (format!("{cut}{whole}"), (0, 1))] {
        assert_eq!(pairs(&find(&collection(&pgn))), [pair]);
    }
}
