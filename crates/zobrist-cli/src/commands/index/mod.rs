//! `zobrist index`

mod add;
mod choice;
mod dedupe;
mod edit;
mod remove;
mod salvage;

use anyhow::Result;
use serde_json::Value;
use zobrist_db::{Index, IndexWriter, Source};

use crate::{
    args::{Memory, Threads},
    figures::Figures,
    json,
    output::{self, grouped},
    output_file::IndexFolder,
    progress::watch_work,
    table::{Left, Right, write_table},
};

/// Store games in an index, where explore and games find any position at once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist index add games.index games.pgn.zst\n  \
    zobrist explore \"1. e4 c5\" --db games.index")]
pub struct IndexCommand {
    #[command(subcommand)]
    action: IndexAction,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum IndexAction {
    /// Create or extend an index. It keeps every tag, move, comment and variation
    #[command(after_help = "Examples:\n  zobrist index add games.index 2024.pgn.zst club/\n  \
        zobrist index add games.index --openings chess-openings/")]
    Add(Box<add::Add>),

    /// Remove the games that meet every condition: by id, by source or by any filter
    #[command(after_help = "Examples:\n  zobrist index remove games.index --id 5012\n  \
        zobrist index remove games.index --source club/ --speed blitz --dry-run")]
    Remove(Box<remove::Remove>),

    /// Change the tags of the games that meet every condition. They keep their ids
    #[command(
        after_help = "Examples:\n  zobrist index edit games.index --id 5012 --set Result=0-1\n  \
        zobrist index edit games.index --event hastnigs --set Event=Hastings --unset Annotator"
    )]
    Edit(Box<edit::Edit>),
    /// Respell a player's name in every game
    #[command(
        after_help = "Example:\n  zobrist index rename games.index \"Kortschnoj, Viktor\" \"Korchnoi, Viktor\""
    )]
    Rename(edit::Rename),
    /// Put another version of a game in its place, with other moves or notes
    #[command(after_help = "Example:\n  zobrist index replace games.index --id 5012 revised.pgn")]
    Replace(edit::Replace),
    /// Take back the last change
    #[command(after_help = "Example:\n  zobrist index undo games.index")]
    Undo(Folder),
    /// Take out the games that are copies of others, however their sources spell or cut them
    #[command(after_help = "Example:\n  zobrist index dedupe games.index --dry-run")]
    Dedupe(dedupe::Dedupe),

    /// Show what an index holds
    #[command(after_help = "Example:\n  zobrist index info games.index")]
    Info(Folder),

    /// List the files that the games came from
    #[command(after_help = "Example:\n  zobrist index sources games.index")]
    Sources(Folder),
    /// Verify every byte of an index
    #[command(after_help = "Example:\n  zobrist index check games.index")]
    Check(Folder),

    /// Write out every game of a damaged index that can still be read
    #[command(after_help = "Example:\n  zobrist index salvage games.index -o saved.pgn")]
    Salvage(salvage::Salvage),
    /// Merge the segments into as few as --memory allows, and free the room of removed games. It cannot be undone
    #[command(after_help = "Example:\n  zobrist index compact games.index --memory 8G")]
    Compact(Compact),
}

#[derive(clap::Args)]
struct Folder {
    /// The folder of the index
    #[arg(value_name = "DB")]
    db: IndexFolder,
}

#[derive(clap::Args)]
struct Compact {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    building: Building,
}

#[derive(clap::Args)]
struct Building {
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    threads: Threads,
}

impl Building {
    fn open(&self, folder: &Folder) -> Result<IndexWriter> {
        let writer = prepared(IndexWriter::open(&folder.db)?);
        Ok(writer.memory(self.memory.bytes).threads(self.threads.get()))
    }
}

impl IndexCommand {
    pub fn run(self) -> Result<()> {
        let report = match self.action {
            IndexAction::Add(add) => add.run()?,
            IndexAction::Remove(remove) => remove.run(self.json)?,
            IndexAction::Dedupe(dedupe) => dedupe.run(self.json)?,
            IndexAction::Info(folder) => Figures::default().with_contents(&Index::open(folder.db)?),
            IndexAction::Check(folder) => {
                let index = Index::open(folder.db)?;
                index.check_with(watch_work())?;
                Figures::default()
                    .with_contents(&index)
                    .field("sound", true)
                    .row("Damage", "none".to_owned())
            }
            IndexAction::Compact(Compact { folder, building }) => {
                Figures::default().with_contents(&building.open(&folder)?.compact()?)
            }
            IndexAction::Edit(edit) => edit.run(self.json)?,
            IndexAction::Rename(rename) => rename.run()?,
            IndexAction::Replace(replace) => replace.run()?,
            IndexAction::Undo(folder) => {
                Figures::default().with_contents(&IndexWriter::undo(folder.db)?)
            }
            IndexAction::Salvage(salvage) => salvage.run()?,
            IndexAction::Sources(folder) => {
                return print_sources(&Index::open(folder.db)?.sources()?, self.json);
            }
        };
        report.print(self.json)
    }
}

fn print_sources(sources: &[Source], as_json: bool) -> Result<()> {
    if as_json {
        return json::print(&json::Fields(vec![("sources", sources)]));
    }
    let rows = sources.iter().map(|source| [grouped(source.games), output::escaped(&source.path)]);
    Ok(write_table(&mut output::stdout(), [Right("Games"), Left("Source")], rows)?)
}

fn explain_removal(games: u64) {
    if games > 0 {
        output::print_note(
            "`zobrist index undo` brings the games back until the next change, and their bytes stay until `zobrist index compact`",
        );
    }
}

/// Says what opening the index has cleared away, and has the writer show its progress.
fn prepared(writer: IndexWriter) -> IndexWriter {
    for path in writer.removed_leftovers() {
        let name = output::escaped(&path.to_string_lossy());
        output::print_warning(format_args!("removed {name}, which an unfinished writer left"));
    }
    writer.observer(watch_work())
}

impl Figures {
    fn with_contents(self, index: &Index) -> Figures {
        let each = index.bytes().checked_div(index.games());
        let each =
            each.map(|bytes| format!(", {} bytes a game", grouped(bytes))).unwrap_or_default();
        let variants = index.variants().into_iter();
        let words =
            variants.clone().map(|(variant, games)| format!("{} {variant}", grouped(games)));
        self.count("games", "Games", index.games())
            .field(
                "variants",
                Value::from_iter(variants.map(|(variant, games)| (variant.name(), games))),
            )
            .row("Of variants", words.reduce(|all, more| format!("{all}, {more}")))
            .count("plies", "Plies", index.plies())
            .count("openings", "Opening names", index.opening_names())
            .field("bytes", index.bytes())
            .row("Size", format!("{}{each}", indicatif::HumanBytes(index.bytes())))
            .count("segments", "Segments", index.segments() as u64)
            .count("format", "Format", index.format().into())
            .field("can_undo", index.can_undo())
    }
}
