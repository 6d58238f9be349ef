# Sourced. Puts on the path a Rust that builds WebAssembly, from conda-forge if there is micromamba.
if command -v micromamba > /dev/null; then
    rust=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/target/cross-rust
    [[ -x $rust/bin/wasm-opt ]] || micromamba create -q -y -p "$rust" -c conda-forge \
        rust=1.96.0 rust-src rust-std-wasm32-unknown-unknown binaryen
    export PATH=$rust/bin:$PATH
elif command -v rustup > /dev/null; then
    rustup target add wasm32-unknown-unknown
fi
