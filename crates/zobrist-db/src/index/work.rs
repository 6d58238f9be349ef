//! How far long work on an index has come.

/// A report of progress, for [`IndexWriter::observer`](crate::IndexWriter::observer) and
/// [`Index::check_with`](crate::Index::check_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Work {
    /// What is being done.
    pub task: Task,
    /// How many games it has dealt with.
    pub done: u64,
    /// How many it must deal with.
    pub total: u64,
}

impl Work {
    pub(crate) fn new(task: Task, total: u64) -> Work {
        Work { task, done: 0, total }
    }
}

/// A kind of long work. It displays as a word for a progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// Writing an index of an earlier format in the current one.
    Migrating,
    /// Merging segments, and dropping their removed games.
    Merging,
    /// Giving games other tags.
    Updating,
    /// Replaying every game to find damage.
    Checking,
    /// Writing out the games of a damaged index.
    Salvaging,
}

impl std::fmt::Display for Task {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Task::Migrating => "migrating",
            Task::Merging => "merging",
            Task::Updating => "updating",
            Task::Checking => "checking",
            Task::Salvaging => "salvaging",
        })
    }
}
