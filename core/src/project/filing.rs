//! Making, removing and moving files, and telling which have changed.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::history::Start;
use super::{Project, Step};
use crate::assist::Difference;
use crate::csar::meta;
use crate::diagnostic::{Cause, Refusal};
use crate::edit::{Op, checked_path, relink, relist};
use crate::source::path::relative;
use crate::workspace::Content;

impl Project {
    /// Whether it was an operation on files.
    pub(super) fn file_op(&mut self, op: &Op, undo: &mut Step) -> Result<bool, Refusal> {
        let mut existing = |written: &str| {
            let path = checked_path(written, &self.main)?;
            let content = self
                .library
                .load(&path)
                .map_err(|_| Cause::UnknownFile.because(format!("there is no file `{path}`")))?;
            Ok::<_, Refusal>((path, content))
        };
        match op {
            Op::WriteFile { path, text } => {
                let path = checked_path(path, &self.main)?;
                self.check_room(&path)?;
                _ = self.library.load(&path);
                self.put(&path, Some(Content::Bytes(text.as_bytes().into())), undo);
            }
            Op::RemoveFile { path } => {
                let (path, _) = existing(path)?;
                if path == self.main || path == self.entry {
                    return Err(
                        Cause::InvalidOperation.because(format!("`{path}` is the main file, so it cannot be removed"))
                    );
                }
                let listings = relist(&mut self.library, &self.entry, &path, None);
                self.write(listings, undo);
                self.put(&path, None, undo);
            }
            Op::RenameFile { path, to } => {
                let ((from, content), to) = (existing(path)?, checked_path(to, &self.main)?);
                if self.library.exists(&to) {
                    return Err(Cause::NameTaken.because(format!("there is already a file `{to}`")));
                }
                self.check_room(&to)?;
                self.package.frame.follow(&from, &to);
                self.carry_drawing(&from, &to);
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

    /// A file cannot take the name of a folder or a link, nor lie inside a file or a link.
    fn check_room(&self, path: &str) -> Result<(), Refusal> {
        let taken = |what: &str, path: &str| Err(Cause::NameTaken.because(format!("there is already {what} `{path}`")));
        let (inside, others) = (format!("{path}/"), || self.package.frame.other_paths());
        let mut names = self.library.contents.keys().map(String::as_str).chain(others());
        if names.any(|name| name.starts_with(&inside)) || !self.library.below(path, 0).is_empty() {
            return taken("a folder", path);
        }
        for outer in path.match_indices('/').map(|(slash, _)| &path[..slash]).chain([path]) {
            if others().any(|link| link == outer) {
                return taken("a link", outer);
            } else if outer != path && self.library.exists(outer) {
                return taken("a file", outer);
            }
        }
        Ok(())
    }

    /// Makes another file the one that the workspace starts from.
    #[doc(hidden)]
    pub fn choose_entry(&mut self, path: &str) -> Result<Vec<String>, Refusal> {
        if self.source(path).is_none() {
            return Err(Cause::UnknownFile.because(format!("`{path}` is not a text file of this workspace")));
        }
        self.transact(|project, undo| {
            let listing = project.paths().into_iter().find(|other| meta::is_meta(other));
            if let Some((source, listing)) = listing.and_then(|listing| Some((project.source(&listing)?, listing))) {
                let text = meta::set(source.text(), meta::ENTRY, &relative(meta::top(&listing), path));
                project.put(&listing, Some(Content::Text(source.with_text(text))), undo);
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

    /// A zip of the files that are changed or new, under their paths.
    #[doc(hidden)]
    pub fn zip_changes(&self) -> io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, _) in self.changed_files() {
            let Some(content) = self.library.contents.get(&path) else { continue };
            let bytes = content.to_bytes()?;
            let mode = if bytes.starts_with(b"#!") { 0o755 } else { 0o644 };
            archive.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
            archive.write_all(&bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    #[doc(hidden)]
    pub fn original_bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.original.get(path)?.to_bytes().ok()
    }

    /// Says what a file held when it was opened or last saved. `None` is no file.
    #[doc(hidden)]
    pub fn set_original(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.original.insert(path.into(), Content::Bytes(bytes.into())),
            None => self.original.remove(path),
        };
        if let Some(Content::Text(source)) = self.library.contents.get(path) {
            self.name_original_encoding(path, source.encoding());
        }
    }
}
