//! For each option that pgn-extract has too, the same games come out, move for move.

use std::{fs, path::Path, process};

use crate::support::{data_path, stdout, zobrist};

/// Each game's moves and result as they are spelled, without tags, numbers and comments.
fn games(pgn: &str) -> Vec<Vec<String>> {
    let movetext = pgn.lines().filter(|line| !line.starts_with('[') || line.starts_with("[%"));
    let movetext = movetext.collect::<Vec<_>>().join(" ");
    let plain = movetext.split(['{', '}']).step_by(2).collect::<Vec<_>>().join(" ");
    let words = plain.split_whitespace().filter(|word| !word.ends_with('.')).map(String::from);
    let is_result = |word: &String| ["1-0", "0-1", "1/2-1/2", "*"].contains(&&**word);
    words.collect::<Vec<_>>().split_inclusive(is_result).map(Vec::from).collect()
}

fn pgn_extract(folder: &Path, flags: &str) -> String {
    // Debian keeps it off root's path.
    let run = |program| {
        let mut command = process::Command::new(program);
        command.current_dir(folder).arg("-s").args(flags.split_whitespace()).arg("a.pgn").output()
    };
    let output = run("pgn-extract").or_else(|_| run("/usr/games/pgn-extract"));
    String::from_utf8_lossy(&output.expect("pgn-extract is installed").stdout).into()
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA and pgn-extract"]
fn shared_options_give_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("line"), "e4 c5 Nf3\n").unwrap();
    fs::write(folder.path().join("rooks"), "0 r1p1 r1\n").unwrap();
    for file in ["gnuchess-12000", "lichess-500"] {
        let mut unpack = zobrist(["games", "--match", "any", "--limit", "3000", "--pgn", "--db"]);
        let pgn = stdout(unpack.arg(data_path(&format!("games/{file}.pgn.zst"))));
        fs::write(folder.path().join("a.pgn"), pgn).unwrap();
        for (theirs, ours) in [
            ("", "games --match any"),
            (
                "-C -N -V -7",
                "games --match any --strip comments,clocks,evals,glyphs,variations,tags",
            ),
            ("-N -Wxolalg", "games --match any --strip glyphs --notation long"),
            ("-N -Wuci", "games --match any --strip glyphs --notation uci"),
            ("--plylimit 12", "games --match any --max-ply 12"),
            ("-pl60 -pu80", "games --match any --min-plies 60 --max-plies 80"),
            ("-Tr1-0", "games --match any --result 1-0"),
            ("-xline", "games e4 c5 Nf3"),
            ("-zrooks", "find --either-color material KRPvKR"),
            ("--checkmate", "find checkmate"),
            ("--checkmate -n/dev/stdout -o/dev/null", "find checkmate --invert"),
            ("--repetition", "find repetitions >= 3"),
            ("-N --dropply 10 -pl11", "find ply = 10 --min-plies 11 --from-match --strip glyphs"),
        ] {
            let mut command = zobrist(ours.split(' ').chain(["--db", "a.pgn", "--pgn"]));
            let mut written = games(&stdout(command.current_dir(&folder)));
            let mut expected = games(&pgn_extract(folder.path(), theirs));
            if theirs.contains("--plylimit") {
                // It takes the result from a game that it cuts.
                written.iter_mut().chain(&mut expected).for_each(|game| drop(game.pop()));
            }
            if theirs.contains("-Wxolalg") {
                // It writes a promotion without `=`, and marks a check by castling twice.
                let respell = |word: &mut String| {
                    *word = word.replace('=', "").replace("++", "+").replace("##", "#")
                };
                written.iter_mut().chain(&mut expected).flatten().for_each(respell);
            }
            if ["--repetition", "-zrooks"].contains(&theirs) {
                // It misses a few games, in which python-chess agrees with us. `docs/output.md` says which.
                let all = written.len();
                written.retain(|game| expected.contains(game));
                assert!(all - written.len() <= all / 8, "{ours} on {file}");
            }
            if theirs.contains("-Wuci") {
                // It writes a promotion in upper case.
                expected.iter_mut().flatten().for_each(|word| word.make_ascii_lowercase());
            }
            assert!(!written.is_empty() && written.len() == expected.len(), "{ours} on {file}");
            assert_eq!(written.iter().zip(&expected).find(|(a, b)| a != b), None, "{ours}");
        }
    }
}
