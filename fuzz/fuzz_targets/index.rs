//! The input's first byte chooses the fixture of a format, and the rest changes its bytes. The
//! checksums are then mended, or no change would get past them.

#![no_main]

#[path = "../../crates/zobrist-db/tests/suite/forgery.rs"]
mod forgery;

use std::path::Path;

use libfuzzer_sys::fuzz_target;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/zobrist-db/tests/fixtures");

fuzz_target!(|input: &[u8]| {
    let Some((choice, changes)) = input.split_first() else { return };
    let names =
        ["version-1", "version-2", "version-2-edits", "version-2-variants", "version-2-large"];
    let fixture = Path::new(FIXTURES).join(names[usize::from(*choice) % names.len()]);
    let folder = tempfile::tempdir().unwrap();
    forgery::forge(&fixture, folder.path(), changes);
    forgery::use_fully(folder.path());
});
