"""The chances of a win, a draw and a loss, and the models that derive them from a score."""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

WdlModel = Literal[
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


@dataclass(frozen=True)
class Wdl:
    """Wins, draws and losses for one side, usually of a thousand games."""

    wins: int
    draws: int
    losses: int

    def total(self) -> int:
        """The number of games."""
        return self.wins + self.draws + self.losses

    def winning_chance(self) -> float:
        """The share of the wins."""
        return self.wins / self.total()

    def drawing_chance(self) -> float:
        """The share of the draws."""
        return self.draws / self.total()

    def losing_chance(self) -> float:
        """The share of the losses."""
        return self.losses / self.total()

    def expectation(self) -> float:
        """The share of the points."""
        return (self.wins + self.draws / 2) / self.total()

    def __bool__(self) -> bool:
        return self.total() != 0

    def __pos__(self) -> Wdl:
        return self

    def __neg__(self) -> Wdl:
        return Wdl(self.losses, self.draws, self.wins)


@dataclass(frozen=True, eq=False, repr=False)
class PovWdl:
    """A Wdl, and the side that it is for."""

    relative: Wdl
    turn: bool

    def pov(self, color: bool) -> Wdl:
        """The chances for one side."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Wdl:
        """The chances for White."""
        return self.pov(True)

    def black(self) -> Wdl:
        """The chances for Black."""
        return self.pov(False)

    def __bool__(self) -> bool:
        return bool(self.relative)

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovWdl) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovWdl({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"


class _Curve(NamedTuple):
    """A logistic curve, whose midpoint and spread are cubics in the stage of the game.

    `pawn` is the engine's units for 100 centipawns. Without it, that is the midpoint.
    """

    stage: Literal["ply", "move", "material"]
    pawn: int | None
    limit: float
    midpoint: tuple[float, ...]
    spread: tuple[float, ...]


# The figures that Stockfish's developers have fitted for each release.
_CURVES = {
    "sf12": _Curve("ply", 100, 1000, (-8.24404295, 64.23892342, -95.73056462, 153.86478679), (-3.37154371, 28.44489198, -56.67657741, 72.05858751)),
    "sf14": _Curve("ply", 100, 2000, (-3.68389304, 30.07065921, -60.52878723, 149.53378557), (-2.0181857, 15.85685038, -29.83452023, 47.59078827)),
    "sf15": _Curve("ply", 100, 2000, (-0.11720246, 0.594729104, 11.2065546, 122.606222), (-1.79066759, 11.30759193, -17.43677612, 36.47147479)),
    "sf15.1": _Curve("ply", 361, 4000, (-0.58270499, 2.68512549, 15.24638015, 344.49745382), (-2.65734562, 15.96509799, -20.69040836, 73.61029937)),
    "sf16": _Curve("ply", 328, 4000, (0.38036525, -2.8201507, 23.17882135, 307.36768407), (-2.29434733, 13.27689788, -14.26828904, 63.4531833)),
    "sf16.1": _Curve("move", 356, 4000, (-1.06249702, 7.42016937, 0.89425629, 348.60356174), (-5.3312219, 39.57831533, -90.84473771, 123.40620748)),
    "sf17": _Curve("material", None, 4000, (-37.45051876, 121.19101539, -132.78783573, 420.70576692), (90.26261072, -137.26549898, 71.1013054, 51.35259597)),
    "sf17.1": _Curve("material", None, 4000, (-13.50030198, 40.92780883, -36.82753545, 386.8300407), (96.53354896, -165.79058388, 90.89679019, 49.29561889)),
    "sf18": _Curve("material", None, 4000, (-72.32565836, 185.93832038, -144.58862193, 416.44950446), (83.86794042, -136.06112997, 69.98820887, 47.62901433)),
    "sf19": _Curve("material", None, 4000, (-142.72052667, 372.35176398, -340.71073572, 415.23490212), (5.93832785, 15.61267078, -30.57816876, 69.63866711)),
}  # fmt: skip
_CURVES["sf"] = _CURVES["sf19"]


def _clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))


def _per_thousand(logit: float) -> int:
    return int(0.5 + 1000 / (1 + math.exp(-logit)))


def of_score(outcome: int, number: int, model: WdlModel, ply: int, material: int) -> Wdl:
    """`outcome` is 0 for a `number` of centipawns, and else the sign of a mate in so many moves."""
    if model != "lichess" and model not in _CURVES:
        raise ValueError(f"no model {model!r}; choose from {', '.join(_CURVES)}, lichess")
    if model == "lichess" and (outcome, number) != (1, 0):
        # Lichess counts a mate as 11 to 21 pawns, and knows no draws.
        mate = outcome * 100 * (21 - min(10, abs(number)))
        wins = _per_thousand(0.00368208 * (mate or _clamp(number, -1000, 1000)))
        return Wdl(wins, 0, 1000 - wins)
    if outcome:
        return Wdl(1000, 0, 0) if outcome > 0 else Wdl(0, 0, 1000)
    curve = _CURVES[model]
    stage = {
        "ply": _clamp(ply, 0, 240) / 64,
        "move": _clamp(ply // 2 + 1, 8, 120) / 32,
        "material": _clamp(material, 17, 78) / 58,
    }[curve.stage]
    midpoint, spread = (
        functools.reduce(lambda total, term: total * stage + term, cubic)
        for cubic in (curve.midpoint, curve.spread)
    )
    value = _clamp(number * (curve.pawn or midpoint) / 100, -curve.limit, curve.limit)
    wins, losses = (_per_thousand((side - midpoint) / spread) for side in (value, -value))
    return Wdl(wins, 1000 - wins - losses, losses)
