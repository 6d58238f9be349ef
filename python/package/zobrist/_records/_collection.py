"""The answers of a collection of games."""

from dataclasses import dataclass as _dataclass

from zobrist._native import Game, Move, Position


@_dataclass(frozen=True, slots=True)
class SkippedGame:
    """A bad game. Its line, and its number among all the games of its file, count from 1."""

    file: str
    line: int
    number: int
    reason: str


@_dataclass(frozen=True, slots=True)
class Results:
    """How many games ended each way."""

    white: int
    draws: int
    black: int
    unfinished: int

    @property
    def games(self) -> int:
        """The number of games."""
        return self.white + self.draws + self.black + self.unfinished


@_dataclass(frozen=True, slots=True)
class Opening:
    """The name of a position. Either part may be empty."""

    eco: str
    name: str


@_dataclass(frozen=True, slots=True)
class PlayerScore:
    """How some games ended for one player.

    share: That of the points in the finished games, from 0 to 1.
    performance: The performance rating against the rated opponents.
    """

    games: int
    wins: int
    draws: int
    losses: int
    unfinished: int
    share: float | None
    performance: int | None
    last_year: int | None


@_dataclass(frozen=True, slots=True)
class MoveStats:
    """A move from a position, how its games ended, and the opening that it leads to.

    player: The same games from the side of the filter `player`, if there is one.
    """

    move: Move
    san: str
    results: Results
    average_rating: int | None
    opening: Opening | None
    player: PlayerScore | None = None


@_dataclass(frozen=True, slots=True)
class MoveOrder:
    """One way of reaching a position, and how many games begin so. A variant's line is a Board."""

    line: Game
    games: int


@_dataclass(frozen=True, slots=True)
class FoundGame:
    """A game that first matches after `ply` plies. Collection.pgn() takes its id.

    next_move: What it played there, if it was found by a position or by a query.
    position: The position there, if it was found by a query or by a repertoire.
    """

    id: int
    tags: dict[str, str]
    result: str
    ply: int
    next_move: Move | None
    position: Position | None = None
    plies: int = 0


@_dataclass(frozen=True, slots=True)
class Exploration:
    """What a collection knows about a position. Moves and move orders come most played first.

    A game counts once, under the last move that it played from the position.
    """

    results: Results
    opening: Opening | None
    moves: list[MoveStats]
    move_orders: list[MoveOrder]
    top_games: list[FoundGame]
    recent_games: list[FoundGame]
    player: PlayerScore | None = None


@_dataclass(frozen=True, slots=True)
class Player:
    """One spelling of a name, and how many games have it.

    person: The fullest common spelling of the same person, which may be this one.
    """

    name: str
    games: int
    first_year: int | None
    last_year: int | None
    peak_rating: int | None
    person: str


@_dataclass(frozen=True, slots=True)
class ReportLine:
    """A position of a Report, with every game that reaches it. `line` is the commonest way there.

    depth: Among the main lines, how many lines it branches from.
    expected: The share of the points that the ratings predict.
    """

    color: bool
    line: Game
    depth: int
    opening: Opening | None
    score: PlayerScore
    expected: float | None


@_dataclass(frozen=True, slots=True)
class Report:
    """A player's games, summed up.

    names: The player's spellings, the fullest common one first.
    openings: The main lines with each colour. Each follows the line that it branches from.
    new_lines: The moves that the player took up from the year `new_since` on.
    weak_lines: The lines whose score is furthest below what was to be expected.
    """

    names: list[str]
    score: PlayerScore
    white: PlayerScore
    black: PlayerScore
    years: dict[int, PlayerScore]
    openings: list[ReportLine]
    new_since: int | None
    new_lines: list[ReportLine]
    weak_lines: list[ReportLine]


@_dataclass(frozen=True, slots=True)
class Duplicate:
    """A game that is a copy of the one with the id `kept`.

    likeness: "same moves", "other move order" or "cut short".
    """

    id: int
    kept: int
    likeness: str


@_dataclass(frozen=True, slots=True)
class Suspect:
    """Two games that may be one, and what keeps them from being copies, such as "other notes"."""

    ids: tuple[int, int]
    difference: str


@_dataclass(frozen=True, slots=True)
class Novelty:
    """Where a game leaves the known ones.

    line: The game up to its last position that another game has. It may leave and come back,
        but not after 12 unknown positions in a row.
    played: The new move, or None if the game ends there or has no known position.
    known: What the other games have there, with the five most recent ones, or None if nothing.
    """

    id: int
    tags: dict[str, str]
    result: str
    line: Game
    played: Move | None
    known: Exploration | None
    opening: Opening | None
