//! Finds the files, and opens each on first use. Tables in memory are opened at once.

use std::{
    borrow::Cow,
    fs, io,
    path::Path,
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHashMap;
use zobrist::{MaterialKey, Position};

use crate::{
    Dtz, ProbeError, TableName, Wdl,
    format::{Damage, Fault, Table},
    material::{Material, Metric},
    storage::{PageCache, Storage},
};

#[derive(Default)]
pub(crate) struct Catalog {
    files: Vec<TableFile>,
    /// Places in `files`. Each file is here under both colourings of its material.
    places: FxHashMap<(MaterialKey, Metric), usize>,
    pages: Arc<PageCache>,
}

impl Catalog {
    /// Adds the tables in a directory, except those that an earlier directory held.
    pub fn add_directory(&mut self, directory: &Path) -> io::Result<()> {
        for entry in fs::read_dir(directory)? {
            let entry = entry?;
            if let Some(name) = entry.file_name().to_str().and_then(TableName::parse) {
                self.add(TableFile::new(name, entry.path().into()));
            }
        }
        Ok(())
    }

    /// Adds a table in memory, unless an earlier one had its name.
    pub fn add_bytes(&mut self, path: &Path, bytes: Cow<'static, [u8]>) -> Result<(), ProbeError> {
        let Some(name) = path.file_name().and_then(|name| TableName::parse(name.to_str()?)) else {
            let reason = "its name must tell its pieces and its kind, as KRvK.rtbw does";
            let cause = Arc::new(io::Error::new(io::ErrorKind::InvalidInput, reason));
            return Err(ProbeError::Unreadable { path: path.into(), cause });
        };
        let mut file = TableFile::new(name, path.into());
        let table =
            Table::parse(Storage::Memory(bytes), name).map_err(|fault| file.error(fault))?;
        file.opened = OnceLock::from(Ok(table));
        self.add(file);
        Ok(())
    }

    fn add(&mut self, file: TableFile) {
        let TableName { material, metric } = file.name;
        let keys = [material, material.with_colors_swapped()].map(|side| (side.key(), metric));
        if !self.places.contains_key(&keys[0]) {
            self.places.extend(keys.map(|key| (key, self.files.len())));
            self.files.push(file);
        }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = TableName> {
        self.files.iter().map(|file| file.name)
    }

    /// The stored result, which only holds if no capture is at least as good.
    pub fn stored_wdl(&self, position: &Position) -> Result<Wdl, ProbeError> {
        let key = position.material_key();
        let file = self.find(position, key, Metric::Wdl)?;
        file.table(&self.pages)?.wdl(position, key).map_err(|fault| file.error(fault))
    }

    /// The stored distance for a position whose result is `wdl`, unless the file holds only the
    /// other side to move.
    pub fn stored_dtz(&self, position: &Position, wdl: Wdl) -> Result<Option<Dtz>, ProbeError> {
        let key = position.material_key();
        let file = self.find(position, key, Metric::Dtz)?;
        file.table(&self.pages)?.dtz(position, key, wdl).map_err(|fault| file.error(fault))
    }

    /// The error for the position's `.rtbw` file, if there is no such file.
    pub fn missing_wdl(&self, position: &Position) -> Option<ProbeError> {
        self.find(position, position.material_key(), Metric::Wdl).err()
    }

    /// The error for a stored result that the results after its moves do not bear out.
    pub fn contradiction(&self, position: &Position) -> ProbeError {
        match self.find(position, position.material_key(), Metric::Wdl) {
            Ok(file) => {
                file.error(Damage("it contradicts itself or a table that it leads to").into())
            }
            Err(missing) => missing,
        }
    }

    fn find(
        &self,
        position: &Position,
        key: MaterialKey,
        metric: Metric,
    ) -> Result<&TableFile, ProbeError> {
        match self.places.get(&(key, metric)) {
            Some(&place) => Ok(&self.files[place]),
            None => Err(ProbeError::MissingTable(TableName::new(Material::of(position), metric))),
        }
    }
}

struct TableFile {
    name: TableName,
    path: Arc<Path>,
    /// A failure is kept too, or a search would try the file again at every node.
    opened: OnceLock<Result<Table, ProbeError>>,
}

impl TableFile {
    fn new(name: TableName, path: Arc<Path>) -> TableFile {
        TableFile { name, path, opened: OnceLock::new() }
    }

    fn table(&self, cache: &Arc<PageCache>) -> Result<&Table, ProbeError> {
        let open = || Table::parse(Storage::open(&self.path, cache)?, self.name);
        let opened = self.opened.get_or_init(|| open().map_err(|fault| self.error(fault)));
        opened.as_ref().map_err(ProbeError::clone)
    }

    #[cold]
    fn error(&self, fault: Fault) -> ProbeError {
        let path = self.path.clone();
        match fault {
            Fault::Damage(Damage(reason)) => ProbeError::Damaged { path, reason },
            Fault::Read(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                ProbeError::Damaged { path, reason: "it has shrunk since it was opened" }
            }
            Fault::Read(cause) => ProbeError::Unreadable { path, cause: Arc::new(cause) },
        }
    }
}
