use zobrist_pgn::{GameResult, ReadError};

use crate::{outline, outline_of, reader, record};

const NEXT: &str = "\n[Event \"next\"]\n\n1. d4 {fine} d5 *\n";

#[test]
fn loose_movetext_has_its_one_meaning() {
    for text in [
        "1.e4 e5 2.Nf3",
        "1 e4 1...e5 2 . Nf3",
        "1. e4, e5; 2. f4\n2Nf3",
        "e4!? $1 e5$2 +- Nf3± = ∞ +/= -/+ N",
        "1. e4+- e5!!= 2. Nf3+/- TN *",
        "1. e4{a}e5(1...c5(1...e6)1-0)2.Nf3#1-0",
        "%escape\n1. e4\n  % e6\ne5 2. Ng1–f3 ½ - ½",
        "1. e4 {a {b} e5 {\n[Event \"quoted\"]\n1. d4 *} 2. Nf3",
        "-- Round 1 --\n----------\n* * *\n[Event \"a\"] 1. e4 e5 2. Nf3 *\n----",
        "My 1.e4 games (2024)\n=====\n[from the club]\n\n[Event \"a\"] 1. e4 e5 2. Nf3 1-0 on time 1-0",
        "[Event \"a\"]\n\n{note}\n[Result \"0-0\"]\n[WhiteElo 2400]\n[FEN \"\"]\n1. e4 e5 2. Nf3 0-0",
    ] {
        assert_eq!(outline(format!("{text}{NEXT}")), ["1. e4 e5 2. Nf3", "1. d4 d5"], "{text}");
    }
    assert_eq!(outline(b"1.\xa0e4 1\x85e5 2. Ng1\x96f3 \xb1 \xbd\x96\xbd"), ["1. e4 e5 2. Nf3"]);
    let special = "e4 a6 e5 d5 exd6 e.p. a5 dxc7 a4 cxb8(Q) a3 Qxa8 axb2 Nf3 bxa1=(N)";
    assert!(outline(special)[0].ends_with("5. cxb8=Q a3 6. Qxa8 axb2 7. Nf3 bxa1=N"));
}

#[test]
fn games_are_told_apart_without_tags_results_or_blank_lines() {
    assert_eq!(outline("1. e4 e5\n1. d4 d5 1-01. c4"), ["1. e4 e5", "1. d4 d5", "1. c4"]);
    assert_eq!(
        outline("[Event \"a\"]\n[Event \"b\"] e4 [Round \"c\"][Round \"d\"]"),
        ["", "1. e4", "", ""]
    );
    assert_eq!(outline("[Event \"a\"]\n[Annotator \"x\"]\n[Annotator \"y\"]\ne4"), ["1. e4"]);
    assert_eq!(outline("e4 *\n\u{feff}[Event \"b\"]\rd4 *\x1a"), ["1. e4", "1. d4"]);
}

#[test]
fn a_flawed_tag_starts_the_game_after_one_of_tags_alone() {
    let text = "[Round 1]\n[White \"a\"]\n[Round 2]\n[White \"b\"]\n\n1. e4 *";
    assert_eq!(outline(text), ["", "1. e4"]);
    let rounds = reader(text).games().map(|game| game.unwrap().tags().get("Round").unwrap().into());
    assert_eq!(rounds.collect::<Vec<String>>(), ["1", "2"]);
}

#[test]
fn a_name_alone_is_broken_where_a_game_might_start() {
    assert_eq!(outline("[White \"a\"]\n[White]\n\n1. e4 *"), ["!broken tag"]);
}

#[test]
fn a_result_between_tags_ends_a_game_without_moves() {
    assert_eq!(outline("[White \"a\"] 1-0\n[Black \"b\"]\n1. e4 *"), ["", "1. e4"]);
}

#[test]
fn a_second_move_one_that_starts_no_game_spoils_the_first() {
    let games = outline("1. e4 e5\n1. Ke3");
    assert!(games.len() == 1 && games[0].starts_with('!'), "{games:?}");
}

#[test]
fn a_bad_game_is_skipped_and_the_next_survives() {
    for (text, cause) in [
        ("1. e4 e5 2. Sf3 *", "piece letter of another language in the move"),
        ("1. e4 e5 2. N f3 *", "unreadable move"),
        ("1. e4 e5 2. ?f3 *", "unreadable move"),
        ("1. e4 e5 2. ¤f3 *", "unreadable move"),
        ("1. Xy9 e5 2. Nf3 *", "unreadable move"),
        ("1. e4 e5 } 2. Nf3 *", "unreadable move"),
        ("1. e4 ---- *", "unreadable move"),
        ("1. e4 $999 *", "unreadable move"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "ambiguous move"),
        ("1. e4 {never closed\n*", "unclosed comment"),
        ("1. e4 (1. d4 *", "unclosed variation"),
        ("1. e4 e5) *", "misplaced bracket"),
        ("2. Nf3 Nc6 *", "moves without a beginning"),
        ("[Event \"a\nwrapped\"]\n[Site \"b\"]\n1. e4 *", "broken tag"),
        ("Event \"a\"]\n[Site \"b\"]\n1. e4 *", "broken tag"),
        ("[Event \"a\"] stray words\n[Site \"b\"]\n1. e4 *", "broken tag"),
        ("[Variant \"Three-check\"]\n1. e4 *", "unsupported variant"),
        ("[FEN \"8/8 w\"]\n1. e4 *", "bad FEN (the board has 2 ranks, not 8)"),
    ] {
        assert_eq!(
            outline(format!("{text}{NEXT}")),
            [format!("!{cause}"), "1. d4 d5".into()],
            "{text}"
        );
    }
    assert_eq!(outline("1. e4 (1. d4 *\n1. c4 *"), ["!unclosed variation", "1. c4"]);
    assert_eq!(
        outline("[Event \"a\"] e4 {open\n[Event \"b\"] c4 *"),
        ["!unclosed comment", "1. c4"]
    );
}

#[test]
fn errors_count_lines_with_any_line_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = ["[Event \"a\"]", "", "1. e4 *", "", "1. e4", "e4 *"].join(end);
        let Some(Err(ReadError::Skipped(game))) = reader(text).chunk_size(1).games().nth(1) else {
            panic!()
        };
        assert_eq!((game.line(), game.number(), game.error().text()), (6, 2, "e4"), "{end:?}");
    }
}

#[test]
fn tag_values_may_hold_quotes_and_backslashes() {
    for (written, value) in [
        (r#""a \"b\" \\ c""#, r#"a "b" \ c"#),
        (r#""The "King"""#, r#"The "King""#),
        (r#""C:\games\""#, r"C:\games\"),
        (r#""a \"] b""#, r#"a "] b"#),
        (r#" "" "#, ""),
        ("“Tal”", "Tal"),
    ] {
        let record = record(format!("[White {written}] [Black \"b\"] 1. e4 *"));
        assert_eq!(record.tags().iter().collect::<Vec<_>>(), [("White", value), ("Black", "b")]);
    }
}

#[test]
fn the_result_tag_comes_before_the_end_of_the_movetext() {
    assert_eq!(record("[Result \"0-1\"] e4 1-0").result(), GameResult::BlackWins);
    assert_eq!(record("[Result \"?\"] e4 1-0").result(), GameResult::WhiteWins);
    assert_eq!(record("e4").result(), GameResult::Unfinished);
}

#[test]
fn castling_letters_alone_can_tell_chess960() {
    let game = record("[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w GBgb - 0 1\"] O-O");
    assert!(game.game().position().is_chess960());
}

#[test]
fn strict_reading_takes_the_standard_and_nothing_else() {
    let strictly = |text: &str| outline_of(reader(text).strict(true));
    let standard = "[White \"a \\\"b\\\"\"]\n\n1. f3? {c} e5 (1... e6 $1) 2. g4 Qh4# 0-1";
    assert_eq!(strictly(standard), ["1. f3 e5 2. g4 Qh4#"]);
    for (from, to, cause) in [
        ("Qh4#", "Qh4", "!non-standard move"),
        ("e5", "e7e5", "!non-standard move"),
        ("e6", "e3", "!illegal move"),
        ("$1", "±", "!non-standard text"),
        ("\\\"b", "\"b", "!non-standard text"),
        (" g4", "\u{a0}g4", "!non-standard text"),
        ("0-1", "", "!missing or contradictory result"),
    ] {
        let text = standard.replace(from, to);
        assert_eq!((strictly(&text), outline(&text)), (vec![cause.into()], outline(standard)));
    }
}

#[test]
fn headers_are_read_whatever_the_moves_are() {
    let text = "[White \"a\"] 1. e5 {[White \"x\"]} 1-0\n[White \"b\"]\n[FEN \"?\"] 1. e4 (\n\
        [White \"c\"]\n[Variant \"Horde\"]\n1. a5 e5 *";
    let headers = reader(text).headers().map(|header| match header {
        Ok(header) => format!("{} {}", header.tags().get("White").unwrap(), header.result()),
        Err(_) => "skipped".into(),
    });
    assert!(headers.eq(["a 1-0", "skipped", "c *"]));
}

#[test]
fn a_game_that_only_starts_elsewhere_is_standard_chess_if_it_has_a_fen() {
    let odds = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1\"]";
    let game = |name: &str, fen: &str| format!("[Variant \"{name}\"]\n{fen}\n1. e4 *");
    for name in ["wild/0", "Wild 5", "wild/8a", "wildcastle", "Odds Chess", "odds"] {
        let pgn = record(game(name, odds)).tree().unwrap().to_pgn().unwrap();
        assert!(pgn.contains(name) && pgn.contains(odds), "{pgn}");
        assert_eq!(outline(game(name, "")), ["!unsupported variant"]);
    }
    assert_eq!(outline(game("wild/17", odds)), ["!unsupported variant"]);

    // A king on the d-file castles to b1 or f1 there, but to c1 or g1 in Chess960.
    let fen = "[FEN \"rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - 0 1\"]";
    let castles = format!("[Variant \"wild/1\"] {fen} 1. Nc3 a6 2. d3 a5 3. Be3 a4 4. O-O-O *");
    assert_eq!(outline(castles), ["!illegal move"]);
}
