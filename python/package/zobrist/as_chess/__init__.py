"""`python -m zobrist.as_chess script.py` runs a script for python-chess unedited."""
