"""Runs a project that was written for python-chess, with zobrist in its place.

Usage: python -m zobrist.as_chess SCRIPT.py [ARGUMENT]...
       python -m zobrist.as_chess -m MODULE [ARGUMENT]...
"""

import os
import runpy
import sys
from pathlib import Path

if sys.argv[1:] in ([], ["-m"], ["-h"], ["--help"]):
    sys.exit(__doc__)

# Through the path, the processes that the script starts find the stand-in too.
stand_in = str(Path(__file__).with_name("stand_in"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [stand_in, os.environ.get("PYTHONPATH")]))
sys.path.insert(1, stand_in)
if sys.argv[1] == "-m":
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
else:
    del sys.argv[0]
    if not os.path.exists(sys.argv[0]):
        sys.exit(f"there is no script {sys.argv[0]!r}")
    sys.path[0] = str(Path(sys.argv[0]).resolve().parent)
    runpy.run_path(sys.argv[0], run_name="__main__")
