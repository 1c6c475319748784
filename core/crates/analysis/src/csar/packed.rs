//! A large file that stays inside its zip archive, such as a disk image.

use std::io::{self, Cursor, Read, Seek, Write};
use std::sync::Arc;

use zip::{ZipArchive, ZipWriter};

type Stream = fn(&Packed, &mut dyn FnMut(&mut dyn Read)) -> io::Result<()>;

#[derive(Clone, Debug)]
pub struct Packed {
    archive: Arc<[u8]>,
    index: usize,
    /// Called through a pointer, so that the page needs no zip reader until it opens an archive.
    stream: Stream,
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
    pub(super) fn new(archive: Arc<[u8]>, index: usize, size: u64, crc32: u32) -> Self {
        let stream: Stream = |packed, read| {
            read(&mut ZipArchive::new(Cursor::new(&packed.archive[..]))?.by_index(packed.index)?.take(packed.size));
            Ok(())
        };
        Self { archive, index, stream, size, crc32 }
    }

    /// Streams its bytes to `read`.
    pub fn with_reader<T>(&self, mut read: impl FnMut(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        let mut result = Err(io::ErrorKind::UnexpectedEof.into());
        (self.stream)(self, &mut |reader| result = read(reader))?;
        result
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
