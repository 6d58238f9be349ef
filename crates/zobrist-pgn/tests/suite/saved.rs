//! Files as people save them give the same games as clean ones.

use fastrand::Rng;
use zobrist::{Game, Position};
use zobrist_pgn::{GameResult, Input, ReadError, Reader};

use crate::{outline, outline_of, reader, record};

const RUY_LOPEZ: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5";
const AFTER_E4_E5: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

fn exported(text: &str) -> String {
    record(text).tree().unwrap().to_pgn().unwrap()
}

fn movetext(text: &str) -> String {
    exported(text).split_once("\n\n").unwrap().1.trim().into()
}

fn warnings(text: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let collect = |batch: zobrist_pgn::Batch<()>| {
        warnings.extend(batch.warnings.iter().map(ToString::to_string));
        Ok::<_, ReadError>(())
    };
    reader(text).chunk_size(1).run(|| (), |(), _| (), collect).unwrap();
    warnings
}

#[test]
fn slips_in_movetext_leave_one_game() {
    for text in [
        "0. e4 e5 1. Nf3 Nc6 2. Bb5",
        "1. e4 e5\n1. Nf3 Nc6\n1. Bb5",
        "1. e4 e5 1. Nf3 Nc6 3. Bb5",
        "1.e4e5 2.Nf3Nc6 3.Bb5",
        "1.e4 e52.Nf3 Nc63. Bb5",
        "1.e4e52.Nf3Nc63.Bb51/2-1/2",
        "1. e4N e5 2. Nf3N Nc6TN 3. Bb5 N",
        "1. e4 N e5 2. Nf3 (=) Nc6 (D) 3. Bb5 (!?)",
        "1. \u{200e}e4\u{200f} e5\u{200b}2. N\u{ad}f3 \u{202a}Nc6\u{202c} 3.\u{2060}Bb5",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5\0\0\0",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 *\n\0\0\0\0",
    ] {
        for text in [text.to_string(), format!("[Event \"a\"]\n\n{text}")] {
            assert_eq!(outline(&text), [RUY_LOPEZ], "{text}");
            let main_line = record(&text).tree().unwrap().to_game().unwrap();
            assert_eq!(main_line.to_movetext(), RUY_LOPEZ, "{text}");
        }
    }
    assert_eq!(outline("e4 <> d4 null c4"), ["1. e4 -- 2. d4 -- 3. c4"]);
    assert_eq!(outline("[FEN \"4k3/P7/8/8/8/8/8/4K3 w\"] 1. a8+=Q Kd7"), ["1. a8=Q+ Kd7"]);
    assert_eq!(movetext("e4N e5 (=) Nf3 (!?)"), "1. e4 $146 1... e5 { (=) } 2. Nf3 $5 *");
}

#[test]
fn a_game_without_any_spaces_reads_back() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let mut game = Game::new();
        while game.moves().len() < 80
            && let Some(mv) = rng.choice(game.position().legal_moves())
        {
            game.push_unchecked(mv);
        }
        let line = game.to_movetext();
        let glued = outline(format!("[Event \"a\"]\n{}", line.replace(' ', "")));
        // `Nf3g5` is also one move in long algebraic notation, so a refusal is possible.
        assert!(glued == [line.clone()] || glued[0].starts_with('!'), "{line}");
    }
}

#[test]
fn a_typo_or_lost_text_is_not_taken_for_glued_tokens() {
    for text in ["1. e44 e5 *", "1. e4 e53. Nf3 *", "1. e4x e5 *", "1. e4 e5\0\0\0 5. Nf3 *"] {
        let read = outline(format!("[Event \"a\"]\n{text}"));
        assert!(read.len() == 1 && read[0].starts_with('!'), "{text}: {read:?}");
    }
}

#[test]
fn a_repeated_tag_starts_a_game_only_as_part_of_another_header() {
    for (tags, games) in [
        ("[Event \"a\"]\n[White \"b\"]\n[Event \"a\"]\n[White \"b\"]", 1),
        ("[Event \"a\"]\n[White \"b\"]\n[White \"c\"]\n[Black \"d\"]", 1),
        ("[Event \"a\"]\n[White \"b\"]\n[Event \"c\"]", 1),
        ("[Event \"a\"]\n[White \"b\"]\n[Event \"a\"]\n[White \"c\"]", 2),
        ("[Event \"a\"]\n[White \"b\"]\n\n[Event \"a\"]\n[White \"b\"]", 2),
    ] {
        assert_eq!(outline(format!("{tags}\n\n1. e4 *")).len(), games, "{tags}");
    }
}

#[test]
fn a_flawed_tag_with_one_meaning_is_read() {
    for (written, name, value) in [
        ("[White \"Tal, M.\"", "White", "Tal, M."),
        ("[White \"Tal, M.]", "White", "Tal, M."),
        ("[White Tal, M.\"]", "White", "Tal, M."),
        ("[White 'Tal, M.']", "White", "Tal, M."),
        ("[White ‘Tal’]", "White", "Tal"),
        ("[White \"Tal\"]]", "White", "Tal"),
        ("[White: \"Tal\"]", "White", "Tal"),
        ("[White = \"Tal\"]", "White", "Tal"),
        ("[\u{200e}White\u{200e} \"Tal\"\u{200e}]", "White", "Tal"),
        ("[Time Control \"600\"]", "TimeControl", "600"),
        ("[Événement \"Open\"]", "Événement", "Open"),
        ("[Round]", "Round", ""),
    ] {
        let text = format!("[Site \"a\"]\r\n{written}\r\n[Black \"b\"]\r\n\r\n1. e4 *");
        let tags: Vec<_> = [("Site", "a"), (name, value), ("Black", "b")].into();
        assert_eq!(record(&text).tags().iter().collect::<Vec<_>>(), tags, "{written}");
        assert_eq!(record(exported(&text)).tags().get(name), Some(value), "{written}");
        let is_refused = outline_of(reader(&text).strict(true))[0].starts_with('!');
        assert!(is_refused || !written.is_ascii(), "{written}");
    }
}

#[test]
fn a_fen_is_the_start_unless_the_game_says_otherwise() {
    let start = |tags: &str, moves: &str| {
        let mut games = reader(format!("{tags}\n{moves}")).games();
        games.next().unwrap().ok().map(|record| record.game().start().to_string())
    };
    let (usual, ending) = (Position::START.to_string(), "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1");
    let tagged = |set_up: &str, fen: &str| format!("{set_up}[FEN \"{fen}\"]");
    for (set_up, fen, moves, wanted) in [
        ("[SetUp \"0\"]", ending, "e4 e5", Some(&usual[..])),
        ("[SetUp \"0\"]", "none", "e4 e5", Some(&usual)),
        ("[SetUp \"0\"]", ending, "e4 Kd7", Some(ending)),
        ("[SetUp \"0\"]", ending, "*", Some(ending)),
        ("", ending, "e4 e5", Some(ending)),
        ("", AFTER_E4_E5, "e4 e5", Some(&usual)),
        ("", AFTER_E4_E5, "e4 e6", None),
        ("[SetUp \"1\"]", AFTER_E4_E5, "e4 e5", None),
    ] {
        assert_eq!(start(&tagged(set_up, fen), moves).as_deref(), wanted, "{set_up} {fen} {moves}");
    }
    let array = "[FEN \"bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1\"]";
    assert_eq!(outline(format!("{array} 1. O-O O-O")), ["1. O-O O-O"]);
}

#[test]
fn an_unfinished_tag_yields_and_a_conflict_is_reported() {
    assert_eq!(record("[Result \"*\"] e4 1-0").result(), GameResult::WhiteWins);
    assert_eq!(record("[Result \"0-1 (time)\"] e4").result(), GameResult::BlackWins);
    let text = "[Result \"*\"] e4 1-0\n[Result \"1-0\"] e4 *\n[Result \"1-0\"]\ne4 0-1\n";
    assert_eq!(
        warnings(text),
        ["test:4: game 3: the Result tag says 1-0, but the moves end with 0-1; the tag counts"]
    );
    assert_eq!(warnings(" \n"), ["test holds no games"]);
}

#[test]
fn forfeits_and_penalties_are_exported_unchanged() {
    for result in ["+/-", "-/+", "+:-", "--+", "-/-", "0-0", "0-1/2", "1/2-0", "½-0", "1F-0F"] {
        for moves in ["", "1. e4 e5 "] {
            let text = format!("[Result \"{result}\"]\n\n{moves}{result}\n\n[Event \"b\"] d4 *");
            assert_eq!(outline(&text), [moves.trim(), "1. d4"], "{text}");
            assert_eq!(record(&text).result(), GameResult::Unfinished, "{text}");
            assert!(exported(&text).ends_with(&format!("[Result \"{result}\"]\n\n{moves}*\n\n")));
        }
    }
    assert!(exported("1. e4 0-1/2").contains("[Result \"0-1/2\"]"));
    assert_eq!(movetext("[Result \"1-0\"] 1. e4 +/-"), "1. e4 $16 1-0");
}

#[test]
fn variations_are_replayed_on_request() {
    let text = "1. e4 (1. Ke2) e5 *\n1. e4 (1. d4N d5) e5 *";
    assert_eq!(outline_of(reader(text).variations(true)), ["!illegal move", "1. e4 e5"]);
}

#[test]
fn a_named_encoding_reaches_inside_an_archive() {
    let packed = zstd::encode_all(&b"[White \"\xa3ukasz \xafurek\"] e4 *"[..], 1).unwrap();
    let input = Input::from_bytes("a", packed).encoding("iso-8859-2".parse().unwrap());
    let record = Reader::new([input]).games().next().unwrap().unwrap();
    assert_eq!(record.tags().get("White"), Some("Łukasz Żurek"));
}
