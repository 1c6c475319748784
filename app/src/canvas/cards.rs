//! A card and its ports, as SVG.

use std::collections::HashSet;

use leptos::prelude::*;
use tosca_analysis::dialect::Category;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::overlays::policies_on;
use tosca_diagram::scene::{Card, Form, Handle, Lettering, Pill, PortState, Side, look};
use tosca_ide::selection::Selection;

use crate::actions::{edits, folds};
use crate::state::{App, DocumentStore};
use crate::viewport::{Gesture, Hit};
use crate::widgets::{below, classes, hue_class};

/// `near` has the cards at the other ends of what is pointed at.
pub fn card(app: App, name: String, near: Memo<HashSet<String>>) -> impl IntoView {
    let view = app.viewport;
    let name = StoredValue::new(name);
    let card = Memo::new(move |_| app.display.scene.with(|scene| scene.card(&name.read_value()).cloned()));
    let corner = Memo::new(move |_| {
        card.get().map_or_else(Point::default, |card| card.rect.corner())
            + view.gesture.with(|now| now.offset_of(&name.read_value()))
    });
    let is_selected = Memo::new(move |_| app.display.picked.with(|picked| picked.nodes.contains(&name.read_value())));
    let image = Memo::new(move |_| app.settings.icon_of(&card.read().as_ref()?.type_name));
    let is_near = Memo::new(move |_| near.read().contains(&*name.read_value()));
    let mark = Memo::new(move |_| app.speak(|| app.display.overlay.read().mark_on(card.read().as_ref()?)));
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
            ("neighbour", is_near.get()),
            (
                "dim",
                (fits == Some(false) && !is_source)
                    || (app.display.overlay.read().dims_others && mark.read().is_none()),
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
        let card = card.get().filter(|_| app.settings.preferences.read().shows_groups);
        card.map(|card| policies_on(&card, &app.display.coverings.read())).unwrap_or_default()
    });
    let badge = move || policies.with(|names| card.read().as_ref()?.policy_flag(names)).map(policy_flag);
    let spoken = move || {
        let mark = mark.get().map(|mark| mark.label);
        let policies = policies.get().into_iter().map(|policy| t!(app, "policy {policy}", policy));
        card.get().map(|card| {
            [described(&app.document, &card, &[std::slice::from_ref(&card.subtitle), &card.notes].concat().join(", "))]
                .into_iter()
                .chain(mark)
                .chain(policies)
                .collect::<Vec<_>>()
                .join(", ")
        })
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            edits::pick(app, Selection::node(&name.get_value()));
            view.bring_into_view(&name.get_value());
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
                {move || card.get().map(|card| face(&card, image.get()))}
            </g>
            {badge}
            {ports}
        </g>
    }
}

pub fn described(document: &'static DocumentStore, card: &Card, type_name: &str) -> String {
    let errors = (card.errors > 0).then(|| plural!(document, card.errors, "{count} error", "{count} errors"));
    let warnings = (card.warnings > 0).then(|| plural!(document, card.warnings, "{count} warning", "{count} warnings"));
    let counts: Vec<_> = errors.into_iter().chain(warnings).collect();
    let kind = if type_name.is_empty() { &card.type_name } else { type_name };
    format!(
        "{}, {kind}, {}",
        card.title,
        if counts.is_empty() { t!(document, "no problems").into() } else { counts.join(", ") }
    )
}

fn policy_flag((Rect { x, y, width, height }, label): (Rect, String)) -> AnyView {
    view! {
        <g class="policy" aria-hidden="true" transform=format!("translate({x} {y})")>
            <rect width=width height=height rx="5" />
            <path
                transform=format!("translate(3.5 {}) scale(.46)", height / 2.0 - 5.5)
                d=look::icon(Category::Security)
            />
            <text x="16" y=height / 2.0 + 3.5>
                {label}
            </text>
        </g>
    }
    .into_any()
}

fn lettering(class: &'static str, Lettering { lines, left, size }: Lettering) -> impl IntoView {
    // The lines of a name are one word.
    let has_gaps = class != "name";
    let line = |(text, y): (String, f64)| {
        view! {
            <tspan x=left y=y>
                {text}
            </tspan>
            {has_gaps.then_some(" ")}
        }
    };
    view! {
        <text class=class font-size=size>
            {lines.into_iter().map(line).collect_view()}
        </text>
        " "
    }
}

fn face(card: &Card, image: Option<String>) -> impl IntoView + use<> {
    let Rect { width, height, .. } = card.body();
    let radius = card.corner_radius();
    let (kind, count) = if card.errors > 0 { ("badge error", card.errors) } else { ("badge warning", card.warnings) };
    let badge = (count > 0).then(|| {
        view! {
            <g class=kind transform=format!("translate({} {})", card.badge().x, card.badge().y)>
                <circle r="9" />
                <text y="3.9">{if count > 9 { "9+".into() } else { count.to_string() }}</text>
            </g>
        }
    });
    let hue = hue_class(card.category);
    let body = |depth: &f64| {
        let flags = [("unknown", !card.type_is_known && *depth == 0.0), ("bus", card.form == Form::Bus), (hue, true)];
        view! { <rect class=classes("body", flags) part="card" x=*depth y=*depth width=width height=height rx=radius /> }
    };
    let icon = card.icon();
    let size = card.glyph_size();
    let corner = icon.center() - Point::new(size, size) * 0.5;
    // The glyph stands in until the host's image has come, and if it never does.
    let has_image = image.is_some().then(|| RwSignal::new(false));
    let image = image.map(|address| {
        let loaded = move |_| _ = has_image.and_then(|has_image| has_image.try_set(true));
        view! { <image href=address x=icon.x y=icon.y width=icon.width height=icon.height on:load=loaded /> }
    });
    let visibility = has_image.map(|has_image| move || has_image.get().then_some("hidden"));
    let [title, rest] = card.texts();
    view! {
        <rect class="halo" x="-3" y="-3" width=card.rect.width + 6.0 height=card.rect.height + 6.0 rx=radius + 3.0 />
        {card.depths().iter().map(body).collect_view()}
        <g class=format!("glyph {hue}") visibility=visibility>
            {(card.form != Form::Bus)
                .then(|| view! { <rect x=icon.x y=icon.y width=icon.width height=icon.height rx=icon.width * 0.26 /> })}
            <path
                transform=format!("translate({} {}) scale({})", corner.x, corner.y, size / 24.0)
                d=look::icon(card.category)
            />
        </g>
        {image}
        {lettering("name", title)}
        {lettering("type", rest)}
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
    is_active: bool,
) -> impl IntoView {
    let opens = pill.handle == Handle::Open;
    let is_usable =
        move || pill.side == Side::Requirement && is_selected.get() && (opens || app.document.is_editable());
    let name = match &pill.handle {
        Handle::Port(name) if untrack(|| app.display.workflow()).is_some() => name.to_owned(),
        Handle::Port(name) => t!(app, "requirement {name}", name),
        Handle::AnyRequirement => t!(app, "a new wire").into(),
        Handle::Fold => t!(app, "other requirements").into(),
        Handle::Open => t!(app, "open").into(),
    };
    let spoken = match (&pill.handle, pill.state) {
        (Handle::Port(_), PortState::Used) => t!(app, "{name}, filled", name),
        (Handle::Port(_), PortState::Unfilled) => t!(app, "{name}, unfilled", name),
        _ => name,
    };
    let handle = pill.handle.clone();
    let on_key = move |event: web_sys::KeyboardEvent| {
        if !matches!(event.key().as_str(), "Enter" | " ") {
            return;
        }
        event.prevent_default();
        let node = node.get_value();
        match &handle {
            Handle::Fold => app.viewport.toggle_fold(&node, Side::Requirement),
            Handle::Open => _ = folds::open(app, &node),
            port => {
                let port = port.name().unwrap_or_default().into();
                app.with_tools(|tools| (tools.choose_target)(app, node, port, None, Some(below(&event))));
                return;
            }
        }
        app.viewport.focus_card(&node);
    };
    let Rect { x, y, width, height } = pill.rect;
    let flags = [
        ("used", pill.state == PortState::Used),
        ("unfilled", pill.state == PortState::Unfilled),
        ("fits", fits),
        ("active", is_active),
        ("opener", opens),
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
