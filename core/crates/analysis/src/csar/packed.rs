//! A large file that stays inside its zip archive, such as a disk image.

use std::io::{self, Cursor, Read, Seek, Write};
use std::sync::Arc;

use zip::{ZipArchive, ZipWriter};

#[derive(Clone, Debug)]
pub struct Packed {
    pub(super) archive: Arc<[u8]>,
    pub(super) index: usize,
    /// Unpacked, as the archive records it.
    pub size: u64,
    pub crc32: u32,
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.archive, &other.archive) && self.index == other.index
    }
}

impl Packed {
    /// Streams its bytes to `read`.
    pub fn with_reader<T>(&self, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        read(&mut ZipArchive::new(Cursor::new(&self.archive[..]))?.by_index(self.index)?.take(self.size))
    }

    pub fn unpack(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_reader(|reader| reader.read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    /// Copies it as it is compressed.
    pub(super) fn copy_to(&self, to: &mut ZipWriter<impl Write + Seek>, name: &str) -> io::Result<()> {
        Ok(to.raw_copy_file_rename(ZipArchive::new(Cursor::new(&self.archive[..]))?.by_index_raw(self.index)?, name)?)
    }
}
