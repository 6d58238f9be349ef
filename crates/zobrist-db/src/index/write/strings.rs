//! Many byte strings in one allocation.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

#[derive(Default)]
pub(crate) struct Strings {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Strings {
    pub fn push(&mut self, string: &[u8]) {
        self.bytes.extend_from_slice(string);
        self.ends.push(self.bytes.len());
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u8] {
        &self.bytes[self.start(number)..self.ends[number]]
    }

    /// How many bytes come before a string.
    #[inline]
    pub fn start(&self, number: usize) -> usize {
        number.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    /// All the strings, joined.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|number| self.get(number))
    }

    pub fn memory(&self) -> usize {
        self.bytes.len() + size_of_val(&self.ends[..])
    }
}

/// Gives each distinct string a number, in the order in which they come.
#[derive(Default)]
pub(crate) struct Dictionary {
    pub strings: Strings,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Dictionary {
    pub fn number(&mut self, string: &[u8]) -> u32 {
        let Dictionary { strings, numbers, hasher } = self;
        let entry = numbers.entry(
            hasher.hash_one(string),
            |&number| strings.get(number as usize) == string,
            |&number| hasher.hash_one(strings.get(number as usize)),
        );
        let add = || {
            strings.push(string);
            strings.len() as u32 - 1
        };
        *entry.or_insert_with(add).get()
    }

    /// Counts the table as it will be while it next grows.
    pub fn memory(&self) -> usize {
        self.strings.memory() + 3 * self.numbers.allocation_size()
    }
}
