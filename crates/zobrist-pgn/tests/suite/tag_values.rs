use zobrist::Color;
use zobrist_pgn::{Date, Speed, Tags};

#[test]
fn time_controls_are_read_as_people_write_them() {
    #[rustfmt::skip]
    let written: [(Option<Speed>, &[&str]); 7] = [
        (Some(Speed::UltraBullet), &["15", "5+0", "15 sec"]),
        (Some(Speed::Bullet), &["1|0", "2|1", "1 min", "60 + 1", "90 seconds", "1'+1\"", "Bullet"]),
        (Some(Speed::Blitz), &[
            "3|2", "3 | 2", "5 min", "3m+2s", "3'+2''", "G/5 d0", "G/3;+2", "5:00", "Blitz 5+3",
            "180 + 2", "3 min 2 sec", "3 Minuten + 2 Sekunden", "10 seconds per move", "5 minutes each",
        ]),
        (Some(Speed::Rapid), &[
            "90+30", "15'+10\"", "Rapid", "rapid 15+10", "10 min", "G/15 inc 5", "G15", "G/5 d5", "15:00+10",
            "5 min + 5 sec/move", "5 minutes with 5 second increment", "0:10:00", "Game in 20 minutes",
        ]),
        (Some(Speed::Classical), &[
            "90 min + 30 sec", "G/90;+30", "G/60 d5", "G/25 d/5", "45 mins", "40/7200:20/3600:900+30",
            "90 minutes for 40 moves + 30 minutes, 30 seconds a move", "40 moves in 2 hours", "40/2h",
            "40/120, SD/30", "90'/40+30'+30\"", "90min/40moves+30min", "1h30m+30s", "1h30", "1,5 h",
            "1:30:00+30", "Standard", "15 min + 15 sec", "2 hrs", "2700d5", "2700 d5", "40/90 min", "20 min + 10",
        ]),
        (Some(Speed::Correspondence), &["3 days per move", "1 day", "3d", "1d12h", "1/3 days", "Daily", "-", "10 moves in 50 days"]),
        (None, &["", "?", "fast", "1:30", "40 Runden", "+"]),
    ];
    for (speed, values) in written {
        for value in values {
            let tags = Tags::from_iter([("TimeControl", *value), ("Site", "Chess.com")]);
            assert_eq!(tags.speed(), speed, "{value}");
        }
    }
}

#[test]
fn a_date_gives_as_much_as_is_certain() {
    #[rustfmt::skip]
    let written: [(&str, &[&str]); 5] = [
        ("2024.06.30", &[
            "2024.06.30", "2024-6-30", "30.06.2024", "06/30/2024", "30/6/2024", "20240630", "30062024",
            "30 June 2024", "June 30, 2024", "30th Jun 2024", "30-Jun-2024", "2024 Jun 30", "30. Juni 2024",
            "Sun Jun 30 2024", "Sun Jun 30 14:05:00 UTC 2024", "Sun, 30 Jun 2024 14:05:00 +0200",
            "2024-06-30T14:05:00Z", "2024-06-30 14:05:00.250+02:00", "2024.06.30 14:05", "6/30/2024 2:05 PM",
            "30.VI.2024", "2024年6月30日", "\u{200e}2024.\u{200e}06.\u{200e}30", "2024.30.06", "2024. 06. 30.",
        ]),
        ("2024.05.05", &["05/05/2024", "mardi 5 mai 2024", "2024-05-05T10:00"]),
        ("2024.06.??", &["2024.06.??", "June 2024", "06.2024", "??.06.2024", "2024.06.00", "20240600", "2024.06.45"]),
        ("2024.??.??", &["03/04/2024", "3.4.2024", "2024", "2024.??.15", "??.??.2024", "2024/25", "2024-2025", "ca. 2024"]),
        ("none", &["????.??.??", "", "30.06.24", "19??.??.??", "45473", "yesterday"]),
    ];
    for (date, values) in written {
        for value in values {
            let read = Tags::from_iter([("Date", value)]).date();
            assert_eq!(read.map_or("none".into(), |date| date.to_string()), date, "{value}");
        }
    }
    let fallback = Tags::from_iter([("Date", "????.??.??"), ("EventDate", "2024.06.28")]);
    assert_eq!(fallback.date(), "2024-06-28".parse().ok());
}

#[test]
fn a_typed_date_is_refused_where_a_tag_gives_its_year() {
    assert_eq!("30 June 2024".parse::<Date>(), "2024-06-30".parse());
    assert!(
        ["03/04/2024", "2024-13", "2024-06-45"].iter().all(|text| text.parse::<Date>().is_err())
    );
}

#[test]
fn a_rating_may_have_marks_around_it() {
    let rating = |value| Tags::from_iter([("WhiteElo", value)]).rating(Color::White);
    for value in [
        "2450?",
        "2450.0",
        "(2450)",
        "DWZ=2450",
        "2450 FIDE",
        "2,450",
        "2.450",
        "2 450",
        "2450/12",
        "2450P8",
        "~2450",
        "2450*",
        "2450-34",
        "2450,00",
        "\u{a0}2450",
    ] {
        assert_eq!(rating(value), Some(2450), "{value}");
    }
    for value in ["", "?", "-", "0", "0000", "-1", "unrated", "2450 (2380)", "1503014"] {
        assert_eq!(rating(value), None, "{value}");
    }
}

#[test]
fn a_bare_base_counts_minutes_only_over_the_board() {
    use Speed::{Blitz, Bullet, Classical, Rapid, UltraBullet};
    for (control, tag, speed) in [
        ("90+30", ("Site", "Riccione ITA"), Classical),
        ("90 + 30", ("Site", "?"), Classical),
        ("40/90+30:30+30", ("Site", "Oslo"), Classical),
        ("25d5", ("Site", "Reno"), Classical),
        ("15+10", ("Site", "Oslo"), Rapid),
        ("5", ("Site", "Oslo"), Blitz),
        ("90+30", ("Site", "https://lichess.org/broadcast/open/round-1/abcdefgh"), Classical),
        ("90+30", ("Site", "ICC"), Rapid),
        ("60", ("Site", "Chess.com"), Bullet),
        ("15+0", ("Site", "https://lichess.org/abcdefgh"), UltraBullet),
        ("40/60", ("GameDuration", "00:02:10"), Bullet),
        ("60+0.6", ("Site", "?"), Bullet),
        ("120+1", ("Site", "?"), Bullet),
        ("180+2", ("Site", "Oslo"), Blitz),
        ("90 seconds", ("Site", "Oslo"), Bullet),
    ] {
        let tags = Tags::from_iter([("TimeControl", control), tag]);
        assert_eq!(tags.speed(), Some(speed), "{control} with {tag:?}");
    }
}
