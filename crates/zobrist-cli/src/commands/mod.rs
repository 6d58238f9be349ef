//! One module a command.

mod boards;
mod book;
mod collisions;
mod completions;
mod duplicates;
mod explore;
mod find;
mod games;
mod index;
mod key;
mod man;
mod novelty;
mod perft;
mod players;
mod repertoire;
mod scan;
mod search;
mod serve;
mod show;
mod tablebase;

#[derive(clap::Subcommand)]
pub enum Command {
    Explore(explore::Explore),
    Games(games::Games),
    Find(find::Find),
    Players(players::Players),
    Duplicates(duplicates::Duplicates),
    Repertoire(repertoire::RepertoireCommand),
    Novelty(novelty::Novelty),
    Index(index::IndexCommand),
    Serve(serve::Serve),
    Show(show::Show),
    Key(key::Key),
    Scan(scan::Scan),
    Book(book::BookCommand),
    Tablebase(tablebase::Lookup),
    Search(search::Search),
    Perft(perft::Perft),
    Boards(boards::Boards),
    Collisions(collisions::Collisions),
    Completions(completions::Completions),
    Man(man::Manual),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Explore(command) => command.run(),
            Command::Games(command) => command.run(),
            Command::Find(command) => command.run(),
            Command::Players(command) => command.run(),
            Command::Duplicates(command) => command.run(),
            Command::Repertoire(command) => command.run(),
            Command::Novelty(command) => command.run(),
            Command::Index(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Key(command) => command.run(),
            Command::Scan(command) => command.run(),
            Command::Book(command) => command.run(),
            Command::Tablebase(command) => command.run(),
            Command::Search(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Boards(command) => command.run(),
            Command::Collisions(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
