//! Frames under the cards: around a host and its guests, a group's members, and the nodes of a location.

use std::collections::BTreeMap;

use leptos::prelude::*;
use tosca_analysis::dialect::Category;
use tosca_analysis::model::{Item, Part};
use tosca_diagram::layout::Rect;
use tosca_diagram::overlays::Covering;
use tosca_diagram::scene::text;
use tosca_ide::overview;
use tosca_ide::selection::Selection;

use crate::actions::edits;
use crate::state::App;
use crate::widgets::hue_class;

pub fn regions(app: App) -> impl IntoView {
    let frames = move || {
        let frame = |(Rect { x, y, width, height }, category): (Rect, Category)| {
            let class = format!("frame {}", hue_class(category));
            view! { <rect class=class x=x y=y width=width height=height rx="18" /> }
        };
        app.display.scene.read().frames.iter().copied().map(frame).collect_view()
    };
    // A selected policy is framed too.
    let framed = Memo::new(move |_| {
        let preferences = app.settings.preferences.get();
        let selected = app.selection.read().item.clone();
        let mut locations = BTreeMap::<_, Vec<_>>::new();
        let located = app
            .document
            .read(|project| preferences.by_location.then(|| overview::locations(project.topology())))
            .flatten()
            .unwrap_or_default();
        for (card, location) in app
            .display
            .scene
            .read_untracked()
            .cards
            .iter()
            .zip(located)
            .filter_map(|(card, location)| Some((card, location?)))
        {
            locations.entry(location).or_default().push(card.name.clone());
        }
        let is_shown = |item: &Item| {
            (preferences.shows_groups && matches!(item, Item::Part(Part::Group, _))) || selected.as_ref() == Some(item)
        };
        let coverings = app.display.coverings.get().into_iter().filter(|covering| is_shown(&covering.item));
        let named = coverings.map(|Covering { item, nodes }| {
            (format!("{} {}", item.noun(), item.name().unwrap_or_default()), Some(item), nodes)
        });
        locations.into_iter().map(|(name, nodes)| (name, None, nodes)).chain(named).collect::<Vec<_>>()
    });
    let regions = move || {
        let all = Some(framed.get()).filter(|all| !all.is_empty())?;
        let scene = app.display.scene.get();
        let mut labels = Vec::<Rect>::new();
        let region = |(label, item, nodes): (String, Option<Item>, Vec<String>)| {
            let cards = nodes.iter().filter_map(|name| {
                Some(scene.card(name)?.rect.shifted(app.viewport.gesture.with(|now| now.offset_of(name))))
            });
            let mut rect = Rect::holding(cards)?.grown(20.0, 26.0);
            // Frames with the same corner stand one inside the other.
            let label_of =
                |rect: Rect| Rect { y: rect.y - 22.0, width: text::width(&label, 13.0) + 24.0, height: 22.0, ..rect };
            while labels.iter().any(|other| other.overlaps(label_of(rect))) {
                rect = Rect { y: rect.y - 18.0, height: rect.height + 18.0, ..rect }.grown(6.0, 6.0);
            }
            labels.push(label_of(rect));
            let (Rect { x, y, width, height }, is_selected, is_item) =
                (rect, item.is_some() && app.selection.read().item == item, item.is_some());
            let select = move |event: web_sys::PointerEvent| {
                event.stop_propagation();
                item.clone().into_iter().for_each(|item| edits::select(app, Selection::item(item)));
            };
            Some(view! {
                <g class="region" class:collective=is_item class:selected=is_selected>
                    <rect x=x y=y - 22.0 width=width height=height + 22.0 rx="18" />
                    <text x=x + 16.0 y=y on:pointerdown=select>
                        {label}
                    </text>
                </g>
            })
        };
        Some(all.into_iter().map(region).collect_view())
    };
    view! {
        {frames}
        {regions}
    }
}
