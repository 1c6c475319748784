//! A frame around the nodes of each location.

use std::collections::BTreeMap;

use leptos::prelude::*;
use tosca_core::internal::Rect;

use crate::store::Store;

pub fn regions(store: Store) -> impl IntoView {
    let locations = Memo::new(move |_| {
        store
            .read(|project| project.assistant().locations())
            .filter(|_| store.preferences.get().by_location)
            .unwrap_or_default()
    });
    move || {
        let (locations, scene) = (Some(locations.get()).filter(|all| !all.is_empty())?, store.scene.get());
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (card, location) in scene.cards.iter().zip(locations).filter_map(|(card, location)| Some((card, location?)))
        {
            members
                .entry(location)
                .or_default()
                .push(card.rect.shifted(store.view.gesture.with(|now| now.offset_of(&card.name))));
        }
        let frame = |(location, cards): (String, Vec<Rect>)| {
            let Rect { x, y, width, height } = Rect::holding(cards)?.grown(24.0, 30.0);
            Some(view! {
                <g class="region">
                    <rect x=x y=y - 22.0 width=width height=height + 22.0 rx="18" />
                    <text x=x + 16.0 y=y + 2.0>{location}</text>
                </g>
            })
        };
        Some(members.into_iter().map(frame).collect_view())
    }
}
