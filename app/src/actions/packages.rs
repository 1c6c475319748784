//! Packages: their topologies, their export, and the files that are too large to store.

use tosca_analysis::csar::Packing;
use tosca_bridge::FileList;
use tosca_core::{Project, Refusal, choose_main};
use tosca_ide::Edit;
use tosca_ide::packaging::large_files::{self, Recovery};
use tosca_ide::packaging::{self, LeftOut, Why};
use tosca_syntax::source::path::file_name;

use super::exports::{self, download};
use super::{edits, opening, view_options};
use crate::protocol::Origin;
use crate::state::{App, Notice};

pub fn show_topology(app: App, path: &str) {
    app.dialogs.report(t!(app, "That topology cannot be shown"), switch_topology(app, path));
}

pub fn switch_topology(app: App, path: &str) -> Result<(), Refusal> {
    edits::settle(app);
    app.document.write(|open| open.project.show_topology(path)).transpose()?;
    view_options::start_afresh(app);
    edits::publish(app);
    app.viewport.fit();
    Ok(())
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
    let notice = Notice::error(
        t!(app, "The package would lack `{missing}`", missing),
        t!(app, "Take it from the original package first"),
    );
    app.dialogs.tell(notice.offering(t!(app, "Export without it"), |app| pack(app, false)));
}

fn pack(app: App, takes_ignored: bool) {
    opening::slowly(app, t!(app, "Packing"), move |app| {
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
            Some(Err(error)) => app.dialogs.complain(t!(app, "The archive could not be made"), error.to_string()),
            None => {}
        }
    });
}

fn tell_left_out(app: App, name: &str, left_out: &[LeftOut]) {
    let notice = match left_out {
        [] => Notice::new(t!(app, "Exported `{name}`", name), ""),
        [first, ..] if first.is_needed => {
            Notice::error(t!(app, "`{name}` lacks files that it names", name), t!(app, "Left out"))
        }
        _ => Notice::new(t!(app, "Exported `{name}`", name), t!(app, "Left out")),
    };
    let notice = Notice { items: as_items(app, left_out), ..notice };
    let needs_ignored = left_out.iter().any(|left| left.is_needed && left.why == Why::Ignored);
    app.dialogs.tell(match needs_ignored {
        true => notice.offering(t!(app, "Export with the ignored files that it names"), |app| pack(app, true)),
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
        (Some((path, Recovery::Differs(other))), _) => differing(app, path, offered.bytes(other)),
        (_, Some(missing)) => Notice::error(t!(app, "`{missing}` is not in `{main}`", missing, main), ""),
        _ => match first(|how| *how == Recovery::Unverified) {
            Some((path, _)) => {
                Notice::new(t!(app, "Took `{path}`", path), t!(app, "Nothing tells whether it is the original"))
            }
            None => Notice::new(t!(app, "The package is whole again"), ""),
        },
    });
}

/// A file of the right name is not the one that is missing. It can still replace that, as a change that can be undone.
fn differing(app: App, path: &str, bytes: Option<Vec<u8>>) -> Notice {
    let notice = Notice::error(
        t!(app, "This is not the `{file}` that the package had", file = file_name(path)),
        t!(app, "Its contents differ, so it was not taken"),
    );
    let Some(file) = bytes.map(|bytes| (path.to_owned(), bytes)) else { return notice };
    notice.offering(t!(app, "Use it as a new version"), move |app| {
        match edits::commit(app, Origin::Form, |_| Ok(Edit::writing(vec![file.clone()]))) {
            Ok(()) => app.dialogs.tell(Notice::new(t!(app, "Replaced `{path}`", path = file.0), "")),
            refused => app.dialogs.report(t!(app, "The file was not replaced"), refused),
        }
    })
}

/// A list for a notice or a dialog.
pub(super) fn as_items(app: App, left_out: &[LeftOut]) -> Vec<String> {
    app.speak(|| left_out.iter().map(ToString::to_string).collect())
}
