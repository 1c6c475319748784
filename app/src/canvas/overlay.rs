//! What is drawn over the cards: marks, nodes and wires that have gone, guides, and the grip of the selected wire.

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::overlays::Mark;
use tosca_diagram::scene::Card;

use crate::state::{Display, DocumentStore};
use crate::viewport::Viewport;
use crate::widgets::tone_class;

/// From afar, more words than this would only hide the drawing.
const MOST_MARKS: usize = 300;

/// A word in a pill, with its lower left corner or its middle at `at`. It keeps its size on screen when zoomed out.
fn mark(at: Point, is_centred: bool, word: &Mark) -> AnyView {
    let (label, Point { x: width, .. }) = word.lettering();
    let (x, y) = if is_centred { (-width / 2.0, -9.5) } else { (0.0, -19.0) };
    view! {
        <g transform=format!("translate({} {})", at.x, at.y)>
            <g class=format!("mark {}", tone_class(word.tone))>
                <rect x=x y=y width=width height="19" rx="6" />
                <text x=x + 8.0 y=y + 13.5>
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

fn ringed(node: String, rect: Rect, word: &Mark, ring: AnyView) -> AnyView {
    let mark = mark(rect.corner() + Point::new(8.0, 1.0), false, word);
    view! { <g data-marked=node>{ring}{mark}</g> }.into_any()
}

pub fn overlay(
    document: &'static DocumentStore,
    display: &'static Display,
    viewport: &'static Viewport,
    area: Memo<Rect>,
) -> impl IntoView {
    let marks = move || {
        let overlay = Some(display.overlay.get()).filter(|overlay| !overlay.marks.is_empty())?;
        let scene = display.scene.get();
        let marked = scene
            .cards_in(area.get())
            .into_iter()
            .filter_map(|index| Some((&scene.cards[index], document.speak(|| overlay.mark_on(&scene.cards[index]))?)));
        let one = |(card, word): (&std::sync::Arc<Card>, Mark)| {
            let rect = scene.ring(card.rect).shifted(viewport.gesture.with(|now| now.offset_of(&card.name)));
            ringed(card.name.clone(), rect, &word, outline(rect, format!("ring {}", tone_class(word.tone))))
        };
        Some(marked.take(MOST_MARKS).map(one).collect_view())
    };
    let gone = move || {
        let overlay = display.overlay.get();
        let wires = overlay.wires.iter().map(|(route, middle, word)| {
            view! {
                <g data-marked="wire">
                    <path class=format!("ring {}", tone_class(word.tone)) d=route.path.clone() />
                    {mark(*middle, true, word)}
                </g>
            }
        });
        let ghosts = overlay.ghosts.iter().map(|(rect, name, word)| {
            let ghost = view! {
                {outline(*rect, "ring error ghost".into())}
                <text class="ghost" x=rect.center().x y=rect.center().y + 5.0>
                    {name.clone()}
                </text>
            };
            ringed(name.clone(), *rect, word, ghost.into_any())
        });
        (wires.collect_view(), ghosts.collect_view())
    };
    let guides = move || {
        let guide = |Rect { x, y, width, height }| {
            let path = format!("M{x},{y} l{width},{height}");
            view! { <path class="guide" d=path /> }
        };
        viewport.guides.get().into_iter().map(guide).collect_view()
    };
    let grip = move || viewport.grip().map(|(_, at)| view! { <circle class="grip" cx=at.x cy=at.y r="6" /> });
    view! {
        <g
            class="overlay"
            aria-hidden="true"
            style=("--unzoom", move || (0.85 / viewport.sharp_zoom.get()).clamp(1.0, 2.4).to_string())
        >
            {marks}
            {gone}
            {guides}
            {grip}
        </g>
    }
}
