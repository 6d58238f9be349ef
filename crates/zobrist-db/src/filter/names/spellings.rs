//! Scid's lists of spellings.

use std::io;

use zobrist_pgn::{Input, ReadError};

use super::folding::skeleton;
use crate::PlayerName;

/// Names that belong to one person, from a list in the format of Scid's `.ssp` files. They join
/// spellings that no rule can, such as `Korchnoi` and `Kortschnoj`.
///
/// ```
/// use zobrist_db::{GameFilter, GameResult, Input, Spellings, Tags};
///
/// let list = "@PLAYER \"., -_*\"\nYusupov, Artur #GM GER\n   = Jussupow, Artur\n";
/// let spellings = Spellings::read(Input::from_bytes("players.ssp", list))?;
/// let filter = GameFilter::new().player("Yusupov", None).spellings(&spellings);
/// assert!(filter.matches(&Tags::from_iter([("White", "Jussupow,A")]), GameResult::Draw));
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    /// The names of each person who has several, a line each, sorted.
    pub(crate) people: Vec<String>,
    /// The [`skeleton`] of each.
    letters: Vec<String>,
}

impl Spellings {
    /// Reads the players of a list, and passes over its sites, events and rounds.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, or gives no player a second spelling.
    pub fn read(input: Input) -> Result<Spellings, ReadError> {
        let (input_name, mut people) = (input.name().to_owned(), Vec::new());
        let (mut is_about_players, mut person) = (true, String::new());
        let mut finish = |person: String| people.extend(person.contains('\n').then_some(person));
        for line in input.lines() {
            let (_, line) = line?;
            let text = line.split('#').next().unwrap_or_default().trim_end();
            match text.as_bytes().first() {
                Some(b'@') => is_about_players = text.starts_with("@PLAYER"),
                None | Some(b'%' | b'>') => {}
                _ if !is_about_players => {}
                Some(b'=') => person.extend(["\n", text[1..].trim_start()]),
                _ => finish(std::mem::replace(&mut person, text.into())),
            }
        }
        finish(person);
        if people.is_empty() {
            let cause = "it gives no player another spelling, on a line that starts with =";
            return Err(ReadError::io(&input_name, io::Error::other(cause)));
        }
        Ok(Spellings::new(people))
    }

    pub(crate) fn new(mut people: Vec<String>) -> Spellings {
        people.sort_unstable();
        people.dedup();
        Spellings { letters: people.iter().map(|person| skeleton(person)).collect(), people }
    }

    /// All the spellings of each person whom `name` may mean.
    pub(crate) fn of(&self, name: &PlayerName) -> impl Iterator<Item = &str> {
        let surnames: Vec<_> = name.surnames().collect();
        // A spelling that says less than the name, such as `Carlsen, M`, may be somebody else's.
        let is_meant = move |(person, letters): &(&String, &String)| {
            surnames.iter().any(|surname| letters.contains(surname))
                && person.lines().any(|spelling| name.is_completed_by(&PlayerName::new(spelling)))
        };
        self.people
            .iter()
            .zip(&self.letters)
            .filter(is_meant)
            .flat_map(|(person, _)| person.lines())
    }
}
