#!/usr/bin/env bash
# Times `zobrist book make` beside `polyglot make-book`, then shows what --memory does.
# Usage: benchmarks/book.sh [GAMES.pgn]; the default is the GNU Chess games in ZOBRIST_TEST_DATA.
# Needs polyglot, hyperfine, zstd and GNU time. RUNS sets the runs of each program (default 3), and
# ZOBRIST names a binary to use instead of building one.
set -euo pipefail
root=$(dirname "$0")/..
PATH=$PATH:/usr/games
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

[ -n "${ZOBRIST:-}" ] || cargo build --quiet --release --manifest-path "$root/Cargo.toml" -p zobrist-cli
zobrist=$(realpath "${ZOBRIST:-$root/target/release/zobrist}")
if [ $# -gt 0 ]; then
  ln -s "$(realpath "$1")" "$scratch/games.pgn"
else
  zstd -q -d "${ZOBRIST_TEST_DATA:?}/games/gnuchess.pgn.zst" -o "$scratch/games.pgn"
fi
cd "$scratch"
ln -s "$zobrist" zobrist

hyperfine --shell none --runs "${RUNS:-3}" \
  './zobrist book make games.pgn -o ours.bin --threads 2' \
  'polyglot make-book -pgn games.pgn -bin theirs.bin'

/usr/bin/time -f "polyglot: %e s, %M KiB at the peak" \
  polyglot make-book -pgn games.pgn -bin theirs.bin > /dev/null
for memory in 1024 32; do
  /usr/bin/time -f "--memory $memory: %e s, %M KiB at the peak" \
    ./zobrist book make games.pgn -o bounded.bin --threads 2 --memory "$memory" > /dev/null
  cmp ours.bin bounded.bin
done

# Only positions where polyglot has halved its counts should differ.
entries() { od -An -v -tx1 -w16 "$1" | tr -d ' ' | sort; }
differing=$(comm -3 <(entries ours.bin) <(entries theirs.bin) | tr -d '\t' | cut -c1-16 | sort -u | wc -l)
echo "Positions whose entries differ from polyglot's: $differing"
