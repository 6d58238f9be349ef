//! Passing on the members of an archive from a thread that unpacks it.
//!
//! The tar and 7z libraries only lend each member's reader, but an [`Input`] must own its own. So a
//! thread goes through the archive, and sends each member in blocks. It stays a few blocks ahead.

use std::{
    io::{self, Cursor, ErrorKind, Read},
    iter,
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
};

use super::{archive::explain, selection::Selection};
use crate::{Input, input::sources::Members};

const BLOCK_BYTES: u64 = 128 << 10;
const BLOCKS_AHEAD: usize = 4;

/// The members that `unpack` sends, followed by its error if it fails.
pub(super) fn spawn(
    format: &'static str,
    selection: Selection,
    unpack: impl FnOnce(&MemberSender) -> io::Result<()> + Send + 'static,
) -> io::Result<Members> {
    let (inputs, receiver) = mpsc::sync_channel(0);
    let sender = MemberSender { format, selection, inputs };
    let worker = thread::Builder::new().spawn(move || unpack(&sender))?;
    let outcome = iter::once_with(move || {
        worker
            .join()
            .unwrap_or_else(|_| Err(explain(format, io::Error::other("its decoder failed"))))
    });
    Ok(Box::new(receiver.into_iter().map(Ok).chain(outcome.filter_map(Result::err).map(Err))))
}

pub(super) struct MemberSender {
    format: &'static str,
    selection: Selection,
    inputs: SyncSender<Input>,
}

impl MemberSender {
    /// Sends a member of `size` bytes if it is wanted, and as far as it is read.
    ///
    /// It fails if the member is damaged, or if nothing reads the archive any more.
    pub fn send(&self, path: &str, size: u64, content: &mut dyn Read) -> io::Result<()> {
        if !self.selection.takes(path) {
            return Ok(());
        }
        let (sender, blocks) = mpsc::sync_channel(BLOCKS_AHEAD);
        let reader = MemberReader { blocks, block: Cursor::default() };
        self.inputs.send(self.selection.input(path, reader)).map_err(|_| ErrorKind::BrokenPipe)?;
        let mut total = 0;
        let cause = loop {
            let mut block = Vec::new();
            match content.take(BLOCK_BYTES).read_to_end(&mut block) {
                Ok(0) if total < size => break ErrorKind::UnexpectedEof.into(),
                Ok(0) => return Ok(()),
                Ok(count) => total += count as u64,
                Err(cause) => break cause,
            }
            if sender.send(Ok(block)).is_err() {
                return Ok(());
            }
        };
        // The member's reader must not take this for its end, but it may have been dropped.
        let copy = io::Error::new(cause.kind(), cause.to_string());
        _ = sender.send(Err(explain(self.format, cause)));
        Err(copy)
    }
}

struct MemberReader {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
}

impl Read for MemberReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64
            && let Ok(block) = self.blocks.recv()
        {
            self.block = Cursor::new(block?);
        }
        self.block.read(buffer)
    }
}
