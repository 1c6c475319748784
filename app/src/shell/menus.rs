//! The File, Edit and View menus.

use leptos::prelude::*;
use tosca_core::internal::Picture;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusEvent, KeyboardEvent};

use super::start::{NEW_1_3, NEW_2_0, NEW_BLUEPRINT};
use crate::store::{Store, Theme};
use crate::widgets::{Icon, focus, focus_within, icon};

struct Item {
    label: String,
    shortcut: &'static str,
    is_enabled: bool,
    /// `None` for an item that is not a switch.
    is_checked: Option<bool>,
    act: fn(Store),
}

fn item(label: impl Into<String>, shortcut: &'static str, is_enabled: bool, act: fn(Store)) -> Item {
    Item { label: label.into(), shortcut, is_enabled, is_checked: None, act }
}

/// Groups of items, with a line between each two.
type Groups = Vec<Vec<Item>>;

fn file(store: Store) -> Groups {
    let (status, can_open) = (store.status.get(), !store.readonly.get());
    let mut opening = vec![
        item("New TOSCA 1.3 template", "", can_open, |store| store.start(&[NEW_1_3], true)),
        item("New TOSCA 2.0 template", "", can_open, |store| store.start(&[NEW_2_0], true)),
        item("New Cloudify blueprint", "", can_open, |store| store.start(&[NEW_BLUEPRINT], true)),
        item("Open…", "Ctrl+O", can_open, |store| store.pick(true, Store::offer)),
        item("Examples", "", can_open && status.is_open, |store| store.switch_to(None)),
    ];
    opening.extend(status.previous.map(|name| item(format!("Go back to {name}"), "", can_open, Store::go_back)));
    vec![
        opening,
        vec![
            item("Add files to the workspace…", "", can_open && status.is_open, |store| {
                store.pick(true, Store::add_files)
            }),
            item("Check with input values…", "", status.is_open, |store| store.pick(false, Store::use_inputs)),
        ],
        vec![
            item("Export the main file", "Ctrl+S", status.is_open, Store::export_yaml),
            item("Export as CSAR", "", status.is_open, Store::export_csar),
            item("Export as SVG", "", status.is_open, |store| store.export_picture(Picture::Svg, "svg")),
            item("Export as Mermaid", "", status.is_open, |store| store.export_picture(Picture::Mermaid, "mmd")),
            item("Export as DOT", "", status.is_open, |store| store.export_picture(Picture::Dot, "dot")),
        ],
    ]
}

fn edit(store: Store) -> Groups {
    let (status, can_write) = (store.status.get(), !store.readonly.get());
    let has_selection = !store.selection.read().is_empty();
    let can_import_locations = store.read(|project| project.assistant().can_import_locations()) == Some(true);
    let is_before =
        |title: &str| store.is_editable() && status.language.is_some_and(|own| own.starts_with("TOSCA") && own < title);
    let saves_layout = item("Save layout in file", "", store.is_editable(), |store| {
        store.set_saves_layout(!store.status.get_untracked().saves_layout)
    });
    vec![
        vec![
            item("Undo", "Ctrl+Z", can_write && status.can_undo, |store| _ = store.undo()),
            item("Redo", "Ctrl+Shift+Z", can_write && status.can_redo, |store| _ = store.redo()),
        ],
        vec![
            item("Select all", "Ctrl+A", status.is_open, Store::select_all),
            item(
                "Duplicate",
                "Ctrl+D",
                store.is_editable() && !store.selection.read().nodes.is_empty(),
                Store::duplicate,
            ),
            item("Delete", "Del", store.is_editable() && has_selection, |store| {
                store.delete(&store.selection.get_untracked())
            }),
        ],
        vec![
            item("Tidy the layout", "", store.is_editable(), Store::tidy),
            Item { is_checked: Some(status.saves_layout), ..saves_layout },
        ],
        vec![
            item("Import the location types", "", store.is_editable() && can_import_locations, Store::import_locations),
            item("Convert to TOSCA 1.3", "", is_before("TOSCA 1.3"), |store| store.convert("tosca_simple_yaml_1_3")),
            item("Convert to TOSCA 2.0", "", is_before("TOSCA 2.0"), |store| store.convert("tosca_2_0")),
        ],
    ]
}

fn view(store: Store) -> Groups {
    fn choose(store: Store, theme: Theme) {
        store.preferences.update(|preferences| preferences.theme = Some(theme));
    }
    let (is_open, now) = (store.status.get().is_open, store.preferences.get().theme.unwrap_or(store.host_theme.get()));
    let theme = |label, theme, act| Item { is_checked: Some(now == theme), ..item(label, "", true, act) };
    vec![
        vec![
            item("Fit", "F", is_open, |store| store.view.fit()),
            item("Zoom in", "+", is_open, |store| store.view.zoom_by(1.25)),
            item("Zoom out", "−", is_open, |store| store.view.zoom_by(0.8)),
        ],
        vec![
            theme("Light theme", Theme::Light, |store| choose(store, Theme::Light)),
            theme("Dark theme", Theme::Dark, |store| choose(store, Theme::Dark)),
            theme("System theme", Theme::Auto, |store| choose(store, Theme::Auto)),
        ],
    ]
}

pub fn menus(store: Store) -> impl IntoView {
    let open = RwSignal::new(None);
    view! { <nav>{menu(store, open, "File", file)}{menu(store, open, "Edit", edit)}{menu(store, open, "View", view)}</nav> }
}

fn menu(
    store: Store,
    open: RwSignal<Option<&'static str>>,
    title: &'static str,
    groups: fn(Store) -> Groups,
) -> impl IntoView {
    let holder = NodeRef::<leptos::html::Div>::new();
    let is_open = Memo::new(move |_| open.get() == Some(title));
    let set_open = move |to: bool| {
        holder.get_untracked().into_iter().for_each(|holder| focus_within(&holder, "button"));
        open.set(to.then_some(title));
    };
    let leave = move |event: FocusEvent| {
        let next = event.related_target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
        if is_open.get_untracked() && !holder.get_untracked().is_some_and(|holder| holder.contains(next.as_ref())) {
            open.set(None);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "Escape" if is_open.get_untracked() => set_open(false),
            "ArrowDown" if !is_open.get_untracked() => set_open(true),
            key @ ("ArrowDown" | "ArrowUp") => holder
                .get_untracked()
                .into_iter()
                .for_each(|holder| step(&holder, &event_target(&event), key == "ArrowDown")),
            _ => return,
        }
        event.prevent_default();
    };
    let row = move |Item { label, shortcut, is_enabled, is_checked, act }| {
        let choose = move |_| {
            set_open(false);
            act(store);
        };
        view! {
            <button role=if is_checked.is_some() { "menuitemcheckbox" } else { "menuitem" } aria-checked=is_checked.map(|on| on.to_string()) disabled=!is_enabled on:click=choose>
                {icon(Icon::Check)}<span>{label}</span><kbd aria-hidden="true">{shortcut}</kbd>
            </button>
        }
    };
    let group = move |items: Vec<Item>| view! { <div role="group">{items.into_iter().map(row).collect_view()}</div> };
    view! {
        <div class="menu" node_ref=holder on:focusout=leave on:keydown=on_key>
            <button aria-haspopup="menu" aria-expanded=move || is_open.get().to_string() on:click=move |_| set_open(!is_open.get_untracked())>{title}</button>
            {move || is_open.get().then(|| view! { <div role="menu" tabindex="-1" aria-label=title>{groups(store).into_iter().map(group).collect_view()}</div> })}
        </div>
    }
}

/// Moves the focus to the next or the previous item.
fn step(holder: &Element, from: &Element, forward: bool) {
    let Ok(found) = holder.query_selector_all("[role=menu] button:enabled") else { return };
    let mut items: Vec<Element> = (0..found.length()).filter_map(|index| found.item(index)?.dyn_into().ok()).collect();
    if !forward {
        items.reverse();
    }
    items.iter().skip_while(|item| *item != from).nth(1).or(items.first()).into_iter().for_each(focus);
}
