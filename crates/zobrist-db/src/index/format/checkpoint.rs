//! How far an add has come that is not yet committed. Only a writer reads this.

use super::{
    Cursor, Decoded, Fault, Manifest,
    bytes::{put_blob, put_list, put_varint},
    fault::ensure,
};

const MAGIC: &[u8; 8] = b"ZOBRADD\n";

pub(crate) struct Checkpoint {
    /// A hash of the index before the add, of the inputs and of the options.
    pub import: u64,
    /// The games that have been added, updated and found to be duplicates.
    pub counts: [u64; 3],
    /// Of the current input: the id of its first new game, and the stored games without tags that it has matched.
    pub first_id: u64,
    pub matched: Vec<u64>,
    /// The index with those games.
    pub manifest: Manifest,
}

impl Checkpoint {
    pub fn encode(&self) -> Vec<u8> {
        let mut out = MAGIC.to_vec();
        for &number in [self.import, self.first_id].iter().chain(&self.counts) {
            put_varint(&mut out, number);
        }
        put_list(&mut out, &self.matched, |out, &id| put_varint(out, id));
        put_blob(&mut out, &self.manifest.encode());
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    pub fn decode(bytes: &[u8]) -> Decoded<Checkpoint> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(Fault::Malformed)?;
        let mut cursor = Cursor(body);
        ensure(crc32fast::hash(body).to_le_bytes() == *checksum && cursor.array()? == *MAGIC)?;
        Ok(Checkpoint {
            import: cursor.varint()?,
            first_id: cursor.varint()?,
            counts: [cursor.varint()?, cursor.varint()?, cursor.varint()?],
            matched: cursor.list(Cursor::varint)?,
            manifest: Manifest::decode(cursor.blob()?)?,
        })
    }
}
