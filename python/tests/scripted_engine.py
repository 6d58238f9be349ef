"""Writes each command to the file of its first argument, and answers `go` with the others."""

import sys

log, *answer = sys.argv[1:]
for line in sys.stdin:
    with open(log, "a") as file:
        file.write(line)
    match line.split():
        case ["uci"]:
            print(
                "option name Hash type spin default 1 min 1 max 9\noption name Ponder type check default false"
            )
            print("option name UCI_Opponent type string default\noption name Clear type button")
            print("option name Style type combo default Solid var Solid var Very Risky\nuciok")
        case ["isready"]:
            print("readyok")
        case ["go", "ponder", *_] | ["go", "infinite"]:
            pass
        case ["go", *_] | ["stop"]:
            print(*answer, sep="\n")
        case ["ponderhit"]:
            print("bestmove g1f3")
        case ["quit"]:
            break
    sys.stdout.flush()
