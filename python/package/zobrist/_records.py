"""The answers that the native module gives. It fills in their fields by position."""

import enum as _enum
import typing as _typing
from dataclasses import dataclass as _dataclass

from zobrist._native import Game, Move, Position

if _typing.TYPE_CHECKING:
    from zobrist.engine import PovScore as _PovScore


class VariantTermination(_enum.Enum):
    """How a variant's own rule has ended a game, for the side to move."""

    VARIANT_WIN = "variant_win"
    VARIANT_LOSS = "variant_loss"
    VARIANT_DRAW = "variant_draw"


class Termination(_enum.Enum):
    """Why a game is over."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient_material"
    SEVENTYFIVE_MOVES = "seventyfive_moves"
    FIVEFOLD_REPETITION = "fivefold_repetition"
    FIFTY_MOVES = "fifty_moves"
    THREEFOLD_REPETITION = "threefold_repetition"

    if _typing.TYPE_CHECKING:
        VARIANT_WIN: _typing.ClassVar[VariantTermination]
        VARIANT_LOSS: _typing.ClassVar[VariantTermination]
        VARIANT_DRAW: _typing.ClassVar[VariantTermination]


# python-chess has these names here. They are no members, so that a match on a Game's is exhaustive.
for _ending in VariantTermination:
    setattr(Termination, _ending.name, _ending)


@_dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended. The winner is WHITE, BLACK, or None for a draw."""

    termination: Termination | VariantTermination
    winner: bool | None

    def result(self) -> str:
        """The result as PGN writes it."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]


@_dataclass(frozen=True, slots=True)
class SkippedGame:
    """A bad game. Its line, and its number among all the games of its file, count from 1."""

    file: str
    line: int
    number: int
    reason: str


@_dataclass(frozen=True, slots=True)
class BookEntry:
    """A book's move. Its weight says how often to play it, relative to the position's others."""

    move: Move
    weight: int
    learn: int


@_dataclass(frozen=True, slots=True)
class RankedMove:
    """A move in an endgame, and what it leads to for the side that plays it.

    verdict: "win", "cursed win", "draw", "blessed loss" or "loss"; or, where it hangs on a ply that
        the table has rounded away, "win or draw" or "loss or draw".
    dtz: As Tablebase.probe_dtz(), this move included.
    rank: 1 for the best moves. Always playing one of those converts a won position in time.
    """

    move: Move
    verdict: str
    dtz: int
    rank: int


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
class IndexSource:
    """An input that games of an index came from, and how many it holds.

    name: Its path from the folder that was added, or else its file name.
    path: The name after as much of that folder's path as was given. No two sources have the same.
    """

    name: str
    path: str
    games: int


@_dataclass(frozen=True, slots=True)
class Salvage:
    """What Index.salvage() has written, and what is known to be lost.

    incomplete: The written games that may have lost tags or notes. Each has the tag Salvaged.
    had_manifest: Without it, removed games come back, and more may be lost.
    """

    games: int
    incomplete: int
    lost: int
    lost_ids: list[range]
    had_manifest: bool


@_dataclass(frozen=True, slots=True)
class Added:
    """What became of the games that were given to Index.add().

    games: The new ones.
    updated: Those that gave their notes to a stored copy without any.
    duplicates: Those that were there already.
    skipped: The bad ones.
    """

    games: int
    updated: int
    duplicates: int
    skipped: int


@_dataclass(frozen=True, slots=True)
class IndexInfo:
    """What an index holds.

    variants: How many of the games each variant has.
    openings: The number of positions that have a name.
    """

    games: int
    variants: dict[str, int]
    plies: int
    openings: int
    bytes: int
    segments: int
    format: int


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


@_dataclass(frozen=True, slots=True)
class Junction:
    """A position of a repertoire, a line for each move into it, and the moves from it."""

    position: Position
    lines: list[Game]
    moves: list[Move]
    opening: Opening | None


@_dataclass(frozen=True, slots=True)
class RepertoireInfo:
    """The size of a repertoire, and where its lines meet.

    transpositions: The positions that two different moves lead into.
    conflicts: The positions where it gives us more than one move.
    """

    chapters: int
    positions: int
    moves: int
    transpositions: list[Junction]
    conflicts: list[Junction]


@_dataclass(frozen=True, slots=True)
class Departure:
    """A game at its last position in a repertoire, even if it left and came back.

    line: The repertoire's shortest way to that position.
    left_by: "us", "them", or "end" if the game or the repertoire stops there.
    expected: The repertoire's moves there.
    """

    game: FoundGame
    line: Game
    left_by: str
    played: Move | None
    expected: list[Move]
    opening: Opening | None


@_dataclass(frozen=True, slots=True)
class Habit:
    """A move by which the games with these ids leave a repertoire. See Departure."""

    ids: list[int]
    line: Game
    left_by: str
    played: Move
    expected: list[Move]
    opening: Opening | None
    results: Results


@_dataclass(frozen=True, slots=True)
class Comparison:
    """Where games leave a repertoire.

    departures: One for each game, in the order of the ids.
    habits: The moves by which several games leave, the most repeated first.
    strangers: How many games never reach a position of the repertoire.
    """

    departures: list[Departure]
    habits: list[Habit]
    strangers: int


@_dataclass(frozen=True, slots=True)
class Gap:
    """A move of the opponent, at the end of `line`, to which a repertoire has no answer.

    chance: How likely we are to meet it, if opponents choose as they do in the games.
    """

    line: Game
    move: Move
    san: str
    chance: float
    results: Results
    opening: Opening | None


@_dataclass(frozen=True, slots=True)
class Gaps:
    """What a repertoire lacks, the likeliest gap first.

    games: How many games enter the repertoire.
    coverage: The chance of meeting no gap, or None if there is no evidence.
    untested: The chance of a line that goes on where the games stop. It counts as covered.
    """

    gaps: list[Gap]
    games: int
    coverage: float | None
    untested: float


@_dataclass(frozen=True, slots=True)
class AnalysisLine:
    """A line of best play. Its score is for the side to move, and is one of these two.

    score: In centipawns. A win in the tablebase is close to 20,000.
    mate: The moves to mate. The side to move is the one mated unless it is positive.
    """

    pv: list[Move]
    score: int | None
    mate: int | None


@_dataclass(frozen=True, slots=True)
class Analysis:
    """What Engine.search() found. There is at least one line, and the best comes first."""

    lines: list[AnalysisLine]
    depth: int
    nodes: int
    seconds: float

    @property
    def best_move(self) -> Move | None:
        """The move to play, if there is a legal one."""
        return self.pv[0] if self.pv else None

    @property
    def pv(self) -> list[Move]:
        """The moves of the best line."""
        return self.lines[0].pv

    @property
    def score(self) -> int | None:
        """The best line's centipawns for the side to move, unless it mates."""
        return self.lines[0].score

    @property
    def mate(self) -> int | None:
        """The best line's moves to mate, if it mates."""
        return self.lines[0].mate


@_dataclass(frozen=True, slots=True)
class StoredAnalysis:
    """What a Store knows about a position. `line` starts with the best move, if that is known."""

    score: "_PovScore"
    line: list[Move]
    depth: int
    nodes: int
    engine: str


@_dataclass(frozen=True, slots=True)
class Imported:
    """How many results Store.add() has added, has had already, and could not read."""

    added: int
    known: int
    skipped: int


@_dataclass(frozen=True, slots=True)
class Analysed:
    """What analyse() has done. Each of the distinct `positions` was either searched or known."""

    engine: str
    games: int
    positions: int
    searched: int
    known: int


@_dataclass(frozen=True, slots=True)
class ErrorRates:
    """How good some judged moves were. `accuracy` is a percentage."""

    moves: int
    inaccuracies: int
    mistakes: int
    blunders: int
    accuracy: float | None
    centipawn_loss: float | None


@_dataclass(frozen=True, slots=True)
class Mistake:
    """A bad move, played from `position` after `ply` plies of the game with this id.

    judgement: "inaccuracy", "mistake" or "blunder".
    clock: The seconds that its player had left.
    """

    id: int
    ply: int
    position: Position
    move: Move
    judgement: str
    before: "_PovScore"
    after: "_PovScore"
    best: Move | None
    clock: float | None


@_dataclass(frozen=True, slots=True)
class Mistakes:
    """The bad moves of some games, the worst first.

    unjudged: How many moves lack an evaluation before or after them.
    repeated: The moves that were played in the same position in several games, with their ids.
    clocks: The rates by the least seconds left of each band.
    """

    games: int
    total: ErrorRates
    unjudged: int
    errors: list[Mistake]
    repeated: list[tuple[Mistake, list[int]]]
    phases: dict[str, ErrorRates]
    openings: dict[str, ErrorRates]
    clocks: dict[int, ErrorRates]
