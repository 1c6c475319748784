//! The folder of fetched libraries, which `tosca fetch` fills and every command reads.

use std::io;
use std::path::PathBuf;

use tosca_core::Files;

use crate::disk::Disk;

#[derive(Clone)]
pub struct Cache(PathBuf);

impl Cache {
    /// `None` for a user without a home folder.
    pub fn of_user() -> Option<Self> {
        let named = std::env::var_os("TOSCA_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        // An edit may change the working folder.
        std::path::absolute(named.or_else(|| Some(dirs::cache_dir()?.join("tosca")))?).ok().map(Self)
    }

    pub fn path(&self, place: &str) -> PathBuf {
        self.0.join(place)
    }
}

impl Files for Cache {
    fn read(&self, place: &str) -> io::Result<Vec<u8>> {
        Disk.read(&self.path(place).to_string_lossy())
    }

    fn exists(&self, place: &str) -> bool {
        tosca_syntax::source::path::stays_inside(place) && self.path(place).is_file()
    }

    /// A library is found by its address alone.
    fn list(&self, _: &str, _: usize) -> Vec<String> {
        Vec::new()
    }
}
