"""The loop that a user of python-chess would write. Usage: analysis_reference.py ENGINE DEPTH GAMES.pgn"""

import sys

import chess.engine
import chess.pgn


def main(program: str, depth: str, path: str) -> None:
    limit = chess.engine.Limit(depth=int(depth))
    with chess.engine.SimpleEngine.popen_uci(program) as engine, open(path) as games:
        while game := chess.pgn.read_game(games):
            for node in game.mainline():
                engine.analyse(node.board(), limit)


if __name__ == "__main__":
    main(*sys.argv[1:])
