"""Scores, and engines that speak UCI, under python-chess's names. See also zobrist.Engine."""

from zobrist.engine._score import Cp, Mate, MateGiven, MateGivenType, PovScore, Score
from zobrist.engine._uci import (
    INFO_ALL,
    INFO_BASIC,
    INFO_NONE,
    INFO_PV,
    INFO_SCORE,
    EngineError,
    EngineTerminatedError,
    InfoDict,
    Limit,
    PlayResult,
    SimpleEngine,
)

__all__ = [
    "INFO_ALL",
    "INFO_BASIC",
    "INFO_NONE",
    "INFO_PV",
    "INFO_SCORE",
    "Cp",
    "EngineError",
    "EngineTerminatedError",
    "InfoDict",
    "Limit",
    "Mate",
    "MateGiven",
    "MateGivenType",
    "PlayResult",
    "PovScore",
    "Score",
    "SimpleEngine",
]
