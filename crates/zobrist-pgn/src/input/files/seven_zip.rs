//! The members of a 7z archive, as inputs.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom},
};

use sevenz_rust2::{ArchiveEntry, ArchiveReader, Error, Password};

use super::{
    archive::{MAX_DECODER_KIB, explain, joined_archives},
    member_channel,
    selection::Selection,
};
use crate::{
    Input,
    input::sources::{Counted, Members, unsupported},
};

pub(super) fn members(input: &Input, mut file: Counted<File>) -> io::Result<Members> {
    if is_followed_by_another(&mut file.inner).map_err(|cause| explain("7z", cause))? {
        return Err(joined_archives("7z"));
    }
    let (file, limit) = (BufReader::new(file), MAX_DECODER_KIB as usize);
    let mut archive = ArchiveReader::new_with_memory_limit(file, Password::empty(), limit)
        .map_err(to_io_error)?;
    // Each further thread would hold a whole block of text.
    archive.set_thread_count(1);

    let files = archive.archive().files.iter().filter(|entry| !entry.is_directory());
    let selection = Selection::among(input, files.map(ArchiveEntry::name));
    member_channel::spawn("7z", selection, move |sender| {
        let send = |entry: &ArchiveEntry, content: &mut dyn Read| {
            if !entry.is_directory() {
                sender.send(entry.name(), entry.size(), content)?;
            }
            Ok(true)
        };
        archive.for_each_entries(send).map_err(to_io_error)
    })
}

/// The library stops at the end of the first archive, which its first 32 bytes give.
fn is_followed_by_another(file: &mut File) -> io::Result<bool> {
    let mut start = [0; 32];
    file.rewind()?;
    file.read_exact(&mut start)?;
    let offset_and_size =
        start[12..28].as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    let end = offset_and_size.fold(start.len() as u64, u64::saturating_add);
    if end > file.metadata()?.len() {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    let mut next = Vec::new();
    file.seek(SeekFrom::Start(end))?;
    file.take(6).read_to_end(&mut next)?;
    file.rewind()?;
    Ok(next == start[..6])
}

fn to_io_error(error: Error) -> io::Error {
    let cause = match error {
        Error::PasswordRequired
        | Error::UnsupportedCompressionMethod(_)
        | Error::Unsupported(_) => {
            return unsupported(
                "it is encrypted, or packed with another method than LZMA or bzip2; unpack it first",
            );
        }
        Error::Io(cause, _) => cause,
        Error::MaxMemLimited { .. } => ErrorKind::OutOfMemory.into(),
        other => io::Error::other(other),
    };
    explain("7z", cause)
}
