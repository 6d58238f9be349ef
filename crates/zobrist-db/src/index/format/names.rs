//! The file of opening names: one array, sorted by position.

use std::io;

use zobrist::{PackedPosition, Position};

use super::{Array, ContainerWriter, Cursor, Decoded, Need, Pages, bytes::put_blob};
use crate::{Opening, openings::Names};

const SECTION: &str = "names";

pub(crate) fn write(out: &mut ContainerWriter<'_>, names: &Names) -> io::Result<()> {
    let encode = |(position, opening): (&PackedPosition, &Opening)| {
        let mut item = position.to_bytes().to_vec();
        put_blob(&mut item, opening.eco.as_bytes());
        put_blob(&mut item, opening.name.as_bytes());
        item
    };
    out.array(SECTION, Need::Required, 4, names.iter().map(encode))
}

/// Where the names lie in their file.
pub(crate) fn locate(pages: &Pages<'_>) -> Decoded<Array> {
    let mut directory = pages.directory()?;
    let array = directory.array(SECTION);
    directory.finish().and(array)
}

pub(crate) struct NameReader<'a> {
    pages: Pages<'a>,
    array: Array,
}

impl<'a> NameReader<'a> {
    pub fn new(pages: Pages<'a>, array: Array) -> NameReader<'a> {
        NameReader { pages, array }
    }

    pub fn get(&self, position: &Position) -> Decoded<Option<Opening>> {
        let place = self.pages.search(self.array, &position.canonical().pack().to_bytes())?;
        place.map(|place| Ok(self.entry(place)?.1)).transpose()
    }

    /// Reads every page and every name.
    pub fn all(&self) -> Decoded<Names> {
        self.pages.verify_all()?;
        (0..self.array.len).map(|place| self.entry(place)).collect()
    }

    fn entry(&self, place: usize) -> Decoded<(PackedPosition, Opening)> {
        let mut item = Cursor(self.pages.item(self.array, place)?);
        let position = PackedPosition::from_bytes(item.array()?);
        Ok((position, Opening { eco: item.text()?.into(), name: item.text()?.into() }))
    }
}
