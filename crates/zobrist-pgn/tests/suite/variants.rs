//! Reading and writing the games of variants.

use fastrand::Rng;
use zobrist_pgn::{GameErrorKind, GameTree, ReadError, Reader, Record, Summary, parse_line};
use zobrist_variants::{Variant, Variant::*, VariantGame, VariantPosition};

use crate::{outline, reader};

const DROPS: &str = "1. e4 d5 2. exd5 Qxd5 3. P@e4";

fn tagged(name: &str, rest: &str) -> String {
    format!("[Variant \"{name}\"]\n{rest}\n")
}

/// Each good game's moves, and each bad one's whole message.
fn read(reader: Reader, variant: Variant) -> Vec<String> {
    let describe = |game: Result<Record<VariantPosition>, ReadError>| {
        game.map_or_else(|error| error.to_string(), |record| record.game().to_movetext())
    };
    reader.variant(variant).games().map(describe).collect()
}

fn summary(reader: Reader, variant: Variant) -> (Summary, Vec<String>) {
    let mut warnings = Vec::new();
    let summary = reader.variant(variant).run(
        || (),
        |_, _| {},
        |batch| {
            warnings.extend(batch.warnings.iter().map(ToString::to_string));
            Ok::<_, ReadError>(())
        },
    );
    (summary.unwrap(), warnings)
}

#[test]
fn the_tag_selects_the_games_in_any_usual_spelling() {
    let spellings: [(Variant, &[&str]); 6] = [
        (Crazyhouse, &["Crazyhouse", "crazyhouse", "Crazy House", "ZH"]),
        (Antichess, &["Antichess", "Giveaway", "suicide", "Losing chess"]),
        (Atomic, &["Atomic", "atomic chess"]),
        (Horde, &["Horde"]),
        (KingOfTheHill, &["King of the Hill", "kingOfTheHill", "KOTH"]),
        (ThreeCheck, &["Three-check", "threeCheck", "3-check", "3check"]),
    ];
    let names = spellings.iter().flat_map(|(_, names)| *names).chain(&["Standard", "Shogi"]);
    let pgn: String = names.map(|name| tagged(name, "*")).collect();
    for (variant, names) in spellings {
        let (found, warnings) = summary(reader(&pgn), variant);
        assert_eq!((found.games, found.skipped), (names.len() as u64, 0), "{variant}");
        assert_eq!((found.games + found.filtered, warnings.len()), (20, 0));
    }
    let (_, warnings) = summary(reader(&pgn), RacingKings);
    assert_eq!(warnings, ["test holds no game with the tag [Variant \"Racing Kings\"]"]);
}

#[test]
fn a_standard_reader_skips_them_and_names_the_variant() {
    let pgn = tagged("ZH", &format!("{DROPS} *")) + &tagged("Shogi", "*") + "\n1. d4 *";
    let variants = reader(&pgn).games().map(|game| match game {
        Err(ReadError::Skipped(game)) => game.error().variant(),
        _ => None,
    });
    assert!(variants.eq([Some(Crazyhouse), None, None]));
    assert_eq!(outline(&pgn)[2], "1. d4");
    assert!(outline("1. e4 d5 2. exd5 Qxd5 3. N@f3 *")[0].starts_with('!'));
}

#[test]
fn drops_are_read_however_they_are_written() {
    let knight = "1. Nf3 Nc6 2. Ne5 Nxe5 3. d4 e6 4. dxe5 N@f3+";
    for (text, expected) in [
        ("1.e4 d5 2.exd5 Qxd5 3.@e4!? {Again.} (3.@f3 ; Not this.\n) *", DROPS),
        ("1. e4 d5 2. exd5 Qxd5 3. P@e4 N *", DROPS),
        ("1. Nf3 Nc6 2. Ne5 Nxe5 3. d4 e6 4. dxe5 N@f3+!! 0-1", knight),
        ("1. Nf3 Nc6 2. Ne5 Nxe5 3. d4 e6 4. dxe5 ♞@f3 0-1", knight),
    ] {
        assert_eq!(read(reader(tagged("Crazyhouse", text)), Crazyhouse), [expected], "{text}");
    }
}

#[test]
fn a_fault_has_its_place_and_costs_only_its_game() {
    let games = [
        "[Event \"a\"]\n1. e4 *\n".into(),
        tagged("Antichess", "[Site \"é\"]\n1. e4 d5\n2. e5 *"),
        tagged("Antichess", "[FEN \"8/8/8\"]\n1. e4 *"),
        tagged("Antichess", "1. e3 (1. e4 d5 2. e5) *"),
    ];
    let pgn = games.concat();
    let latin: Vec<u8> = pgn.chars().map(|c| c as u8).collect();
    for bytes in [pgn.as_bytes(), &latin] {
        let found = read(reader(bytes), Antichess);
        assert!(found[0].starts_with("test:6: game 2: illegal move \"e5\""), "{found:?}");
        assert!(found[1].starts_with("test:8: game 3: bad FEN"), "{found:?}");
        assert_eq!(found[2], "1. e3");
    }
    assert!(read(reader(&pgn).variations(true), Antichess)[2].starts_with("test:11: game 4"));
    let (_, warnings) = summary(reader(&pgn).salvage(true), Antichess);
    assert!(warnings[0].starts_with("test:11: game 4: a variation is cut short"));
}

#[test]
fn the_start_comes_from_the_tags_as_in_standard_chess() {
    let after_e4 = "[FEN \"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"]";
    let shuffled = "[FEN \"rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1\"] 1. O-O *";
    for (name, rest, expected) in [
        ("Atomic", format!("{after_e4} 1... e5 *"), "1... e5"),
        ("Atomic", format!("{after_e4} 1. e4 *"), "1. e4"),
        ("Atomic", format!("[SetUp \"0\"] {after_e4} 1. d4 *"), "1. d4"),
        ("Atomic", "[FEN \"\"] 1. d4 *".into(), "1. d4"),
        ("Atomic960", shuffled.into(), "1. O-O"),
    ] {
        assert_eq!(read(reader(tagged(name, &rest)), Atomic), [expected], "{rest}");
    }
}

#[test]
fn an_export_keeps_castling_as_in_chess960() {
    let pgn = tagged("Atomic", "[FEN \"rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1\"] 1. O-O *");
    let record = reader(pgn).variant(Atomic).games().next().unwrap().unwrap();
    assert_eq!(read(reader(record.tree().unwrap().to_pgn().unwrap()), Atomic), ["1. O-O"]);
}

#[test]
fn a_typed_line_is_one_game_of_its_own_variant() {
    let kind = |text| parse_line(Crazyhouse.start(), text).unwrap_err().kind().clone();
    assert_eq!(kind("e4 * d4"), GameErrorKind::TrailingText);
    assert_eq!(kind("[Variant \"Atomic\"] e4"), GameErrorKind::Variant);
    let typed = parse_line(Crazyhouse.start(), "e2e4 d5 ed5 Qxd5 @e4");
    assert_eq!(typed.unwrap().to_movetext(), DROPS);
}

#[test]
fn random_games_come_back_strictly_from_their_export_at_any_chunk_size() {
    let mut random = Rng::with_seed(1);
    let mut random_game = |variant| {
        let mut game = VariantGame::new(variant);
        for _ in 0..random.usize(..150) {
            let moves: Vec<_> = game.position().legal_moves().into_iter().collect();
            random.choice(moves).into_iter().for_each(|mv| game.push_unchecked(mv));
        }
        let (before, after) = game.moves().split_at(random.usize(..=game.moves().len()) / 8);
        GameTree::from_moves(game.positions()[before.len()], after)
    };
    let trees: Vec<_> = Variant::ALL.repeat(20).into_iter().map(&mut random_game).collect();
    let pgn: String = trees.iter().map(|tree| tree.to_pgn().unwrap()).collect();
    for (&variant, size) in Variant::ALL[1..].iter().zip([1, 700, 1 << 20].into_iter().cycle()) {
        let found = reader(&pgn).chunk_size(size).strict(true).variant(variant).games();
        let expected = trees.iter().filter(|tree| tree.start.variant() == variant);
        let expected = expected.map(|tree| tree.to_game().unwrap());
        assert!(found.map(|record| record.unwrap().game().clone()).eq(expected), "{variant}");
    }
}
