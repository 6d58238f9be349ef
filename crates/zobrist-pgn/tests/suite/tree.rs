use std::time::Duration;

use fastrand::Rng;
use zobrist::Position;
use zobrist_pgn::{
    Batch, Evaluation, GameResult, GameTree, Line, MainLineNotes, Node, NodePath, ReadError, Tags,
};

use crate::record;

#[test]
fn a_loose_game_is_written_in_export_format() {
    let loose = "[ECO \"C20\"] [White \"A \"B\"\"] [Annotator \"x\"]\n{Start} e4! {[%clk 0:01:30]} \
        (⌓d4 d5 (Nf6 ; so} good\n) 1-0) e7e5 Qh5?! Nc6 Bc4 Nf6 Qf7 1–0";
    let tree = record(loose).tree().unwrap();
    assert_eq!(tree.main_line.nodes[0].clock(), Some(Duration::from_secs(90)));
    assert_eq!(
        tree.to_pgn().unwrap(),
        r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\""]
[Black "?"]
[Result "1-0"]
[Annotator "x"]
[ECO "C20"]

{ Start } 1. e4 $1 { [%clk 0:01:30] } (1. d4 $142 1... d5 (1... Nf6 ; so} good
)) 1... e5 2. Qh5 $6 2... Nc6 3. Bc4 Nf6 4. Qxf7# 1-0

"#
    );
}

#[test]
fn a_bad_variation_spoils_the_tree_but_not_the_main_line() {
    let record = record("1. e4 (1. e5) e5 *");
    assert_eq!((record.game().moves().len(), record.tree().unwrap_err().text()), (2, "e5"));
}

fn random_comments(rng: &mut Rng) -> Vec<String> {
    const WORDS: [&str; 9] = ["good", "[Event", "\"x\"]", "{", "}", "%", "1-0", "é", "(;"];
    let comment = |rng: &mut Rng| rng.choose_multiple(WORDS.repeat(2), 4).join(" ");
    (0..rng.usize(..8).saturating_sub(5)).map(|_| comment(rng)).collect()
}

fn random_line(rng: &mut Rng, mut position: Position, plies: usize) -> Line {
    let mut line = Line::default();
    line.comments = random_comments(rng);
    for _ in 0..plies {
        let Some(mv) = rng.choice(position.legal_moves()) else { break };
        let mut node = Node::new(mv);
        node.comments = random_comments(rng);
        node.glyphs = (0..rng.usize(..6) / 4).map(|_| rng.u8(..)).collect();
        node.variations =
            (0..rng.usize(..12) / 9).map(|_| random_line(rng, position, plies / 4)).collect();
        line.nodes.push(node);
        position = position.play(mv);
    }
    line
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let mut tree = GameTree::default();
        tree.start = Position::chess960_start(rng.u32(..1920)).unwrap_or(Position::START);
        tree.main_line = random_line(&mut rng, tree.start, 60);
        tree.result = GameResult::Draw;
        tree.tags = Tags::from_iter([("White", r#"a"] [b \"#)]);

        let text = tree.to_pgn().unwrap();
        let again = record(&text).tree().unwrap();
        assert_eq!(
            (&again.main_line, again.start, again.result),
            (&tree.main_line, tree.start, tree.result)
        );
        assert_eq!(again.tags.get("White"), tree.tags.get("White"));
        assert_eq!(again.to_pgn().unwrap(), text);
        assert!(text.lines().all(|line| line.chars().count() < 80), "{text}");
    }
}

/// The moves that lead to each node, as a set that no order of variations changes.
fn lines_of(tree: &GameTree) -> Vec<String> {
    let mut lines = Vec::new();
    tree.walk(|path, position, node| {
        let game = tree.game_at(path).unwrap();
        assert_eq!((*game.position(), tree.node(path)), (position.play(node.mv), Some(node)));
        lines.push(game.to_movetext());
    })
    .unwrap();
    lines.sort();
    lines
}

#[test]
fn promoting_keeps_every_line_and_deleting_takes_one_branch() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..100 {
        let mut tree = GameTree::default();
        tree.main_line = random_line(&mut rng, tree.start, 24);
        let (lines, mut paths) = (lines_of(&tree), Vec::new());
        tree.walk(|path, _, _| paths.push(path.clone())).unwrap();
        let mut path = rng.choice(paths).unwrap();
        let chosen = tree.game_at(&path).unwrap().to_movetext();

        let mut pruned = tree.clone();
        let mut branch = GameTree::default();
        branch.main_line.nodes = pruned.delete_from(&path).unwrap();
        branch.start = *tree.game_at(&path).unwrap().positions().iter().rev().nth(1).unwrap();
        assert_eq!(lines_of(&pruned).len() + lines_of(&branch).len(), lines.len());
        assert!(lines_of(&pruned).iter().all(|line| lines.contains(line)));

        while let Some(promoted) = tree.promote(&path) {
            path = promoted;
            assert_eq!(lines_of(&tree), lines);
        }
        assert!(tree.to_game().unwrap().to_movetext().starts_with(&chosen));
    }
}

#[test]
fn an_edit_keeps_the_notes_around_it() {
    let mut tree = record("e4 e5 {a} ({b} c5 {c}) (e6) Nf3").tree().unwrap();
    let movetext =
        |tree: &GameTree| tree.to_pgn().unwrap().split("\n\n").nth(1).unwrap().to_owned();
    tree.promote(&NodePath::main_line(1).variation(0, 0));
    assert_eq!(movetext(&tree), "1. e4 { b } 1... c5 { c } (1... e5 { a } 2. Nf3) (1... e6) *");
    tree.delete_from(&NodePath::main_line(1));
    assert_eq!(movetext(&tree), "1. e4 { b } 1... e5 { a } (1... e6) 2. Nf3 *");
    assert_eq!(tree.delete_from(&NodePath::main_line(3)), None);
}

#[test]
fn a_bad_move_costs_only_its_branch() {
    for (text, kept) in [
        ("e4 e5 (c5 Nf4 d6 (e6 (Nc6)) d4) (e6) Nf3", "1. e4 e5 (1... c5) (1... e6) 2. Nf3"),
        ("e4 e5 (c4?! {Typo} d4) Nf3", "1. e4 e5 2. Nf3"),
        ("e4 e5 (c4 (c6 d4) (d6) d4 (d3)) Nf3", "1. e4 e5 (1... c6 (1... d6) 2. d4) 2. Nf3"),
        ("e4 e5 (c5 Nf4 (Nc4) (c3 Nf5) d6)", "1. e4 e5 (1... c5 2. c3)"),
        ("e4 e5 ((d5 (d6)) c5) Nf3", "1. e4 e5 (1... c5) 2. Nf3"),
        ("1. e4 (1. whatever this is) e5", "1. e4 e5"),
    ] {
        let record = record(format!("[Event \"Study\"] {text} *"));
        assert!(record.tree().is_err(), "{text}");
        let pgn = record.salvaged_tree().to_pgn().unwrap();
        assert!(pgn.ends_with(&format!("\n\n{kept} *\n\n")), "{text}: {pgn}");
    }
}

#[test]
fn the_text_of_a_bad_branch_can_stay_as_a_comment() {
    for (text, kept) in [
        ("e4 e5 (c5 Nf4 d6) Nf3", "1. e4 e5 (1... c5 { Cannot be played: Nf4 d6 }) 2. Nf3"),
        ("e4 e5 (c4 {[%eval 9]})", "1. e4 e5 { Cannot be played: c4 \"[eval 9]\" }"),
        ("e4 ({Idea} d5 (d4))", "1. e4 ({ Idea } { Cannot be played: d5 (d4) } 1. d4)"),
    ] {
        let pgn = record(format!("{text} *")).tree_with_faults_quoted().to_pgn().unwrap();
        assert!(pgn.ends_with(&format!("\n\n{kept} *\n\n")), "{text}: {pgn}");
    }
}

#[test]
fn notes_are_added_to_the_text_and_change_nothing_else() {
    for (text, wanted) in [
        ("1.e4!e5 *", "{ Start } 1.e4! { New } e5 *"),
        ("1.e4 $1 {New} *", "{ Start } 1.e4 $1 {New} *"),
        ("1.e4 ; old\r\ne5 *", "{ Start } 1.e4 $1 ; old\r\n{ New }\r\ne5 *"),
        (
            "[A \"b\"]\n\n1.e4 (1.d5 {Typo}) *",
            "[A \"b\"]\n\n{ Start } 1.e4 $1 { New } (1.d5 {Typo}) *",
        ),
    ] {
        let record = record(text);
        let mut tree = record.salvaged_tree();
        tree.add_comment(0, "Start");
        tree.add_comment(1, "New");
        tree.main_line.nodes[0].glyphs.push(1);
        assert_eq!(record.text_with_notes(&tree).unwrap(), wanted);
    }

    // In the tree, 2. c3 takes the place of the bad move.
    let record = record("1. e4 e5 (1... c5 2. Nf4 (2. c3) d6) *");
    let mut tree = record.salvaged_tree();
    tree.node_mut(&NodePath::main_line(1).variation(0, 1)).unwrap().comments.push("New".into());
    let wanted = "1. e4 e5 (1... c5 2. Nf4 (2. c3 { New }) d6) *";
    assert_eq!(record.text_with_notes(&tree).unwrap(), wanted);
}

#[test]
fn a_note_on_a_game_without_moves_stays_out_of_its_last_tag() {
    let record = record("[White \"Tal]");
    let mut tree = record.salvaged_tree();
    tree.add_comment(0, "New");
    assert_eq!(record.text_with_notes(&tree).unwrap(), "[White \"Tal]\n{ New }");
}

#[test]
fn each_bad_variation_is_reported_with_its_line() {
    let chapter =
        "[Event \"Étude\"]\r\n\r\n1. e4 (1. d5)\r\n1... e5\r\n(1... c5\r\n2. Nf4) *\r\n\r\n";
    for chunk_size in [1, 1000] {
        let mut warnings = Vec::new();
        let reader = crate::reader(chapter.repeat(2)).salvage(true).chunk_size(chunk_size);
        let collect = |batch: Batch<()>| {
            warnings.extend(batch.warnings.iter().map(ToString::to_string));
            Ok::<_, ReadError>(())
        };
        assert_eq!(reader.run(|| (), |_, _| {}, collect).unwrap().games, 2);
        let places = ["test:3: game 1", "test:6: game 1", "test:10: game 2", "test:13: game 2"];
        assert_eq!(warnings.len(), places.len());
        for (warning, place) in warnings.iter().zip(places) {
            assert!(
                warning.starts_with(&format!("{place}: a variation is cut short")),
                "{warning}"
            );
        }
    }
}

#[test]
fn the_notes_of_a_main_line_are_those_of_its_tree() {
    let notes =
        ["", "", "{a}", "{ two  spaces }", "{a} {b}", "{a\nb}", "$14", "!?", "; rest\n", "N", "{}"];
    let (mut rng, mut read, mut expected) =
        (Rng::with_seed(3), MainLineNotes::new(), MainLineNotes::new());
    for _ in 0..500 {
        let moves = [
            rng.choice(["{first} 1. e4", "1. e4"]).unwrap(),
            "e5",
            "2. Nf3",
            "2... Nc6",
            "3. Bb5",
            "d6",
            "4.Bxc6+",
            "bxc6 (4... Bd7 {side} $2)",
        ];
        let count = rng.usize(1..=moves.len());
        let noted = moves[..count].iter().map(|mv| {
            let suffix = rng.choice(["", "", "?", "?!", "??", "!"]).filter(|_| !mv.ends_with(')'));
            format!("{mv}{} {} ", suffix.unwrap_or_default(), rng.choice(notes).unwrap())
        });
        let game = record(noted.collect::<String>() + "*");
        read.read(&game);
        expected.set(&game.tree().unwrap().main_line);
        assert_eq!(read, expected, "{}", game.text());
        let written = zobrist_pgn::PgnWriter::new().record(&game).unwrap();
        assert_eq!(written, game.tree().unwrap().to_pgn().unwrap());
        let writer = zobrist_pgn::PgnWriter::new().strip("comments,clocks,evals".parse().unwrap());
        assert_eq!(writer.record(&game).unwrap(), writer.tree(&game.tree().unwrap()).unwrap());
        let line = game.tree().unwrap().main_line;
        let has_notes = !line.comments.is_empty() || line.nodes.iter().any(Node::has_notes);
        assert_eq!(game.may_have_notes(), has_notes, "{}", game.text());
    }
}

#[test]
fn evaluations_are_read_in_each_dialect() {
    let evaluation = |value: &str| {
        let game = record(format!("1. e4 {{[%clk 0:01:00] [%eval {value}]}} *"));
        game.tree().unwrap().main_line.nodes[0].evaluation()
    };
    assert_eq!(evaluation("-0.29"), Some(Evaluation::Centipawns(-29)));
    assert_eq!(evaluation("+1.5,22"), Some(Evaluation::Centipawns(150)));
    assert_eq!(evaluation("1.4"), Some(Evaluation::Centipawns(140)));
    assert_eq!(evaluation("-12.07"), Some(Evaluation::Centipawns(-1207)));
    assert_eq!(evaluation("3"), Some(Evaluation::Centipawns(300)));
    assert_eq!(evaluation("25,18"), Some(Evaluation::Centipawns(25)));
    assert_eq!(evaluation("#-3,40"), Some(Evaluation::Mate(-3)));
    assert_eq!(["nan", "1e99", "#", "good"].map(evaluation), [None; 4]);
}

#[test]
fn a_comment_keeps_its_paragraphs_through_an_export() {
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let comment =
            "\n\nOne\nidea.\n \n\n% of games\n\n[Event \"quoted\"]\n\n".replace('\n', end);
        let tree = record(format!("1. e4 {{{comment}}} e5 *")).tree().unwrap();
        assert_eq!(
            tree.main_line.nodes[0].comments,
            ["One idea.\n\n% of games\n\n[Event \"quoted\"]"]
        );
        let pgn = tree.to_pgn().unwrap();
        assert!(
            pgn.ends_with(
                "1. e4 { One idea.\n\n % of games\n\n [Event \"quoted\"] } 1... e5 *\n\n"
            ),
            "{pgn}"
        );
        assert_eq!(record(pgn).tree().unwrap().main_line, tree.main_line);
    }
}

#[test]
fn the_first_of_two_clocks_counts_even_with_a_no_break_space() {
    let record = record("1. e4 { [%clk\u{a0}0:01:00] } { [%clk 0:02:00] } *");
    let mut notes = zobrist_pgn::MainLineNotes::new();
    notes.read(&record);
    let minute = Some(std::time::Duration::from_secs(60));
    assert_eq!(
        [notes.get(0).clock(), record.salvaged_tree().main_line.nodes[0].clock()],
        [minute; 2]
    );
}
