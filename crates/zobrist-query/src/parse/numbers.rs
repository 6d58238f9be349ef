//! Sums, and comparisons of them.

use zobrist::{Bitboard, File, Rank};

use super::{Cursor, Parsed};
use crate::syntax::{Quantity, Term, Test};

#[derive(Clone, Copy)]
enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A symbol comes before any other that it starts with.
const RELATIONS: [(&str, Relation); 11] = [
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<>", Relation::Unequal),
    ("≠", Relation::Unequal),
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
    ("<", Relation::Less),
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    (">", Relation::Greater),
];

const COUNTERS: [(&str, Quantity); 5] = [
    ("ply", Quantity::Ply),
    ("repetitions", Quantity::Repetitions),
    ("halfmoves", Quantity::Halfmoves),
    ("eval", Quantity::Eval),
    ("clock", Quantity::Clock),
];

#[derive(Default)]
struct Sum {
    terms: Vec<Term>,
    constant: i64,
}

impl Sum {
    fn is_one_count(&self) -> bool {
        let is_count = |term: &Term| {
            !term.is_subtracted
                && matches!(term.quantity, Quantity::Count(_) | Quantity::OpenFiles(_))
        };
        self.constant == 0 && matches!(&self.terms[..], [term] if is_count(term))
    }

    /// The test that the sum stands in this relation to 0.
    fn compared(self, relation: Relation) -> Test {
        let (Sum { terms, .. }, bound) = (&self, -self.constant);
        let within = |range| Test::Sum(terms.clone(), range);
        match relation {
            Relation::Equal => within(bound..=bound),
            // This is no negation, which would hold where the game lacks the number.
            Relation::Unequal
                if terms
                    .iter()
                    .any(|term| matches!(term.quantity, Quantity::Eval | Quantity::Clock)) =>
            {
                Test::Or(vec![within(i64::MIN..=bound - 1), within(bound + 1..=i64::MAX)])
            }
            Relation::Unequal => Test::Not(Box::new(within(bound..=bound))),
            Relation::Less => within(i64::MIN..=bound - 1),
            Relation::AtMost => within(i64::MIN..=bound),
            Relation::Greater => within(bound + 1..=i64::MAX),
            Relation::AtLeast => within(bound..=i64::MAX),
        }
    }
}

impl Cursor<'_> {
    pub(super) fn comparison(&mut self) -> Parsed<Test> {
        let mut difference = Sum::default();
        self.sum(&mut difference, false, "a test")?;
        match self.relation() {
            Some(relation) => {
                self.sum(&mut difference, true, "a number")?;
                Ok(difference.compared(relation))
            }
            None if difference.is_one_count() => Ok(difference.compared(Relation::Greater)),
            None => Err(self.expected("a comparison, such as `= 1` or `>= 2`", &[])),
        }
    }

    fn relation(&mut self) -> Option<Relation> {
        RELATIONS.into_iter().find(|(symbol, _)| self.symbol(symbol)).map(|(_, relation)| relation)
    }

    /// Whether the `(` that comes next holds a number, which only what follows its `)` can show.
    pub(super) fn is_at_bracketed_sum(&self) -> bool {
        let (mut after, mut depth) = (*self, 0);
        let closing = self.rest().find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        closing.is_some_and(|closing| {
            after.skip(&self.rest()[..=closing]);
            after.relation().is_some() || after.symbol("+") || after.symbol("-")
        })
    }

    /// Adds a sum to `total`, or subtracts it. An error at its first token says that `what` was expected.
    fn sum(&mut self, total: &mut Sum, is_subtracted: bool, what: &str) -> Parsed<()> {
        let is_negative = self.symbol("-");
        self.term(total, is_subtracted != is_negative, what)?;
        loop {
            let is_negative = self.symbol("-");
            if !is_negative && !self.symbol("+") {
                return Ok(());
            }
            self.term(total, is_subtracted != is_negative, "a number")?;
        }
    }

    fn term(&mut self, total: &mut Sum, is_subtracted: bool, what: &str) -> Parsed<()> {
        if self.rest().starts_with('(') {
            return self.bracketed(|cursor| cursor.sum(total, is_subtracted, "a number"));
        }
        if self.word().starts_with(|c: char| c.is_ascii_digit()) {
            let number = i64::from(self.number()?);
            total.constant += if is_subtracted { -number } else { number };
            return Ok(());
        }
        let quantity = match COUNTERS.into_iter().find(|(name, _)| self.keyword(name)) {
            Some((_, counter)) => counter,
            None if self.keyword("open") => Quantity::OpenFiles(self.files()?),
            None => Quantity::Count(self.group(what)?),
        };
        total.terms.push(Term { is_subtracted, quantity });
        Ok(())
    }

    pub(super) fn number(&mut self) -> Parsed<u32> {
        let word = self.word();
        let is_digits = !word.is_empty() && word.bytes().all(|c| c.is_ascii_digit());
        let number = word.parse().map_err(|_| {
            if is_digits {
                self.error(word, "this number is too large")
            } else {
                self.expected("a number", &[])
            }
        })?;
        self.skip(word);
        Ok(number)
    }

    /// Gives each file's square on the first rank.
    fn files(&mut self) -> Parsed<Bitboard> {
        let (start, what) = (*self, "files, such as `d` or `a-h`");
        let squares = self.squares().map_err(|_| start.expected(what, &[]))?;
        let files = File::ALL.map(Bitboard::file);
        if files.iter().all(|&file| (squares & file).is_empty() || squares & file == file) {
            Ok(squares & Bitboard::rank(Rank::First))
        } else {
            Err(start.expected(what, &[]))
        }
    }
}
