//! Engines that misbehave. Started under the name of a fault, this program is an engine with that fault.

use std::{
    env, fs,
    io::{self, Write},
    path::Path,
    process,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use libtest_mimic::{Arguments, Trial};
use zobrist::Position;
use zobrist_analysis::{Analysed, Analyser, EngineChoice, Error, Evaluation, Limit, Store};
use zobrist_db::{Collection, GameFilter};

/// Each fault, with what its error says.
const FAULTS: [(&str, &str); 9] = [
    ("silent", "did not answer `uci`"),
    ("crashes", "has ended"),
    ("hangs", "did not answer `go`"),
    ("floods", "floods its output"),
    ("endless-line", "floods its output"),
    ("illegal", "illegal move \"e2e5\""),
    ("no-move", "illegal move \"(none)\""),
    ("only-bounds", "without a score"),
    ("missing", "cannot be started"),
];

fn main() {
    let program = env::current_exe().unwrap();
    if let Some(fault) = program.file_stem().unwrap().to_str().unwrap().strip_prefix("fake-") {
        return play_engine(fault, program.parent().unwrap());
    }
    let test = |name: &str, test: Box<dyn FnOnce() + Send>| {
        Trial::test(name, || {
            test();
            Ok(())
        })
    };
    let mut trials = Vec::from_iter(
        FAULTS.map(|(fault, message)| test(fault, Box::new(move || fails(fault, message)))),
    );
    trials.push(test("restart", Box::new(an_engine_that_crashes_once_is_restarted)));
    trials.push(test("bounds", Box::new(a_bound_is_no_score)));
    trials.push(test("options", Box::new(options_are_checked_and_name_the_engine)));
    trials.push(test("interrupt", Box::new(an_interrupted_run_keeps_its_results)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn play_engine(fault: &str, folder: &Path) {
    // The test can take this lock only when no engine is running.
    let lock = fs::File::create(folder.join("lock")).unwrap();
    lock.lock_shared().unwrap();
    let (mut position, mut searches) = (Position::START, 0);
    for line in io::stdin().lines().map_while(Result::ok) {
        let best = position.uci(position.legal_moves()[0]);
        searches += usize::from(line.starts_with("go"));
        match (line.split(' ').next().unwrap(), fault) {
            (_, "silent") | ("go", "hangs") => thread::sleep(Duration::from_secs(600)),
            ("uci", _) => println!(
                "Hello.\r\nid name Fake 1\r\noption name Skill Level type spin default 9 min 0 max 9\r\nuciok\r"
            ),
            ("isready", _) => println!("readyok"),
            ("position", _) => position = line["position fen ".len()..].parse().unwrap(),
            ("go", "crashes") => process::exit(3),
            ("go", "crashes-once") if fs::File::create_new(folder.join("crashed")).is_ok() => {
                process::exit(3)
            }
            ("go", "stalls") if searches > 2 => thread::sleep(Duration::from_secs(600)),
            ("go", "floods" | "endless-line") => loop {
                let text = if fault == "floods" { "?\n" } else { "info " };
                io::stdout().write_all(text.repeat(4096).as_bytes()).unwrap();
            },
            ("go", "illegal") => println!("info depth 5 score cp 1 pv e2e5\nbestmove e2e5"),
            ("go", "no-move") => println!("bestmove (none)"),
            ("go", "only-bounds") => {
                println!("info depth 5 score cp 1 upperbound pv {best}\nbestmove {best}")
            }
            ("go", _) => {
                println!(
                    "info depth 4 score cp 25 nodes x pv {best} a1a1 junk\ninfo string score cp 7"
                );
                println!("info depth 5 score cp 900 lowerbound pv {best}\nbestmove {best}");
            }
            _ => {}
        }
    }
}

struct Run {
    outcome: Result<Analysed, Error>,
    store: Store,
    _folder: tempfile::TempDir,
}

/// Analyses four positions, and makes sure that no engine is left running.
fn run(fault: &str, analyser: Analyser, options: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("fake-{fault}{}", env::consts::EXE_SUFFIX));
    if fault != "missing" {
        fs::hard_link(env::current_exe().unwrap(), &program).unwrap();
    }
    let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let timeout = Duration::from_secs(if ["silent", "hangs"].contains(&fault) { 3 } else { 60 });
    let analyser = analyser
        .engine(EngineChoice { program: Some(program), options, timeout })
        .limit(Limit::Depth(5))
        .threads(1);
    let mut store = Store::open(folder.path().join("store")).unwrap();
    let outcome = analyser.analyse(
        &Collection::from_pgn("game", "1. e4 e5 2. Nf3 *"),
        &GameFilter::new(),
        &mut store,
    );
    fs::File::create(folder.path().join("lock")).unwrap().try_lock().unwrap();
    Run { outcome, store, _folder: folder }
}

fn fails(fault: &str, message: &str) {
    let Run { outcome, store, .. } = run(fault, Analyser::new(), &[]);
    let error = outcome.unwrap_err().to_string();
    assert!(error.contains(message) && error.contains(&format!("fake-{fault}")), "{error}");
    assert_eq!(store.positions(), 0);
}

fn an_engine_that_crashes_once_is_restarted() {
    let done = run("crashes-once", Analyser::new(), &[]).outcome.unwrap();
    assert_eq!((done.searched, done.restarts), (4, 1));
}

fn a_bound_is_no_score() {
    let run = run("sloppy", Analyser::new(), &[]);
    let after_e4 = Position::START.play(Position::START.parse_move("e4").unwrap());
    let [start, next] =
        [Position::START, after_e4].map(|position| run.store.probe(&position).unwrap().unwrap());
    assert_eq!([start.evaluation, next.evaluation], [25, -25].map(Evaluation::Centipawns));
    assert_eq!((start.line.len(), &*start.engine), (1, "Fake 1"));
}

fn options_are_checked_and_name_the_engine() {
    let with = |name, value| run("sloppy", Analyser::new(), &[(name, value)]).outcome;
    assert_eq!(with("skill level", "3").unwrap().engine, "Fake 1, Skill Level=3");
    assert_eq!(with("Skill Level", "9").unwrap().engine, "Fake 1");
    assert!(with("Skill Level", "10").unwrap_err().to_string().contains("from 0 to 9"));
    assert!(with("Hash", "1").unwrap_err().to_string().contains("no option \"Hash\""));
}

fn an_interrupted_run_keeps_its_results() {
    let has_waited = AtomicBool::new(false);
    let analyser = Analyser::new().observer(move |progress| {
        if progress.done == 2 && has_waited.swap(true, Relaxed) {
            Err(Error::stopped("enough"))
        } else {
            Ok(())
        }
    });
    let Run { outcome, store, .. } = run("stalls", analyser, &[]);
    assert_eq!((outcome.unwrap_err().to_string(), store.positions()), ("enough".into(), 2));
}
