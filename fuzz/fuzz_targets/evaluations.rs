//! Any bytes are imported as a dump or as PGN, or are a file of the store. What the store then gives is legal.
//! Seed it with lines of a dump, and with `zobrist-analysis/tests/fixtures/format-1`.

#![no_main]

use std::fs;

use zobrist::Position;
use zobrist_analysis::Store;
use zobrist_db::{Collection, Input};

/// Without this, no change would get past the checksums.
fn mend_checksums(run: &mut [u8]) {
    const BLOCK_BYTES: usize = 42 * 24 + 4;
    let Some(&[a, b, c, d]) = run.get(12..16) else { return };
    let header_bytes = 36 + u32::from_le_bytes([a, b, c, d]) as usize;
    let Some((header, blocks)) = run.split_at_mut_checked(header_bytes) else { return };
    for (seed, part) in (0..).zip([header].into_iter().chain(blocks.chunks_mut(BLOCK_BYTES))) {
        if let Some((content, checksum)) = part.split_last_chunk_mut() {
            let mut hasher = crc32fast::Hasher::new_with_initial(seed);
            hasher.update(content);
            *checksum = hasher.finalize().to_le_bytes();
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), bytes.to_vec());
    if bytes.starts_with(b"zobevals") {
        mend_checksums(&mut bytes);
        fs::write(folder.path().join("1-1.evals"), &bytes).unwrap();
        bytes = b"1. e4 {[%eval 0.2,9]} *".into();
    }
    let Ok(mut store) = Store::open(&folder).or_else(|_| Store::repair(&folder)) else { return };
    let (mut import, settings) = (store.import(1 << 20, 1).unwrap(), Collection::new().threads(1));
    if import.add(Input::from_bytes("fuzz", bytes), &settings, &mut |_, _| Ok(())).is_ok() {
        import.commit().unwrap();
    }
    let store = Store::repair(&folder).unwrap();
    let line = store.best_line(&Position::START).unwrap();
    line.into_iter().try_fold(Position::START, |position, mv| position.try_play(mv)).unwrap();
});
