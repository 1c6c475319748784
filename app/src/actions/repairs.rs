//! Fixes and conversions.

use leptos::prelude::*;
use tosca_core::report::{Class, Note};
use tosca_ide::fixes;
use tosca_syntax::source::path::file_name;

use super::edits;
use crate::protocol::Origin;
use crate::state::{App, Notice};

/// The indexes are those of the problems as they are shown, which typing may have left behind.
pub fn apply_fix(app: App, diagnostic: usize, fix: usize) {
    let offered = || {
        let all = app.document.diagnostics.get_untracked();
        all.get(diagnostic).and_then(|found| Some((found.message.clone(), found.fixes.get(fix)?.title.clone())))
    };
    let shown = offered();
    edits::settle(app);
    if offered() != shown {
        return app
            .dialogs
            .complain(t!(app, "The fix was not applied"), t!(app, "The text has changed since it was offered"));
    }
    app.dialogs.report(
        t!(app, "The fix was not applied"),
        edits::commit(app, Origin::Form, |snapshot| fixes::one(snapshot, diagnostic, fix)),
    );
}

pub fn fix_alike(app: App, code: &str, message: &str) {
    let fixed = edits::commit(app, Origin::Form, |snapshot| Ok(fixes::alike(snapshot, code, message)));
    app.dialogs.report(t!(app, "Nothing was fixed"), fixed);
}

pub fn fix_all(app: App) {
    let mut count = 0;
    let fixed = edits::change(app, Origin::Form, |project| {
        let fixed = project.fix(None);
        count = fixed.titles.len();
        Ok(fixed.paths)
    });
    match fixed {
        Ok(()) => {
            app.dialogs.tell(Notice::new(plural!(app, count, "Mended {count} problem", "Mended {count} problems"), ""))
        }
        refused => app.dialogs.report(t!(app, "Nothing was fixed"), refused),
    }
}

pub fn convert(app: App, to: &str) {
    edits::settle(app);
    let errors = || app.document.diagnostics.get_untracked().iter().filter(|found| found.class == Class::Error).count();
    let old_errors = errors();
    let mut notes = Vec::new();
    let converted = edits::change(app, Origin::Form, |project| {
        let conversion = project.convert(to)?;
        notes = conversion.notes;
        Ok(conversion.paths)
    });
    if converted.is_err() {
        return app.dialogs.report(t!(app, "Nothing was converted"), converted);
    }
    let title =
        t!(app, "Converted to {language}", language = app.document.status.get_untracked().language.unwrap_or_default());
    let detail = match notes.len() {
        0 => t!(app, "everything had an equivalent").into(),
        count => plural!(
            app,
            count,
            "{count} thing could not be carried over unchanged",
            "{count} things could not be carried over unchanged"
        ),
    };
    let notice = match errors().saturating_sub(old_errors) {
        0 => Notice::new(title, detail),
        new => Notice::error(
            plural!(app, new, "{title}, with {count} new error", "{title}, with {count} new errors", title),
            detail,
        ),
    };
    let notice = notice.offering_undo(t!(app, "Undo the conversion"));
    let item = |note: &Note| {
        let place = note.place.split('/').filter(|step| !step.is_empty());
        format!(
            "{} ({})",
            note.message,
            [file_name(&note.file)].into_iter().chain(place).collect::<Vec<_>>().join(" › ")
        )
    };
    app.dialogs.tell(Notice { items: notes.iter().map(item).collect(), ..notice });
}
