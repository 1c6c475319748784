//! Packages: their topologies, their export, and the files that are too large to store.

use tosca_analysis::csar::Packing;
use tosca_bridge::FileList;
use tosca_core::{Project, choose_main};
use tosca_ide::Edit;
use tosca_ide::packaging::large_files::{self, Recovery};
use tosca_ide::packaging::{self, LeftOut, Why};
use tosca_syntax::source::path::file_name;

use super::exports::{self, download};
use super::{edits, opening, view_options};
use crate::protocol::Origin;
use crate::state::{App, Notice};

pub fn show_topology(app: App, path: &str) {
    edits::settle(app);
    let shown = app.document.write(|open| open.project.show_topology(path)).unwrap_or(Ok(()));
    app.dialogs.report("That topology cannot be shown", shown);
    view_options::start_afresh(app);
    edits::publish(app);
    app.viewport.fit();
}

pub fn export_csar(app: App) {
    let Some(missing) = app
        .document
        .peek(|project| large_files::missed_paths(project.snapshot()))
        .unwrap_or_default()
        .into_iter()
        .next()
    else {
        return pack(app, false);
    };
    let notice =
        Notice::error(format!("The package would lack `{missing}`"), "Take it from the original package first");
    app.dialogs.tell(notice.offering("Export without it", |app| pack(app, false)));
}

fn pack(app: App, takes_ignored: bool) {
    opening::slowly(app, "Packing", move |app| {
        let packed = app.document.with(|open| {
            let contents = packaging::contents(open.project.snapshot(), takes_ignored)?;
            std::io::Result::Ok((
                packaging::pack_contents(open.project.snapshot(), &contents, Packing::Zip)?,
                contents.left_out,
            ))
        });
        match packed {
            Some(Ok((bytes, left_out))) => {
                let name = exports::name_with(app, "csar");
                download(&name, &bytes);
                tell_left_out(app, &name, &left_out);
            }
            Some(Err(error)) => app.dialogs.complain("The archive could not be made", error.to_string()),
            None => {}
        }
    });
}

fn tell_left_out(app: App, name: &str, left_out: &[LeftOut]) {
    let notice = match left_out {
        [] => Notice::new(format!("Exported `{name}`"), ""),
        [first, ..] if first.is_needed => Notice::error(format!("`{name}` lacks files that it names"), "Left out"),
        _ => Notice::new(format!("Exported `{name}`"), "Left out"),
    };
    let notice = Notice { items: as_items(left_out), ..notice };
    let needs_ignored = left_out.iter().any(|left| left.is_needed && left.why == Why::Ignored);
    app.dialogs.tell(match needs_ignored {
        true => notice.offering("Export with the ignored files that it names", |app| pack(app, true)),
        false => notice,
    });
}

/// `files` are the original package, or the large files themselves.
pub fn bring_back(app: App, files: FileList) {
    let Some(main) = choose_main(&files) else { return };
    // The large file may be an archive itself, and is then not to be unpacked.
    let is_itself = |path: &String| file_name(path) == file_name(&main);
    let is_loose =
        app.document.peek(|project| large_files::missed_paths(project.snapshot()).iter().any(is_itself)) == Some(true);
    let offered = Project::open(files, if is_loose { "" } else { &main });
    edits::settle(app);
    let (taken, found) =
        app.document.peek(|project| large_files::recover(project.snapshot(), offered.store())).unwrap_or_default();
    edits::update(app, |files, _| {
        files.absent.retain(|path, _| !taken.contains_key(path));
        files.contents.extend(taken);
    });
    let first = |is_wanted: fn(&Recovery) -> bool| found.iter().find(|(_, how)| is_wanted(how));
    let absent = app.document.peek(|project| large_files::missed_paths(project.snapshot())).unwrap_or_default();
    app.dialogs.tell(match (first(|how| matches!(how, Recovery::Differs(_))), absent.first()) {
        (Some((path, Recovery::Differs(other))), _) => differing(path, offered.bytes(other)),
        (_, Some(missing)) => Notice::error(format!("`{missing}` is not in `{main}`"), ""),
        _ => match first(|how| *how == Recovery::Unverified) {
            Some((path, _)) => Notice::new(format!("Took `{path}`"), "Nothing tells whether it is the original"),
            None => Notice::new("The package is whole again", ""),
        },
    });
}

/// A file of the right name is not the one that is missing. It can still replace that, as a change that can be undone.
fn differing(path: &str, bytes: Option<Vec<u8>>) -> Notice {
    let notice = Notice::error(
        format!("This is not the `{}` that the package had", file_name(path)),
        "Its contents differ, so it was not taken",
    );
    let Some(file) = bytes.map(|bytes| (path.to_owned(), bytes)) else { return notice };
    notice.offering("Use it as a new version", move |app| {
        match edits::commit(app, Origin::Form, |_| Ok(Edit::writing(vec![file.clone()]))) {
            Ok(()) => app.dialogs.tell(Notice::new(format!("Replaced `{}`", file.0), "")),
            refused => app.dialogs.report("The file was not replaced", refused),
        }
    })
}

/// A list for a notice or a dialog.
pub(super) fn as_items(left_out: &[LeftOut]) -> Vec<String> {
    left_out.iter().map(ToString::to_string).collect()
}
