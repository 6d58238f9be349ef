use zobrist::Color;
use zobrist_db::GameFilter;
use zobrist_pgn::{Date, GameResult, Speed, Tags};

#[test]
fn each_condition_passes_and_fails_where_it_should() {
    let tags = Tags::from_iter([
        ("White", "Réti, Richard"),
        ("Black", "Dr_Lasker"),
        ("WhiteElo", "2500"),
        ("BlackElo", "2700?"),
        ("Date", "1924.03.??"),
        ("TimeControl", "40/7200:3600"),
    ]);
    let (new, date) = (GameFilter::new, |text: &str| text.parse::<Date>().unwrap());
    for (passing, failing) in [
        (new().player("richard RÉTI", None), new().player("Rich", None)),
        (
            new().player("dr_lasker", Some(Color::Black)),
            new().player("dr_lasker", Some(Color::White)),
        ),
        (new().min_rating(2500), new().min_rating(2501)),
        (new().max_rating(2700), new().max_rating(2699)),
        (new().since(date("1924-03-31")), new().since(date("1924-04"))),
        (new().until(date("1924")), new().until(date("1924.02.29"))),
        (new().speeds([Speed::Rapid, Speed::Classical]), new().speeds([Speed::Rapid])),
    ] {
        assert!(passing.matches(&tags, GameResult::Draw), "{passing:?}");
        assert!(!failing.matches(&tags, GameResult::Draw), "{failing:?}");
        assert!(!passing.matches(&Tags::new(), GameResult::Draw), "{passing:?}");
    }
}

#[test]
fn speeds_follow_the_lichess_limits() {
    use Speed::*;
    let controls = ["15+0", "0+1", "120+1", "180", "300+5", "900+15", "-", "1/86400", "?"];
    let speeds =
        [UltraBullet, Bullet, Bullet, Blitz, Rapid, Classical, Correspondence, Correspondence];
    assert!(
        controls
            .map(|value| Tags::from_iter([("TimeControl", value), ("Site", "FICS")]).speed())
            .into_iter()
            .eq(speeds.map(Some).into_iter().chain([None]))
    );
}
