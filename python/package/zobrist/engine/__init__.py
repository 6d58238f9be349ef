"""Scores, and engines that speak UCI, under python-chess's names. See also zobrist.Engine."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from zobrist._errors import EngineError as EngineError
from zobrist._errors import EngineTerminatedError as EngineTerminatedError
from zobrist._errors import EngineTimeoutError as EngineTimeoutError
from zobrist.engine._options import MANAGED_OPTIONS as MANAGED_OPTIONS
from zobrist.engine._options import ConfigMapping as ConfigMapping
from zobrist.engine._options import ConfigValue as ConfigValue
from zobrist.engine._options import Opponent as Opponent
from zobrist.engine._options import Option as Option
from zobrist.engine._options import UciOptionMap as UciOptionMap
from zobrist.engine._score import Cp as Cp
from zobrist.engine._score import Mate as Mate
from zobrist.engine._score import MateGiven as MateGiven
from zobrist.engine._score import MateGivenType as MateGivenType
from zobrist.engine._score import PovScore as PovScore
from zobrist.engine._score import Score as Score
from zobrist.engine._search import AnalysisComplete as AnalysisComplete
from zobrist.engine._search import BestMove as BestMove
from zobrist.engine._search import Info as Info
from zobrist.engine._search import InfoDict as InfoDict
from zobrist.engine._search import SimpleAnalysisResult as SimpleAnalysisResult
from zobrist.engine._uci import LOGGER as LOGGER
from zobrist.engine._uci import Limit as Limit
from zobrist.engine._uci import PlayResult as PlayResult
from zobrist.engine._uci import SimpleEngine as SimpleEngine
from zobrist.engine._wdl import PovWdl as PovWdl
from zobrist.engine._wdl import Wdl as Wdl
from zobrist.engine._wdl import WdlModel as WdlModel

INFO_NONE, INFO_BASIC, INFO_SCORE, INFO_PV = Info.NONE, Info.BASIC, Info.SCORE, Info.PV
INFO_REFUTATION, INFO_CURRLINE, INFO_ALL = Info.REFUTATION, Info.CURRLINE, Info.ALL

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        is_left_out = name.startswith(("popen_", "XBoard")) or name.endswith(("Protocol", "Policy"))
        reason = ", for it has neither asyncio nor XBoard; use SimpleEngine.popen_uci()"
        raise AttributeError(f"{__name__} has no {name!r}{reason if is_left_out else ''}")
