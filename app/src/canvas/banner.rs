//! Why the drawing is out of date or incomplete, or what an edit would cost, with the way to mend that.

use leptos::prelude::*;
use tosca_analysis::diagnostic::counted;
use tosca_ide::{encodings, fixes, imports};
use tosca_syntax::source::path::file_name;

use crate::actions::{libraries, navigation, opening, packages, recents, reopening, repairs};
use crate::host::Host;
use crate::state::{App, Document};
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
    let text = format!("`{}` is not UTF-8, and cannot be edited until its encoding is known", file_name(&path));
    let is_damaged = app.document.peek(|project| project.source(&path)?.bad_byte())??.follows_bom;
    Some(match is_damaged {
        true => slim(
            &format!("`{}` has damaged text, and cannot be edited until that is replaced", file_name(&path)),
            view! { <button on:click=move |_| navigation::show_problems(app)>"Show"</button> },
        ),
        false => slim(
            &text,
            view! { <button on:click=move |_| reopening::choose_encoding(app, path.clone())>"Reopen with encoding…"</button> },
        ),
    })
}

fn stale(app: App) -> Option<impl IntoView> {
    let refusal = app.document.read(|project| project.snapshot().require_tosca().err())??;
    let place =
        app.document.diagnostics.get().iter().rfind(|found| found.severity == "error").map(|found| found.place.clone());
    let title = if app.display.scene.with(|scene| scene.cards.is_empty()) {
        "There is nothing to draw yet"
    } else {
        "The drawing is out of date, and cannot be edited"
    };
    Some(view! {
        <div class="banner error" role="status">
            {icon(Icon::Alert)}
            <div>
                <strong>{title}</strong>
                <p>{sentence(&refusal.reason)}</p>
            </div>
            <button on:click=move |_| {
                place.clone().into_iter().for_each(|place| navigation::go_to(app, place))
            }>"Show"</button>
        </div>
    })
}

fn unfetched(app: App) -> Option<AnyView> {
    let text = match &app.document.read(|project| imports::unfetched(project.snapshot()))?[..] {
        [] => return None,
        [(location, reason)] => format!("`{}` could not be fetched: {reason}", file_name(location)),
        several => format!("{} imports could not be fetched: {}", several.len(), several[0].1),
    };
    let add = (!app.document.readonly.get())
        .then(|| view! { <button on:click=move |_| opening::pick(app, true, opening::add_files)>"Add file…"</button> });
    let buttons = view! {
        <button on:click=move |_| libraries::fetch(app, &[])>"Try again"</button>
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
        [only] => format!("`{}` is missing", file_name(only)),
        several => format!("{} imports are missing", several.len()),
    };
    let sketch = app.document.peek(|project| fixes::writing_missing_import(project.snapshot())).flatten().and_then(
        |(index, fix)| {
            let title = app.document.diagnostics.get().get(index)?.fixes.get(fix)?.title.clone();
            Some(view! {
                <button title=title on:click=move |_| repairs::apply_fix(app, index, fix)>
                    "Write it for me"
                </button>
            })
        },
    );
    let urls = app.document.peek(|project| imports::fetchable(project.snapshot())).unwrap_or_default();
    let fetch = imports::fetch_label(&urls).map(|label| {
        let title = urls.iter().map(|url| format!("{url}\n")).collect::<String>() + "None of your files is sent";
        view! {
            <button title=title on:click=move |_| libraries::fetch(app, &urls)>
                {label}
            </button>
        }
    });
    let buttons = view! {
        {fetch}
        <button on:click=move |_| opening::pick(app, true, opening::add_files)>"Add file…"</button>
        {sketch}
    };
    Some(slim(&format!("{what}, so some types are unknown"), buttons))
}

fn unsaved(app: App) -> Option<AnyView> {
    let buttons = view! {
        <button on:click=move |_| app.host.with_value(Host::store_again)>"Save again"</button>
        <button on:click=move |_| packages::export_csar(app)>"Download it"</button>
    };
    let reason = app.persistence.storage_fault.get().filter(|_| !app.document.readonly.get())?;
    Some(slim(&format!("your work is not saved in this browser: {reason}"), buttons))
}

fn conflict(app: App) -> Option<AnyView> {
    let theirs = StoredValue::new(app.persistence.conflict.get()?);
    let keep = move |_| {
        recents::fork(app, &theirs.get_value());
        app.persistence.conflict.set(None);
    };
    let buttons = view! {
        <button on:click=keep>"Keep this version"</button>
        <button on:click=move |_| {
            app.host.with_value(|host| host.open_recent(&theirs.get_value()))
        }>"Use the other version"</button>
    };
    // This version has an id of its own once it has been edited.
    let outcome = if app.document.status.read().id == theirs.get_value() {
        "If you keep this version, the other stays among the recent ones"
    } else {
        "Whichever you choose, the other stays among the recent ones"
    };
    Some(slim(&format!("another tab has changed this workspace. {outcome}"), buttons))
}

fn left_out(app: App) -> Option<AnyView> {
    let what = match &app.document.status.get().left_out[..] {
        [] => return None,
        [only] => format!("`{}` was", file_name(only)),
        several => format!("{} were", counted(several.len(), "file")),
    };
    let button = view! { <button on:click=move |_| opening::pick(app, true, packages::bring_back)>"Take from the package…"</button> };
    Some(slim(&format!("{what} too large to save in this browser"), button))
}

fn signature(document: &'static Document) -> Option<AnyView> {
    let status = Some(document.status.get()).filter(|status| status.is_signed && !document.readonly.get())?;
    let text = if status.can_undo {
        "this package was signed; an edit has voided that, so sign it again after export"
    } else {
        "this package is signed; any edit will void its signature"
    };
    Some(slim(text, ()))
}
