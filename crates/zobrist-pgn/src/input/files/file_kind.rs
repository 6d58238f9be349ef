//! What the name of a file, in a folder or an archive, says that it holds.

const COMPRESSIONS: [&str; 4] = ["bz2", "gz", "xz", "zst"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum FileKind {
    /// PGN, compressed or not.
    Pgn,
    /// An archive with members.
    Archive,
    /// A file such as `games.xz` or `games.pgn.txt`, of which only the content can tell.
    MaybePgn,
    /// It may hold games, but cannot be read. The text says what to do.
    Unsupported(&'static str),
    Other,
}

impl FileKind {
    pub fn of(name: &str) -> FileKind {
        let name = name.to_ascii_lowercase();
        let plain = without_compression(&name);
        match extension(plain) {
            "pgn" => FileKind::Pgn,
            "7z" | "tar" | "tbz" | "tbz2" | "tgz" | "txz" | "tzst" | "zip" => FileKind::Archive,
            "001" | "ace" | "arj" | "br" | "cab" | "lha" | "lz" | "lz4" | "lzh" | "lzma"
            | "rar" | "z" | "zipx" => {
                FileKind::Unsupported("this kind of archive is not supported; unpack it first")
            }
            "2cbh" | "2cbv" | "2cbz" | "cbf" | "cbh" | "cbone" | "cbv" | "cbz" => {
                FileKind::Unsupported("it is a ChessBase database; export it as PGN first")
            }
            "si3" | "si4" | "si5" => {
                FileKind::Unsupported("it is a Scid database; export it as PGN first")
            }
            "cdp" | "db3" | "sci" | "scv" => {
                FileKind::Unsupported("it is another program's database; export it as PGN first")
            }
            _ if plain != name || plain.ends_with(".pgn.txt") => FileKind::MaybePgn,
            _ => FileKind::Other,
        }
    }
}

pub(super) fn without_compression(mut name: &str) -> &str {
    while let Some((stem, _)) = name.rsplit_once('.').filter(|(_, end)| COMPRESSIONS.contains(end))
    {
        name = stem;
    }
    name
}

pub(super) fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}
