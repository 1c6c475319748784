//! Packages: their topologies, their export, and the files that are too large to store.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::path::file_name;
use tosca_core::internal::{LeftOut, Packing, Recovery, Why, choose_main};

use super::exports::download;
use super::{Notice, Origin, Store};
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
        let Some(missing) = self.peek(Project::missed_paths).unwrap_or_default().into_iter().next() else {
            return self.pack(false);
        };
        let notice =
            Notice::error(format!("The package would lack `{missing}`"), "Take it from the original package first");
        self.tell(notice.offering("Export without it", |store| store.pack(false)));
    }

    fn pack(self, takes_ignored: bool) {
        self.slowly("Packing", move |store| {
            let packed = store.write(|open| {
                let contents = open.project.contents(takes_ignored)?;
                std::io::Result::Ok((open.project.pack_contents(&contents, Packing::Zip)?, contents.left_out))
            });
            match packed {
                Some(Ok((bytes, left_out))) => {
                    let name = store.name_with("csar");
                    download(&name, &bytes);
                    store.tell_left_out(&name, &left_out);
                }
                Some(Err(error)) => store.complain("The archive could not be made", error.to_string()),
                None => {}
            }
        });
    }

    fn tell_left_out(self, name: &str, left_out: &[LeftOut]) {
        let notice = match left_out {
            [] => Notice::new(format!("Exported `{name}`"), ""),
            [first, ..] if first.is_needed => Notice::error(format!("`{name}` lacks files that it names"), "Left out"),
            _ => Notice::new(format!("Exported `{name}`"), "Left out"),
        };
        let notice = Notice { items: as_items(left_out), ..notice };
        let needs_ignored = left_out.iter().any(|left| left.is_needed && left.why == Why::Ignored);
        self.tell(match needs_ignored {
            true => notice.offering("Export with the ignored files that it names", |store| store.pack(true)),
            false => notice,
        });
    }

    /// `files` are the original package, or the large files themselves.
    pub fn bring_back(self, files: FileList) {
        let Some(main) = choose_main(&files) else { return };
        // The large file may be an archive itself, and is then not to be unpacked.
        let is_itself = |path: &String| file_name(path) == file_name(&main);
        let is_loose = self.peek(|project| project.missed_paths().iter().any(is_itself)) == Some(true);
        let offered = Project::open(files, if is_loose { "" } else { &main });
        let found = self.write(|open| open.project.take_back(&offered)).unwrap_or_default();
        self.publish();
        let first = |is_wanted: fn(&Recovery) -> bool| found.iter().find(|(_, how)| is_wanted(how));
        let absent = self.peek(Project::missed_paths).unwrap_or_default();
        self.tell(match (first(|how| matches!(how, Recovery::Differs(_))), absent.first()) {
            (Some((path, Recovery::Differs(other))), _) => differing(path, offered.bytes(other)),
            (_, Some(missing)) => Notice::error(format!("`{missing}` is not in `{main}`"), ""),
            _ => match first(|how| *how == Recovery::Unverified) {
                Some((path, _)) => Notice::new(format!("Took `{path}`"), "Nothing tells whether it is the original"),
                None => Notice::new("The package is whole again", ""),
            },
        });
    }
}

/// A file of the right name is not the one that is missing. It can still replace that, as a change that can be undone.
fn differing(path: &str, bytes: Option<Vec<u8>>) -> Notice {
    let notice = Notice::error(
        format!("This is not the `{}` that the package had", file_name(path)),
        "Its contents differ, so it was not taken",
    );
    let Some(file) = bytes.map(|bytes| (path.to_owned(), bytes)) else { return notice };
    notice.offering("Use it as a new version", move |store| {
        match store.change(Origin::Form, |project| Ok(project.add_files(vec![file.clone()]))) {
            Ok(()) => store.tell(Notice::new(format!("Replaced `{}`", file.0), "")),
            refused => store.report("The file was not replaced", refused),
        }
    })
}

/// A list for a notice or a dialog.
pub(super) fn as_items(left_out: &[LeftOut]) -> Vec<String> {
    left_out.iter().map(ToString::to_string).collect()
}
