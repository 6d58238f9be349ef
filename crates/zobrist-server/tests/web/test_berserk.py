"""Lichess's own Python client reads the explorer routes. ZOBRIST names the binary."""

import json
import os
import subprocess
import unittest
from pathlib import Path

import berserk
from berserk.clients.opening_explorer import OpeningExplorer

GAMES = Path(__file__).parent.parent / "games.pgn"
QUEENS_GAMBIT = ["d2d4", "g8f6", "c2c4", "e7e6", "g1f3", "d7d5", "b1c3"]


class BerserkTest(unittest.TestCase):
    explorer: OpeningExplorer

    @classmethod
    def setUpClass(cls) -> None:
        command = [
            os.environ["ZOBRIST"],
            "serve",
            "--port=0",
            "--json",
            f"--db={GAMES}",
        ]
        server = cls.enterClassContext(
            subprocess.Popen(command, stdout=subprocess.PIPE)
        )
        cls.addClassCleanup(server.terminate)
        assert server.stdout is not None
        url = json.loads(server.stdout.readline())["url"]
        cls.explorer = berserk.Client(explorer_url=url).opening_explorer

    def test_masters(self) -> None:
        found = self.explorer.get_masters_games(
            play=QUEENS_GAMBIT, until=2021, top_games=1
        )
        self.assertEqual((found["white"], found["draws"], found["black"]), (1, 1, 0))
        self.assertEqual([move["san"] for move in found["moves"]], ["Be7"])
        (best,) = found["topGames"]
        self.assertIn('[Black "Cy"]', self.explorer.get_otb_master_game(best["id"]))

    def test_lichess(self) -> None:
        found = self.explorer.get_lichess_games(
            speeds=["blitz", "rapid"], ratings=["1600", "1800"], since="2020-01"
        )
        self.assertEqual((found["white"], found["draws"], found["black"]), (1, 0, 0))

    def test_history(self) -> None:
        found = self.explorer.get_lichess_games(until="2020-12", history=True)
        self.assertEqual([entry["month"] for entry in found["history"]], ["2020-03"])

    def test_player(self) -> None:
        found = self.explorer.get_player_games("ann", "black", play=QUEENS_GAMBIT)
        self.assertEqual([move["uci"] for move in found["moves"]], ["c7c6"])

    def test_refusal(self) -> None:
        with self.assertRaisesRegex(berserk.exceptions.ResponseError, "illegal move"):
            self.explorer.get_masters_games(play=["e2e5"])


if __name__ == "__main__":
    unittest.main()
