"""zobrist.engine against python-chess, with Stockfish and with scripted engines."""

import logging
import os
import shutil
import sys
from pathlib import Path

import pytest

import zobrist
from alike import LIBRARIES, assert_alike
from zobrist.engine import Limit, SimpleEngine

HERE = Path(__file__).parent


@pytest.fixture
def stockfish():
    return (
        shutil.which("stockfish")
        or shutil.which("/usr/games/stockfish")
        or pytest.skip("no Stockfish")
    )


def scripted(log, *answer):
    return [sys.executable, str(HERE / "scripted_engine.py"), str(log), *answer]


def assert_driven_alike(commands, checks):
    pairs = zip(LIBRARIES, commands, strict=True)
    theirs, ours = (lib.engine.SimpleEngine.popen_uci(command) for lib, command in pairs)
    with theirs, ours:
        pairs = zip(LIBRARIES, (theirs, ours), strict=True)
        assert_alike(
            checks,
            [
                {"chess": lib, "E": lib.engine, "e": engine, "b": lib.Board()}
                for lib, engine in pairs
            ],
        )
        theirs.quit()
        ours.quit()


def test_scores():
    scores = "[*map(e.Cp, (-5, 0, 7)), *map(e.Mate, (-2, -1, 0, 1, 2)), e.MateGiven]"
    checks = [
        f"[(s, str(s), -s, abs(s), s.mate(), s.score(), s.score(mate_score=99)) for s in {scores}]",
        f"[[(a < b, a == b, a >= b) for a in all] for all in [{scores}] for b in all]",
        f"[(p, p.white(), p.black(), p.is_mate()) for s in {scores} for p in [e.PovScore(s, False)]]",
    ]
    assert_alike(checks, [{"e": lib.engine} for lib in LIBRARIES])


def test_a_uci_engine_is_driven_alike():
    checks = [
        "e.id['name'], 'Hash' in e.options, e.configure({'Hash': 4})",
        "b.push_san('e4'), e.play(b, chess.engine.Limit(depth=4)).move",
        "[e.analyse(b, chess.engine.Limit(depth=5), game=1)[key] for key in ('score', 'pv', 'depth')]",
        "[i['pv'][0] for i in e.analyse(b, chess.engine.Limit(depth=3), multipv=3, game=2)]",
        "e.play(b, chess.engine.Limit(nodes=99), root_moves=[chess.Move.from_uci('a7a5')]).move",
        "e.analyse(chess.Board('k7/8/1K6/8/8/8/8/7R w'), chess.engine.Limit(mate=1))['score']",
    ]
    command = [sys.executable, str(HERE / "small_engine.py")]
    theirs, ours = (lib.engine.SimpleEngine.popen_uci(command) for lib in LIBRARIES)
    with theirs, ours:
        pairs = zip(LIBRARIES, (theirs, ours), strict=True)
        assert_alike(
            checks, [{"chess": lib, "e": engine, "b": lib.Board()} for lib, engine in pairs]
        )
        with pytest.raises(zobrist.engine.EngineError, match="no option 'Skill'"):
            ours.configure({"Skill": 1})
        ours.quit()
        with pytest.raises(zobrist.engine.EngineTerminatedError):
            ours.ping()


def test_chances_are_those_of_python_chess():
    scores = "[*map(e.Cp, [*range(-450, 450, 7), -5000, 1500, 32000]), *map(e.Mate, (-12, -1, 0, 3)), e.MateGiven]"
    models = [
        "sf",
        "sf19",
        "sf18",
        "sf17.1",
        "sf17",
        "sf16.1",
        "sf16",
        "sf15.1",
        "sf15",
        "sf14",
        "sf12",
        "lichess",
    ]
    checks = [
        f"[s.wdl(model={model!r}, ply=n, material=n) for s in {scores} for n in (0, 31, 70, 300)]"
        for model in models
    ]
    checks += [
        "[(w, w.white(), w.black().expectation(), w.relative.winning_chance()) for w in [e.PovScore(e.Cp(80), False).wdl()]]"
    ]
    assert_alike(checks, [{"e": lib.engine} for lib in LIBRARIES])


def test_stockfish_is_driven_alike(stockfish):
    steady = "{k: v for k, v in i.items() if k not in ('time', 'nps', 'hashfull')}"
    checks = [
        "e.id, [o for o in e.options.values() if o.type != 'string'], e.options['hash'].parse('32')",
        "e.configure({'UCI_ShowWDL': True, 'Hash': 4})",
        f"[{steady} for i in e.analyse(b, E.Limit(depth=9), multipv=3)]",
        f"[{steady} for i in e.analysis(b, E.Limit(depth=6), game=1) if 'pv' in i]",
        "sorted(e.analyse(b, E.Limit(depth=3), info=E.INFO_SCORE))",
        "[(b.push(e.play(b, E.Limit(nodes=2000), game=2).move), b.fen()) for _ in range(12)]",
        "e.play(b, E.Limit(depth=3), root_moves=[]).move",
        "e.play(chess.Board('rk6/8/8/8/8/8/P7/RK6 w A - 0 1', chess960=True), E.Limit(depth=4), root_moves=[chess.Move.from_uci('b1a1')]).move",
        "e.analyse(chess.Board('R6k/8/6K1/8/8/8/8/8 b - - 0 1'), E.Limit(depth=3))['score']",
    ]
    assert_driven_alike([stockfish] * 2, checks)


def test_stockfish_refuses_bad_options_and_can_be_stopped(stockfish):
    with SimpleEngine.popen_uci(stockfish, setpgrp=True) as engine:
        assert os.getpgid(engine.process_id) == engine.process_id
        for options in [{"UCI_Elo": 800}, {"MultiPV": 2}, {"Hash": "much"}]:
            with pytest.raises(zobrist.EngineError, match=next(iter(options))):
                engine.configure(options)
        with engine.analysis(zobrist.Board()) as search:
            assert any(info.get("depth", 0) >= 8 for info in search)
        assert search.wait().move == search.info["pv"][0]
        endless = engine.analysis(zobrist.Board())
        assert engine.play(zobrist.Board(), Limit(depth=1)).move
        assert endless.wait().move
    assert engine.returncode.done()


def test_engines_are_told_the_same(tmp_path):
    checks = [
        "e.configure({'Style': 'Very Risky'})",
        "e.play(b, E.Limit(depth=1), options={'Hash': 3}).ponder",
        "e.play(b, E.Limit(time=0.25, nodes=7), opponent=E.Opponent('Tal', 'GM', 2700, False)).move",
        "e.play(b, E.Limit(depth=1), ponder=True, game=1).move",
        "b.push_san('e4'), b.push_san('e5'), e.play(b, E.Limit(depth=1), ponder=True, game=1).move",
    ]
    logs = [tmp_path / lib.__name__ for lib in LIBRARIES]
    assert_driven_alike([scripted(log, "bestmove e2e4 ponder e7e5") for log in logs], checks)
    theirs, ours = ([sorted(line.split()) for line in log.read_text().splitlines()] for log in logs)
    assert ["ponderhit"] in ours
    assert sorted(ours) == sorted(theirs)


def test_a_bound_is_marked_and_the_mark_goes_with_it(tmp_path):
    lines = [
        "info depth 1 score cp 5 upperbound",
        "info depth 2 score cp 9 lowerbound",
        "info depth 2 score cp 7",
    ]
    for count, expected in [(2, {"lowerbound"}), (3, set())]:
        with SimpleEngine.popen_uci(
            scripted(tmp_path / "log", *lines[:count], "bestmove e2e4")
        ) as engine:
            assert (
                engine.analyse(zobrist.Board(), Limit(depth=2)).keys() - {"depth", "score"}
                == expected
            )


def test_bad_engines(tmp_path, caplog):
    board, log = zobrist.Board(), tmp_path / "log"
    with pytest.raises(FileNotFoundError, match="nowhere"):
        SimpleEngine.popen_uci("nowhere")
    with pytest.raises(TimeoutError, match="uci"):
        SimpleEngine.popen_uci([sys.executable, "-c", "input(); input()"], timeout=0.2)
    with SimpleEngine.popen_uci(scripted(log)) as engine:
        engine.timeout = 0.2
        with pytest.raises(TimeoutError, match="late"):
            engine.play(board, Limit(time=0.01))
        with pytest.raises(ProcessLookupError):
            os.kill(engine.process_id, 0)
    caplog.set_level(logging.DEBUG, "zobrist.engine")
    with SimpleEngine.popen_uci(scripted(log, "bestmove e2e5"), debug=True) as engine:
        with pytest.raises(zobrist.EngineError, match="'e2e5', which is illegal"):
            engine.play(board, Limit(depth=1))
        with pytest.raises(zobrist.EngineError, match="no option UCI_Chess960"):
            engine.play(zobrist.Board(chess960=True), Limit(depth=1))
    assert ">> bestmove e2e5" in caplog.messages


def test_what_is_left_out_says_so():
    with pytest.raises(AttributeError, match="neither asyncio nor XBoard"):
        zobrist.engine.popen_uci("stockfish")
    with pytest.raises(NotImplementedError, match="XBoard"):
        SimpleEngine.popen_xboard("crafty")
    with pytest.raises(AttributeError, match="no Gaviota"):
        zobrist.gaviota.open_tablebase(".")


SCHOLAR = '[White "A"] [Black "B"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0'


def test_games_are_analysed_once_and_their_mistakes_found(tmp_path):
    store, output = zobrist.Store(tmp_path / "evals"), tmp_path / "annotated.pgn"
    first = zobrist.analyse(SCHOLAR, depth=5, store=store, output=output)
    again = zobrist.analyse(SCHOLAR, depth=5, store=store.path)
    assert (first.games, first.known, again.searched, again.known) == (1, 0, 0, first.searched)
    assert "Nf6 $4" in output.read_text()
    known = store.probe(zobrist.Game(moves="e4 e5 Qh5 Nc6 Bc4 Nf6"))
    assert (known.score.white().mate(), known.line[0].uci()) == (1, "h5f7")
    worst = zobrist.mistakes(SCHOLAR, store=store, player="B").errors[0]
    assert (worst.ply, worst.position.san(worst.move), worst.judgement) == (5, "Nf6", "blunder")
    rows = zobrist.Store(tmp_path / "other").add(output)
    assert rows.added == len(zobrist.Store(tmp_path / "other")) > 0
