//! The file of aliases: one array, with the names of one person in each item, a line each.

use std::io;

use super::{ContainerWriter, Decoded, Need, Pages, bytes::text};
use crate::Spellings;

const SECTION: &str = "people";

pub(crate) fn write(out: &mut ContainerWriter<'_>, spellings: &Spellings) -> io::Result<()> {
    out.array(SECTION, Need::Required, 1, &spellings.people)
}

pub(crate) fn read(pages: &Pages<'_>) -> Decoded<Spellings> {
    let mut directory = pages.directory()?;
    let array = directory.array(SECTION)?;
    directory.finish()?;
    let people = (0..array.len).map(|place| Ok(text(pages.item(array, place)?)?.into()));
    people.collect::<Decoded<_>>().map(Spellings::new)
}
