//! Bounds on what is read, set well above real use. `docs/safety.md` lists them.

/// The size of one YAML file.
pub const FILE_BYTES: usize = 32 << 20;
/// Lists and maps inside one another, counted through aliases. Code may recurse this deep.
pub const NESTING: usize = 100;
/// Values that aliases add to one file once they are expanded.
pub const ALIASED_VALUES: usize = 2_000_000;
/// Each this many bytes of an aliased text count as one more value.
pub const ALIASED_VALUE_BYTES: usize = 32;
/// Files that one template imports, directly or not.
pub const IMPORTED_FILES: usize = 2_000;
/// Types that derive from one another, or templates that copy one another.
pub const CHAIN: usize = 500;
/// The compiled size of a pattern, times the length of the text that it is tried on.
pub const PATTERN_COST: usize = 1 << 28;
/// Steps that can be undone.
pub const HISTORY: usize = 500;
/// Files and folders in one archive.
pub const ARCHIVE_ENTRIES: usize = 20_000;
/// The size of an archive's files, unpacked.
pub const ARCHIVE_BYTES: usize = 1 << 30;
/// A file that is not YAML and larger than this stays packed in its zip archive, and is not autosaved.
pub const BULKY_BYTES: usize = 8 << 20;
/// The files in a share link, packed. As text that is a third more, and the browsers take 1 MB.
pub const LINK_BYTES: usize = 600_000;
