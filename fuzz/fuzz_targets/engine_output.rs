//! Any line that an engine may write is read, and a value that an option takes fits on one line.

#![no_main]

use zobrist_analysis::uci::{Info, UciOption};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (line, value) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    let info = Info::parse(line);
    assert!(info.pv.len() + info.counts.len() <= line.split_whitespace().count());

    if let Some(option) = UciOption::parse(line)
        && let Ok(Some(checked)) = option.check(value)
    {
        assert!(!checked.contains(['\n', '\r']));
        assert_eq!(option.check(&checked), Ok(Some(checked)));
    }
});
