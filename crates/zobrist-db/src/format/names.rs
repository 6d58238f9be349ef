//! The file of opening names: one array, sorted by position.

use std::{collections::BTreeMap, io};

use zobrist::{PackedPosition, Position};

use super::{
    Decoded,
    bytes::{Cursor, put_blob},
    container::{Array, ContainerWriter},
    pages::Pages,
};
use crate::Opening;

/// Under canonical positions.
pub(crate) type Names = BTreeMap<PackedPosition, Opening>;

pub(crate) fn write(out: &mut ContainerWriter<'_>, names: &Names) -> io::Result<()> {
    let encode = |(position, opening): (&PackedPosition, &Opening)| {
        let mut item = position.to_bytes().to_vec();
        put_blob(&mut item, opening.eco.as_bytes());
        put_blob(&mut item, opening.name.as_bytes());
        item
    };
    out.array(4, names.iter().map(encode))
}

pub(crate) struct NameReader<'a> {
    pages: Pages<'a>,
    array: Array,
}

impl<'a> NameReader<'a> {
    pub fn new(pages: Pages<'a>) -> Decoded<NameReader<'a>> {
        let [array] = pages.directory()?;
        Ok(NameReader { pages, array })
    }

    pub fn len(&self) -> usize {
        self.array.len
    }

    pub fn get(&self, position: &Position) -> Decoded<Option<Opening>> {
        let place = self.pages.search(self.array, &position.canonical().pack().to_bytes())?;
        place.map(|place| Ok(self.entry(place)?.1)).transpose()
    }

    /// Reads every page and every name.
    pub fn all(&self) -> Decoded<Names> {
        self.pages.verify_all()?;
        (0..self.len()).map(|place| self.entry(place)).collect()
    }

    fn entry(&self, place: usize) -> Decoded<(PackedPosition, Opening)> {
        let mut item = Cursor(self.pages.item(self.array, place)?);
        let position = PackedPosition::from_bytes(item.array()?);
        Ok((position, Opening { eco: item.text()?.into(), name: item.text()?.into() }))
    }
}
