//! Menus: those that a button opens, and the one at the pointer.

use leptos::prelude::*;
use tosca_diagram::layout::Point;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use crate::actions::edits;
use crate::commands;
use crate::state::{App, Command, Groups};
use crate::viewport::focus;
use crate::widgets::{Icon, below, icon, popup, scroll_to};

pub fn menus(app: App) -> impl IntoView {
    let menu = move |title: &'static str, groups: fn(App) -> Groups| {
        let has_any = Memo::new(move |_| {
            app.settings.options.track();
            !untrack(|| commands::offered(app, groups(app))).is_empty()
        });
        move || has_any.get().then(|| menu_button(app, title, groups))
    };
    view! {
        <nav aria-label=t!(
            app, "Menus"
        )>
            {menu(t!(app, "File"), commands::file)}{menu(t!(app, "Edit"), commands::edit)}
            {menu(t!(app, "View"), commands::view)}
        </nav>
    }
}

pub fn menu_button(app: App, title: impl Into<Signal<String>>, groups: fn(App) -> Groups) -> AnyView {
    let title = title.into();
    let opened_at = RwSignal::new(None);
    let open = move |event: &web_sys::Event| {
        edits::settle(app);
        opened_at.set(Some(below(event)));
        app.dialogs.context_menu.set(Some((below(event), untrack(|| groups(app)))));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "ArrowDown" {
            event.prevent_default();
            open(&event);
        }
    };
    let is_open = move || {
        app.dialogs
            .context_menu
            .with(|menu| menu.as_ref().is_some_and(|(at, _)| Some(*at) == opened_at.get()))
            .to_string()
    };
    view! {
        <button
            class="menu-button"
            aria-haspopup="menu"
            aria-expanded=is_open
            on:click=move |event| open(&event)
            on:keydown=on_key
        >
            {title}
        </button>
    }
    .into_any()
}

pub fn menu(app: App, (at, groups): (Point, Groups)) -> AnyView {
    let close = move || app.dialogs.context_menu.set(None);
    popup(app, Some(at), close, move |leave| {
        let row = move |Command { label, shortcut, is_enabled, is_checked, act, .. }| {
            let choose = move |_| {
                leave.run(());
                act(app);
            };
            view! {
                <button
                    role=if is_checked.is_some() { "menuitemcheckbox" } else { "menuitem" }
                    aria-checked=is_checked.map(|on| on.to_string())
                    disabled=!is_enabled
                    on:click=choose
                >
                    {icon(Icon::Check)}
                    <span>{label}</span>
                    <kbd aria-hidden="true">{shortcut}</kbd>
                </button>
            }
        };
        let on_key = move |event: KeyboardEvent| {
            if let key @ ("ArrowDown" | "ArrowUp") = event.key().as_str() {
                event.prevent_default();
                step(&event_target(&event), key == "ArrowDown");
            }
        };
        let group = move |commands: Vec<Command>| view! { <div role="group">{commands.into_iter().map(row).collect_view()}</div> };
        view! {
            <div role="menu" part="menu" tabindex="-1" aria-label=t!(app, "Commands") on:keydown=on_key>
                {untrack(|| commands::offered(app, groups)).into_iter().map(group).collect_view()}
            </div>
        }
        .into_any()
    })
}

/// Moves the focus to the next or the previous item.
fn step(from: &Element, forward: bool) -> Option<()> {
    let found = from.closest("[role=menu]").ok()??.query_selector_all("button:enabled").ok()?;
    let mut items: Vec<Element> = (0..found.length()).filter_map(|index| found.item(index)?.dyn_into().ok()).collect();
    if !forward {
        items.reverse();
    }
    let next = items.iter().skip_while(|item| *item != from).nth(1).or(items.first())?;
    focus(next);
    scroll_to(next)
}
