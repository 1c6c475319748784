//! Packages: their topologies, their export, and the files that are too large to store.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::{Packing, choose_main};

use super::exports::download;
use super::{Notice, Store};
use crate::host::FileList;

impl Store {
    pub fn show_topology(self, path: &str) {
        self.settle();
        let shown = self.write(|open| open.project.show_topology(path)).unwrap_or(Ok(()));
        self.report("That topology cannot be shown", shown);
        self.baseline.set_value(None);
        self.insight.set(super::Insight::None);
        self.publish();
        self.view.fit();
    }

    pub fn export_csar(self) {
        let Some(missing) = self.write(|open| open.left_out.first().cloned()).flatten() else { return self.pack() };
        let notice =
            Notice::error(format!("The package would lack `{missing}`"), "Take it from the original package first");
        self.tell(notice.offering("Export without it", Self::pack));
    }

    fn pack(self) {
        self.slowly("Packing", |store| match store.write(|open| open.project.pack(Packing::Zip)) {
            Some(Ok(bytes)) => download(&store.name_with("csar"), &bytes),
            Some(Err(error)) => store.complain("The archive could not be made", error.to_string()),
            None => {}
        });
    }

    /// `files` are the original package, or the large files themselves.
    pub fn bring_back(self, files: FileList) {
        let Some(main) = choose_main(&files) else { return };
        let original = Project::open(files, &main);
        let left = self.write(|open| {
            open.left_out = open.project.take_files(&original, std::mem::take(&mut open.left_out));
            open.left_out.first().cloned()
        });
        self.publish();
        match left.flatten() {
            Some(missing) => self.complain(format!("`{missing}` is not in `{main}`"), ""),
            None => self.tell(Notice::new("The package is whole again", "")),
        }
    }
}
