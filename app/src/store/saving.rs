//! Saving the workspace's files where they came from.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::{Difference, counted, limits, path};
use wasm_bindgen::JsValue;

use super::exports::download;
use super::{Ask, Notice, Store};
use crate::host::reason;

/// A request to write a workspace to the disk.
#[derive(Clone)]
pub(super) struct Save {
    id: String,
    name: String,
    overwrites: bool,
}

impl Store {
    /// The host page saves if it wants to. Otherwise the changed files go back to the disk, or are downloaded.
    pub fn save(self) {
        self.settle();
        if self.host.get_value().offer_save() {
            return;
        }
        let Some((changed, is_archive, to_disk)) = self.write(|open| {
            let save = Save { id: open.id.clone(), name: open.name.clone(), overwrites: false };
            (open.project.changed_files(), open.is_archive, (!open.place.is_undefined()).then_some(save))
        }) else {
            return;
        };
        match (is_archive, to_disk) {
            (true, _) => self.export_csar(),
            (_, Some(save)) => self.save_to_disk(save),
            _ if changed.is_empty() => self.export_yaml(),
            _ => self.download_changes(&changed),
        }
    }

    /// A download has a name and no folder, so anything but one file at the top goes into an archive.
    fn download_changes(self, changed: &[(String, Difference)]) {
        let (removed, kept): (Vec<_>, Vec<_>) = changed.iter().partition(|(_, how)| *how == Difference::Removed);
        let what = match kept[..] {
            [] => None,
            [(only, _)] if !only.contains('/') => {
                self.peek(|project| project.bytes(only)).flatten().into_iter().for_each(|bytes| download(only, &bytes));
                Some(format!("`{only}`"))
            }
            // An archive cannot hold a path that leads out of it, and a CSAR moves the files to make room.
            _ if kept.iter().any(|(path, _)| !path::stays_inside(path)) => return self.export_csar(),
            _ => {
                let name = self.name_with("changes.zip");
                match self.peek(Project::zip_changes).unwrap_or(Ok(Vec::new())) {
                    Ok(bytes) => download(&name, &bytes),
                    Err(error) => return self.complain("The archive could not be made", error.to_string()),
                }
                Some(format!("{} as `{name}`", counted(kept.len(), "changed file")))
            }
        };
        let title = what.map_or_else(|| "There is nothing to download".into(), |what| format!("Downloaded {what}"));
        let detail = if removed.is_empty() { "" } else { "A download cannot delete files, so delete these yourself" };
        let items = removed.iter().map(|(path, _)| format!("`{path}`")).collect();
        self.tell(Notice { items, ..Notice::new(title, detail) });
    }

    /// Saves take turns: what has changed is known only when the one before has ended, and a slow write must not land
    /// on top of a later one.
    fn save_to_disk(self, save: Save) {
        let is_under_way = self.saves.with_value(|saves| !saves.is_empty());
        self.saves.update_value(|saves| saves.push_back(save));
        if is_under_way {
            return;
        }
        wasm_bindgen_futures::spawn_local(async move {
            while let Some(save) = self.saves.try_with_value(|saves| saves.front().cloned()).flatten() {
                self.write_changes(save).await;
                self.saves.try_update_value(|saves| saves.pop_front());
            }
        });
    }

    async fn write_changes(self, Save { id, name, overwrites }: Save) {
        let changes = |project: &Project| {
            let change = |(path, _): (String, _)| (project.bytes(&path), project.original_bytes(&path), path);
            project.changed_files().into_iter().map(change).collect::<Vec<_>>()
        };
        self.settle();
        let Some((place, changes)) =
            self.write(|open| (open.id == id).then(|| (open.place.clone(), changes(&open.project)))).flatten()
        else {
            return self.complain(
                format!("The last changes to `{name}` were not saved"),
                "It was left while the disk was busy. Go back to it, and save again",
            );
        };
        let bytes = |bytes: &Option<Vec<u8>>| {
            bytes.as_ref().map_or(JsValue::NULL, |bytes| js_sys::Uint8Array::from(&bytes[..]).into())
        };
        let list =
            changes.iter().map(|(now, was, path)| js_sys::Array::of3(&path.into(), &bytes(now), &bytes(was))).collect();
        // A large file that was renamed before a reload has its only bytes on the disk, under the old name.
        let removes_bulky = changes
            .iter()
            .any(|(now, was, _)| now.is_none() && was.as_ref().is_some_and(|was| was.len() > limits::BULKY_BYTES));
        let left_out = self.peek(Project::absent_paths).filter(|_| removes_bulky).unwrap_or_default();
        let conflicts =
            self.host.get_value().save_to(&place, &list, left_out, overwrites).await.map(|paths| {
                js_sys::Array::from(&paths).iter().filter_map(|path| path.as_string()).collect::<Vec<_>>()
            });
        match conflicts {
            _ if self.status.is_disposed() => {}
            Err(error) => self.tell(
                Notice::error("The files were not saved", reason(&error))
                    .offering("Download them as a CSAR", Store::export_csar),
            ),
            Ok(paths) if paths.is_empty() => {
                let title = if changes.is_empty() {
                    "There is nothing to save".into()
                } else {
                    format!("Saved {} to disk", counted(changes.len(), "file"))
                };
                for held in [self.workspace, self.previous] {
                    held.update_value(|held| {
                        if let Some(saved) = held.as_mut().filter(|held| held.id == id) {
                            changes.iter().for_each(|(now, _, path)| saved.project.set_original(path, now.clone()));
                        }
                    });
                }
                self.publish();
                self.tell(Notice::new(title, ""));
            }
            Ok(paths) => {
                let overwrite = move |store: Store, _: &str| {
                    store.save_to_disk(Save { id: id.clone(), name: name.clone(), overwrites: true });
                    Ok(())
                };
                let text = "Nothing has been saved. To see what differs, cancel and use View › Compare with a file";
                self.ask(
                    Ask::new("These have changed on disk since they were opened", "Overwrite", overwrite)
                        .telling(text, paths),
                );
            }
        }
    }
}
