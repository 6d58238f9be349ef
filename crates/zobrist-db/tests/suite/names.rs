use fastrand::Rng;
use zobrist_db::{GameFilter, PlayerName, Spellings};
use zobrist_pgn::{GameResult, Input, Tags};

fn finds(filter: &GameFilter, name: &str) -> bool {
    filter.matches(&Tags::from_iter([("Black", name)]), GameResult::Draw)
}

fn player(name: &str) -> GameFilter {
    GameFilter::new().player(name, None)
}

#[test]
fn a_name_finds_its_spellings_and_nobody_else() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str], &[&str]); 15] = [
        ("Magnus Carlsen", &["Carlsen,M", "M. Carlsen", "CARLSEN Magnus", "GM Magnus Carlsen", "Carlsen, Magnus NOR", "Carlsen"],
            &["Carlsen,H", "Carlsson, Magnus", "Magnus Carlsson"]),
        ("Hübner", &["Huebner, R", "Hubner R", "Hu\u{308}bner, Dr. Robert"], &["Huber, R", "Hebner"]),
        ("Weiß, Max", &["Weiss M", "WEISS, MAX"], &["Weis, Max"]),
        ("Lukasz Cyborowski", &["Cyborowski, Łukasz"], &["Cyborowski, Lech"]),
        ("Hammer, Jon Ludvig", &["Hammer,JL", "Hammer J.L.", "Jon Hammer", "Hammer J 2650"], &["Hammer, Jon K"]),
        ("Aagaard", &["Ågård, J"], &["Aagesen"]),
        ("Vachier-Lagrave", &["Vachier Lagrave,M", "Vachier–Lagrave M", "Maxime Vachier-Lagrave"], &["Vachier, M"]),
        ("O'Kelly", &["O’Kelly, A", "OKelly A", "O Kelly, Alberic"], &["Kelly, O"]),
        ("Nick de Firmian", &["DeFirmian,N", "De Firmian, Nick E (USA)"], &["De Jong, Nick"]),
        ("Jan-Krzysztof Duda", &["Duda,J", "Duda JK", "Duda, Jan Krzysztof"], &["Duda, Jan-Piotr"]),
        ("Bu Xiangzhi", &["Bu, Xiang Zhi", "Xiangzhi Bu", "Bu X"], &["Bu, Yi"]),
        ("Robert Byrne", &["Byrne R E", "Byrne, Robert Eugene"], &["Robert B Fischer", "Byrne, Donald"]),
        ("Mestel, A Jonathan", &["Mestel A Jonathan", "Mestel AJ"], &["Mestel, Peter"]),
        ("user_12", &["USER_12"], &["user_1", "user_123", "user12", "user"]),
        ("blue_7", &["Blue_7"], &["blu_7"]),
    ];
    for (asked, same, others) in cases {
        let filter = player(asked);
        same.iter().for_each(|name| assert!(finds(&filter, name), "{asked} misses {name}"));
        others.iter().for_each(|name| assert!(!finds(&filter, name), "{asked} finds {name}"));
    }
}

#[test]
fn agreement_is_mutual_and_a_filter_misses_none() {
    const PIECES: [&str; 20] = [
        "Tal", "Hue", "bner", "M", "Mi", "E", "RJ", "GM", "USA", "ö", "ß", "7", " ", " ", ", ",
        "-", ".", "(", "_", "'",
    ];
    let (mut rng, mut agreed) = (Rng::with_seed(1), 0);
    for _ in 0..30_000 {
        let [a, b] = [(); 2]
            .map(|()| (0..rng.usize(..5)).map(|_| rng.choice(PIECES).unwrap()).collect::<String>());
        let agrees = PlayerName::new(&a).agrees_with(&PlayerName::new(&b));
        assert_eq!(agrees, PlayerName::new(&b).agrees_with(&PlayerName::new(&a)), "{a:?} {b:?}");
        // A typed version must be in the name, while either of two names may lack it.
        assert!(!agrees || a.contains('7') || finds(&player(&a), &b), "{a:?} {b:?}");
        agreed += usize::from(agrees);
    }
    assert!(agreed > 200, "{agreed}");
}

#[test]
fn a_list_adds_the_spellings_of_those_who_are_meant() {
    let list = "@PLAYER \"., -_*\"\n\
        Carlsen, Magnus #GM NOR\n  %Elo 2010:2800\n  = DrNykterstein\n  = Karlsen, Magnus\n  = Karlsen\n\
        Carlsen, Morten\n  = Carlsen, M\n  = Karlsson, Morten\n\
        @SITE \"\"\nCarlsen, Magnus\n  = Oslo\n";
    let spellings = Spellings::read(Input::from_bytes("list", list)).unwrap();
    let filter = player("Magnus Carlsen").spellings(&spellings);
    assert!(["drnykterstein", "Karlsen,M", "Karlsen"].iter().all(|name| finds(&filter, name)));
    assert!(
        !["Karlsson, Morten", "Karlsen, Henrik", "Oslo"].iter().any(|name| finds(&filter, name))
    );

    let error = Spellings::read(Input::from_bytes("a.pgn", "1. e4 *")).unwrap_err();
    assert!(
        error.to_string().starts_with("cannot read a.pgn: it gives no player another spelling")
    );
}

#[test]
fn a_filter_tells_what_it_matched_or_what_came_nearest() {
    let filter = player("Anand").opponent("Garri Kasparow").noting_names();
    for (white, black) in
        [("Anand,V", "Kasparov,G"), ("Kasparov, Garry", "Anand V"), ("Karpov,A", "Tal")]
    {
        filter
            .clone()
            .matches(&Tags::from_iter([("White", white), ("Black", black)]), GameResult::Draw);
    }
    let [anand, kasparov] = &filter.names_met()[..] else { panic!() };
    assert!(
        anand.matched.iter().map(|spelling| &spelling.name).eq(["Anand V", "Anand,V"])
            && anand.nearest.is_empty()
    );
    assert_eq!(kasparov.nearest, ["Kasparov, Garry", "Kasparov,G"]);
}
