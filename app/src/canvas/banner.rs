//! Why the drawing is out of date or incomplete, or what an edit would cost, with the way to mend that.

use leptos::prelude::*;
use tosca_ide::packaging::large_files;
use tosca_ide::{encodings, fixes, imports};
use tosca_syntax::source::path::file_name;

use crate::actions::{libraries, navigation, opening, packages, recents, reopening, repairs};
use crate::host::Host;
use crate::state::{App, DocumentStore};
use crate::widgets::{Icon, icon, sentence};

pub fn banners(app: App) -> impl IntoView {
    view! {
        <div class="banners">
            {move || {
                unknown_encoding(app)
                    .or_else(|| stale(app).map(IntoAny::into_any))
                    .or_else(|| unfetched(app))
                    .or_else(|| missing_imports(app))
            }} {move || unsaved(app)} {move || conflict(app)} {move || left_out(app)} {move || signature(&app.document)}
        </div>
    }
}

fn slim(text: &str, buttons: impl IntoView + 'static) -> AnyView {
    view! {
        <div class="banner slim" role="status">
            {icon(Icon::Alert)}
            <p>{sentence(text)}</p>
            {buttons}
        </div>
    }
    .into_any()
}

fn unknown_encoding(app: App) -> Option<AnyView> {
    let path = app
        .document
        .read(|project| encodings::unknown_encodings(project.store()))
        .filter(|_| !app.document.readonly.get())?
        .into_iter()
        .next()?;
    let text =
        t!(app, "`{file}` is not UTF-8, and cannot be edited until its encoding is known", file = file_name(&path));
    let is_damaged = app.document.peek(|project| project.source(&path)?.bad_byte())??.follows_bom;
    Some(match is_damaged {
        true => slim(
            &t!(app, "`{file}` has damaged text, and cannot be edited until that is replaced", file = file_name(&path)),
            view! {
                <button hidden=!app.settings.has_panel("problems") on:click=move |_| navigation::show_problems(app)>
                    {t!(app, "Show")}
                </button>
            },
        ),
        false => slim(
            &text,
            view! {
                <button
                    hidden=!app.settings.offers("files")
                    on:click=move |_| reopening::choose_encoding(app, path.clone())
                >
                    {t!(app, "Reopen with encoding…")}
                </button>
            },
        ),
    })
}

fn stale(app: App) -> Option<impl IntoView> {
    let refusal = app.document.read(|project| project.snapshot().require_tosca().err())??;
    let place =
        app.document.diagnostics.get().iter().rfind(|found| found.severity == "error").map(|found| found.place.clone());
    let title = if app.display.scene.with(|scene| scene.cards.is_empty()) {
        t!(app, "There is nothing to draw yet")
    } else {
        t!(app, "The drawing is out of date, and cannot be edited")
    };
    Some(view! {
        <div class="banner error" role="status">
            {icon(Icon::Alert)}
            <div>
                <strong>{title}</strong>
                <p>{sentence(&refusal.reason)}</p>
            </div>
            <button
                hidden=!app.settings.has_panel("yaml")
                on:click=move |_| { place.clone().into_iter().for_each(|place| navigation::go_to(app, place)) }
            >
                {t!(app, "Show")}
            </button>
        </div>
    })
}

fn unfetched(app: App) -> Option<AnyView> {
    let text = match &app.document.read(|project| imports::unfetched(project.snapshot()))?[..] {
        [] => return None,
        [(location, reason)] => t!(app, "`{file}` could not be fetched: {reason}", reason, file = file_name(location)),
        several => plural!(
            app,
            several.len(),
            "{count} import could not be fetched: {reason}",
            "{count} imports could not be fetched: {reason}",
            reason = several[0].1
        ),
    };
    let add = (!app.document.readonly.get()).then(|| {
        view! {
            <button
                hidden=move || !app.settings.offers("files")
                on:click=move |_| opening::pick(app, true, opening::add_files)
            >
                {t!(app, "Add file…")}
            </button>
        }
    });
    let buttons = view! {
        <button hidden=!app.settings.offers("fetch") on:click=move |_| libraries::fetch(app, &[])>
            {t!(app, "Try again")}
        </button>
        {add}
    };
    Some(slim(&text, buttons))
}

fn missing_imports(app: App) -> Option<AnyView> {
    let missing = app
        .document
        .read(|project| imports::missing_imports(project.topology()))
        .filter(|_| !app.document.readonly.get())?;
    let what = match &missing[..] {
        [] => return None,
        [only] => t!(app, "`{file}` is missing, so some types are unknown", file = file_name(only)),
        several => plural!(
            app,
            several.len(),
            "{count} import is missing, so some types are unknown",
            "{count} imports are missing, so some types are unknown"
        ),
    };
    let sketch = app.document.peek(|project| fixes::writing_missing_import(project.snapshot())).flatten().and_then(
        |(index, fix)| {
            let title = app.document.diagnostics.get().get(index)?.fixes.get(fix)?.title.clone();
            Some(view! {
                <button
                    hidden=!app.settings.offers("files")
                    title=title
                    on:click=move |_| repairs::apply_fix(app, index, fix)
                >
                    {t!(app, "Write it for me")}
                </button>
            })
        },
    );
    let urls = app.document.peek(|project| imports::fetchable(project.snapshot())).unwrap_or_default();
    let fetch = app.speak(|| imports::fetch_label(&urls)).filter(|_| app.settings.offers("fetch")).map(|label| {
        let title =
            urls.iter().map(|url| format!("{url}\n")).collect::<String>() + t!(app, "None of your files is sent");
        view! {
            <button title=title on:click=move |_| libraries::fetch(app, &urls)>
                {label}
            </button>
        }
    });
    let buttons = view! {
        {fetch}
        <button
            hidden=move || !app.settings.offers("files")
            on:click=move |_| opening::pick(app, true, opening::add_files)
        >
            {t!(app, "Add file…")}
        </button>
        {sketch}
    };
    Some(slim(&what, buttons))
}

fn unsaved(app: App) -> Option<AnyView> {
    let buttons = view! {
        <button on:click=move |_| app.host.with_value(Host::store_again)>{t!(app, "Save again")}</button>
        <button on:click=move |_| packages::export_csar(app)>{t!(app, "Download it")}</button>
    };
    let reason = app.persistence.storage_fault.get().filter(|_| !app.document.readonly.get())?;
    Some(slim(&t!(app, "Your work is not saved in this browser: {reason}", reason), buttons))
}

fn conflict(app: App) -> Option<AnyView> {
    let theirs = StoredValue::new(app.persistence.conflict.get()?);
    let keep = move |_| {
        recents::fork(app, &theirs.get_value());
        app.persistence.conflict.set(None);
    };
    let buttons = view! {
        <button on:click=keep>{t!(app, "Keep this version")}</button>
        <button on:click=move |_| {
            app.host.with_value(|host| host.open_recent(&theirs.get_value()))
        }>{t!(app, "Use the other version")}</button>
    };
    // This version has an id of its own once it has been edited.
    let outcome = if app.document.status.read().id == theirs.get_value() {
        t!(app, "If you keep this version, the other stays among the recent ones")
    } else {
        t!(app, "Whichever you choose, the other stays among the recent ones")
    };
    Some(slim(&format!("{}. {outcome}", t!(app, "Another tab has changed this workspace")), buttons))
}

fn left_out(app: App) -> Option<AnyView> {
    let what = match &app.document.read(|project| large_files::missed_paths(project.snapshot()))?[..] {
        [] => return None,
        [only] => t!(app, "`{file}` was too large to save in this browser", file = file_name(only)),
        several => plural!(
            app,
            several.len(),
            "{count} file was too large to save in this browser",
            "{count} files were too large to save in this browser"
        ),
    };
    let button = view! {
        <button on:click=move |_| opening::pick(
            app,
            true,
            packages::bring_back,
        )>{t!(app, "Take from the package…")}</button>
    };
    Some(slim(&what, button))
}

fn signature(document: &'static DocumentStore) -> Option<AnyView> {
    let status = Some(document.status.get()).filter(|status| status.is_signed && !document.readonly.get())?;
    let text = if status.can_undo {
        t!(document, "This package was signed; an edit has voided that, so sign it again after export")
    } else {
        t!(document, "This package is signed; any edit will void its signature")
    };
    Some(slim(text, ()))
}
