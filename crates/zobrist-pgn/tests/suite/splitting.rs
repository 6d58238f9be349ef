use fastrand::Rng;
use zobrist_pgn::{ReadError, Reader};

use crate::reader;

/// Pieces of good, odd and broken PGN, whole games inside comments among them.
#[rustfmt::skip]
const FRAGMENTS: [&str; 43] = [
    "[Event \"a\"]\n[White \"b\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n",
    "[Event \"c\"]\r\n\r\n1. d4 {[%clk 0:01:00]} d5 *\r\n",
    "[Event \"d\"]\n1. c4 {\n\n[Event \"in\"]\n\n1. e4 e5 0-1\n\n[Event \"side\"]\n} c5 *\n",
    "[Event \"e {\"]\n",
    "[Site \"f }\"] ",
    "[Round \"g\n",
    "[Event ", "\"]", "1. e4 ", "1. ", "e5 ", "Nf3\n", "Zz ", "1-0", "*\n", "{", "}", "(", ")", "; {", "; } 1-0\n", "%",
    "\n", "\n\n", "\r", "Title", "\u{feff}", "é", "$1 ", "-- ",
    "[Event \"a\"]\n", "[White \"c\"]\n", "[Result \"+/-\"]\n", "+/-\n", "1. d4\n", "d5\n", "0. ", "Nf3Nc6 ",
    "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"]\n", "[SetUp \"0\"]\n",
    "[Event h]\n[White \"i\"]\n", "[White j]\n", "[Event]\n",
];

/// Everything that a read gives.
fn transcript(reader: Reader) -> Vec<Vec<String>> {
    let (mut games, mut skipped, mut rejects) = (Vec::new(), Vec::new(), Vec::new());
    let mut warnings = Vec::new();
    let summary = reader.run(
        Vec::new,
        |games, record| games.push(format!("{record:?}")),
        |batch| {
            assert_eq!(batch.games_before, games.len() as u64);
            games.extend(batch.output);
            skipped.extend(batch.skipped.iter().map(ToString::to_string));
            warnings.extend(batch.warnings.iter().map(ToString::to_string));
            rejects.extend(batch.rejected_text);
            Ok::<_, ReadError>(())
        },
    );
    // What comes before an error may be held back with it.
    match summary {
        Ok(summary) => vec![games, skipped, warnings, vec![format!("{summary:?} {rejects:?}")]],
        Err(error) => vec![games, vec![error.to_string()]],
    }
}

#[test]
fn chunk_size_and_thread_count_never_change_a_result() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let text: String = (0..rng.usize(..40)).map(|_| rng.choice(FRAGMENTS).unwrap()).collect();
        let strict = rng.u8(..8) == 0;
        let whole = transcript(reader(&text).strict(strict).threads(1));
        for threads in [1, 1, 3] {
            let size = rng.usize(1..120);
            let split = transcript(reader(&text).strict(strict).chunk_size(size).threads(threads));
            assert!(
                split == whole,
                "{text:?} in chunks of {size}: {:?}, not {:?}",
                split[1],
                whole[1]
            );
        }
    }
}

/// Texts that once read differently when cut.
#[test]
fn no_cut_changes_a_text_that_fuzzing_found() {
    for text in [
        "1.* e4 e5 2Zz 1-0\n\n1. d4 d5 c6()2  .0-1\n",
        "e4 1-0%1. Zz e5 \"]\n\nd4\n",
        "e4 (d4 *\n[Event [Site \"f\"]\ne5\nd4\n",
        "*\nTitle\"][Round \"g\n-- \"]Zz Nf3\n",
        "[Round \"1\"]\n[White \"a\"]\n[Round 2]\n[White \"b\"]\n\n1. e4 *\n",
        "[Round \"1\"]\n[White \"a\"]\nTitle\n[Round 2]\n[White \"b\"]\n\n1. e4 *\n",
    ] {
        let whole = transcript(reader(text));
        assert!(
            (1..text.len()).all(|size| transcript(reader(text).chunk_size(size)) == whole),
            "{text:?}"
        );
    }
}

#[test]
fn an_error_from_the_consumer_stops_the_workers() {
    let mut batches = 0;
    let outcome = reader(FRAGMENTS[0].repeat(5000)).chunk_size(100).threads(3).run(
        || (),
        |(), _| (),
        |_| {
            batches += 1;
            Err::<(), Box<dyn std::error::Error>>("enough".into())
        },
    );
    assert_eq!((outcome.unwrap_err().to_string(), batches), ("enough".into(), 1));
}

#[test]
fn many_texts_are_read_as_each_alone_is() {
    let mut rng = Rng::with_seed(36);
    let text = |_| (0..rng.usize(..4)).map(|_| rng.choice(FRAGMENTS).unwrap()).collect::<String>();
    let texts = Vec::from_iter((0..5000).map(text));
    let write = |number: usize, text: &mut String| {
        *text += &texts[number];
        Ok::<_, ()>(())
    };
    let compare = |number: usize, read: Result<&zobrist_pgn::Record, _>| {
        assert_eq!(
            read.cloned(),
            zobrist_pgn::parse_record(zobrist::Position::START, &texts[number]),
            "{:?}",
            texts[number]
        );
        Ok(())
    };
    zobrist_pgn::parse_records(texts.len(), write, compare).unwrap();
}
