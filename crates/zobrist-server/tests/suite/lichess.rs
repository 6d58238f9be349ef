use serde_json::{Value, json};

use crate::support::{QUEENS_GAMBIT, each, get, json};

fn results(object: &Value) -> [u64; 4] {
    ["white", "draws", "black", "unfinished"].map(|name| object[name].as_u64().unwrap())
}

#[test]
fn masters_counts_every_move_order() {
    let found = json(&format!("/masters?{QUEENS_GAMBIT}"));
    assert_eq!(results(&found), [1, 1, 1, 0]);
    assert_eq!(found["opening"], json!({ "eco": "D37", "name": "Queen's Gambit Declined" }));
    assert_eq!(each(&found["moves"], "san"), json!(["Be7", "c6"]));
    assert_eq!(each(&found["moves"], "averageRating"), json!([2075, null]));
    assert_eq!(found["moves"][0]["game"], Value::Null);
    assert_eq!(found["moves"][1]["game"]["winner"], "black");
    assert_eq!(each(&found["topGames"], "id"), json!(["1", "0", "2"]));
    let best = json!({
        "uci": "f8e7", "id": "1", "winner": null, "speed": "rapid", "year": 2021, "month": "2021-07",
        "white": { "name": "Ann", "rating": 2100 }, "black": { "name": "Cy", "rating": 2400 },
    });
    assert_eq!(found["topGames"][0], best);

    let fen = "rnbqkb1r/ppp2ppp/4pn2/3p4/2PP4/5N2/PP2PPPP/RNBQKB1R w KQkq - 0 4";
    assert_eq!(json(&format!("/masters?fen={fen}&play=b1c3")), found);
}

#[test]
fn a_filter_filters_only_when_given() {
    for (filter, expected) in [
        ("", [1, 1, 1, 1]),
        ("variant=standard&speeds=&ratings=&modes=casual,rated&source=analysis", [1, 1, 1, 1]),
        ("since=2021", [0, 1, 1, 0]),
        ("until=2021", [1, 1, 0, 0]),
        ("since=2020-04&until=2021-07", [0, 1, 0, 0]),
        ("speeds=blitz", [1, 0, 0, 0]),
        ("speeds=blitz&speeds=rapid,bullet", [1, 1, 0, 0]),
        ("ratings=1800", [1, 0, 0, 0]),
        ("ratings=0,1600,2000,2500", [0, 0, 0, 0]),
        ("ratings=2200", [0, 1, 0, 0]),
    ] {
        assert_eq!(results(&json(&format!("/lichess?{filter}"))), expected, "{filter}");
    }
}

#[test]
fn lists_have_the_lengths_asked_for() {
    let found = json("/lichess?moves=1&topGames=0&recentGames=2");
    assert_eq!(each(&found["moves"], "uci"), json!(["d2d4"]));
    assert_eq!(found["topGames"], json!([]));
    assert_eq!(each(&found["recentGames"], "id"), json!(["2", "1"]));
}

#[test]
fn castling_is_written_as_king_takes_rook_and_read_both_ways() {
    let before = format!("/masters?{QUEENS_GAMBIT},f8e7,c1g5");
    assert_eq!(json(&before)["moves"][0]["uci"], "e8h8");
    for castling in ["e8h8", "e8g8"] {
        assert_eq!(results(&json(&format!("{before},{castling}"))), [1, 0, 0, 0]);
    }
    let fen = "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1";
    let found = json(&format!("/lichess?variant=chess960&fen={fen}&play=e2e4,e7e5,d1e2,d8e7"));
    assert_eq!(each(&found["moves"], "uci"), json!(["c1b1"]));
}

#[test]
fn player_matches_a_whole_name_on_one_side() {
    let reply = get("/player?player=ann&color=white");
    assert_eq!(reply.header("content-type"), Some("application/x-ndjson"));
    assert_eq!(reply.body.matches('\n').count(), 1);
    let found: Value = serde_json::from_str(&reply.body).unwrap();
    assert_eq!(results(&found), [1, 1, 0, 0]);
    // 75% against 2100 is 400 * log10(3) = 191 above it.
    assert_eq!(found["moves"][0]["averageOpponentRating"], 2100);
    assert_eq!(found["moves"][0]["performance"], 2291);
    assert_eq!(results(&json("/player?player=Ann&color=black")), [0, 0, 1, 0]);
}

#[test]
fn a_game_comes_as_pgn() {
    let pgn = get("/masters/pgn/1").body;
    assert!(pgn.contains("[Black \"Cy\"]") && pgn.contains("5. Bf4 O-O 1/2-1/2"), "{pgn}");
    assert_eq!(get("/master/pgn/1").body, pgn);
    for id in ["5", "aAbqI4ey", "-1", "18446744073709551615"] {
        assert_eq!(get(&format!("/masters/pgn/{id}")).status, 404);
    }
}

#[test]
fn a_bad_parameter_is_named() {
    for (path, cause) in [
        ("/masters?play=e2e4,e2e4", r#"play: illegal move "e2e4" at ply 2"#),
        ("/masters?fen=8/8/8/8/8/8/8/8 w", "fen: "),
        ("/masters?since=soon", "since: expected a date"),
        ("/masters?moves=-1", "moves: expected a whole number"),
        ("/masters?moves=1&moves=2", "moves: given more than once"),
        ("/lichess?speeds=blitz,slow", "speeds: expected ultraBullet"),
        ("/lichess?ratings=high", "ratings: "),
        ("/lichess?variant=atomic", "variant: "),
        ("/lichess?history=True", "history: "),
        ("/player?color=white", "player: "),
        ("/player?player=Ann", "color: "),
        ("/player?player=Ann&color=white&modes=rated", "modes: "),
    ] {
        let reply = get(path);
        let body: Value = serde_json::from_str(&reply.body).unwrap();
        assert_eq!(reply.status, 400, "{path}");
        assert!(body["error"].as_str().unwrap().starts_with(cause), "{path}: {body}");
    }
}

#[test]
fn any_parameters_get_an_answer_or_a_refusal() {
    let paths = ["masters", "lichess", "player", "page/position", "page/read", "page/statistics"];
    let names = "fen play ply text moves topGames ratings rating since player color variant";
    let values = "0 15 65536 18446744073709551615 -1 , e2e4 0000 white chess960 %ff %00 % 2020-13 \
        4k3/8/8/8/8/8/8/R3K2R+w+KQ 1.+e4+( {";
    let [names, values] = [names, values].map(|words| Vec::from_iter(words.split(' ')));
    let mut rng = fastrand::Rng::with_seed(9);
    let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
    let mut statuses = std::collections::BTreeSet::new();
    for count in (0..4).cycle().take(1000) {
        let pairs = Vec::from_iter((0..count).map(|_| [pick(&names), pick(&values)].join("=")));
        statuses.insert(get(&format!("/{}?{}", pick(&paths), pairs.join("&"))).status);
    }
    assert_eq!(statuses, [200, 400].into());
}
