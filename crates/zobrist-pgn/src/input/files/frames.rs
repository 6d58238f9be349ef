//! Decompressing the frames of a pzstd archive side by side.
//!
//! One zstd decoder is no faster than one parser, so it would hold back any further cores. pzstd, which
//! Lichess uses, cuts its input into equal parts and announces each part's frame with its length:
//!
//! ```text
//! | skippable frame: 51,200 | frame of 51,200 bytes | skippable frame: 49,870 | frame of …
//! ```
//!
//! So the next frames can be handed to other threads without being decoded first.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Cursor, Read},
    mem,
    thread::{self, JoinHandle},
};

use crate::input::sources::Stream;

/// How much may be held for each thread, in frames and in what they decompress to.
const BYTES_A_THREAD: usize = 12 << 20;
/// The magic number of a skippable frame, and the length of its content.
const ANNOUNCEMENT: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];

/// What a zstd archive holds, of one frame or many.
pub(super) fn decompress(archive: Stream, threads: usize) -> io::Result<Stream> {
    if threads < 2 {
        return decoder(BufReader::with_capacity(zstd::zstd_safe::DCtx::in_size(), archive));
    }
    Ok(Box::new(Frames {
        archive: Some(archive),
        threads,
        current: Frame { start: Cursor::default(), rest: Box::new(io::empty()) },
        current_length: 0,
        longest: 0,
        ahead: VecDeque::new(),
    }))
}

/// Where the first announced frame starts in some bytes of an archive, if one does within the first `reach`. Twelve fixed
/// bytes do not come by chance.
pub(super) fn first_announcement(mut bytes: impl Read, reach: u64) -> io::Result<Option<u64>> {
    const FRAME_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
    const LENGTH: usize = ANNOUNCEMENT.len() + 4 + FRAME_MAGIC.len();
    let (mut window, mut passed) = (Vec::new(), 0);
    while passed < reach && bytes.by_ref().take(1 << 16).read_to_end(&mut window)? > 0 {
        let is_frame = |&at: &usize| {
            window.get(at..at + LENGTH).is_some_and(|found| found.ends_with(&FRAME_MAGIC))
        };
        if let Some(at) = memchr::memmem::find_iter(&window, &ANNOUNCEMENT).find(is_frame) {
            return Ok(Some(passed + at as u64).filter(|&at| at < reach));
        }
        passed += window.drain(..window.len().saturating_sub(LENGTH)).len() as u64;
    }
    Ok(None)
}

/// The length of the next frame, if it is announced. What was read for this is added to `bytes`.
fn read_announcement(archive: impl Read, bytes: &mut Vec<u8>) -> io::Result<Option<u32>> {
    archive.take(ANNOUNCEMENT.len() as u64 + 4).read_to_end(bytes)?;
    let length = bytes.strip_prefix(&ANNOUNCEMENT).and_then(|rest| rest.try_into().ok());
    Ok(length.map(u32::from_le_bytes))
}

fn decoder(archive: impl BufRead + Send + 'static) -> io::Result<Stream> {
    let mut decoder = zstd::Decoder::with_buffer(archive)?;
    decoder.window_log_max(if usize::BITS == 64 { 31 } else { 30 })?;
    Ok(Box::new(decoder))
}

struct Frames {
    /// What follows the frames in `ahead`, or `None` after the last.
    archive: Option<Stream>,
    threads: usize,
    current: Frame,
    /// How much text the current frame has given, and the most that an earlier one gave.
    current_length: usize,
    longest: usize,
    ahead: VecDeque<JoinHandle<io::Result<Frame>>>,
}

/// The text that has been decompressed already, and the decoder that gives any more.
struct Frame {
    start: Cursor<Vec<u8>>,
    rest: Stream,
}

impl Read for Frames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let Frame { start, rest } = &mut self.current;
            let count = start.chain(rest).read(buffer)?;
            self.current_length += count;
            if count > 0 || buffer.is_empty() || !self.advance()? {
                return Ok(count);
            }
        }
    }
}

impl Frames {
    /// Starts as many frames as memory allows, and goes on to the next. Returns whether there is one.
    fn advance(&mut self) -> io::Result<bool> {
        self.longest = self.longest.max(mem::take(&mut self.current_length));
        let mut spare = mem::take(self.current.start.get_mut());
        // The first frame shows how long they are. It is not read ahead, nor are very long ones.
        let room = (self.threads * BYTES_A_THREAD).checked_div(self.longest).unwrap_or(0);
        let (frames, length) = match room.min(self.threads + 1) {
            0 | 1 => (1, 0),
            frames => (frames, self.longest),
        };
        while self.ahead.len() < frames
            && let Some(part) = self.next_part()?
        {
            let text = mem::take(&mut spare);
            self.ahead.push_back(thread::Builder::new().spawn(move || part.open(length, text))?);
        }
        let Some(next) = self.ahead.pop_front() else { return Ok(false) };
        self.current = next.join().map_err(|_| io::Error::other("the decoder failed"))??;
        Ok(true)
    }

    fn next_part(&mut self) -> io::Result<Option<Part>> {
        let Some(mut archive) = self.archive.take() else { return Ok(None) };
        let mut bytes = Vec::new();
        let length = read_announcement(&mut archive, &mut bytes)?;
        if let Some(length) = length.filter(|&length| length as usize <= BYTES_A_THREAD) {
            let start = bytes.len();
            bytes.reserve_exact(length as usize);
            archive.by_ref().take(length.into()).read_to_end(&mut bytes)?;
            // Another program may mean something else by such a skippable frame.
            if zstd::zstd_safe::find_frame_compressed_size(&bytes[start..]) == Ok(length as usize) {
                self.archive = Some(archive);
                return Ok(Some(Part::Announced(bytes)));
            }
        }
        Ok((!bytes.is_empty())
            .then(|| Part::Remainder(Box::new(Cursor::new(bytes).chain(archive)))))
    }
}

/// What comes next in an archive.
enum Part {
    Announced(Vec<u8>),
    /// All that is left, from the first frame that is not announced.
    Remainder(Stream),
}

impl Part {
    /// Decompresses a frame of up to `length` bytes at once, into the memory of `text`, which needs
    /// no window and no copying. A longer frame, or a damaged one, is decompressed as it is read.
    fn open(self, length: usize, mut text: Vec<u8>) -> io::Result<Frame> {
        text.clear();
        let rest = match self {
            Part::Announced(frame) => {
                text.reserve_exact(length);
                match zstd::zstd_safe::decompress(&mut text, &frame) {
                    Ok(_) => Box::new(io::empty()),
                    Err(_) => decoder(Cursor::new(frame))?,
                }
            }
            Part::Remainder(archive) => decompress(archive, 1)?,
        };
        Ok(Frame { start: Cursor::new(text), rest })
    }
}
