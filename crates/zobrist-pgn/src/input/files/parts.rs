//! Cutting one file into parts that can be read apart, as by the machines of a cluster.
//!
//! A part is named by two seams, which are offsets in the file. Text can be read from any offset of a
//! plain file, and from the start of any frame of a pzstd archive. The part's games run from the first
//! evident start of a game after one seam to the first after the other.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    iter,
    ops::Range,
    path::{Path, PathBuf},
};

use super::{Format, frames};
use crate::{
    Input, ReadError,
    input::sources::{Stream, read_head},
    limits::MAX_GAME_BYTES,
    reader::boundary,
};

/// How far past a seam a game must start.
const REACH: usize = 1 << 20;

impl Input {
    /// Divides a file into parts of at least `bytes` bytes each, but for the last. Read in order with
    /// [`Input::from_part`], they give the games of the whole.
    ///
    /// A plain file is cut between games that have `Event` tags, and so is an archive that pzstd has
    /// made. Any other file is one part. A file that needs an [`Input::encoding`] must not be cut.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    ///
    /// ```
    /// use zobrist_pgn::{Input, Reader};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("month.pgn");
    /// # std::fs::write(&path, "[Event \"Blitz\"]\n\n1. e4 1-0\n\n".repeat(1000))?;
    ///
    /// let parts = Input::split(&path, 10_000)?;
    /// let games = |part| Reader::new([Input::from_part(&path, part)]).games().count();
    /// assert_eq!(parts.len(), 3);
    /// assert_eq!(parts.into_iter().map(games).sum::<usize>(), 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split(path: impl AsRef<Path>, bytes: u64) -> Result<Vec<Range<u64>>, ReadError> {
        let whole = Input::from_path(path.as_ref());
        let Some(size) = whole.size else { return Ok(iter::once(0..u64::MAX).collect()) };
        let seams = Divisible::open(path.as_ref()).and_then(|file| file.seams(bytes.max(1)));
        let seams = seams.map_err(|cause| ReadError::io(&whole.name, cause))?;
        let ends = seams.iter().copied().chain([size]);
        Ok(iter::zip([0].iter().chain(&seams), ends).map(|(&start, end)| start..end).collect())
    }

    /// One of the parts that [`Input::split`] has found. Its lines and games are counted from its own
    /// start, so its name says where that is.
    pub fn from_part(path: impl Into<PathBuf>, part: Range<u64>) -> Input {
        let (path, start) = (path.into(), part.start);
        let whole = Input::from_path(&path);
        if start == 0 && whole.size.is_none_or(|size| size == part.end) {
            return whole;
        }
        let name =
            if start == 0 { whole.name } else { format!("{} from byte {start}", whole.name) };
        let open = Box::new(move || Divisible::open(&path)?.games(part));
        Input { name, open, size: None, ..whole }
    }
}

struct Divisible<'a> {
    path: &'a Path,
    size: u64,
    format: Option<Format>,
}

impl Divisible<'_> {
    fn open(path: &Path) -> io::Result<Divisible<'_>> {
        let mut file = File::open(path)?;
        let format = Format::of(&read_head(&mut file)?);
        Ok(Divisible { path, size: file.metadata()?.len(), format })
    }

    fn seams(&self, spacing: u64) -> io::Result<Vec<u64>> {
        let offsets: Vec<u64> = match self.format {
            None => (1..self.size.div_ceil(spacing)).map(|part| part * spacing).collect(),
            Some(Format::Zstd) if !self.holds_archive() => {
                frames::announced_offsets(File::open(self.path)?)?
            }
            Some(_) => Vec::new(),
        };
        let mut seams = Vec::new();
        for offset in offsets {
            // Damage is left for the part that holds it to report.
            if offset - seams.last().unwrap_or(&0) >= spacing && self.cut(offset).is_ok() {
                seams.push(offset);
            }
        }
        Ok(seams)
    }

    /// A tar archive inside has games in plain text too, but only its start tells where they lie.
    fn holds_archive(&self) -> bool {
        let head = self.text(0..self.size).and_then(|mut text| read_head(&mut text));
        head.is_ok_and(|head| Format::of(&head).is_some())
    }

    fn games(&self, part: Range<u64>) -> io::Result<Stream> {
        let mut text = self.text(part.clone())?;
        if part.end < self.size {
            text = Box::new(text.chain(self.text(part.end..self.size)?.take(self.cut(part.end)?)));
        }
        if part.start > 0 {
            io::copy(&mut text.by_ref().take(self.cut(part.start)?), &mut io::sink())?;
        }
        Ok(text)
    }

    /// How much of the text after a seam belongs to the part before it.
    fn cut(&self, seam: u64) -> io::Result<u64> {
        let (mut rest, mut text) = (self.text(seam..self.size)?, Vec::new());
        rest.by_ref().take(REACH as u64).read_to_end(&mut text)?;
        let no_cut = || io::Error::other("no game starts there; has the file changed?");
        let cut = boundary::first_after_result(&text).ok_or_else(no_cut)?;
        // A comment may quote whole games. Comments do not nest, so the next brace tells.
        let ahead = io::BufReader::new((&text[cut..]).chain(rest)).bytes().take(MAX_GAME_BYTES);
        let mut braces = ahead.filter(|byte| matches!(byte, Ok(b'{' | b'}') | Err(_)));
        match braces.next().transpose()? {
            Some(b'}') => Err(no_cut()),
            _ => Ok(cut as u64),
        }
    }

    fn text(&self, bytes: Range<u64>) -> io::Result<Stream> {
        let mut file = File::open(self.path)?;
        file.seek(SeekFrom::Start(bytes.start))?;
        let stream = Box::new(file.take(bytes.end.saturating_sub(bytes.start)));
        if self.format.is_some() { frames::decompress(stream, 1) } else { Ok(stream) }
    }
}
