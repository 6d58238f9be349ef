"""Just enough UCI around zobrist.Engine for a driver to be tested on."""

import sys

import zobrist

board, lines = zobrist.Board(), 1
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name Small One\noption name Hash type spin default 1 min 1 max 9")
            print("option name MultiPV type spin default 1 min 1 max 9\nuciok")
        case ["isready"]:
            print("readyok")
        case ["setoption", "name", "MultiPV", "value", value]:
            lines = int(value)
        case ["position", kind, *_]:
            start, _, moves = line.partition(" moves ")
            board = zobrist.Board(
                start.removeprefix("position fen ") if kind == "fen" else zobrist.STARTING_FEN
            )
            for move in moves.split():
                board.push_uci(move)
        case ["go", name, value, *rest]:
            limits = {name: int(value), "lines": lines, "moves": rest[1:] or None}
            found = zobrist.Engine(hash=1).search(board, **limits)
            print("info string depth 99 score cp 1")
            for rank, best in enumerate(found.lines, 1):
                score = f"cp {best.score}" if best.mate is None else f"mate {best.mate}"
                print(f"info depth {found.depth} multipv {rank} score {score} pv", *best.pv)
            print("bestmove", found.best_move)
        case ["quit"]:
            break
    sys.stdout.flush()
