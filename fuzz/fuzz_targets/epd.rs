//! Any text is refused, or is an EPD line that round-trips.

#![no_main]

use zobrist::{Epd, FenParser};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let strict = FenParser::new().strict(true).parse_epd(text);
    let Ok(epd) = text.parse::<Epd>().map_err(|error| error.to_string()) else {
        return assert!(strict.is_err());
    };
    let parser = FenParser::new().chess960(epd.position().is_chess960()).strict(true);
    assert_eq!(parser.parse_epd(&epd.to_string()).as_ref(), Ok(&epd));
    assert!(epd.moves("bm").into_iter().flatten().all(|mv| epd.position().try_play(mv).is_ok()));
});
