//! The file of sources: the inputs that games came from, each with the ids of the games that it holds.

use std::io;

use roaring::RoaringTreemap;

use super::{
    ContainerWriter, Cursor, Decoded, Fault, Need, Pages,
    bytes::{put_blob, put_list},
};

const SECTION: &str = "sources";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SourceEntry {
    /// The folder that was added, as far as the user typed it. It may be empty.
    pub folder: String,
    /// The path from there, with `/` between its parts.
    pub name: String,
    /// The hash of the input's absolute path, and of each folder or archive around it up to the one that
    /// was added. They let any path lead to the source, and give no folder's name away.
    pub places: Vec<u64>,
    pub ids: RoaringTreemap,
}

pub(crate) fn write(out: &mut ContainerWriter<'_>, sources: &[SourceEntry]) -> io::Result<()> {
    let encode = |source: &SourceEntry| {
        let mut item = Vec::new();
        put_blob(&mut item, source.folder.as_bytes());
        put_blob(&mut item, source.name.as_bytes());
        put_list(&mut item, &source.places, |out, place| out.extend(place.to_le_bytes()));
        let mut ids = source.ids.clone();
        ids.optimize();
        ids.serialize_into(&mut item).map(|()| item)
    };
    let items = sources.iter().filter(|source| !source.ids.is_empty()).map(encode);
    out.array(SECTION, Need::Required, 1, items.collect::<io::Result<Vec<_>>>()?)
}

pub(crate) fn read(pages: &Pages<'_>) -> Decoded<Vec<SourceEntry>> {
    pages.verify_all()?;
    let mut directory = pages.directory()?;
    let array = directory.array(SECTION)?;
    directory.finish()?;
    let decode = |place| {
        let mut item = Cursor(pages.item(array, place)?);
        Ok(SourceEntry {
            folder: item.text()?.into(),
            name: item.text()?.into(),
            places: item.list(Cursor::u64)?,
            ids: RoaringTreemap::deserialize_from(item.0).map_err(|_| Fault::Malformed)?,
        })
    };
    (0..array.len).map(decode).collect()
}
