//! The peers' side of each job, each by the fastest route that its public API offers.

mod cozy;
mod giga;
mod pgn;
mod shak;
mod syzygy;

fn main() {
    let (library, job) = harness::task();
    match library.as_str() {
        "cozy-chess" => cozy::run(&job),
        "gigachess" => giga::run(&job),
        "pgn-reader" => harness::time(|| pgn::scan(&job)),
        "shakmaty" => shak::run(&job),
        "shakmaty-syzygy" => syzygy::run(&job),
        _ => panic!("no library is called {library}"),
    }
}
