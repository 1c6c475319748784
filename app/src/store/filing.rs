//! The workspace's files: making, moving and replacing them.

use leptos::prelude::*;
use tosca_core::Op;
use tosca_core::internal::{Cause, counted, path};

use super::{Ask, Dialog, Notice, Origin, Store, Tab};

impl Store {
    pub fn show_file(self, path: &str) {
        if self.peek(|project| project.source(path)).flatten().is_none() {
            return self.tell(Notice::new(
                format!("`{}` is not text", path::file_name(path)),
                "It is kept, and exported as it is",
            ));
        }
        self.settle();
        self.shown_file.set(Some(path.into()));
        self.show_tab(Tab::Yaml);
    }

    pub fn new_file(self) {
        let Some(here) = self.peek(|project| path::join(path::folder(project.main()), "types.yaml")) else { return };
        let create = |store: Store, name: &str| {
            let path = path::normalize(name.trim());
            if store.peek(|project| project.paths().contains(&path)) == Some(true) {
                return Err(Cause::NameTaken.because(format!("there is already a file `{path}`")));
            }
            let text = store.peek(|project| project.assistant().new_file_text(&path)).unwrap_or_default();
            store.edit(Op::WriteFile { path: path.clone(), text })?;
            store.show_file(&path);
            Ok(())
        };
        self.ask(Ask::new("New file", "Create", create).with_field("Path", here));
    }

    pub fn rename_file(self, path: String) {
        let from = path.clone();
        let rename = move |store: Store, to: &str| {
            let was_shown = store.shown_file.read_untracked().as_ref() == Some(&from);
            store.edit(Op::RenameFile { path: from.clone(), to: to.trim().into() })?;
            if was_shown {
                store.shown_file.set(Some(path::normalize(to.trim())));
            }
            Ok(())
        };
        self.ask(
            Ask::new(format!("Rename `{}`", path::file_name(&path)), "Rename", rename)
                .telling("Imports and artifacts that name it follow", Vec::new())
                .with_field("Path", path),
        );
    }

    pub fn remove_file(self, path: String) {
        let removed = self.edit(Op::RemoveFile { path: path.clone() });
        if removed.is_ok() {
            self.tell(Notice::new(format!("Deleted `{path}`"), "").offering_undo("Undo"));
        }
        self.report("The file was not deleted", removed);
    }

    pub fn choose_entry(self, path: &str) {
        self.report("The main file was not changed", self.change(Origin::Form, |project| project.choose_entry(path)));
        self.view.fit();
    }

    /// If that leaves values or nodes without a definition, it offers to map them.
    pub fn replace_file(self, path: String) {
        self.pick(false, move |store, files| {
            let files = files.into_iter().take(1).map(|(_, bytes)| (path.clone(), bytes)).collect();
            match store.change(Origin::Form, |project| Ok(project.add_files(files))) {
                Ok(()) => store.after_replacing(&path),
                refused => store.report("The file was not replaced", refused),
            }
        });
    }

    pub(super) fn after_replacing(self, path: &str) {
        if self.peek(|project| project.assistant().orphans().is_empty()) == Some(false) {
            return self.dialog.set(Some(Dialog::Upgrade(path.into())));
        }
        let scene = self.scene.get_untracked();
        let broken: Vec<_> = scene
            .cards
            .iter()
            .filter(|card| card.errors > 0)
            .map(|card| format!("`{}` has {}", card.name, counted(card.errors, "error")))
            .collect();
        let notice =
            Notice::new(format!("Replaced `{path}`"), if broken.is_empty() { "No node has an error" } else { "" });
        self.tell(Notice { items: broken, ..notice });
    }
}
