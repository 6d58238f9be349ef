//! The members of a tar archive, as inputs.

use std::io;

use super::{
    archive::explain,
    member_channel::{self, MemberSender},
    selection::Selection,
};
use crate::{
    Input,
    input::sources::{Members, Stream},
};

pub(super) fn members(input: &Input, stream: Stream) -> io::Result<Members> {
    member_channel::spawn("tar", Selection::by_name(input), |sender| {
        send_files(stream, sender).map_err(|cause| explain("tar", cause))
    })
}

fn send_files(stream: Stream, sender: &MemberSender) -> io::Result<()> {
    let mut archive = tar::Archive::new(stream);
    // Reading past the end marker finds joined archives, and reaches the checksum of the compression.
    archive.set_ignore_zeros(true);
    for entry in archive.entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            sender.send(path.trim_start_matches("./"), entry.size(), &mut entry)?;
        }
    }
    Ok(())
}
