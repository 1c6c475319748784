//! What is drawn over the cards: marks, nodes and wires that have gone, guides, and the grip of the selected wire.

use leptos::prelude::*;
use tosca_core::internal::{Card, Mark, Point, Rect, text};

use crate::store::Store;

/// From afar, more words than this would only hide the drawing.
const MOST_MARKS: usize = 300;

/// A word in a pill, whose lower left corner is at `at`. It keeps its size on screen when zoomed out.
fn mark(at: Point, Mark { label, tone }: &Mark) -> AnyView {
    let label = text::shortened(label, 11.5, 200.0);
    view! {
        <g transform=format!("translate({} {})", at.x, at.y)>
            <g class=format!("mark {}", tone.as_str())>
                <rect y="-19" width=text::width(&label, 11.5) + 16.0 height="19" rx="6" />
                <text x="8" y="-5.5">
                    {label}
                </text>
            </g>
        </g>
    }
    .into_any()
}

fn outline(Rect { x, y, width, height }: Rect, class: String) -> AnyView {
    view! { <rect class=class x=x y=y width=width height=height rx="16" /> }.into_any()
}

pub fn overlay(store: Store, area: Memo<Rect>) -> impl IntoView {
    let marks = move || {
        let (overlay, scene) =
            (Some(store.overlay.get()).filter(|overlay| !overlay.marks.is_empty())?, store.scene.get());
        let marked = scene
            .cards_in(area.get())
            .into_iter()
            .filter_map(|index| Some((&scene.cards[index], overlay.marks.get(&scene.cards[index].name)?)));
        let one = |(card, word): (&std::sync::Arc<Card>, &Mark)| {
            let rect = card.rect.grown(6.0, 16.0).shifted(store.view.gesture.with(|now| now.offset_of(&card.name)));
            view! {
                <g data-marked=card
                    .name
                    .clone()>
                    {outline(rect, format!("ring {}", word.tone.as_str()))}
                    {mark(rect.corner() + Point::new(8.0, 1.0), word)}
                </g>
            }
        };
        Some(marked.take(MOST_MARKS).map(one).collect_view())
    };
    let gone = move || {
        let overlay = store.overlay.get();
        let wires = overlay.wires.iter().map(|(route, word)| {
            view! {
                <g data-marked="wire">
                    <path class=format!("ring {}", word.tone.as_str()) d=route.path.clone() />
                    {mark(route.along(0.5) + Point::new(8.0, -10.0), word)}
                </g>
            }
        });
        let ghosts = overlay.ghosts.iter().map(|(rect, name, word)| {
            view! {
                <g data-marked=name
                    .clone()>
                    {outline(*rect, "ring error ghost".into())}
                    <text class="ghost" x=rect.center().x y=rect.center().y + 5.0>
                        {name.clone()}
                    </text>{mark(rect.corner() + Point::new(8.0, 1.0), word)}
                </g>
            }
        });
        (wires.collect_view(), ghosts.collect_view())
    };
    let guides = move || {
        let guide = |Rect { x, y, width, height }| {
            let path = format!("M{x},{y} l{width},{height}");
            view! { <path class="guide" d=path /> }
        };
        store.view.guides.get().into_iter().map(guide).collect_view()
    };
    let grip = move || store.view.grip().map(|(_, at)| view! { <circle class="grip" cx=at.x cy=at.y r="6" /> });
    view! {
        <g
            class="overlay"
            aria-hidden="true"
            style=("--unzoom", move || (0.85 / store.view.sharp_zoom.get()).clamp(1.0, 3.0).to_string())
        >
            {marks}
            {gone}
            {guides}
            {grip}
        </g>
    }
}
