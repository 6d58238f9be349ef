//! The GUI's end of a conversation with the engine.

use std::{
    io::{self, BufRead, BufReader, PipeWriter, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

/// Only there so that a hang fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Gui {
    commands: PipeWriter,
    answers: Receiver<String>,
}

impl Gui {
    pub fn new() -> Gui {
        let ((input, commands), (printed, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || zobrist_engine::uci::run(BufReader::new(input), output));
        thread::spawn(move || {
            BufReader::new(printed).lines().try_for_each(|l| sender.send(l.unwrap()))
        });
        Gui { commands, answers }
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Gui {
        self.commands.write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    /// Everything that the engine says up to the first line that holds `wanted`.
    #[track_caller]
    pub fn until(&mut self, wanted: &str) -> String {
        let mut said = String::new();
        while !said.contains(wanted) {
            let Ok(line) = self.answers.recv_timeout(PATIENCE) else {
                panic!("no {wanted:?} in:\n{said}");
            };
            said += &(line + "\n");
        }
        said
    }

    #[track_caller]
    pub fn best_move(&mut self) -> String {
        let said = self.until("bestmove");
        said.lines().last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Checks that the engine, given a moment, stays responsive and does not say `unwanted`.
    #[track_caller]
    pub fn holds_back(&mut self, unwanted: &str) {
        thread::sleep(Duration::from_millis(100));
        let said = self.send("isready").until("readyok");
        assert!(!said.contains(unwanted), "{said}");
    }
}
