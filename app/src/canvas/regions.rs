//! What lies behind the cards: the frames of hosts and of open folds, and the regions of groups and locations.

use leptos::prelude::*;
use tosca_diagram::layout::Rect;
use tosca_diagram::regions::{LABEL, Region};
use tosca_diagram::scene::Frame;
use tosca_ide::selection::Selection;

use crate::actions::{edits, folds};
use crate::state::App;
use crate::widgets::{classes, hue_class, hue_name};

fn region_class(app: App, region: &Region) -> String {
    let is_selected = region.item.is_some() && app.selection.read().item == region.item;
    classes("region", [(hue_name(region.hue), true), ("collective", region.item.is_some()), ("selected", is_selected)])
}

pub fn boxes(app: App, regions: Memo<Vec<Region>>) -> impl IntoView {
    let shape = |Rect { x, y, width, height }: Rect, class: Option<String>| {
        view! { <rect class=class x=x y=y width=width height=height rx="15" /> }
    };
    let frames = move || {
        let frame = |frame: &Frame| shape(frame.rect, Some(format!("frame {}", hue_class(frame.category))));
        app.display.scene.read().frames.iter().map(frame).collect_view()
    };
    let region = move |region: &Region| {
        view! { <g class=region_class(app, region)>{region.boxes.iter().map(|rect| shape(*rect, None)).collect_view()}</g> }
    };
    (frames, move || regions.read().iter().map(region).collect_view())
}

/// They go over the edges, and take the pointer themselves.
pub fn headings(app: App, regions: Memo<Vec<Region>>) -> impl IntoView {
    let of_frame = move |frame: &Frame| {
        let fold = StoredValue::new(frame.fold.clone()?);
        let Rect { x, y, width, height } = frame.heading();
        let close = move |event: &web_sys::Event| {
            event.stop_propagation();
            event.prevent_default();
            folds::toggle(app, &fold.get_value());
        };
        Some(view! {
            <g
                class=format!("heading {}", hue_class(frame.category))
                role="button"
                tabindex="0"
                aria-label=t!(app, "Close {title}", title = frame.title)
                transform=format!("translate({} {})", x + 8.0, y + 5.0)
                on:pointerdown=move |event| close(&event)
                on:keydown=move |event| _ = matches!(event.key().as_str(), "Enter" | " ").then(|| close(&event))
            >
                <rect width=width - 12.0 height=height - 2.0 rx="12" />
                <path d="M7,12 h10" />
                <text x="25" y="17">
                    {frame.title.clone()}
                </text>
            </g>
        })
    };
    let of_region = move |region: &Region| {
        let label = |(rect, text): &(Rect, String)| {
            let item = region.item.clone();
            let select = move |event: web_sys::PointerEvent| {
                event.stop_propagation();
                item.clone().into_iter().for_each(|item| edits::select(app, Selection::item(item)));
            };
            view! {
                <g class=region_class(app, region) + " title" on:pointerdown=select>
                    <rect x=rect.x y=rect.y width=rect.width height=rect.height rx="4" />
                    <text x=rect.center().x y=rect.center().y + 4.2 font-size=LABEL>
                        {text.clone()}
                    </text>
                </g>
            }
        };
        region.labels.iter().map(label).collect_view()
    };
    (
        move || app.display.scene.read().frames.iter().filter_map(of_frame).collect_view(),
        move || regions.read().iter().map(of_region).collect_view(),
    )
}
