//! An engine's process, as lines that go in and come out. It ends when this is dropped.

use std::{
    io::{self, ErrorKind, Read, Write},
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::Failure;

/// The longest line of a real engine, a deep principal variation, has a few kilobytes.
const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) struct Process {
    child: Child,
    has_own_group: bool,
    status: Option<ExitStatus>,
    /// Both pipes have a thread, so that no call waits for ever on an engine that hangs.
    input: mpsc::Sender<String>,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    /// Where the next line starts in that.
    start: usize,
}

impl Process {
    pub fn start(command: &mut Command, has_own_group: bool) -> io::Result<Process> {
        if has_own_group {
            cfg_select! {
                unix => { std::os::unix::process::CommandExt::process_group(command, 0); }
                windows => {
                    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
                    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
                }
                _ => {}
            }
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((input, lines), (chunks, output)) = (mpsc::channel(), mpsc::sync_channel(16));
        let process = Process {
            child,
            has_own_group,
            status: None,
            input,
            output,
            unread: Vec::new(),
            start: 0,
        };
        thread::Builder::new().spawn(move || write_lines(pipes.0, lines))?;
        thread::Builder::new().spawn(move || read_chunks(pipes.1, chunks))?;
        Ok(process)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// If the engine has ended, the next read says so.
    pub fn write(&self, line: &str) {
        drop(self.input.send(format!("{line}\n")));
    }

    /// The next line, unless none comes in this time.
    pub fn read(&mut self, wait: Duration) -> Result<Option<String>, Failure> {
        let deadline = Instant::now() + wait;
        loop {
            let rest = &self.unread[self.start..];
            if let Some(end) = memchr::memchr2(b'\n', b'\r', rest) {
                self.start += end + 1;
                return Ok(Some(String::from_utf8_lossy(&rest[..end]).into()));
            }
            if rest.len() > MAX_LINE_BYTES {
                return Err(Failure::Floods);
            }
            self.unread.drain(..std::mem::take(&mut self.start));
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(chunk) => self.unread.extend(chunk),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Failure::Ended(self.end(Duration::from_millis(200))));
                }
            }
        }
    }

    pub fn status(&self) -> Option<ExitStatus> {
        self.status
    }

    /// Kills it, unless it ends by itself in this time.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        if self.status.is_none() {
            let deadline = Instant::now() + grace;
            while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
                thread::sleep(Duration::from_millis(1));
            }
            // The program may be a script that has started the real engine.
            #[cfg(unix)]
            if self.has_own_group {
                use rustix::process::{Pid, Signal, kill_process_group};
                _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
            drop(self.child.kill());
            (self.status, self.has_own_group) = (self.child.wait().ok(), false);
        }
        self.status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

fn write_lines(mut pipe: ChildStdin, lines: Receiver<String>) {
    drop(lines.iter().try_for_each(|line| pipe.write_all(line.as_bytes())));
}

fn read_chunks(mut pipe: impl Read, chunks: SyncSender<Vec<u8>>) {
    let mut buffer = [0; 16 << 10];
    loop {
        match pipe.read(&mut buffer) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Ok(count @ 1..) if chunks.send(buffer[..count].into()).is_ok() => {}
            _ => return,
        }
    }
}
