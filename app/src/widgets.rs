//! Small parts that several views share.

use leptos::prelude::*;
use tosca_core::internal::Category;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use crate::store::Store;

#[derive(Clone, Copy)]
pub enum Icon {
    Alert,
    Check,
    Close,
    Error,
    Folder,
    LeftPanel,
    Minus,
    Plus,
    Redo,
    RightPanel,
    Search,
    Trash,
    Undo,
}

pub fn icon(icon: Icon) -> impl IntoView {
    let path = match icon {
        Icon::Alert => "M12 4l9 16H3zM12 10v4.5M12 17.3h.01",
        Icon::Check => "M5 12.5l4.5 4.5L19 7.5",
        Icon::Close => "M6.5 6.5l11 11M17.5 6.5l-11 11",
        Icon::Error => "M12 3.5a8.5 8.5 0 1 0 0 17a8.5 8.5 0 0 0 0-17zM9.3 9.3l5.4 5.4M14.7 9.3l-5.4 5.4",
        Icon::Folder => "M3.5 6h6l2 2.5h9V19h-17z",
        Icon::LeftPanel => "M4 5h16v14H4zM9.5 5v14",
        Icon::Minus => "M6 12h12",
        Icon::Plus => "M6 12h12M12 6v12",
        Icon::Redo => "M15.5 5.5L20 10l-4.5 4.5M20 10H9a4.5 4.5 0 0 0 0 9h3",
        Icon::RightPanel => "M4 5h16v14H4zM14.5 5v14",
        Icon::Search => "M11 5a6 6 0 1 0 0 12a6 6 0 0 0 0-12zM15.5 15.5L20 20",
        Icon::Trash => "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7",
        Icon::Undo => "M8.5 5.5L4 10l4.5 4.5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
    };
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
}

/// A node's icon on its colour.
pub fn glyph(category: Category) -> impl IntoView {
    view! { <span class=format!("glyph {}", category.hue())><svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=category.icon() /></svg></span> }
}

/// A message, with the names in its backticks set apart.
pub fn prose(text: &str) -> impl IntoView + use<> {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            view! { <b class="quoted">{part.to_owned()}</b> }.into_any()
        } else {
            part.to_owned().into_any()
        }
    };
    text.split('`').enumerate().filter(|(_, part)| !part.is_empty()).map(part).collect_view()
}

/// The same, with a capital and a full stop.
pub fn sentence(text: &str) -> impl IntoView + use<> {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    prose(
        &first
            .chain(letters)
            .chain((!text.is_empty() && !text.ends_with(['.', '?'])).then_some('.'))
            .collect::<String>(),
    )
}

/// Moves the focus without scrolling the host page.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(element) = element.dyn_ref::<HtmlElement>() {
        let _ = element.focus_with_options(&options);
    }
}

pub fn focus_within(parent: &Element, selector: &str) {
    if let Ok(Some(element)) = parent.query_selector(selector) {
        focus(&element);
    }
}

/// A form over the rest of the element, which the shell makes inert meanwhile. A native modal
/// dialog would block the host page too.
pub fn dialog<S, C>(
    store: Store,
    title: &str,
    body: AnyView,
    verb: &'static str,
    submit: S,
    cancel: C,
) -> impl IntoView + use<S, C>
where
    S: Fn() + 'static,
    C: Fn() + Copy + 'static,
{
    let form = NodeRef::<leptos::html::Form>::new();
    form.on_load(|form| focus_within(&form, "input, select, textarea, .primary"));
    on_cleanup(move || {
        request_animation_frame(move || {
            store.view.element.try_get_untracked().flatten().into_iter().for_each(|canvas| focus(&canvas))
        })
    });
    let on_submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        submit();
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        event.stop_propagation();
        if event.key() == "Escape" {
            cancel();
        }
    };
    view! {
        <div class="scrim" tabindex="-1" on:keydown=on_key>
            <form class="dialog" role="dialog" aria-modal="true" aria-labelledby="dialog-title" node_ref=form on:submit=on_submit>
                <h2 id="dialog-title">{prose(title)}</h2>
                <div class="contents">{body}</div>
                <div class="buttons">
                    <button type="button" class="button" on:click=move |_| cancel()>"Cancel"</button>
                    <button class="button primary">{verb}</button>
                </div>
            </form>
        </div>
    }
}
