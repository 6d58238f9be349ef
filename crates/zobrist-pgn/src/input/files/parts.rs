//! Cutting one file into parts that can be read apart, as by the machines of a cluster.
//!
//! The file is marked at even distances, and a part runs from one mark to the next. Each part finds its own *seams*
//! there: offsets from which text can be read, which are any in a plain file, and the starts of frames in a pzstd archive.
//! Its games run from the first evident start of a game after one seam to the first after the other. A part without a
//! seam is empty, and the one before it goes on.

use std::{
    io::{self, Read},
    num::NonZero,
    ops::Range,
};

use super::{FileKind, Format, frames, is_hidden};
use crate::{
    Input,
    input::sources::{Stream, read_head},
    limits::MAX_GAME_BYTES,
    reader::boundary,
};

/// How far past a seam a game must start.
const REACH: usize = 1 << 20;

/// Gives the bytes of a file from an offset on.
type Opener = dyn Fn(u64) -> io::Result<Box<dyn Read + Send>> + Send;

impl Input {
    /// One part of a file of `size` bytes, which may be on any file system. There are `size / part_size` of them, rounded
    /// up, and in their order they give the games of the whole. Each reads only its own bytes, and a little around them.
    ///
    /// A plain file is cut between games that have `Event` tags, and so is an archive that pzstd has made. Of any other
    /// file, the first part has all. A file that needs an [`Input::encoding`] must not be cut. Lines and games are
    /// counted from the start of a part.
    ///
    /// ```
    /// use zobrist_pgn::{Input, Reader};
    ///
    /// let file: &[u8] = "[Event \"Blitz\"]\n\n1. e4 1-0\n\n".repeat(1000).leak().as_bytes();
    /// let (size, part_size) = (file.len() as u64, 10_000.try_into()?);
    /// let part = |number| Input::from_part("month", size, part_size, number, |at| Ok(Box::new(&file[at as usize..])));
    /// let games = [0, 1, 2].map(|number| Reader::new([part(number)]).games().count());
    /// assert_eq!(games, [358, 357, 285]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_part(
        name: &str,
        size: u64,
        part_size: NonZero<u64>,
        number: u64,
        open: impl Fn(u64) -> io::Result<Box<dyn Read + Send>> + Send + 'static,
    ) -> Input {
        let open = Box::new(move || {
            if number == 0 && size <= part_size.get() {
                return open(0);
            }
            let format = Format::of(&read_head(&mut open(0)?)?);
            Divisible { open: &open, size, part_size: part_size.get(), format }.games(number)
        });
        Input { open, ..Input::from_reader(name, io::empty()) }
    }

    /// Whether [`Input::find`] takes the file at this path within a folder, and if so, whether it is
    /// [optional](Input::optional). It is for folders on other file systems.
    pub fn is_optional_in_folder(path: &str) -> Option<bool> {
        let kind = FileKind::of(path);
        (kind != FileKind::Other && !path.split('/').any(is_hidden))
            .then_some(kind != FileKind::Pgn)
    }
}

struct Divisible<'a> {
    open: &'a Opener,
    size: u64,
    part_size: u64,
    format: Option<Format>,
}

/// An offset, and how much of the text from there belongs to the part before.
type Seam = (u64, u64);

impl Divisible<'_> {
    fn games(&self, number: u64) -> io::Result<Stream> {
        let can_be_cut = match self.format {
            None => true,
            Some(Format::Zstd) => {
                frames::first_announcement(self.bytes(0..self.size)?, 1)?.is_some()
                    && !self.holds_archive()?
            }
            Some(_) => false,
        };
        let Some((start, skipped)) = (if number == 0 {
            Some((0, 0))
        } else if can_be_cut {
            self.seam(number)?
        } else {
            None
        }) else {
            return Ok(Box::new(io::empty()));
        };
        if !can_be_cut {
            return self.bytes(0..self.size);
        }
        let mut later_seams = (number + 1..self.size.div_ceil(self.part_size))
            .filter_map(|later| self.seam(later).transpose());
        let mut text = match later_seams.next().transpose()? {
            Some((end, more)) => {
                Box::new(self.text(start..end)?.chain(self.text(end..self.size)?.take(more)))
            }
            None => self.text(start..self.size)?,
        };
        io::copy(&mut text.by_ref().take(skipped), &mut io::sink())?;
        Ok(text)
    }

    /// Two parts must agree on the seam between them, so a read that fails is an error and not a missing seam.
    fn seam(&self, number: u64) -> io::Result<Option<Seam>> {
        let mark = number.saturating_mul(self.part_size).min(self.size);
        let distance = match self.format {
            None => Some(0),
            Some(_) => frames::first_announcement(self.bytes(mark..self.size)?, self.part_size)?,
        };
        let Some(seam) = distance.map(|distance| mark + distance) else { return Ok(None) };
        Ok(self.cut(seam)?.map(|cut| (seam, cut)))
    }

    /// A tar archive inside has games in plain text too, but only its start tells where they lie.
    fn holds_archive(&self) -> io::Result<bool> {
        Ok(Format::of(&read_head(&mut self.text(0..self.size)?)?).is_some())
    }

    /// Where the first game evidently starts after a seam, if one does.
    fn cut(&self, seam: u64) -> io::Result<Option<u64>> {
        let (mut rest, mut text) = (self.text(seam..self.size)?, Vec::new());
        rest.by_ref().take(REACH as u64).read_to_end(&mut text)?;
        let Some(cut) = boundary::first_after_result(&text) else { return Ok(None) };

        // A comment may quote whole games. Comments do not nest, so the next brace tells.
        let ahead = io::BufReader::new((&text[cut..]).chain(rest)).bytes().take(MAX_GAME_BYTES);
        let mut braces = ahead.filter(|byte| matches!(byte, Ok(b'{' | b'}') | Err(_)));
        Ok((braces.next().transpose()? != Some(b'}')).then_some(cut as u64))
    }

    fn bytes(&self, range: Range<u64>) -> io::Result<Stream> {
        Ok(Box::new((self.open)(range.start)?.take(range.end.saturating_sub(range.start))))
    }

    fn text(&self, range: Range<u64>) -> io::Result<Stream> {
        if self.format.is_some() {
            frames::decompress(self.bytes(range)?, 1)
        } else {
            self.bytes(range)
        }
    }
}
