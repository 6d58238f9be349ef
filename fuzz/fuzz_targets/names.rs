//! Any two names agree in both directions or in neither, and any list of aliases can be used.

#![no_main]

use zobrist_db::{GameFilter, GameResult, Input, PlayerName, Spellings, Tags};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let [asked, stored] = [(); 2].map(|()| lines.next().unwrap_or_default());
    let [one, other] = [asked, stored].map(PlayerName::new);
    assert_eq!(one.agrees_with(&other), other.agrees_with(&one));
    std::hint::black_box(other.may_complete(&one));

    let tags = Tags::from_iter([("White", stored)]);
    let filter = GameFilter::new().player(asked, None).noting_names();
    let is_match = filter.matches(&tags, GameResult::Draw);
    if let Ok(aliases) = Spellings::read(Input::from_bytes("fuzz", text.to_owned())) {
        let filter = GameFilter::new().player(asked, None).spellings(&aliases);
        assert!(!is_match || filter.matches(&tags, GameResult::Draw));
    }
});
