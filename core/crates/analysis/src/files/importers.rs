//! The files of a project on a disk that the open one does not import, and that a rename must still reach.

use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::Source;
use tosca_syntax::source::path::{self, file_name};

use super::store::{FileStore, PROJECT_DEPTH};

/// Winery's files import nothing, and find their types by name.
const BY_NAME: [&str; 2] = ["targetNamespace", "parents"];

fn can_refer(source: &Source) -> bool {
    ["imports"].iter().chain(&BY_NAME).any(|key| source.text().contains(key))
}

/// The runs of letters and digits, with the dots between them, of which a file's name is one or several.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter)).filter(|word| !word.is_empty())
}

impl FileStore {
    fn project_texts(&self, main: &str) -> Vec<(String, Source)> {
        let root = self.root.as_deref().unwrap_or_else(|| path::folder(main));
        let paths = self.below(root, PROJECT_DEPTH).into_iter().filter(|path| path::is_yaml(path));
        paths.filter_map(|path| Some((path.clone(), self.read_aside(&path)?))).collect()
    }

    fn load_referring(&mut self, files: Vec<(String, Source)>) {
        files.iter().filter(|(_, source)| can_refer(source)).for_each(|(path, _)| _ = self.load(path));
    }

    /// Reads every file that can refer to others.
    pub fn load_importers(&mut self, main: &str) {
        self.load_referring(self.project_texts(main));
    }

    /// Reads only those that it can matter to if a name, which `home` defines, changes: the files that have one of
    /// `names`, and those that import such a file. A file that imports just `home` has no use of the name.
    pub fn load_concerned(&mut self, main: &str, home: &str, names: &[&str]) {
        // A prefix may differ between files, and an escape can hide a name.
        let ends: Vec<_> = names.iter().map(|name| name.rsplit(['.', ':', ' ']).next().unwrap_or(name)).collect();
        let has_name =
            |(_, source): &(String, Source)| ends.iter().chain(&["\\"]).any(|end| source.text().contains(end));
        let (mut found, mut rest): (Vec<_>, Vec<_>) = self.project_texts(main).into_iter().partition(has_name);
        while !found.is_empty() {
            let others = || found.iter().filter(|(path, _)| path != home);
            let is_imported_by_name =
                others().any(|(_, source)| ["profile"].iter().chain(&BY_NAME).any(|key| source.text().contains(key)));
            let imported: HashSet<_> = others().filter_map(|(path, _)| words(file_name(path)).next_back()).collect();
            let imports_one = |(_, source): &mut (String, Source)| {
                is_imported_by_name || words(source.text()).any(|word| imported.contains(word))
            };
            let importers = rest.extract_if(.., imports_one).collect();
            self.load_referring(std::mem::replace(&mut found, importers));
        }
    }
}
