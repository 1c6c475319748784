//! Offers the types that fit a wire that was let go over the background. Anything else that is done closes it.

use leptos::prelude::*;
use tosca_core::internal::{PaletteType, Point};
use web_sys::KeyboardEvent;

use crate::store::Store;
use crate::widgets::{Icon, focus, focus_within, glyph, icon, prose};

const MOST_SHOWN: usize = 60;
const SIZE: Point = Point::new(280.0, 330.0);

pub fn picker(store: Store) -> Option<impl IntoView> {
    let end = store.view.loose_end.get()?;
    let types = store
        .peek(|project| project.assistant().types_for(&end.source, &end.requirement))
        .filter(|types| !types.is_empty())?;
    let (camera, room) = (store.view.camera.get(), store.view.size.get() - SIZE);
    let at = camera.screen(end.at);
    let (title, end) = (format!("New node for `{}`", end.requirement), StoredValue::new(end));
    let (search, types) = (RwSignal::new(String::new()), StoredValue::new(types));
    let found = move || {
        let (mut types, wanted) = (types.get_value(), search.get());
        types.retain(|entry| entry.matches(&wanted));
        types.sort_by_cached_key(|entry| entry.rank(&wanted));
        types.into_iter().take(MOST_SHOWN)
    };
    let close = move || {
        store.view.element.get_untracked().into_iter().for_each(|canvas| focus(&canvas));
        store.view.loose_end.set(None);
    };
    let choose = move |type_name: &str| {
        let end = end.get_value();
        close();
        store.add_target(type_name, end);
    };
    let on_search_key = move |event: KeyboardEvent| {
        if event.key() == "Enter"
            && let Some(first) = found().next()
        {
            event.prevent_default();
            choose(&first.name);
        }
    };
    let row = move |entry: PaletteType| {
        view! { <button class="type" title=entry.name.clone() on:click=move |_| choose(&entry.name)>{glyph(entry.category)}<span><strong>{entry.label.clone()}</strong><small>{entry.description.clone()}</small></span></button> }
    };
    let element = NodeRef::<leptos::html::Div>::new();
    element.on_load(|element| focus_within(&element, "input"));
    Some(view! {
        <div class="picker" role="group" aria-label="Types that fit" node_ref=element style:left=format!("{}px", at.x.min(room.x).max(8.0)) style:top=format!("{}px", at.y.min(room.y).max(8.0)) on:keydown=move |event| if event.key() == "Escape" { close() }>
            <strong>{prose(&title)}</strong>
            <label class="search">{icon(Icon::Search)}<input type="search" placeholder="Search" aria-label="Search the types that fit" bind:value=search on:keydown=on_search_key /></label>
            <div>{move || found().map(row).collect_view()}</div>
        </div>
    })
}
