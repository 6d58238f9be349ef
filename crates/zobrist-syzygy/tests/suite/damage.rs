//! Truncated and corrupted copies of real tables.

use std::{fs, iter};

use fastrand::Rng;
use tempfile::TempDir;
use zobrist::Game;
use zobrist_syzygy::{ProbeError, Tablebase};

use crate::{random_position, real_tables, table_directory};

/// Between them: three leading pieces, two leading kings, equal sides, and pawns on one or both.
const ENDGAMES: [&str; 6] = ["KRvK", "KRRvK", "KRvKR", "KPvK", "KPPvK", "KPvKP"];

/// Damages each file of each endgame `copies` times, and counts the copies found to be damaged.
fn count_detected(copies: usize, damage: impl Fn(&mut Vec<u8>, &mut Rng)) -> usize {
    let (mut rng, mut detected) = (Rng::with_seed(4), 0);
    for (endgame, extension) in ENDGAMES.iter().flat_map(|name| [(name, "rtbw"), (name, "rtbz")]) {
        let name = format!("{endgame}.{extension}");
        let original = fs::read(table_directory().join(&name)).unwrap();
        let (scratch, long_game) = (TempDir::new().unwrap(), long_game(endgame, &mut rng));
        for _ in 0..copies {
            let mut bytes = original.clone();
            damage(&mut bytes, &mut rng);
            fs::write(scratch.path().join(&name), bytes).unwrap();
            let tables = Tablebase::open([scratch.path(), &table_directory()]).unwrap();
            detected += usize::from(finds_damage(&tables, endgame, &long_game, &mut rng));
        }
    }
    detected
}

/// A position that takes both of the endgame's files to play out.
fn long_game(endgame: &str, rng: &mut Rng) -> Game {
    let tables = real_tables();
    let mut positions = iter::repeat_with(|| random_position(endgame, rng));
    Game::from_position(positions.find(|p| tables.probe_dtz(p).unwrap().plies() > 2).unwrap())
}

fn finds_damage(tables: &Tablebase, endgame: &str, game: &Game, rng: &mut Rng) -> bool {
    let line = tables.best_line(game);
    let probes = (0..60).map(|_| tables.probe_dtz(&random_position(endgame, rng)));
    let errors: Vec<_> = probes.filter_map(Result::err).chain(line.err()).collect();
    assert!(errors.iter().all(|error| matches!(error, ProbeError::Damaged { .. })), "{errors:?}");
    !errors.is_empty()
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn intact_copies_pass() {
    assert_eq!(count_detected(1, |_, _| {}), 0);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn every_truncation_is_detected() {
    assert_eq!(count_detected(15, |bytes, rng| bytes.truncate(rng.usize(..bytes.len()))), 180);
    let to_a_plausible_size = |bytes: &mut Vec<u8>, rng: &mut Rng| {
        bytes.truncate(16 + 64 * rng.usize(..bytes.len() / 64));
    };
    assert_eq!(count_detected(15, to_a_plausible_size), 180);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_corrupted_header_causes_no_panic_or_hang() {
    let one_byte = |bytes: &mut Vec<u8>, rng: &mut Rng| bytes[rng.usize(..80)] ^= rng.u8(1..);
    assert!(count_detected(60, one_byte) > 0);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_corrupted_body_causes_no_panic_or_hang() {
    let a_stretch = |bytes: &mut Vec<u8>, rng: &mut Rng| {
        let (start, len) = (rng.usize(..bytes.len()), 1 << rng.u32(..12));
        let filler = rng.choice([Some(0), Some(0xff), None]).unwrap();
        bytes[start..].iter_mut().take(len).for_each(|b| *b = filler.unwrap_or_else(|| rng.u8(..)));
    };
    assert!(count_detected(40, a_stretch) > 0);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_table_that_shrinks_in_use_gives_right_results_or_an_error() {
    let (scratch, intact, mut rng) = (TempDir::new().unwrap(), real_tables(), Rng::with_seed(5));
    let path = scratch.path().join("KBBvKN.rtbw");
    fs::write(&path, fs::read(table_directory().join("KBBvKN.rtbw")).unwrap()).unwrap();
    let tables = Tablebase::open([scratch.path(), &table_directory()]).unwrap();
    tables.probe_wdl(&random_position("KBBvKN", &mut rng)).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_len(2 << 20).unwrap();

    let mut errors = 0;
    for position in (0..200).map(|_| random_position("KBBvKN", &mut rng)) {
        match tables.probe_wdl(&position) {
            Ok(wdl) => assert_eq!(wdl, intact.probe_wdl(&position).unwrap()),
            Err(error) => {
                assert!(error.to_string().contains("KBBvKN.rtbw is damaged: it has shrunk"));
                errors += 1;
            }
        }
    }
    assert!(errors > 0);
}
