//! What is shown when no file is open.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;

use super::examples::{ECOSYSTEMS, EXAMPLES, Example};
use super::thumbnail::thumbnail;
use crate::actions::{course, opening, recents, workspaces};
use crate::protocol::Recent;
use crate::state::{App, Preview};
use crate::widgets::{Icon, icon, tool};

/// How many of the recent workspaces are listed until all are asked for.
const FIRST_RECENTS: usize = 9;

pub fn start(app: App) -> AnyView {
    let choices = move || {
        view! {
            <h2>{t!(app, "Design TOSCA topologies without rewriting your files")}</h2>
            <p class="lead">
                {t!(
                    app, "Open a template, wire requirements to capabilities, and export YAML that differs only in the lines you meant to change. Nothing leaves your browser."
                )}
            </p>
            <div class="actions">
                <button
                    class="button primary"
                    hidden=move || !app.settings.offers("new")
                    on:click=move |_| workspaces::new_template(app)
                >
                    {icon(Icon::Plus)}
                    {t!(app, "New template")}
                </button>
                <button
                    class="button"
                    hidden=move || !app.settings.offers("open")
                    on:click=move |_| opening::open_files(app)
                >
                    {icon(Icon::File)}
                    {t!(app, "Open…")}
                </button>
                <button
                    class="button"
                    hidden=move || !app.settings.offers("open")
                    on:click=move |_| opening::open_folder(app)
                >
                    {icon(Icon::Folder)}
                    {t!(app, "Open a folder…")}
                </button>
                <button
                    class="button"
                    hidden=move || !app.settings.offers("learn")
                    on:click=move |_| course::learn(app)
                >
                    {icon(Icon::Book)}
                    {t!(app, "Learn TOSCA")}
                </button>
                {move || {
                    app.document
                        .status
                        .get()
                        .previous
                        .map(|name| {
                            view! {
                                <button
                                    class="button"
                                    hidden=!app.settings.offers("open")
                                    on:click=move |_| workspaces::go_back(app)
                                >
                                    {icon(Icon::Undo)}
                                    {t!(app, "Go back to {name}", name)}
                                </button>
                            }
                        })
                }}
                {move || {
                    let title = app.document.status.get().left_lesson?;
                    Some(
                        view! {
                            <button class="button" on:click=move |_| _ = course::take_up(app, |_| true)>
                                {icon(Icon::Undo)}
                                {t!(app, "Go on with {title}", title)}
                            </button>
                        },
                    )
                }}
            </div>
            {move || app.settings.offers("open").then(|| to_open(app))}
        }
    };
    view! {
        <div class="start" part="start">
            <div>
                {move || {
                    if app.document.readonly.get() {
                        view! { <p class="note">{t!(app, "No file is open.")}</p> }.into_any()
                    } else {
                        choices().into_any()
                    }
                }}
            </div>
        </div>
    }
    .into_any()
}

fn to_open(app: App) -> impl IntoView {
    view! {
        <p class="note">{t!(app, "Or drop files, a folder or a CSAR anywhere here, or paste YAML.")}</p>
        {recents(app)}
        <h3>{t!(app, "Examples")}</h3>
        <div class="examples">{EXAMPLES.iter().map(|one| example(app, one)).collect_view()}</div>
        <h3>{t!(app, "From real ecosystems")}</h3>
        <div class="examples">{ECOSYSTEMS.iter().map(|one| example(app, one)).collect_view()}</div>
    }
}

fn recents(app: App) -> impl IntoView {
    let shows_all = RwSignal::new(false);
    move || {
        let all = Some(app.persistence.recents.get()).filter(|all| !all.is_empty())?;
        let count = all.len();
        let shown = if shows_all.get() { count } else { FIRST_RECENTS };
        let more = (count > shown).then(|| {
            view! {
                <button class="button more-recents" on:click=move |_| shows_all.set(true)>
                    {t!(app, "Show all {count}", count)}
                </button>
            }
        });
        Some(view! {
            <h3>{t!(app, "Recent")}</h3>
            <ul class="recents" aria-label=t!(app, "Recent workspaces")>
                {all.into_iter().take(shown).map(|one| recent(app, one)).collect_view()}
            </ul>
            {more}
        })
    }
}

fn recent(app: App, Recent { id, label, when, is_edited, preview, .. }: Recent) -> AnyView {
    let preview: Preview = preview.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    let picture = if preview.tiles.is_empty() {
        view! { <span class="thumbnail">{icon(Icon::File)}</span> }.into_any()
    } else {
        thumbnail(&preview, 260.0)
    };
    let content =
        if preview.names.is_empty() { preview.size } else { format!("{}: {}", preview.size, preview.names.join(", ")) };
    let id = StoredValue::new(id);
    let label = StoredValue::new(label);
    let rename = move |_| recents::rename_workspace(app, id.get_value(), label.get_value());
    let forget = move |_| recents::forget_workspace(app, id.get_value(), &label.get_value());
    view! {
        <li>
            <button class="recent" on:click=move |_| app.host.with_value(|host| host.open_recent(&id.get_value()))>
                {picture}
                <strong>{label.get_value()}</strong>
                <span title=content.clone()>{content.clone()}</span>
                <small>{when}{is_edited.then(|| format!(" · {}", t!(app, "edited")))}</small>
            </button>
            <div>
                {tool(Icon::Pencil, t!(app, "Rename {label}", label = label.get_value()), rename)}
                {tool(Icon::Close, t!(app, "Forget {label}", label = label.get_value()), forget)}
            </div>
        </li>
    }
    .into_any()
}

/// Each is read in a task of its own, so that opening a file does not wait for them.
fn example(app: App, example: &'static Example) -> impl IntoView {
    let is_due = RwSignal::new(false);
    StoredValue::new_local(Timeout::new(30, move || is_due.set(true)));
    let content = move || {
        let preview =
            if is_due.get() { app.speak(|| Preview::of_first_view(&example.open())) } else { Preview::default() };
        view! {
            {thumbnail(&preview, 520.0)}
            <strong>{app.word(example.title)}</strong>
            <span>{app.word(example.about)}</span>
            <small>
                <span class="tag">{preview.language.unwrap_or_else(|| "…".into())}</span>
                {preview.size}
            </small>
            <small class="runs-on">{t!(app, "For {chosen}", chosen = app.word(example.runs_on))}</small>
        }
    };
    view! {
        <button class="example" on:click=move |_| workspaces::switch_to(app, Some(example.open().into()))>
            {content}
        </button>
    }
}
