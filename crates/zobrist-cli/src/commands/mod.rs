//! One module a command.

/// Defines an enum of subcommands that each have a method `run`.
macro_rules! subcommands {
    ($name:ident: $($variant:ident($command:ty),)*) => {
        #[derive(clap::Subcommand)]
        pub enum $name {
            $($variant(Box<$command>),)*
        }

        impl $name {
            pub fn run(self) -> anyhow::Result<()> {
                match self {
                    $($name::$variant(command) => command.run(),)*
                }
            }
        }
    };
}

mod analyse;
mod boards;
mod book;
mod collisions;
mod completions;
mod duplicates;
mod evals;
mod explore;
mod find;
mod games;
mod index;
mod key;
mod man;
mod mistakes;
mod novelty;
mod perft;
mod players;
mod positions;
mod repertoire;
mod report;
mod scan;
mod search;
mod serve;
mod show;
mod tablebase;

subcommands! { Command:
    Explore(explore::Explore),
    Games(games::Games),
    Find(find::Find),
    Players(players::Players),
    Duplicates(duplicates::Duplicates),
    Report(report::ReportCommand),
    Repertoire(repertoire::RepertoireCommand),
    Novelty(novelty::Novelty),
    Analyse(analyse::Analyse),
    Mistakes(mistakes::MistakesCommand),
    Evals(evals::Evals),
    Index(index::IndexCommand),
    Serve(serve::Serve),
    Show(show::Show),
    Key(key::Key),
    Scan(scan::Scan),
    Positions(positions::Positions),
    Book(book::BookCommand),
    Tablebase(tablebase::Lookup),
    Search(search::Search),
    Perft(perft::Perft),
    Boards(boards::Boards),
    Collisions(collisions::Collisions),
    Completions(completions::Completions),
    Man(man::Manual),
}
