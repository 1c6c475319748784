//! Why the drawing is out of date or incomplete, or what an edit would cost, with the way to mend that.

use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::{counted, path::file_name};

use crate::host::Host;
use crate::store::Store;
use crate::widgets::{Icon, icon, sentence};

pub fn banners(store: Store) -> impl IntoView {
    view! {
        <div class="banners">
            {move || {
                unknown_encoding(store)
                    .or_else(|| stale(store).map(IntoAny::into_any))
                    .or_else(|| unfetched(store))
                    .or_else(|| missing_imports(store))
            }} {move || unsaved(store)} {move || conflict(store)} {move || left_out(store)} {move || signature(store)}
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

fn unknown_encoding(store: Store) -> Option<AnyView> {
    let path = store.read(Project::unknown_encodings).filter(|_| !store.readonly.get())?.into_iter().next()?;
    let text = format!("`{}` is not UTF-8, and cannot be edited until its encoding is known", file_name(&path));
    let is_damaged = store.peek(|project| project.source(&path)?.bad_byte())??.follows_bom;
    Some(match is_damaged {
        true => slim(
            &format!("`{}` has damaged text, and cannot be edited until that is replaced", file_name(&path)),
            view! { <button on:click=move |_| store.show_problems()>"Show"</button> },
        ),
        false => slim(
            &text,
            view! { <button on:click=move |_| store.choose_encoding(path.clone())>"Reopen with encoding…"</button> },
        ),
    })
}

fn stale(store: Store) -> Option<impl IntoView> {
    let refusal = store.read(|project| project.require_yaml().err())??;
    let place =
        store.diagnostics.get().iter().rfind(|found| found.severity == "error").map(|found| found.place.clone());
    let title = if store.scene.with(|scene| scene.cards.is_empty()) {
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
            <button on:click=move |_| place.clone().into_iter().for_each(|place| store.go_to(place))>"Show"</button>
        </div>
    })
}

fn unfetched(store: Store) -> Option<AnyView> {
    let text = match &store.read(Project::unfetched)?[..] {
        [] => return None,
        [(location, reason)] => format!("`{}` could not be fetched: {reason}", file_name(location)),
        several => format!("{} imports could not be fetched: {}", several.len(), several[0].1),
    };
    let add = (!store.readonly.get())
        .then(|| view! { <button on:click=move |_| store.pick(true, Store::add_files)>"Add file…"</button> });
    let buttons = view! {
        <button on:click=move |_| store.host.with_value(|host| host.fetch_imports(false))>"Try again"</button>
        {add}
    };
    Some(slim(&text, buttons))
}

fn missing_imports(store: Store) -> Option<AnyView> {
    let missing = store.read(|project| project.assistant().missing_imports()).filter(|_| !store.readonly.get())?;
    let what = match &missing[..] {
        [] => return None,
        [only] => format!("`{}` is missing", file_name(only)),
        several => format!("{} imports are missing", several.len()),
    };
    let sketch = store.peek(Project::sketching_fix).flatten().and_then(|(index, fix)| {
        let title = store.diagnostics.get().get(index)?.fixes.get(fix)?.title.clone();
        Some(view! {
            <button title=title on:click=move |_| store.apply_fix(index, fix)>
                "Write it for me"
            </button>
        })
    });
    let urls: Vec<_> = missing.iter().filter(|location| location.starts_with("http")).cloned().collect();
    let fetch = (!urls.is_empty()).then(|| {
        view! {
            <button on:click=move |_| {
                store.ask_to_fetch(urls.clone(), |store| store.host.with_value(|host| host.fetch_imports(true)))
            }>"Fetch…"</button>
        }
    });
    let buttons = view! {
        <button on:click=move |_| store.pick(true, Store::add_files)>"Add file…"</button>
        {fetch}
        {sketch}
    };
    Some(slim(&format!("{what}, so some types are unknown"), buttons))
}

fn unsaved(store: Store) -> Option<AnyView> {
    let buttons = view! {
        <button on:click=move |_| store.host.with_value(Host::store_again)>"Save again"</button>
        <button on:click=move |_| store.export_csar()>"Download it"</button>
    };
    let reason = store.storage_fault.get().filter(|_| !store.readonly.get())?;
    Some(slim(&format!("your work is not saved in this browser: {reason}"), buttons))
}

fn conflict(store: Store) -> Option<AnyView> {
    let theirs = StoredValue::new(store.conflict.get()?);
    let keep = move |_| {
        store.fork(&theirs.get_value());
        store.conflict.set(None);
    };
    let buttons = view! {
        <button on:click=keep>"Keep this version"</button>
        <button on:click=move |_| {
            store.host.with_value(|host| host.open_recent(&theirs.get_value()))
        }>"Use the other version"</button>
    };
    // This version has an id of its own once it has been edited.
    let outcome = if store.status.read().id == theirs.get_value() {
        "If you keep this version, the other stays among the recent ones"
    } else {
        "Whichever you choose, the other stays among the recent ones"
    };
    Some(slim(&format!("another tab has changed this workspace. {outcome}"), buttons))
}

fn left_out(store: Store) -> Option<AnyView> {
    let what = match &store.status.get().left_out[..] {
        [] => return None,
        [only] => format!("`{}` was", file_name(only)),
        several => format!("{} were", counted(several.len(), "file")),
    };
    let button =
        view! { <button on:click=move |_| store.pick(true, Store::bring_back)>"Take from the package…"</button> };
    Some(slim(&format!("{what} too large to save in this browser"), button))
}

fn signature(store: Store) -> Option<AnyView> {
    let status = Some(store.status.get()).filter(|status| status.is_signed && !store.readonly.get())?;
    let text = if status.can_undo {
        "this package was signed; an edit has voided that, so sign it again after export"
    } else {
        "this package is signed; any edit will void its signature"
    };
    Some(slim(text, ()))
}
