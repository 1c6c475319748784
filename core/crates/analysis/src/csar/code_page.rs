//! Names in a zip that are not UTF-8, as Windows writes them in its local code page.
//!
//! The archive does not say which code page that is. So a name is shown in zip's default one, and keeps its bytes.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use zip::ZipArchive;

/// The bytes of each such name of a file or a folder, by the text that is shown for it.
pub(super) type Spellings = BTreeMap<String, Vec<u8>>;

/// Shown for a backslash that may be the second half of a character, as in Shift JIS, and so parts no folders.
const HALF_CHARACTER: char = '╲';
/// Where the name starts in an entry's own header, and in its line of the directory.
const NAME_IN_HEADER: u64 = 30;
const NAME_IN_DIRECTORY: u64 = 46;

/// The text to show for a whole name. `decoded` has a character for each of the `bytes`.
pub(super) fn shown(decoded: &str, bytes: &[u8], spellings: &mut Spellings) -> String {
    let follows_high_byte = |index: usize| index > 0 && bytes.get(index - 1).is_some_and(|byte| !byte.is_ascii());
    let letter = |(index, letter)| if letter == '\\' && follows_high_byte(index) { HALF_CHARACTER } else { letter };
    let name: String = decoded.chars().enumerate().map(letter).collect();
    let mut start = 0;
    for part in name.split(['/', '\\']) {
        let end = start + part.chars().count();
        if let Some(bytes) = bytes.get(start..end).filter(|_| !part.is_ascii()) {
            spellings.insert(part.into(), bytes.into());
        }
        start = end + 1;
    }
    name
}

/// The bytes of a whole name, if part of it is in the code page.
pub(super) fn bytes_of(name: &str, spellings: &Spellings) -> io::Result<Option<Vec<u8>>> {
    if !name.split('/').any(|part| spellings.contains_key(part)) {
        return Ok(None);
    }
    let bytes = |part: &str| match spellings.get(part) {
        Some(bytes) => Ok(bytes.clone()),
        None if part.is_ascii() => Ok(part.into()),
        None => Err(io::Error::other(format!(
            "`{part}` lies in a folder whose name is not UTF-8, and so needs a name in ASCII"
        ))),
    };
    Ok(Some(name.split('/').map(bytes).collect::<io::Result<Vec<_>>>()?.join(&b'/')))
}

/// The zip library writes only UTF-8. So each such entry gets a number of the same length for a name, which is
/// overwritten in the finished archive.
#[derive(Default)]
pub(super) struct StandIns {
    bytes: BTreeMap<String, Vec<u8>>,
    /// The last number that was used for each length.
    counts: BTreeMap<usize, usize>,
}

impl StandIns {
    /// A name for these bytes that no other entry has.
    pub fn name_for(&mut self, bytes: Vec<u8>, is_taken: impl Fn(&str) -> bool) -> io::Result<String> {
        let end = if bytes.ends_with(b"/") { "/" } else { "" };
        let width = bytes.len() - end.len();
        let count = self.counts.entry(bytes.len()).or_default();
        loop {
            *count += 1;
            let name = format!("{count:0width$}{end}");
            if name.len() > bytes.len() {
                return Err(io::Error::other("it has too many short names that are not UTF-8"));
            } else if !is_taken(&name) {
                self.bytes.insert(name.clone(), bytes);
                return Ok(name);
            }
        }
    }

    pub fn overwrite(&self, archive: &mut [u8]) -> io::Result<()> {
        let mut zip = ZipArchive::new(Cursor::new(&*archive))?;
        let mut places = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            if let Some(bytes) = self.bytes.get(file.name()) {
                places.push((file.header_start() + NAME_IN_HEADER, bytes));
                places.push((file.central_header_start() + NAME_IN_DIRECTORY, bytes));
            }
        }
        for (start, bytes) in places {
            archive[start as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(())
    }
}
