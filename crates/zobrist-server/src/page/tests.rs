//! Keeps the page's types the same as the server's.

use std::{env, fs};

use ts_rs::{Config, TS};

use super::*;

macro_rules! declarations {
    ($($name:ty),+ $(,)?) => {{
        let config = Config::new().with_large_int("number");
        [$(format!("export {}\n", <$name>::decl(&config))),+].concat()
    }};
}

#[test]
fn the_page_has_the_types_of_the_answers() {
    let types = declarations![
        zobrist_db::Results,
        zobrist_db::Opening,
        crate::players::Person,
        crate::lichess::RatedPlayer<'_>,
        Overview,
        VariantName,
        Suggestions,
        choice::Explanation<'_>,
        choice::LeftOut,
        choice::Spelled,
        choice::UnknownName<'_>,
        analysis::EngineLine,
        analysis::Thinking,
        entry::ReadMoves,
        entry::ReadText,
        notes::Note,
        notes::Notes,
        pasted::PastedGame,
        pasted::PastedGames,
        report::PlayerReport<'_>,
        report::ReportedLine<'_>,
        report::Scored,
        review::Reviewed,
        tree::LegalPart,
        game::OpenGame<'_>,
        games::GameList<'_>,
        games::ListedGame<'_>,
        position::BoardState<'_>,
        position::LegalMove,
        repertoire::GapList<'_>,
        repertoire::ListedGap<'_>,
        repertoire::Mark,
        statistics::Statistics<'_>,
        statistics::ListedMove<'_>,
        statistics::ListedOrder,
        tree::LineAddress,
        tree::Step<'_>,
    ];
    // The comments stay with the Rust types.
    let types: String = types
        .split("\n/**")
        .map(|part| part.split_once("*/\n").map_or(part, |(_, code)| code))
        .collect();
    let text = format!(
        "// Made from `src/page/` by `UPDATE_TYPES=1 cargo test -p zobrist-server`.\n\n{types}"
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/api/types.d.ts");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace('\r', ""), text);
}
