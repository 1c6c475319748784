//! Tells which files of a folder are hidden, and which git ignores.

use std::cell::RefCell;

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;
use tosca_syntax::hashed::HashMap;
use tosca_syntax::source::path::file_name;

/// Gives the text of a folder's ignore file. The folder's path is empty, or ends with `/`.
type Reader<'a> = Box<dyn Fn(&str) -> Vec<u8> + 'a>;

/// Whether a file manager left this file or folder behind.
pub(super) fn is_litter(name: &str) -> bool {
    let known = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
    name.starts_with("._") || known.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != "..") || is_litter(name)
}

/// Those of an ignore file. Spaces at the end of a line count only after a backslash.
fn patterns_in(file: &[u8]) -> Vec<Pattern> {
    let text = String::from_utf8_lossy(file);
    let lines = text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.starts_with('#'));
    let trimmed = lines.map(|line| if line.ends_with("\\ ") { line } else { line.trim_end_matches(' ') });
    trimmed.filter_map(|line| Pattern::from_bytes(line.as_bytes())).collect()
}

/// The entry file always passes, and so do the folders around it: a package may well be built in an ignored folder.
pub struct IgnoreRules<'a> {
    entry: String,
    read: Reader<'a>,
    /// By folder, for those that have been asked for.
    patterns: RefCell<HashMap<String, Vec<Pattern>>>,
}

impl<'a> IgnoreRules<'a> {
    pub fn new(entry: &str, read: impl Fn(&str) -> Vec<u8> + 'a) -> Self {
        let ignore_rules = Self { entry: entry.into(), ..Self::strict(read) };
        // A pattern that takes the entry too, as `build/*` may, does not tell the package from the rest.
        while let Some((folder, index)) = ignore_rules.ignoring_pattern(entry, false) {
            ignore_rules.patterns.borrow_mut().entry(folder.into()).or_default().remove(index);
        }
        ignore_rules
    }

    /// With no entry file, so that every pattern counts.
    pub fn strict(read: impl Fn(&str) -> Vec<u8> + 'a) -> Self {
        Self { entry: String::new(), read: Box::new(read), patterns: RefCell::default() }
    }

    /// Whether the path is hidden, or lies in a hidden folder inside `base`.
    pub fn hides(&self, path: &str, base: &str) -> bool {
        self.steps(path, base).any(|step| is_hidden(file_name(step)))
    }

    /// Whether git ignores the path, or a folder around it inside `base`.
    pub fn ignores(&self, path: &str, is_folder: bool, base: &str) -> bool {
        self.steps(path, base).any(|step| self.ignoring_pattern(step, is_folder || step != path).is_some())
    }

    /// The folders on the way from `base` to the path, and the path itself.
    fn steps<'p>(&'p self, path: &'p str, base: &'p str) -> impl Iterator<Item = &'p str> {
        let holds_entry =
            |step: &str| self.entry.strip_prefix(step).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
        folders.chain([path]).filter(move |step| step.len() > base.len() && !holds_entry(step))
    }

    /// The folder and the index of the pattern that ignores the path. Of those that match, the nearest folder's last
    /// one decides.
    fn ignoring_pattern<'p>(&self, path: &'p str, is_folder: bool) -> Option<(&'p str, usize)> {
        let mut all = self.patterns.borrow_mut();
        let starts = path.rmatch_indices('/').map(|(slash, _)| slash + 1);
        for start in starts.chain((!path.starts_with('/')).then_some(0)) {
            let (folder, inner) = path.split_at(start);
            let patterns = all.entry(folder.into()).or_insert_with(|| patterns_in(&(self.read)(folder)));
            let name_start = inner.rfind('/').map(|slash| slash + 1);
            let matches = |pattern: &Pattern| {
                let mode = Mode::NO_MATCH_SLASH_LITERAL;
                pattern.matches_repo_relative_path(inner.into(), name_start, Some(is_folder), Case::Sensitive, mode)
            };
            if let Some(index) = patterns.iter().rposition(matches) {
                return (!patterns[index].is_negative()).then_some((folder, index));
            }
        }
        None
    }
}

/// Whether a name, from the package's top, is that of a package that was exported beside its sources.
pub fn is_earlier_export(name: &str) -> bool {
    !name.contains('/') && name.to_ascii_lowercase().ends_with(".csar")
}
