//! The file of opening names: one array, sorted by position.

use std::{collections::BTreeMap, io};

use zobrist::{PackedPosition, Position};

use super::{
    Decoded, Need,
    bytes::{Cursor, put_blob},
    container::{Array, ContainerWriter},
    pages::Pages,
    version_1,
};
use crate::Opening;

const SECTION: &str = "names";

/// Under canonical positions.
pub(crate) type Names = BTreeMap<PackedPosition, Opening>;

pub(crate) fn write(out: &mut ContainerWriter<'_>, names: &Names) -> io::Result<()> {
    let encode = |(position, opening): (&PackedPosition, &Opening)| {
        let mut item = position.to_bytes().to_vec();
        put_blob(&mut item, opening.eco.as_bytes());
        put_blob(&mut item, opening.name.as_bytes());
        item
    };
    out.array(SECTION, Need::Required, 4, names.iter().map(encode))
}

/// Where the names lie in a file of either version.
pub(crate) fn locate(pages: &Pages<'_>) -> Decoded<Array> {
    if pages.is_version_1() {
        return version_1::directory(pages).map(|[array]| array);
    }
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
