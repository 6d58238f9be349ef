//! xz, 7z and tar, and the files in folders and archives that are not read.

use std::fs;

use zip::CompressionMethod;
use zobrist_pgn::{Input, Reader};

use crate::{
    inputs::{bzip2, gzip, in_announced_frames, zip},
    outline, outline_of, reader, warnings_of,
};

/// `tests/archives/README.md` says what each holds.
fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/archives/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn stored_zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    zip(CompressionMethod::STORE, members)
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, *bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

#[test]
fn tar_and_7z_give_their_pgn_members_and_name_their_databases() {
    for name in ["club.7z", "club.tar.xz"] {
        assert_eq!(outline(fixture(name)), ["1. e4 e5", "1. d4 d5"], "{name}");
        let advice = "it is a ChessBase database; export it as PGN first";
        let expected = format!("test/club/old.cbh is not read: {advice}");
        assert_eq!(warnings_of(reader(fixture(name))), [expected]);
    }
}

#[test]
fn a_truncated_archive_is_an_error_wherever_it_ends() {
    for name in ["club.7z", "club.tar.xz", "one.pgn.xz"] {
        let packed = fixture(name);
        for length in 4..packed.len() {
            let last = outline(&packed[..length]).pop().unwrap();
            assert!(last.starts_with("cannot read test"), "{length} bytes of {name}: {last}");
        }
    }
    let packed = tar(&[("a.pgn", b"1. e4 e5 2. Nf3 *")]);
    assert_eq!(outline(&packed[..520]), ["cannot read test/a.pgn: the tar archive is truncated"]);
}

#[test]
fn a_flipped_bit_gives_an_error_or_the_same_games() {
    for name in ["club.7z", "club.tar.xz", "one.pgn.xz"] {
        let (packed, sound) = (fixture(name), outline(fixture(name)));
        for place in 4..packed.len() {
            let mut damaged = packed.clone();
            damaged[place] ^= 4;
            let games = outline(damaged);
            let is_error = games.last().is_some_and(|last| last.contains("test"));
            assert!(is_error || games == sound, "byte {place} of {name}: {games:?}");
        }
    }
}

#[test]
fn members_longer_than_a_block_come_whole_and_in_order() {
    let (long, skipped) = ("1. e4 *\n".repeat(50_000), vec![1; 1 << 20]);
    let members = [("a.rar", &skipped[..]), ("b.pgn", long.as_bytes()), ("c.pgn", b"1. d4")];
    let games = outline(gzip(&tar(&members)));
    assert_eq!((games.len(), &*games[49_999], &*games[50_000]), (50_001, "1. e4", "1. d4"));
}

#[test]
fn a_tar_archive_in_announced_frames_is_not_cut_into_parts() {
    let games = "[Event \"a\"]\n\n1. e4 1-0\n\n".repeat(100);
    let file = in_announced_frames(&tar(&[("a.pgn", games.as_bytes())]), 600);
    let parts = crate::parts_of(&file, 10);
    assert_eq!((parts[0].len(), parts.concat().len()), (100, 100));
}

#[test]
fn zeros_may_follow_a_stream_but_nothing_else_may() {
    for packed in [gzip(b"1. e4 *\n"), bzip2(b"1. e4 *\n"), fixture("one.pgn.xz")] {
        assert_eq!(outline([&packed[..], &[0; 512]].concat().repeat(2)), ["1. e4"; 2]);
        assert!(
            outline([&packed[..], b"\0\0\0\0[Event \"lost\"] 1. d4"].concat())[0]
                .contains("damaged")
        );
    }
}

#[test]
fn joined_archives_are_read_whole_or_refused() {
    assert_eq!(outline(tar(&[("a.pgn", b"1. e4")]).repeat(2)), ["1. e4"; 2]);
    assert!(outline(fixture("club.7z").repeat(2))[0].contains("7z archives joined"));
    let [short, long] = [&b"1. e4"[..], b"1. d4 d5"].map(|game| stored_zip(&[("a.pgn", game)]));
    for pair in [[&short[..], &short], [&short, &long], [&long, &short], [&long, &short[..40]]] {
        assert!(outline(pair.concat())[0].contains("zip archives joined"));
    }
}

#[test]
fn a_zip_with_a_name_twice_is_refused() {
    let mut packed = stored_zip(&[("a.pgn", b"1. e4"), ("b.pgn", b"1. d4")]);
    while let Some(place) = packed.windows(5).position(|name| name == b"b.pgn") {
        packed[place] = b'a';
    }
    assert!(outline(packed)[0].contains("have one name"));
}

#[test]
fn a_dictionary_past_the_limit_is_refused() {
    // The block header runs from byte 12, and ends with its CRC. Code 40 asks for 4 GiB.
    let mut packed = fixture("one.pgn.xz");
    let end = 12 + 4 * usize::from(packed[12]);
    let filter = packed[12..end].windows(2).position(|pair| pair == [0x21, 1]).unwrap();
    packed[12 + filter + 2] = 40;
    let mut crc = flate2::Crc::new();
    crc.update(&packed[12..end]);
    packed[end..end + 4].copy_from_slice(&crc.sum().to_le_bytes());
    assert!(outline(packed)[0].contains("needs more than 2 GiB"));
}

#[test]
fn what_is_only_a_warning_in_a_folder_is_an_error_when_named() {
    let unread = [
        ("a.rar", b"Rar!\x1a\x07\0".to_vec()),
        ("b.si4", b"Scid.si\0".to_vec()),
        ("c.zip", stored_zip(&[("1.jpg", b"\xff\xd8\0"), ("readme.txt", b"Our pictures")])),
        ("d.tgz", gzip(&tar(&[("readme.txt", b"Our pictures")]))),
        ("e.json.gz", gzip(b"{\"moves\": 2}\nno games")),
        ("f.7z", fixture("secret.7z")),
        ("g.7z.001", fixture("club.7z")[..100].to_vec()),
    ];
    let folder = tempfile::tempdir().unwrap();
    let find = || Reader::new(Input::find(&folder).unwrap());
    fs::write(folder.path().join("a.rar"), &unread[0].1).unwrap();
    assert!(outline_of(find())[0].ends_with("a.rar: rar is not supported; unpack it first"));

    let read = [
        ("x.xz", fixture("one.pgn.xz")),
        ("y.zip", stored_zip(&[("readme", b"Our games"), ("games.txt", b"1. d4")])),
        ("z.pgn.txt", b"[Event \"a\"] c4".to_vec()),
    ];
    for (name, bytes) in unread.iter().chain(&read) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(outline_of(find()), ["1. e4", "1. d4", "1. c4"]);
    let mut games = find().games();
    assert_eq!((games.by_ref().count(), games.file_warnings().len()), (3, unread.len()));
    for ((name, _), warning) in unread.iter().zip(warnings_of(find())) {
        assert!(warning.contains(&format!("{name} is not read: ")), "{warning}");
        let named = Reader::new(Input::find(folder.path().join(name)).unwrap());
        assert!(named.games().next().unwrap().is_err(), "{name}");
    }
}

#[test]
fn a_zip_may_be_packed_with_deflate64() {
    let games = outline(fixture("wide.zip"));
    assert_eq!((games.len(), &*games[7999], &*games[8000]), (8001, "1. e4 e5", "1. d4"));
}
