//! Reading the files that a project holds, and taking in more.

use super::Project;
use crate::diagnostic::Code;
use crate::dialect::Document;
use crate::model::Import;
use crate::source::path::{self, file_name, folder, join};
use crate::source::{FileId, Source};
use crate::workspace::{Content, Package};

impl Project {
    /// The main file's path. In a CSAR, that of its entry definitions.
    pub fn main(&self) -> &str {
        &self.main
    }

    /// The main file's text: without a byte order mark, and with its line ends as they are.
    pub fn text(&self) -> String {
        self.source(&self.main).map(|source| source.text().into()).unwrap_or_default()
    }

    /// A file as it would be saved. Until it is edited, these are the bytes that were opened.
    /// `None` if there is no such file, or it is damaged inside its archive.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.library.contents.get(path)?.to_bytes().ok()
    }

    /// Each of its files, as it would be saved.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.paths().into_iter().filter_map(|path| self.bytes(&path).map(|bytes| (path, bytes))).collect()
    }

    /// The files that it holds. Of those behind [`Files`], only the ones that have been read.
    pub fn paths(&self) -> Vec<String> {
        self.library.contents.keys().cloned().collect()
    }

    /// Checks against values for the topology's inputs: a YAML or JSON map, and the name to report
    /// it under. `None` goes back to checking the template alone.
    pub fn set_inputs(&mut self, inputs: Option<(&str, &[u8])>) {
        self.inputs = inputs.map(|(name, bytes)| match Source::decode_or(bytes, self.library.encoding) {
            Ok(source) => Document::values(FileId(u32::MAX), name, source),
            Err(error) => Document::unreadable(FileId(u32::MAX), name, Code::NotText, error.to_string()),
        });
        self.is_behind = true;
        self.settle();
    }

    /// The text of any file that a diagnostic can name.
    #[doc(hidden)]
    pub fn source(&self, path: &str) -> Option<Source> {
        let mut documents =
            self.inputs.iter().chain(self.analysis.workspace().documents.iter().map(|document| &**document));
        let read = || documents.find(|document| document.path == path).map(|document| document.source.clone());
        self.library.contents.get(path).and_then(|content| content.decoded_or(self.library.encoding).ok()).or_else(read)
    }

    /// Where a file would have to be put to be an import that is missing.
    #[doc(hidden)]
    pub fn place_for(&self, name: &str, bytes: &[u8]) -> Option<String> {
        let workspace = self.analysis.workspace();
        let document = || Some(Document::read(FileId(0), name, Source::decode(bytes).ok()?, None));
        let profile = || document()?.model.profile;
        let is_meant = |import: &&Import| match import.is_profile {
            _ if let Some(package) = Package::named_by(&import.location) => {
                document().is_some_and(|found| package.is(&found))
            }
            true => profile().is_some_and(|profile| profile.text == import.location.text),
            false => file_name(path::without_query(&import.location)) == file_name(name),
        };
        let import = workspace.missing.iter().find(is_meant)?;
        let is_path = !import.is_profile && import.repository.is_none() && !import.location.contains([':', '<']);
        let here = folder(&workspace.document(import.location.span.file).path);
        Some(join(here, if is_path { import.location.trim_start_matches('/') } else { file_name(name) }))
    }

    /// The paths that a file which is being added may be meant to have. With several, only the user can tell.
    #[doc(hidden)]
    pub fn places_for(&self, name: &str, bytes: &[u8]) -> Vec<String> {
        if let Some(missing) = self.place_for(name, bytes) {
            return vec![missing];
        }
        let ending = format!("/{}", path::normalize(name));
        let mut places = self.paths();
        places.retain(|path| format!("/{path}").ends_with(&ending));
        let is_read = |path: &String| self.analysis.workspace().own().any(|document| document.path == *path);
        let is_new_version = matches!(&places[..], [only] if is_read(only));
        let beside_main = join(folder(&self.main), name);
        if !is_new_version && !places.contains(&beside_main) {
            places.push(beside_main);
        }
        places
    }

    /// Adds or replaces files, as one step.
    #[doc(hidden)]
    pub fn add_files(&mut self, files: Vec<(String, Vec<u8>)>) -> Vec<String> {
        let added = self.transact(|project, undo| {
            for (name, bytes) in files {
                project.put(&path::normalize(&name), Some(Content::Bytes(bytes.into())), undo);
            }
            Ok(())
        });
        added.unwrap_or_default()
    }
}
