//! Any text is refused with a place in it, or is a pattern that can be matched.

#![no_main]

use zobrist::Game;
use zobrist_query::Pattern;

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Pattern>() {
    Err(error) => assert!(text.get(error.span()).is_some() && error.excerpt().lines().count() == 2),
    Ok(pattern) => {
        let mut game = Game::new();
        for text in "e4 Nf6 e5 d5 exd6 Ng8 Nf3 Nf6 Bb5+ Nc6 O-O a6 dxc7 h6 cxd8=N".split(' ') {
            game.push_text(text).unwrap();
        }
        let (ply, either) = (pattern.matcher().find(&game), pattern.either_color());
        let earlier = either.matcher().find(&game);
        assert!(ply.is_none_or(|ply| earlier.is_some_and(|earlier| earlier <= ply)));
        assert!(!either.requirements().is_empty());
    }
});
