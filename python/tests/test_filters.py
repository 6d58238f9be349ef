"""The filters on opponents, outcomes and the text of tags."""

import pyarrow as pa
import pytest

import zobrist

PGN = """
[White "Tal, Mikhail"] [Black "Euwe"] [Event "Riga Open"] [ECO "B27"] [Board "1"] 1. e4 1-0
[White "Euwe"] [Black "Tal"] [Site "Oslo NOR"] [ECO "C20"] [Board "2"] 1. e4 e5 1-0
[White "Keres"] [Black "Tal, Mikhail"] [ECO "A40"] [Board "12"] 1. d4 e6 2. c4 1/2-1/2
"""


@pytest.fixture
def club(tmp_path):
    (tmp_path / "club.pgn").write_text(PGN)
    return tmp_path / "club.pgn"


@pytest.mark.parametrize(
    ("filters", "plies"),
    [
        ({"player": "tal", "opponent": "euwe"}, [1, 2]),
        ({"opponent": "TAL", "exact_names": True}, [2]),
        ({"player": "tal", "exact_names": "false", "outcome": ["loss", "draw"]}, [2, 3]),
        ({"event": "riga", "site": None}, [1]),
        ({"site": "nor"}, [2]),
        ({"eco": "A,B20-B29"}, [1, 3]),
        ({"tag": "Board=1"}, [1]),
        ({"tag": {"Board": ["2", "12"], "White": "Keres"}}, [3]),
    ],
    ids=str,
)
def test_each_filter_keeps_its_games(club, filters, plies):
    assert pa.table(zobrist.read_games(club, **filters))["plies"].to_pylist() == plies


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"outcome": "win"}, "result of a player"),
        ({"opponent": ","}, "bad opponent"),
        ({"eco": "F00"}, "bad eco"),
        ({"tag": "Board"}, "NAME=VALUE"),
    ],
    ids=str,
)
def test_a_bad_filter_is_refused(club, filters, message):
    with pytest.raises(ValueError, match=message):
        zobrist.read_games(club, **filters)
