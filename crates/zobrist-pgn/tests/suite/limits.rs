use zobrist_pgn::ReadError;

use crate::{outline, reader};

const BEFORE: &str = "[Event \"a\"]\n1. c4 *\n";
const AFTER: &str = "\n[Event \"z\"]\n1. d4 *\n";

fn between_neighbours(game: &str) -> String {
    let mut outline = outline([BEFORE, game, AFTER].concat());
    assert_eq!((outline.len(), &outline[0][..], &outline[2][..]), (3, "1. c4", "1. d4"));
    outline.remove(1)
}

#[test]
fn an_oversized_game_is_skipped_and_saved_whole() {
    let filler = "x".repeat(20 << 20);
    for game in [
        format!("[Event \"b\"]\ne4 {{{filler}}} *"),
        format!("[Event \"{filler}\"]\n[Site \"b\"]\ne4 *"),
    ] {
        assert_eq!(between_neighbours(&game), "!more than 16 MiB of text in one game");

        let mut rejects = Vec::new();
        let save = |batch: zobrist_pgn::Batch<()>| {
            rejects.extend(batch.rejected_text);
            Ok::<_, ReadError>(())
        };
        reader([BEFORE, &game, AFTER].concat()).run(|| (), |(), _| (), save).unwrap();
        assert!(rejects.trim_ascii() == game.as_bytes());
    }
}

#[test]
fn salvage_keeps_the_text_of_an_oversized_game_once() {
    let game = format!("[Event \"b\"]\ne4 {{{}}} *", "x".repeat(20 << 20));
    let mut other_text = String::new();
    let save = |batch: zobrist_pgn::Batch<()>| {
        other_text.extend(batch.other_text);
        Ok::<_, ReadError>(())
    };
    reader([BEFORE, &game, AFTER].concat()).salvage(true).run(|| (), |(), _| (), save).unwrap();
    assert!(other_text.trim_ascii() == game);
}

#[test]
fn an_unclosed_comment_does_not_swallow_a_large_file() {
    let game = format!("[Event \"{}\"]\n1. e4 *\n", "x".repeat(1 << 20));
    let outline = outline(format!("1. d4 {{oops *\n{}", game.repeat(20)));
    assert_eq!(outline, [vec!["!unclosed comment"], vec!["1. e4"; 20]].concat());
}

#[test]
fn depth_plies_and_tags_are_limited() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(between_neighbours(&nested(1001)), "!more than 1000 nested variations");
    let deepest = crate::record(nested(1000)).tree().unwrap();
    assert_eq!(
        crate::record(deepest.to_pgn().unwrap()).tree().unwrap().main_line,
        deepest.main_line
    );

    assert_eq!(between_neighbours(&"Nf3 Nf6 Ng1 Ng8 ".repeat(1 << 14)), "!more than 65535 plies");
    let tags: String = (0..1001).map(|number| format!("[T{number} \"\"]")).collect();
    assert_eq!(between_neighbours(&(tags + "*")), "!more than 1000 tags");
}

/// In quadratic time, each of these would take the better part of an hour.
#[test]
fn an_endless_word_does_not_hang_the_reader() {
    for unit in ["t", "1/", "7", "\"]"] {
        let text = format!("{}\n\n{BEFORE}{AFTER}", unit.repeat(8_000_000 / unit.len()));
        let games = reader(text).games();
        assert_eq!(games.last().unwrap().unwrap().tags().get("Event"), Some("z"), "{unit}");
    }
}
