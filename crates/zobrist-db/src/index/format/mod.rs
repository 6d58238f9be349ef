//! The bytes of an index, as `docs/index-format.md` gives them. Nothing here may change within a
//! version, but sections may be added.

pub(crate) mod bits;
pub(crate) mod bytes;
pub(crate) mod container;
pub(crate) mod directory;
pub(crate) mod fault;
pub(crate) mod game;
pub(crate) mod line;
pub(crate) mod manifest;
pub(crate) mod move_orders;
pub(crate) mod names;
pub(crate) mod notes;
pub(crate) mod pages;
pub(crate) mod postings;
pub(crate) mod sections;
pub(crate) mod segment;
pub(crate) mod short_line;
pub(crate) mod signature;
pub(crate) mod sources;
pub(crate) mod start;
pub(crate) mod tags;
pub(crate) mod totals;
pub(crate) mod version;
pub(crate) mod version_1;
pub(crate) mod visits;

pub(crate) use bits::{BitReader, BitWriter, SetReader};
pub(crate) use bytes::Cursor;
pub(crate) use container::{Array, Column, ContainerWriter, Extent};
pub(crate) use directory::{Directory, Need};
pub(crate) use fault::{Decoded, Fault};
pub(crate) use game::{Fingerprints, GameData};
pub(crate) use line::{Line, ReplayBuffer};
pub(crate) use manifest::{Manifest, Removed, SegmentEntry};
pub(crate) use move_orders::MoveOrders;
pub(crate) use names::NameReader;
pub(crate) use notes::{NoteKind, Notes, blocks::Block};
pub(crate) use pages::{CachedFile, FileEntry, PageCache, Pages, ReadAt, Source};
pub(crate) use postings::{Posting, Shape, Table};
pub(crate) use sections::Sections;
pub(crate) use segment::SegmentReader;
pub(crate) use signature::{Material, MaterialTest, PawnSquares, Signature};
pub(crate) use sources::SourceEntry;
pub(crate) use tags::{Field, TagEncoder};
pub(crate) use version::Version;
pub(crate) use visits::Visits;
