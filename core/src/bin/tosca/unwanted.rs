//! The files that a project does not want looked at: those that git ignores, and those that `tosca.toml` excludes.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use tosca_analysis::csar::ignored::IgnoreRules;
use tosca_analysis::files::Settings;
use tosca_syntax::source::Source;

use crate::canonical_path::whole;
use crate::root::settings_of;

/// The patterns of one folder. `top` is the highest whose patterns count.
pub fn ignore_file(folder: &str, top: &Path) -> Vec<u8> {
    let files = [".git/info/exclude", ".gitignore"].map(|name| Path::new(folder).join(name));
    let counting = files.iter().filter(|file| file.starts_with(top) && file.is_file());
    counting.filter_map(|file| fs::read(file).ok()).collect::<Vec<_>>().join(&b'\n')
}

/// The top of the repository around a folder, or else the folder.
pub fn git_top(folder: &Path) -> &Path {
    folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(folder)
}

/// Tells whether git ignores a file or a folder inside this one. The folder itself was named, and so is wanted.
pub fn ignored_in(folder: &Path) -> impl Fn(&Path, bool) -> bool + use<> {
    let folder = whole(folder);
    let top = git_top(&folder).to_owned();
    let base = folder.to_string_lossy().into_owned();
    let ignore_rules = IgnoreRules::new(&format!("{base}/\0"), move |folder| ignore_file(folder, &top));
    move |path, is_folder| ignore_rules.ignores(&whole(path).to_string_lossy(), is_folder, &base)
}

type Exclusion = Box<dyn Fn(&str) -> bool>;

/// By the path of their settings.
#[derive(Default)]
pub struct Exclusions(HashMap<PathBuf, Exclusion>);

impl Exclusions {
    pub fn take(&mut self, file: &Path) -> bool {
        let read = |settings: &PathBuf| -> Exclusion {
            // A check of any file under them reports settings that cannot be read.
            let source = fs::read(settings)
                .ok()
                .and_then(|bytes| Source::decode(&bytes).ok())
                .unwrap_or_else(|| Source::new(""));
            Box::new(Settings::read(&settings.to_string_lossy(), source).exclusion())
        };
        settings_of(file)
            .is_some_and(|settings| self.0.entry(settings).or_insert_with_key(read)(&whole(file).to_string_lossy()))
    }
}
