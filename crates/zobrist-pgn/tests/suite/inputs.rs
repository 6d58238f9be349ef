use std::{
    fs,
    io::{Cursor, Write},
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};
use zobrist_pgn::{Input, Reader};

use crate::{outline, outline_of, reader, record};

const GAME: &str = "[White \"Réti\"]\n\n1. Nf3 d5 *\n";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

pub fn zip(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn joined_archives_are_read_whole_and_truncated_ones_are_errors() {
    for (name, pack) in [("gzip", gzip as fn(&[u8]) -> _), ("bzip2", bzip2), ("zstd", zstd)] {
        let packed = pack(GAME.as_bytes());
        assert_eq!(outline(packed.repeat(2)), ["1. Nf3 d5"; 2]);
        for length in 4..packed.len() {
            let expected = format!("cannot read test: the {name} archive is truncated");
            assert_eq!(outline(&packed[..length]), [expected], "{length} bytes");
        }
    }
}

#[test]
fn a_zip_gives_its_pgn_members_and_checks_them() {
    let members: [(&str, &[u8]); 4] = [
        ("readme.txt", b"Our games"),
        ("a.PGN", GAME.as_bytes()),
        ("__MACOSX/._a.pgn", b"\0\x05"),
        ("more/b.pgn.gz", &gzip(b"1. e4")),
    ];
    let packed = zip(CompressionMethod::DEFLATE, &members);
    assert_eq!(outline(&packed), ["1. Nf3 d5", "1. e4"]);
    assert!(outline(&packed[..packed.len() - 30])[0].contains("zip archive is truncated"));

    let mut stored = zip(CompressionMethod::STORE, &[("games", b"1. e4")]);
    assert_eq!(outline(&stored), ["1. e4"]);
    let place = stored.windows(2).position(|pair| pair == b"e4").unwrap();
    stored[place] = b'd';
    assert!(outline(&stored)[0].ends_with("damaged: the checksum is wrong"));
}

#[test]
fn utf16_is_read_with_or_without_its_mark_and_inside_an_archive() {
    for text in [GAME.into(), format!("\u{feff}{GAME}")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(record(gzip(&bytes)), record(GAME));
        }
    }
}

#[test]
fn a_folder_gives_its_pgn_files_by_name() {
    let folder = tempfile::Builder::new().prefix("my [games] é").tempdir().unwrap();
    assert!(Input::find(&folder).unwrap_err().to_string().ends_with("holds no .pgn file"));
    fs::create_dir(folder.path().join("b")).unwrap();
    fs::create_dir(folder.path().join("$Recycle.Bin")).unwrap();
    for (name, bytes) in [
        ("$Recycle.Bin/deleted.pgn", b"b4".into()),
        ("c.zip", zip(CompressionMethod::DEFLATE, &[("x.pgn", b"c4"), ("y.pgn", b"g3")])),
        ("b/b.pgn.zst", zstd(b"d4")),
        ("a.pgn", b"e4".into()),
        (".hidden.pgn", b"a4".into()),
        ("notes.txt", b"h4".into()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(
        outline_of(Reader::new(Input::find(&folder).unwrap())),
        ["1. e4", "1. d4", "1. c4", "1. g3"]
    );
}

#[test]
fn a_game_that_holds_the_mark_of_tar_is_no_archive() {
    let padded_game = format!("{:<257}ustar\"]\n1. e4 *\n\0\0", "[Event \"M");
    assert_eq!(outline(padded_game), ["1. e4"]);
}

#[test]
fn other_kinds_of_file_are_errors() {
    for text in [
        "\0\x01\x02 binary",
        "name,rating\nTal,2705\n",
        "# Notes\n* one\n* two\nfn main() {\n",
        "<html><body>Not found</body></html>",
        "{\"moves\": \"e4 e5\"}\n",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;\n",
    ] {
        assert!(outline(text)[0].starts_with("test is not PGN: "), "{text}");
    }
    assert!(outline(b"Rar!\x1a\x07\0")[0].contains("not supported"));
    assert!(outline(" \n{nothing yet}\n").is_empty());
}

/// As pzstd writes: each part is a frame of its own, after a skippable frame with its length.
pub fn in_announced_frames(text: &[u8], part_length: usize) -> Vec<u8> {
    let frames = text.chunks(part_length).map(|part| zstd::encode_all(part, 1).unwrap());
    let announce = |frame: Vec<u8>| {
        [&b"P*M\x18\x04\0\0\0"[..], &(frame.len() as u32).to_le_bytes(), &frame].concat()
    };
    frames.flat_map(announce).collect()
}

#[test]
fn announced_frames_are_read_in_order_on_any_number_of_threads() {
    let events = |archive: &[u8], threads| {
        let mut events = Vec::new();
        let read = reader(archive).threads(threads).run(
            Vec::<u32>::new,
            |events, record| events.push(record.tags().get("Event").unwrap().parse().unwrap()),
            |batch| {
                events.extend(batch.output);
                Ok::<_, zobrist_pgn::ReadError>(())
            },
        );
        read.map(|_| events).map_err(|error| error.to_string())
    };
    let text: String = (0..3000).map(|number| format!("[Event \"{number}\"]\n1. e4 *\n")).collect();
    let (first, rest) = text.as_bytes().split_at(9000);
    let archive = in_announced_frames(text.as_bytes(), 5000);
    let growing = [in_announced_frames(first, 1000), in_announced_frames(rest, 20_000)].concat();
    let mixed = [in_announced_frames(first, 1000), zstd::encode_all(rest, 1).unwrap()].concat();
    let mut misannounced = archive.clone();
    misannounced[8] ^= 1;
    for threads in [1, 2, 5] {
        for archive in [&archive, &growing, &mixed, &misannounced] {
            assert_eq!(events(archive, threads), Ok((0..3000).collect::<Vec<u32>>()));
        }
        assert!(events(&archive[..archive.len() - 9], threads).unwrap_err().contains("truncated"));
    }
}

#[test]
fn the_parts_of_a_file_hold_its_games_wherever_it_is_cut() {
    let mut rng = fastrand::Rng::with_seed(5);
    let bodies = [
        "1. e4 e5 1-0",
        "1. d4 { [%clk 0:01:00] }\r\nd5 *",
        "1. c4 { As in\n1. c4 e5 1-0\n\n[Event \"Quoted\"]\n\n1. c4 c5 0-1\n} e6 1/2-1/2",
        "1. Nf3 ; not 1-0\n",
        "1. e5 0-1",
    ];
    let game = |number| format!("[Event \"{number}\"]\n\n{}\n\n", rng.choice(bodies).unwrap());
    let text: String = (0..300).map(game).collect();
    let whole = outline(&text);
    let files = [
        (text.clone().into_bytes(), true),
        (in_announced_frames(text.as_bytes(), 77), true),
        (zstd::encode_all(text.as_bytes(), 1).unwrap(), false),
        (gzip(text.as_bytes()), false),
    ];
    for (bytes, is_divisible) in files {
        for size in [13, 200, 3000] {
            let parts = crate::parts_of(&bytes, size);
            assert_eq!(parts.iter().filter(|games| !games.is_empty()).count() > 1, is_divisible);
            assert_eq!(parts.concat(), whole, "parts of {size} bytes");
        }
    }
}
