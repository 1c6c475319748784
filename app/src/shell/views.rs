//! The bar that chooses what the middle of the page shows.

use leptos::prelude::*;
use tosca_core::internal::Flavour;

use crate::store::Store;

/// It takes no room unless there is something to choose.
pub fn views(store: Store) -> impl IntoView {
    let flavours =
        Memo::new(move |_| store.read(|project| (project.flavours(), project.main().to_owned())).unwrap_or_default());
    let facts = Memo::new(move |_| {
        let read = store.read(|project| {
            let assistant = project.assistant();
            [assistant.has_own_types(), assistant.is_library(), assistant.locations().iter().any(Option::is_some)]
        });
        read.unwrap_or_default()
    });
    let tab = move |label: &'static str, types: bool| {
        view! { <button aria-pressed=move || (store.shows_types.get() == types).to_string() on:click=move |_| store.shows_types.set(types)>{label}</button> }
    };
    let chooser = move || {
        let (all, main) = Some(flavours.get()).filter(|(all, _)| all.len() > 1)?;
        let option =
            |Flavour { path, label }| view! { <option prop:selected=path == main value=path.clone()>{label}</option> };
        let options = all.into_iter().map(option).collect_view();
        Some(
            view! { <label>"Showing"<select aria-label="Topology shown" on:change=move |event| store.show_topology(&event_target_value(&event))>{options}</select></label> },
        )
    };
    move || {
        let [has_types, is_library, has_locations] = facts.get();
        let is_needed =
            has_types || has_locations || store.shows_types.get() || flavours.with(|(all, _)| all.len() > 1);
        is_needed.then(|| view! {
            <div class="views">
                {(has_types || store.shows_types.get_untracked()).then(|| view! { <div class="segments" role="group" aria-label="View">{tab("Topology", false)}{tab("Types", true)}</div> })}
                {chooser}
                <span class="gap"></span>
                {(has_locations && !store.shows_types.get()).then(|| view! {
                    <button class="button small" aria-pressed=move || store.preferences.get().by_location.to_string() on:click=move |_| store.group_by_location()>"Group by location"</button>
                })}
                {(is_library && !store.readonly.get()).then(|| view! { <button class="button small primary" on:click=move |_| store.use_in_topology()>"Use in a new topology"</button> })}
            </div>
        })
    }
}
