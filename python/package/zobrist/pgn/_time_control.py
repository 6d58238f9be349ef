"""The tag TimeControl."""

from __future__ import annotations

import re
from dataclasses import dataclass, field


@dataclass
class TimeControlPart:
    """A period of `time` seconds, for so many moves or else for the rest of the game."""

    moves: int | None = None
    time: int = 0
    increment: float = 0
    delay: float = 0


@dataclass
class TimeControl:
    """The periods of a game. One without a clock has none."""

    parts: list[TimeControlPart] = field(default_factory=list)

    @classmethod
    def from_pgn(cls, pgn: str) -> TimeControl:
        """Reads a text such as "40/7200:3600+30" or "-", or raises ValueError."""
        parts = []
        for period in pgn.split(":") if pgn != "-" else ():
            found = re.fullmatch(
                r"(?:(\d+)/)?(\d+)(?:\+(\d+(?:\.\d+)?))?(?:d(\d+(?:\.\d+)?))?", period
            )
            if not found:
                raise ValueError(f"{pgn!r} is not a time control")
            moves = int(found[1]) if found[1] else None
            parts.append(
                TimeControlPart(moves, int(found[2]), float(found[3] or 0), float(found[4] or 0))
            )
        return cls(parts)

    def pgn(self) -> str:
        """As from_pgn() reads it."""
        periods = (
            (f"{part.moves}/" if part.moves else "")
            + str(part.time)
            + (f"+{part.increment:g}" if part.increment else "")
            + (f"d{part.delay:g}" if part.delay else "")
            for part in self.parts
        )
        return ":".join(periods) or "-"

    __str__ = pgn
