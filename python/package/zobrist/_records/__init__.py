"""The answers that the native module gives. It fills in their fields by position."""

from zobrist._records._analysis import *
from zobrist._records._board import *
from zobrist._records._collection import *
from zobrist._records._index import *
from zobrist._records._repertoire import *
