//! Making, removing and moving files, and telling which have changed.

use super::history::Start;
use super::{Project, Step};
use crate::assist::Difference;
use crate::edit::{Op, Refusal, checked_path, relink};
use crate::workspace::Content;

impl Project {
    /// Whether it was an operation on files.
    pub(super) fn file_op(&mut self, op: &Op, undo: &mut Step) -> Result<bool, Refusal> {
        let mut existing = |written: &str| {
            let path = checked_path(written, &self.main)?;
            let content = self
                .library
                .load(&path)
                .map_err(|_| Refusal::new("unknown-file", format!("there is no file `{path}`")))?;
            Ok::<_, Refusal>((path, content))
        };
        match op {
            Op::WriteFile { path, text } => {
                let path = checked_path(path, &self.main)?;
                _ = self.library.load(&path);
                self.put(&path, Some(Content::Bytes(text.as_bytes().into())), undo);
            }
            Op::RemoveFile { path } => {
                let (path, _) = existing(path)?;
                if path == self.main || path == self.entry {
                    return Err(Refusal::new(
                        "invalid-operation",
                        format!("`{path}` is the main file; choose another first"),
                    ));
                }
                self.put(&path, None, undo);
            }
            Op::RenameFile { path, to } => {
                let ((from, content), to) = (existing(path)?, checked_path(to, &self.main)?);
                if self.library.exists(&to) {
                    return Err(Refusal::new("name-taken", format!("there is already a file `{to}`")));
                }
                let mut texts = relink(&mut self.library, &self.entry, &from, &to)?;
                let content = texts.remove(&from).map_or(content, Content::Text);
                self.write(texts, undo);
                self.put(&from, None, undo);
                self.put(&to, Some(content), undo);
                let moved = |path: &String| if *path == from { to.clone() } else { path.clone() };
                self.start_at(Start { entry: moved(&self.entry), main: moved(&self.main), is_move: true }, undo);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Makes another file the one that the workspace starts from.
    #[doc(hidden)]
    pub fn choose_entry(&mut self, path: &str) -> Result<Vec<String>, Refusal> {
        let Some(meta) = self.source(path).map(|_| self.paths().into_iter().find(|path| path.ends_with("TOSCA.meta")))
        else {
            return Err(Refusal::new("unknown-file", format!("`{path}` is not a text file of this workspace")));
        };
        self.transact(|project, undo| {
            if let Some((source, meta)) = meta.and_then(|meta| Some((project.source(&meta)?, meta))) {
                let top = crate::source::path::folder(&meta).trim_end_matches("TOSCA-Metadata");
                let text = crate::csar::with_entry(source.text(), &crate::source::path::relative(top, path));
                project.put(&meta, Some(Content::Text(source.with_text(text))), undo);
            }
            project.start_at(Start { entry: path.into(), main: path.into(), is_move: false }, undo);
            Ok(())
        })
    }

    /// The files that are not as they were opened or last saved.
    #[doc(hidden)]
    pub fn changed_files(&self) -> Vec<(String, Difference)> {
        let now = &self.library.contents;
        let present = now.iter().filter_map(|(path, content)| match self.original.get(path) {
            None => Some((path.clone(), Difference::Added)),
            Some(old) => (!old.is_saved_as(content)).then(|| (path.clone(), Difference::Changed)),
        });
        present
            .chain(
                self.original
                    .keys()
                    .filter(|path| !now.contains_key(*path))
                    .map(|path| (path.clone(), Difference::Removed)),
            )
            .collect()
    }

    #[doc(hidden)]
    pub fn original_bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.original.get(path).map(Content::to_bytes)
    }

    /// Says what a file held when it was opened or last saved. `None` is no file.
    #[doc(hidden)]
    pub fn set_original(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.original.insert(path.into(), Content::Bytes(bytes.into())),
            None => self.original.remove(path),
        };
    }
}
