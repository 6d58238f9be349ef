//! Runs each job on ours and on the peers in turn, checks that they agree, and prints the ratios.

mod chart;

use std::{env, fs, num::NonZero, path::Path, process::Command};

use chart::Bar;

const OURS: &str = "target/release/ours";
const PEERS: &str = "target/native/peers";
const CHART: &str = "target/speed.svg";

/// Runs alternate between the libraries, and each case keeps its best time.
fn rounds() -> usize {
    let parse = |text: String| text.parse::<NonZero<usize>>().expect("a positive ROUNDS").get();
    env::var("ROUNDS").map_or(5, parse)
}

struct Job {
    name: &'static str,
    peers: &'static [&'static str],
    needs_data: bool,
}

const ALL_THREE: &[&str] = &["gigachess", "cozy-chess", "shakmaty"];
/// Our own scan on one thread, which the jobs on two threads are compared with.
const ONE_THREAD: &str = "one-thread";
/// The jobs that are made of one for each variant.
const VARIANTS: &str = "variants";
const SCAN_VARIANTS: &str = "scan-variants";
/// A job whose name starts so runs with our tier capped.
const AVX2: &str = "avx2-";
const JOBS: &[Job] = &[
    Job { name: "count", peers: ALL_THREE, needs_data: false },
    Job { name: "make", peers: ALL_THREE, needs_data: false },
    Job { name: "play", peers: ALL_THREE, needs_data: false },
    Job { name: "lists", peers: ALL_THREE, needs_data: false },
    Job { name: VARIANTS, peers: &["shakmaty"], needs_data: false },
    Job { name: "batch", peers: ALL_THREE, needs_data: true },
    Job { name: "scan", peers: &["pgn-reader"], needs_data: true },
    Job { name: "scan-lichess", peers: &["pgn-reader"], needs_data: true },
    Job { name: SCAN_VARIANTS, peers: &["pgn-reader"], needs_data: false },
    Job { name: "avx2-count", peers: &["gigachess"], needs_data: false },
    Job { name: "avx2-play", peers: &["gigachess"], needs_data: false },
    Job { name: "avx2-lists", peers: &["gigachess"], needs_data: false },
    Job { name: "avx2-scan", peers: &["pgn-reader"], needs_data: true },
    Job { name: "avx2-scan-lichess", peers: &["pgn-reader"], needs_data: true },
    Job { name: "threads", peers: &[ONE_THREAD], needs_data: true },
    Job { name: "threads-pzstd", peers: &[ONE_THREAD], needs_data: true },
    Job { name: "threads-lichess", peers: &[ONE_THREAD], needs_data: true },
    Job { name: "threads-lichess-pzstd", peers: &[ONE_THREAD], needs_data: true },
    Job { name: "fen-read", peers: ALL_THREE, needs_data: true },
    Job { name: "fen-write", peers: &["gigachess", "shakmaty"], needs_data: true },
    Job { name: "san-read", peers: ALL_THREE, needs_data: true },
    Job { name: "san-write", peers: ALL_THREE, needs_data: true },
    Job { name: "wdl", peers: &["shakmaty-syzygy"], needs_data: true },
    Job { name: "dtz", peers: &["shakmaty-syzygy"], needs_data: true },
];

#[derive(Clone, Copy)]
struct Case {
    seconds: f64,
    items: u64,
    check: u64,
}

fn run(program: &str, library: &str, job: &str) -> Vec<Case> {
    let (cap, plain_job) =
        (job.starts_with(AVX2).then_some(("ZOBRIST_CPU", "avx2")), job.trim_start_matches(AVX2));
    let output = Command::new(program)
        .args([library, plain_job])
        .envs(cap)
        .output()
        .expect("a built program");
    assert!(
        output.status.success(),
        "{library} {job}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let parse = |line: &str| {
        let [seconds, items, check] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        Some(Case {
            seconds: seconds.parse().ok()?,
            items: items.parse().ok()?,
            check: check.parse().ok()?,
        })
    };
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| parse(line).expect("a case"))
        .collect()
}

/// The geometric mean of the cases' items a second.
fn rate(cases: &[Case]) -> f64 {
    let logs = cases.iter().map(|case| (case.items as f64 / case.seconds).ln());
    (logs.sum::<f64>() / cases.len() as f64).exp()
}

fn compare(job: &Job) -> Bar {
    let peers = job.peers.iter().map(|&peer| (if peer == ONE_THREAD { OURS } else { PEERS }, peer));
    let contestants: Vec<_> = [(OURS, "zobrist")].into_iter().chain(peers).collect();
    let mut best: Vec<Vec<Case>> = Vec::new();
    for (index, &(program, library)) in (0..rounds()).flat_map(|_| contestants.iter().enumerate()) {
        let cases = run(program, library, job.name);
        if best.len() == index {
            best.push(cases.clone());
        }
        let answers = |cases: &[Case]| cases.iter().map(|c| (c.items, c.check)).collect::<Vec<_>>();
        assert_eq!(answers(&cases), answers(&best[0]), "{library} disagrees on {}", job.name);
        for (kept, case) in best[index].iter_mut().zip(cases) {
            kept.seconds = kept.seconds.min(case.seconds);
        }
    }
    let mut bars = Vec::new();
    for (&(_, library), cases) in contestants.iter().zip(&best) {
        let (millions, ratio) = (rate(cases) / 1e6, rate(&best[0]) / rate(cases));
        println!("{:22} {library:16} {millions:9.2} {ratio:9.2}", job.name);
        bars.push(Bar { job: job.name, peer: library, ratio });
    }
    bars.into_iter().skip(1).min_by(|a, b| a.ratio.total_cmp(&b.ratio)).expect("a peer")
}

/// Compares each variant, and gives the geometric mean of the ratios.
fn compare_variants(job: &Job) -> Bar {
    let name = |variant| job.name.replace(VARIANTS, variant).leak();
    let logs = harness::VARIANTS
        .map(|(variant, _)| compare(&Job { name: name(variant), ..*job }).ratio.ln());
    let (peer, ratio) = (job.peers[0], (logs.iter().sum::<f64>() / logs.len() as f64).exp());
    println!("{:22} {peer:16} {:9} {ratio:9.2}", job.name, "");
    Bar { job: job.name, peer, ratio }
}

fn main() {
    let wanted: Vec<_> = env::args().skip(1).collect();
    if let Some(name) = wanted.iter().find(|&name| JOBS.iter().all(|job| job.name != name)) {
        let names: Vec<_> = JOBS.iter().map(|job| job.name).collect();
        eprintln!("no job is called {name}; there are {}", names.join(", "));
        std::process::exit(2);
    }
    let has_data = Path::new(harness::GAMES).exists() && harness::syzygy().is_some();
    // This prints our tier, and writes the plies if there are games.
    assert!(Command::new(OURS).args(["zobrist", "prepare"]).status().is_ok_and(|s| s.success()));

    println!("{:22} {:16} {:>9} {:>9}", "job", "library", "million/s", "ours/it");
    let mut bars = Vec::new();
    for job in JOBS.iter().filter(|job| wanted.is_empty() || wanted.iter().any(|w| w == job.name)) {
        if job.needs_data && !has_data {
            println!("{:22} needs ZOBRIST_TEST_DATA", job.name);
        } else {
            bars.push(if job.name.ends_with(VARIANTS) {
                compare_variants(job)
            } else {
                compare(job)
            });
        }
    }
    bars.retain(|bar| bar.peer != ONE_THREAD);
    fs::write(CHART, chart::svg(&bars)).expect("a writable target folder");
}
