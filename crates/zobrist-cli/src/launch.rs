//! A start from Windows's Explorer, by a double click or by dropping files on the program.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    net::{Ipv4Addr, TcpListener},
    path::Path,
};

pub const USUAL_PORT: u16 = 9002;

/// Whether the window was made for this process, and so would close as soon as it ends.
pub fn has_own_window() -> bool {
    processes_in_console() == 1 && io::stdin().is_terminal() && io::stdout().is_terminal()
}

#[cfg(windows)]
#[expect(unsafe_code)]
fn processes_in_console() -> u32 {
    let mut ids = [0; 2];
    // SAFETY: The buffer has room for as many ids as the call is told.
    unsafe {
        windows_sys::Win32::System::Console::GetConsoleProcessList(
            ids.as_mut_ptr(),
            ids.len() as u32,
        )
    }
}

#[cfg(not(windows))]
fn processes_in_console() -> u32 {
    0
}

/// The arguments that show some files in the browser, unless those given are a command.
pub fn serving(program: &clap::Command, words: &[OsString]) -> Option<Vec<OsString>> {
    let (name, paths) = words.split_first()?;
    if paths.iter().any(|path| !Path::new(path).exists() || program.find_subcommand(path).is_some())
    {
        return None;
    }
    // The browser keeps notes by the port, so another is taken only beside a second window.
    let port =
        if TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT)).is_ok() { USUAL_PORT } else { 0 };
    let command = [name.clone(), "serve".into(), "--open".into(), format!("--port={port}").into()];
    Some(
        command
            .into_iter()
            .chain(paths.iter().flat_map(|path| ["--db".into(), path.clone()]))
            .collect(),
    )
}

/// Keeps an error in sight.
pub fn hold_window() {
    eprintln!("Press Enter to close this window.");
    drop(io::stdin().read_line(&mut String::new()));
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn dropped_files_are_served_and_commands_are_run() {
        let serving = |words: &[&str]| {
            serving(&crate::Cli::command(), &Vec::from_iter(words.iter().map(Into::into)))
        };
        assert_eq!(serving(&["zobrist"]).unwrap()[1..3], ["serve", "--open"]);
        assert_eq!(
            serving(&["zobrist", "Cargo.toml", "src"]).unwrap()[4..],
            ["--db", "Cargo.toml", "--db", "src"]
        );
        assert_eq!(
            (serving(&["zobrist", "scan", "src"]), serving(&["zobrist", "--help"])),
            (None, None)
        );
    }
}
