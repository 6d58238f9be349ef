//! Some commands take games with `--db`, and others without. This names the mix-up.

use std::{env, path::Path};

use anyhow::anyhow;
use clap::{
    CommandFactory,
    error::{ContextKind, ContextValue, ErrorKind},
};

use crate::output::escaped;

const WITH_DB: &str = "give games with --db PATH";

/// The error for the first of `words` that names a file, though it should be `expected`. Ask only
/// after a failure, so that a file named `e4` does no harm.
pub fn stray_path<'a>(
    words: impl IntoIterator<Item = &'a String>,
    expected: &str,
) -> Option<anyhow::Error> {
    let path = escaped(words.into_iter().find(|word| looks_like_path(word))?);
    let hint = if command_takes("db") { format!("; {WITH_DB}") } else { String::new() };
    Some(anyhow!("\"{path}\" names a file, not {expected}{hint}"))
}

/// Gives an unexpected path, or an unexpected `--db`, a tip that helps.
pub fn with_path_tip(mut error: clap::Error) -> clap::Error {
    let tip = match (error.kind(), error.get(ContextKind::InvalidArg)) {
        (ErrorKind::UnknownArgument, Some(ContextValue::String(word))) => match word.as_str() {
            "--db" if takes_bare_paths() => "this command takes its paths without --db",
            path if looks_like_path(path) && command_takes("db") => WITH_DB,
            _ => return error,
        },
        _ => return error,
    };
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

/// Whether the command that was typed has this flag.
pub fn command_takes(flag: &str) -> bool {
    typed_command().get_arguments().any(|argument| argument.get_long() == Some(flag))
}

fn takes_bare_paths() -> bool {
    let names = ["DB", "FILE", "PATH"];
    let command = typed_command();
    let mut values = command.get_positionals().flat_map(clap::Arg::get_value_names).flatten();
    values.any(|value| names.contains(&value.as_str()))
}

fn typed_command() -> clap::Command {
    let mut command = &crate::Cli::command();
    for word in env::args_os().skip(1) {
        let Some(inner) = command.find_subcommand(word) else { break };
        command = inner;
    }
    command.clone()
}

fn looks_like_path(word: &str) -> bool {
    let name = word.to_ascii_lowercase();
    let endings = [".pgn", ".epd", ".zip", ".gz", ".zst", ".bz2"];
    Path::new(word).exists() || endings.iter().any(|ending| name.ends_with(ending))
}
