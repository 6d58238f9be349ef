"""Games with comments and variations, under python-chess's names.

For many games, zobrist.read_positions() and zobrist.Collection are far quicker.
"""

from zobrist.pgn._commands import Arrow as Arrow
from zobrist.pgn._export import FileExporter as FileExporter
from zobrist.pgn._export import StringExporter as StringExporter
from zobrist.pgn._game import Game as Game
from zobrist.pgn._headers import TAG_ROSTER as TAG_ROSTER
from zobrist.pgn._headers import Headers as Headers
from zobrist.pgn._nags import *
from zobrist.pgn._nodes import ChildNode as ChildNode
from zobrist.pgn._nodes import GameNode as GameNode
from zobrist.pgn._nodes import Mainline as Mainline
from zobrist.pgn._reading import BoardBuilder as BoardBuilder
from zobrist.pgn._reading import GameBuilder as GameBuilder
from zobrist.pgn._reading import HeadersBuilder as HeadersBuilder
from zobrist.pgn._reading import SkipVisitor as SkipVisitor
from zobrist.pgn._reading import read_game as read_game
from zobrist.pgn._reading import read_headers as read_headers
from zobrist.pgn._reading import skip_game as skip_game
from zobrist.pgn._time_control import TimeControl as TimeControl
from zobrist.pgn._time_control import TimeControlPart as TimeControlPart
from zobrist.pgn._visitor import SKIP as SKIP
from zobrist.pgn._visitor import BaseVisitor as BaseVisitor
from zobrist.pgn._visitor import SkipType as SkipType
