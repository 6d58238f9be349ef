use std::{net::TcpStream, thread};

use zobrist_server::Origin;

use crate::support::{PLAIN, get, json, send, start};

const CORS: &str = "access-control-allow-origin";

#[test]
fn only_known_hosts_are_answered() {
    let server = start(|server| server.allow_host("chess.test"));
    for path in ["/", "/masters", "/masters/pgn/0", "/page/game/0"] {
        let status = |headers: &[&str]| send(server, &format!("GET {path}"), headers).status;
        for host in ["localhost", "LOCALHOST:80", "127.0.0.1:9002", "[::1]:9002", "chess.test:1"] {
            assert_eq!(status(&[&format!("Host: {host}")]), 200, "{host}");
        }
        for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:9002"] {
            assert_eq!(status(&[&format!("Host: {host}")]), 403, "{host}");
        }
        assert_eq!(status(&[]), 400);
    }
}

#[test]
fn only_allowed_origins_may_read() {
    let server = start(|server| server.allow_origin("https://club.test/".parse().unwrap()));
    let ask = |server, request, origin| {
        send(server, request, &["Host: localhost", &format!("Origin: {origin}")])
    };
    for request in ["GET /masters", "GET /masters?play=x", "OPTIONS /masters"] {
        let reply = ask(server, request, "https://club.test");
        assert_eq!(reply.header(CORS), Some("https://club.test"));
        for origin in ["http://club.test", "https://club.test.other.test", "null"] {
            assert_eq!(ask(server, request, origin).header(CORS), None);
        }
        assert_eq!(ask(*PLAIN, request, "https://club.test").header(CORS), None);
    }
    assert_eq!(ask(server, "OPTIONS /masters", "https://club.test").status, 200);
}

#[test]
fn a_star_allows_every_origin_but_is_no_pattern() {
    let server = start(|server| server.allow_origin("*".parse().unwrap()));
    let reply = send(server, "GET /masters", &["Host: localhost", "Origin: https://club.test"]);
    assert_eq!(reply.header(CORS), Some("https://club.test"));
    for text in ["https://*.test", "https://ann@club.test", "://club.test", "club.test"] {
        assert!(text.parse::<Origin>().is_err(), "{text}");
    }
}

#[test]
fn only_a_named_origin_may_send_credentials() {
    let origin = |text: &str| text.parse().unwrap();
    let server = start(|s| s.allow_origin(origin("*")).allow_origin(origin("https://club.test")));
    let ask = |request, origin| {
        let wanted = "Access-Control-Request-Headers: authorization,x-requested-with";
        send(server, request, &["Host: localhost", &format!("Origin: {origin}"), wanted])
    };
    for request in ["GET /masters", "GET /masters?play=x", "OPTIONS /masters"] {
        for (origin, allowed) in [("https://club.test", Some("true")), ("https://b.test", None)] {
            assert_eq!(ask(request, origin).header("access-control-allow-credentials"), allowed);
        }
    }
    assert_eq!(
        ask("OPTIONS /masters", "https://club.test").header("access-control-allow-headers"),
        Some("authorization,x-requested-with")
    );
}

#[test]
fn nothing_may_frame_or_embed_an_answer() {
    let reply = get("/masters");
    assert!(reply.header("content-security-policy").unwrap().contains("frame-ancestors 'none'"));
    assert_eq!(reply.header("cross-origin-resource-policy"), Some("same-origin"));
}

#[test]
fn it_only_reads() {
    for request in ["POST /masters", "PUT /", "DELETE /masters/pgn/0"] {
        assert_eq!(send(*PLAIN, request, &["Host: localhost"]).status, 405);
    }
}

#[test]
fn a_long_line_is_answered_and_a_huge_request_refused() {
    let shuffle = |times| format!("/masters?play={}", "g1f3,g8f6,f3g1,f6g8,".repeat(times));
    assert_eq!(json(&shuffle(1000))["draws"], 1);
    assert_eq!(get(&shuffle(5000)).status, 431);
}

#[test]
fn clients_share_one_thread_and_idle_ones_hold_up_nobody() {
    let server = start(|server| server.threads(1));
    let _idle = [(); 8].map(|()| TcpStream::connect(server).unwrap());
    let ask = move || send(server, "GET /masters", &["Host: localhost"]).body;
    for client in [(); 32].map(|()| thread::spawn(ask)) {
        assert_eq!(client.join().unwrap(), get("/masters").body);
    }
}
