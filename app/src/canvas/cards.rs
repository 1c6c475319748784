//! A node's card and its ports, as SVG.

use leptos::prelude::*;
use tosca_analysis::diagnostic::counted;
use tosca_analysis::dialect::Category;
use tosca_analysis::model::{Item, Part};
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::scene::{Card, Handle, Pill, PortState, Side, TEXT_LEFT, look, text};

use crate::actions::{navigation, new_nodes};
use crate::state::App;
use crate::viewport::{Gesture, Hit};
use crate::widgets::{below, classes, hue_class};

pub fn card(app: App, name: String) -> impl IntoView {
    let view = app.viewport;
    let name = StoredValue::new(name);
    let card = Memo::new(move |_| app.display.scene.with(|scene| scene.card(&name.read_value()).cloned()));
    let corner = Memo::new(move |_| {
        card.get().map_or_else(Point::default, |card| card.rect.corner())
            + view.gesture.with(|now| now.offset_of(&name.read_value()))
    });
    let is_selected = Memo::new(move |_| app.selection.with(|selection| selection.nodes.contains(&name.read_value())));
    let wiring = Memo::new(move |_| {
        view.gesture.with(|now| match now {
            Gesture::Wiring { source, handle, over, .. } => (
                Some(handle.clone()).filter(|_| *source == *name.read_value()),
                over.node() == Some(&name.read_value()),
            ),
            _ => (None, false),
        })
    });
    let pointed = Memo::new(move |_| {
        view.hover.with(|hover| Some(hover.clone()).filter(|hover| hover.node() == Some(&name.read_value())))
    });
    let class = move || {
        let (fits, (source, is_under)) = (view.offer(&name.read_value()).map(|offer| offer.is_ok()), wiring.get());
        let is_source = source.is_some();
        let flags = [
            ("selected", is_selected.get() || is_source),
            ("pointed", pointed.get().is_some() || (is_under && !is_source)),
            ("fits", fits == Some(true)),
            (
                "dim",
                (fits == Some(false) && !is_source)
                    || app
                        .display
                        .overlay
                        .with(|overlay| overlay.dims_others && !overlay.marks.contains_key(&*name.read_value())),
            ),
        ];
        classes("card", flags)
    };
    let ports = move || {
        let (offered, (dragged, _)) =
            (view.offer(&name.read_value()).and_then(Result::ok).unwrap_or_default(), wiring.get());
        let pills = card.get().map(|card| view.pills(&card)).unwrap_or_default();
        let drawn = |pill: Pill| {
            let is_offered = matches!(&pill.handle, Handle::Port(name) if offered.contains(name));
            let fits = pill.side == Side::Capability && is_offered;
            let is_pointed = match pointed.get() {
                Some(Hit::Port { side, handle, .. }) => side == pill.side && handle == pill.handle,
                _ => false,
            };
            let is_dragged = pill.side == Side::Requirement && dragged.as_ref() == Some(&pill.handle);
            port(app, name, is_selected, pill, fits, is_pointed || is_dragged)
        };
        pills.into_iter().map(drawn).collect_view()
    };
    let policies = Memo::new(move |_| {
        let all = app.display.coverings.read();
        let own = all.iter().filter(|covering| {
            matches!(covering.item, Item::Part(Part::Policy, _)) && covering.nodes.contains(&name.read_value())
        });
        own.filter(|_| app.settings.preferences.read().shows_groups)
            .filter_map(|covering| covering.item.name().map(String::from))
            .collect::<Vec<_>>()
    });
    let badge =
        move || policies.with(|names| Some(policy_badge(card.get().filter(|_| !names.is_empty())?.rect.width, names)));
    let spoken = move || {
        let mark = app.display.overlay.read().marks.get(&*name.read_value()).map(|mark| mark.label.clone());
        let policies = policies.get().into_iter().map(|policy| format!("policy {policy}"));
        card.get().map(|card| {
            [described(&card, &card.subtitle)].into_iter().chain(mark).chain(policies).collect::<Vec<_>>().join(", ")
        })
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            navigation::select_and_show(app, &name.get_value());
        }
    };
    view! {
        <g class=class transform=move || corner.with(|corner| format!("translate({} {})", corner.x, corner.y))>
            <g
                class="face"
                tabindex="0"
                role="button"
                data-node=name.get_value()
                aria-pressed=move || is_selected.get().to_string()
                aria-label=spoken
                on:keydown=on_key
            >
                {move || card.get().map(|card| face(&card))}
            </g>
            {badge}
            {ports}
        </g>
    }
}

pub fn described(card: &Card, type_name: &str) -> String {
    let counts = [(card.errors, "error"), (card.warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
    format!("{}, {type_name}, {}", card.name, if counts.is_empty() { "no problems".into() } else { counts.join(", ") })
}

/// A flag on the card's right edge, which names the first policy that applies to it.
fn policy_badge(left: f64, names: &[String]) -> AnyView {
    let more = if names.len() > 1 { format!(" +{}", names.len() - 1) } else { String::new() };
    let label = text::shortened(&names[0], 10.5, 84.0) + &more;
    let width = text::width(&label, 10.5) + 27.0;
    view! {
        <g class="policy" aria-hidden="true" transform=format!("translate({} 9)", left - 12.0)>
            <rect width=width height="17" rx="5" />
            <path transform="translate(4 2) scale(.54)" d=look::icon(Category::Security) />
            <text x="20" y="12.3">
                {label}
            </text>
        </g>
    }
    .into_any()
}

fn face(card: &Card) -> impl IntoView + use<> {
    let Rect { width, height, .. } = card.rect;
    let (kind, count) = if card.errors > 0 { ("badge error", card.errors) } else { ("badge warning", card.warnings) };
    let badge = (count > 0).then(|| {
        view! {
            <g class=kind transform=format!("translate({} {})", width - 24.0, height / 2.0)>
                <circle r="10" />
                <text y="3.9">{if count > 9 { "9+".into() } else { count.to_string() }}</text>
            </g>
        }
    });
    view! {
        <rect class="halo" x="-3" y="-3" width=width + 6.0 height=height + 6.0 rx="15" />
        <rect class="body" class:unknown=!card.type_is_known width=width height=height rx="12" />
        <g class=format!("glyph {}", hue_class(card.category))>
            <rect x="14" y="21" width="34" height="34" rx="9" />
            <path transform="translate(21 28) scale(.833)" d=look::icon(card.category) />
        </g>
        <text class="name" x=TEXT_LEFT y="36">
            {card.title.clone()}
        </text>
        " "
        <text class="type" x=TEXT_LEFT y="52">
            {card.subtitle.clone()}
        </text>
        " "
        {badge}
    }
}

/// The keyboard reaches the requirements of the card that is selected.
fn port(
    app: App,
    node: StoredValue<String>,
    is_selected: Memo<bool>,
    pill: Pill,
    fits: bool,
    is_control_or_bidi: bool,
) -> impl IntoView {
    let is_usable = move || pill.side == Side::Requirement && is_selected.get() && app.document.is_editable();
    let state = ["", ", filled", ", unfilled"][pill.state as usize];
    let (requirement, spoken) = match &pill.handle {
        Handle::Port(name) => (Some(name.clone()), format!("requirement {name}{state}")),
        Handle::AnyRequirement => (Some(String::new()), "a new wire".into()),
        Handle::Fold => (None, "other requirements".into()),
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            match requirement.clone() {
                Some(requirement) => {
                    new_nodes::choose_target(app, node.get_value(), requirement, None, Some(below(&event)))
                }
                None => {
                    app.viewport.toggle_fold(&node.get_value(), Side::Requirement);
                    app.viewport.focus_card(&node.get_value());
                }
            }
        }
    };
    let Rect { x, y, width, height } = pill.rect;
    let flags = [
        ("used", pill.state == PortState::Used),
        ("unfilled", pill.state == PortState::Unfilled),
        ("fits", fits),
        ("active", is_control_or_bidi),
    ];
    view! {
        <g
            class=classes("port", flags)
            role=move || is_usable().then_some("button")
            tabindex=move || is_usable().then_some("0")
            aria-label=move || is_usable().then(|| spoken.clone())
            on:keydown=on_key
        >
            <rect x=x y=y width=width height=height rx=height / 2.0 />
            <text x=x + width / 2.0 y=y + 15.0>
                {pill.label}
            </text>
        </g>
    }
}
