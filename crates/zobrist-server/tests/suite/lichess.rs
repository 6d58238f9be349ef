use serde_json::{Value, json};

use crate::support::{QUEENS_GAMBIT, each, get, json, json_from, serve};

fn results(object: &Value) -> [u64; 4] {
    ["white", "draws", "black", "unfinished"].map(|name| object[name].as_u64().unwrap())
}

#[test]
fn masters_counts_every_move_order() {
    let found = json(&format!("/masters?{QUEENS_GAMBIT}"));
    assert_eq!(results(&found), [1, 1, 1, 0]);
    assert_eq!(found["opening"], json!({ "eco": "D37", "name": "Queen's Gambit Declined" }));
    assert_eq!(each(&found["moves"], "san"), json!(["Be7", "c6"]));
    assert_eq!(each(&found["moves"], "averageRating"), json!([2100, null]));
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
    // In FIDE's table, 75% is worth 193 points.
    assert_eq!(found["moves"][0]["averageOpponentRating"], 2100);
    assert_eq!(found["moves"][0]["performance"], 2293);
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
        ("/lichess?variant=bughouse", "variant: "),
        ("/lichess?history=monthly", "history: "),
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

#[test]
fn a_full_list_keeps_the_games_that_lack_the_tag() {
    let speeds = "speeds=ultraBullet,bullet,blitz,rapid,classical,correspondence";
    let ratings = "1000,1200,1400,1600,1800,2000,2200,2500";
    for (filter, expected) in [
        (format!("{speeds}&ratings=0,{ratings}"), [1, 1, 1, 1]),
        (format!("{speeds}&ratings={ratings},400"), [1, 1, 1, 1]),
        (format!("{speeds}&ratings=1000,{ratings}"), [1, 1, 0, 0]),
        (format!("speeds=blitz,blitz,blitz,blitz,blitz,blitz&ratings=0,{ratings}"), [1, 0, 0, 0]),
    ] {
        assert_eq!(results(&json(&format!("/lichess?{filter}"))), expected, "{filter}");
    }
}

#[test]
fn the_average_rating_is_the_movers() {
    assert_eq!(json("/lichess")["moves"][0]["averageRating"], 2050);
    assert_eq!(json("/lichess?play=d2d4")["moves"][0]["averageRating"], 2100);
}

#[test]
fn unfinished_games_neither_list_a_move_nor_pass_for_draws() {
    let pgn = "1. d4 1-0 1. d4 0-1 1. c4 1-0 1. c4 * 1. c4 * 1. e4 *";
    let server = serve(pgn, |server| server);
    let found = json_from(server, "/lichess?recentGames=2");
    assert_eq!(results(&found), [2, 0, 1, 3]);
    assert_eq!(each(&found["moves"], "san"), json!(["d4", "c4"]));
    assert_eq!(each(&found["topGames"], "id"), json!(["0", "1", "2"]));
    assert_eq!(each(&found["recentGames"], "id"), json!(["2", "1"]));
}

#[test]
fn player_lists_every_move_and_has_no_queue() {
    let moves = zobrist::Position::START.legal_moves().into_iter();
    let pgn: String = moves.map(|mv| format!("[White \"Ann\"] 1. {mv} 1-0\n")).collect();
    let server = serve(&pgn, |server| server);
    let count = |path| json_from(server, path)["moves"].as_array().unwrap().len();
    assert_eq!(count("/player?player=Ann&color=white"), 20);
    assert_eq!(count("/player?player=Ann&color=white&moves=13"), 13);
    assert_eq!([count("/masters"), count("/lichess")], [12, 12]);
    assert_eq!(json_from(server, "/player?player=Ann&color=white")["queuePosition"], 0);
}

#[test]
fn a_game_has_the_mode_of_its_event_or_else_of_its_ratings() {
    let pgn = r#"
        [White "Ann"] [Event "Casual blitz game"] [WhiteElo "1500"] 1. a3 1-0
        [White "Ann"] [Event "rated rapid game"] 1. b3 1-0
        [White "Ann"] [Event "Hourly Blitz Arena"] [BlackElo "1500"] 1. c3 1-0
        [White "Ann"] 1. d3 1-0"#;
    let server = serve(pgn, |server| server);
    for path in ["/player?player=Ann&color=white", "/lichess"] {
        let found = json_from(server, path);
        let modes = json!(["casual", "rated", "rated", "casual"]);
        assert_eq!(each(&each(&found["moves"], "game"), "mode"), modes);
        assert_eq!(each(&found["recentGames"], "mode"), modes);
    }
}

#[test]
fn older_routes_answer_as_the_newer_do() {
    assert_eq!(json("/master?play=d2d4"), json("/masters?play=d2d4"));
    assert_eq!(json("/personal?player=Ann&color=white"), json("/player?player=Ann&color=white"));
    assert_eq!(
        json("/lichess/history"),
        json("/lichess?history=1&moves=0&topGames=0&recentGames=0")
    );
}

#[test]
fn history_gives_each_month_when_asked_for() {
    let month = |month, white, draws| json!({ "month": month, "white": white, "draws": draws, "black": 0, "unfinished": 0 });
    for value in ["true", "True", "1"] {
        let history = &json(&format!("/lichess?history={value}"))["history"];
        assert_eq!(history[0], month("2020-03", 1, 0));
        assert_eq!(history[1], month("2020-04", 0, 0));
        assert_eq!([&history[16], &history[17]], [&month("2021-07", 0, 1), &Value::Null]);
    }
    assert_eq!(json("/lichess/history?speeds=rapid")["history"], json!([month("2021-07", 0, 1)]));
    for path in ["/lichess", "/lichess?history=false", "/lichess?history=0"] {
        assert_eq!(json(path).get("history"), None);
    }
}

#[test]
fn a_chess960_fen_keeps_its_rights_under_any_variant() {
    for variant in ["", "standard", "fromPosition", "chess960"] {
        let fen = "nrkbbqrn/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/NRKBBQRN w KQkq - 0 2";
        let found = json(&format!("/lichess?variant={variant}&fen={fen}&play=d1e2,d8e7,c1b1"));
        assert_eq!(results(&found), [1, 0, 0, 0], "{variant}");
    }
    // Black has castled, so these rights are stale and not those of Chess960.
    let fen = "rnbq1rk1/ppp1bppp/4pn2/3p2B1/2PP4/2N2N2/PP2PPPP/R2QKB1R w KQkq - 5 6";
    assert_eq!(results(&json(&format!("/lichess?fen={fen}"))), [1, 0, 0, 0]);
}

#[test]
fn a_route_ignores_the_parameters_that_lichess_ignores_there() {
    assert_eq!(json("/masters?speeds=bullet,slow&ratings=2500&modes=rated"), json("/masters"));
    assert_eq!(json("/lichess?modes=casual"), json("/lichess"));
    assert_eq!(json("/lichess/history?modes=rated"), json("/lichess/history"));
}

#[test]
fn a_variant_may_be_given_by_its_name() {
    for name in ["Standard", "Chess960", "From Position"] {
        assert_eq!(results(&json(&format!("/lichess?variant={name}"))), [1, 1, 1, 1], "{name}");
    }
}

#[test]
fn the_default_dates_of_the_specification_filter_nothing() {
    let game = |date| format!("[White \"Ann\"] [Date \"{date}\"] 1. e4 1-0\n");
    let server = serve(&["1851.06.21", "????.??.??", "1960.03.15"].map(game).concat(), |s| s);
    for (path, games) in [
        ("/lichess?since=1952-01&until=3000-12", 3),
        ("/player?player=Ann&color=white&since=1952-01&until=3000-12", 3),
        ("/masters?since=1952", 3),
        ("/lichess?since=1952-02&until=3000-12", 1),
        ("/masters?since=1952&until=1900", 1),
    ] {
        assert_eq!(json_from(server, path)["white"], games, "{path}");
    }
}
