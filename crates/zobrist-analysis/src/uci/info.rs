//! What an engine says while it searches.

use std::{iter, time::Duration};

use zobrist::UciMove;
use zobrist_engine::Score;

/// How a score stands to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// It is the true one.
    #[default]
    Exact,
    /// The true one is at least this.
    Lower,
    /// The true one is at most this.
    Upper,
}

/// A line that starts with `info`. A field that is missing or malformed is `None` or empty.
///
/// ```
/// use zobrist_analysis::uci::{Bound, Info, Score};
///
/// let info = Info::parse("depth 9 score cp 31 lowerbound wdl 60 930 10 pv e2e4 e7e5");
/// assert_eq!((info.score, info.bound), (Some(Score::Centipawns(31)), Bound::Lower));
/// assert_eq!((info.wdl, info.pv.len()), (Some([60, 930, 10]), 2));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The fields that are one whole number, such as `depth`, `nodes` and `multipv`.
    pub counts: Vec<(&'static str, u64)>,
    /// For the side to move.
    pub score: Option<Score>,
    /// Whether that is exact.
    pub bound: Bound,
    /// The wins, draws and losses to expect in a thousand games, for the side to move.
    pub wdl: Option<[u32; 3]>,
    /// How long the search has taken.
    pub time: Option<Duration>,
    /// The best line. It has not been checked.
    pub pv: Vec<UciMove>,
    /// The move that is being searched.
    pub current_move: Option<UciMove>,
    /// A move, and the line that refutes it.
    pub refutation: Vec<UciMove>,
    /// A thread's number, and the line that it searches.
    pub current_line: Option<(u32, Vec<UciMove>)>,
    /// A message for the user.
    pub string: Option<String>,
}

const COUNTS: [&str; 11] = [
    "depth",
    "seldepth",
    "nodes",
    "nps",
    "multipv",
    "hashfull",
    "tbhits",
    "sbhits",
    "cpuload",
    "currmovenumber",
    "movesleft",
];

impl Info {
    /// Reads what follows the word `info`. Unknown words are passed over, as the protocol asks.
    pub fn parse(text: &str) -> Info {
        let (mut info, mut words) = (Info::default(), Words(text));
        while let Some(word) = words.next() {
            match word {
                "string" => info.string = Some(std::mem::take(&mut words.0).trim().into()),
                "cp" => info.score = words.take().map(Score::Centipawns),
                "mate" => info.score = words.take::<i16>().map(|moves| Score::Mate(moves.into())),
                "lowerbound" => info.bound = Bound::Lower,
                "upperbound" => info.bound = Bound::Upper,
                "wdl" => info.wdl = (|| Some([words.take()?, words.take()?, words.take()?]))(),
                "time" => info.time = words.take().map(Duration::from_millis),
                "pv" => info.pv = words.moves(),
                "currmove" => info.current_move = words.take(),
                "refutation" => info.refutation = words.moves(),
                "currline" => info.current_line = Some((words.take().unwrap_or(1), words.moves())),
                _ => {
                    let name = COUNTS.into_iter().find(|&name| name == word);
                    info.counts.extend(name.and_then(|name| Some((name, words.take()?))));
                }
            }
        }
        info
    }

    /// One of its [`counts`](Info::counts).
    pub fn count(&self, name: &str) -> Option<u64> {
        self.counts.iter().find(|&&(other, _)| other == name).map(|&(_, count)| count)
    }
}

/// The text that is still to be read.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    pub fn next(&mut self) -> Option<&'a str> {
        let (text, word) = (self.0.trim_start(), self.0.split_whitespace().next()?);
        self.0 = &text[word.len()..];
        Some(word)
    }

    /// The next word, only if it is a `T`.
    fn take<T: std::str::FromStr>(&mut self) -> Option<T> {
        let value = self.0.split_whitespace().next()?.parse().ok()?;
        self.next().map(|_| value)
    }

    fn moves(&mut self) -> Vec<UciMove> {
        iter::from_fn(|| self.take()).collect()
    }
}
