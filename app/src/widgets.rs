//! Small parts that several views share.

use leptos::prelude::*;
use tosca_analysis::dialect::Category;
use tosca_diagram::layout::Point;
use tosca_diagram::overlays::Tone;
use tosca_diagram::scene::look::{self, Hue, Line};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::actions::questions;
use crate::state::App;
use crate::viewport::{focus, focus_within};

#[derive(Clone, Copy)]
pub enum Icon {
    Alert,
    Back,
    Book,
    Check,
    Chevron,
    Close,
    Error,
    File,
    Folder,
    Function,
    Grow,
    More,
    Pencil,
    LeftPanel,
    Minus,
    Plus,
    Redo,
    RightPanel,
    Search,
    Shrink,
    Trash,
    Undo,
}

pub fn icon(icon: Icon) -> impl IntoView {
    let path = match icon {
        Icon::Alert => "M12 4l9 16H3zM12 10v4.5M12 17.3h.01",
        Icon::Back => "M14.5 6l-6 6l6 6",
        Icon::Chevron => "M9.5 6l6 6l-6 6",
        Icon::File => "M6.5 3.5h7l4 4v13h-11zM13.5 3.5v4h4",
        Icon::Function => "M17 5c-3-1-4 1-4.5 4l-1 6c-.5 3-1.5 5-4.5 4M8.5 10.5h7.5",
        Icon::Grow => "M5 4.5h14M12 20V9M7.5 13.5L12 9l4.5 4.5",
        Icon::Shrink => "M5 4.5h14M12 9v11M7.5 15.5L12 20l4.5-4.5",
        Icon::More => "M5 11.3a.7 .7 0 1 0 .01 0M12 11.3a.7 .7 0 1 0 .01 0M19 11.3a.7 .7 0 1 0 .01 0",
        Icon::Pencil => "M5 19l1-4.5l9.5-9.5l3.5 3.5l-9.5 9.5z",
        Icon::Book => "M12 7c-2-2-5-2.5-8.5-2v13c3.5-.5 6.5 0 8.5 2c2-2 5-2.5 8.5-2V5C17 4.5 14 5 12 7v13",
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
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
}

/// A node's icon on its colour.
pub fn glyph(category: Category) -> impl IntoView {
    view! {
        <span class=format!("glyph {}", hue_class(category))>
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d=look::icon(category) />
            </svg>
        </span>
    }
}

/// The host's image for a type, or else the glyph. As an `img`, even an SVG runs no script and loads nothing.
pub fn type_icon(category: Category, image: Option<String>) -> AnyView {
    let Some(address) = image else { return glyph(category).into_any() };
    let is_broken = RwSignal::new(false);
    let shown = move || match is_broken.get() {
        true => glyph(category).into_any(),
        false => view! {
            <img
                class="glyph"
                src=address.clone()
                alt=""
                draggable="false"
                referrerpolicy="no-referrer"
                on:error=move |_| _ = is_broken.try_set(true)
            />
        }
        .into_any(),
    };
    shown.into_any()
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
            .chain((!text.is_empty() && !text.ends_with(['.', '?', '!', '。', '？'])).then_some('.'))
            .collect::<String>(),
    )
}

/// A form over the rest of the element, which the shell makes inert meanwhile. A native modal
/// dialog would block the host page too.
pub fn dialog(app: App, title: &str, body: AnyView, verb: &'static str, submit: impl Fn() + 'static) -> AnyView {
    dialog_with(
        app,
        title,
        body,
        (t!(app, "Cancel"), view! { <button class="button primary">{verb}</button> }.into_any()),
        submit,
    )
}

/// The same, with another word for leaving it and a main button of its own.
pub fn dialog_with(
    app: App,
    title: &str,
    body: AnyView,
    (leave, main): (&'static str, AnyView),
    submit: impl Fn() + 'static,
) -> AnyView {
    let (cancel, submit, before): (_, Box<dyn Fn()>, _) =
        (move || questions::cancel_dialog(app), Box::new(submit), StoredValue::new_local(app.viewport.focused()));
    let form = NodeRef::<leptos::html::Form>::new();
    form.on_load(|form| focus_within(&form, "input, select, textarea, .grades button, .primary"));
    on_cleanup(move || {
        let before = before.try_get_value().flatten();
        request_animation_frame(move || app.viewport.return_focus(before));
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
        <div
            class="scrim"
            role="dialog"
            aria-modal="true"
            aria-labelledby="dialog-title"
            tabindex="-1"
            on:keydown=on_key
        >
            <form class="dialog" part="dialog" node_ref=form on:submit=on_submit>
                <h2 id="dialog-title">{prose(title)}</h2>
                <div class="contents">{body}</div>
                <div class="buttons">
                    <button type="button" class="button" on:click=move |_| cancel()>
                        {leave}
                    </button>
                    {main}
                </div>
            </form>
        </div>
    }
    .into_any()
}

/// Something that floats at a point of the window, or else at the top, until the user does anything else.
/// `body` is given the way to close it, which puts the focus back where it was.
pub fn popup(
    app: App,
    at: Option<Point>,
    close: impl Fn() + Send + Sync + 'static,
    body: impl FnOnce(Callback<()>) -> AnyView,
) -> AnyView {
    let viewport = &app.viewport;
    let element = NodeRef::<leptos::html::Div>::new();
    let before = StoredValue::new_local(viewport.focused());
    let leave = Callback::new(move |()| {
        before.get_value().into_iter().for_each(|before| focus(&before));
        close();
    });
    element.on_load(move |element| {
        let Some(root) = viewport.root().map(|root| root.get_bounding_client_rect()) else { return };
        let room = Point::new(
            root.width() - f64::from(element.offset_width()),
            root.height() - f64::from(element.offset_height()),
        );
        let at = at.map_or(Point::new(room.x / 2.0, 70.0), |at| at - Point::new(root.x(), root.y()));
        _ = HtmlElement::style(&element).set_property(
            "translate",
            &format!("{:.0}px {:.0}px", at.x.min(room.x - 8.0).max(8.0), at.y.min(room.y - 8.0).max(8.0)),
        );
        focus_within(&element, "input, button:enabled");
    });
    let on_key = move |event: web_sys::KeyboardEvent| {
        event.stop_propagation();
        if matches!(event.key().as_str(), "Escape" | "Tab") {
            event.prevent_default();
            leave.run(());
        }
    };
    // Unlike `pointerdown`, this is not sent on for the second half of the double click that opened it.
    let on_press = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        leave.run(());
    };
    view! {
        <div class="backdrop" on:mousedown=on_press on:contextmenu=|event| event.prevent_default()></div>
        <div
            class="popup"
            role="region"
            aria-label=t!(app, "Choices")
            node_ref=element
            on:keydown=on_key
            on:contextmenu=|event| event.prevent_default()
        >
            {body(leave)}
        </div>
    }
    .into_any()
}

/// A button that is only an icon.
pub fn tool(picture: Icon, label: String, act: impl Fn(web_sys::MouseEvent) + 'static) -> AnyView {
    let act: Box<dyn Fn(web_sys::MouseEvent)> = Box::new(act);
    view! {
        <button type="button" class="icon-button tool" aria-label=label.clone() title=label on:click=act>
            {icon(picture)}
        </button>
    }
    .into_any()
}

/// Nothing, if there are no items.
pub fn list(items: &[String]) -> AnyView {
    let rows = items.iter().take(200).map(|item| view! { <li>{prose(item)}</li> }).collect_view();
    (!items.is_empty())
        .then(|| {
            view! {
                <ul class="items" tabindex="0">
                    {rows}
                </ul>
            }
        })
        .into_any()
}

/// The point under the element that an event is handled on, in the window.
pub fn below(event: &web_sys::Event) -> Point {
    let rect = event
        .current_target()
        .and_then(|target| target.dyn_into::<Element>().ok())
        .map(|element| element.get_bounding_client_rect());
    rect.map(|rect| Point::new(rect.left(), rect.bottom() + 4.0)).unwrap_or_default()
}

/// Scrolls the list that an item is in, and not the host page.
pub fn scroll_to(item: &Element) -> Option<()> {
    let list = item.closest("[role=listbox], [role=menu], .steps").ok()??;
    let inner = item.get_bounding_client_rect();
    let outer = list.get_bounding_client_rect();
    list.set_scroll_top(
        list.scroll_top() + ((inner.bottom() - outer.bottom()).max(0.0) + (inner.top() - outer.top()).min(0.0)) as i32,
    );
    Some(())
}

pub fn classes<const N: usize>(base: &str, flags: [(&str, bool); N]) -> String {
    flags.into_iter().filter(|(_, on)| *on).fold(base.into(), |all: String, (name, _)| all + " " + name)
}

/// An id that no other element has.
pub fn new_id() -> String {
    static LAST: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    format!("id-{}", LAST.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
}

/// The class that gives a category its colour in each theme.
pub fn hue_class(category: Category) -> &'static str {
    hue_name(Hue::of(category))
}

pub fn hue_name(hue: Hue) -> &'static str {
    match hue {
        Hue::Violet => "violet",
        Hue::Blue => "blue",
        Hue::Orange => "orange",
        Hue::Teal => "teal",
        Hue::Pink => "pink",
        Hue::Olive => "olive",
        Hue::Slate => "slate",
    }
}

pub fn line_class(line: Line) -> &'static str {
    match line {
        Line::Hosts => "hosts",
        Line::Connects => "connects",
        Line::Attaches => "attaches",
        Line::Depends => "depends",
        Line::Locates => "locates",
        Line::Other => "other",
        Line::Success => "on-success",
        Line::Failure => "on-failure",
    }
}

pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "good",
        Tone::Warning => "warning",
        Tone::Error => "error",
        Tone::Accent => "accent",
    }
}
