//! The types in scope. A click adds a node where there is room; a drag adds it where it is dropped.

use leptos::prelude::*;
use tosca_diagram::layout::Point;
use tosca_ide::imports;
use tosca_ide::palette::{PaletteGroup, PaletteType};
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::sorted;
use web_sys::{KeyboardEvent, PointerEvent};

use crate::actions::{edits, libraries, new_nodes, offered_types};
use crate::canvas::client_point;
use crate::signals::refresh;
use crate::state::{App, LessonState};
use crate::viewport::Viewport;
use crate::widgets::{Icon, icon, prose, sentence, type_icon};

/// A library can have thousands of types; the search reaches the rest.
const MOST_SHOWN: usize = 150;

/// A type that is being dragged, and where the pointer is in the window.
type Carried = RwSignal<Option<(PaletteType, Point)>>;

/// A row is its own key, so a change makes anew only the rows that differ. Each has its group's title.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Row {
    Heading(String),
    Type(String, PaletteType),
    More(String, usize),
}

fn rows(groups: Vec<PaletteGroup>) -> IndexSet<Row> {
    let mut rows = IndexSet::default();
    for PaletteGroup { title, types } in groups {
        let more = types.len().checked_sub(MOST_SHOWN).filter(|more| *more > 0);
        rows.insert(Row::Heading(title.clone()));
        rows.extend(types.into_iter().take(MOST_SHOWN).map(|entry| Row::Type(title.clone(), entry)));
        rows.extend(more.map(|more| Row::More(title, more)));
    }
    rows
}

pub fn palette(app: App) -> impl IntoView {
    let search = RwSignal::new(String::new());
    let list = NodeRef::<leptos::html::Div>::new();
    // A search for one task must not hide the types of the next.
    Effect::new(move || {
        app.document.opened.track();
        app.lessons.current.track();
        refresh(search, String::new());
        list.get_untracked().into_iter().for_each(|list| list.set_scroll_top(0));
    });
    let carried = Carried::default();
    let all = Memo::new(move |_| offered_types::groups(app));
    let found = Memo::new(move |_| {
        let mut groups = all.get();
        if let Some(LessonState { lesson, step }) = app.lessons.current.get() {
            let types = lesson.steps[step].take_named(&mut groups);
            groups.insert(0, PaletteGroup { title: t!(app, "In this step").into(), types });
        }
        let wanted = search.get();
        let rank = |entry: &PaletteType| entry.rank(&wanted);
        for group in &mut groups {
            group.types.retain(|entry| entry.matches(&wanted));
            sorted::sort_by_cached_key(&mut group.types, rank);
        }
        groups.retain(|group| !group.types.is_empty());
        sorted::sort_by_key(&mut groups, |group| rank(&group.types[0]));
        groups
    });
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" => found
            .get_untracked()
            .first()
            .into_iter()
            .for_each(|group| new_nodes::add_node(app, &group.types[0].name, None)),
        "Escape" => search.set(String::new()),
        _ => {}
    };
    let row = move |row: Row| match row {
        Row::Heading(title) => view! {
            <h2 class="minor" part="category" title=title.clone()>
                {title.clone()}
            </h2>
        }
        .into_any(),
        Row::Type(_, entry) => item(app, entry, carried).into_any(),
        Row::More(_, more) => view! {
            <p class="note">
                {plural!(app, more, "{count} more; search to find it", "{count} more; search to find them")}
            </p>
        }
        .into_any(),
    };
    let shown = move || if app.panels.wait_for_drawing.get() { IndexSet::default() } else { rows(found.get()) };
    let importable =
        Memo::new(move |_| app.document.read(|project| imports::importable(project.snapshot())).unwrap_or_default());
    let import = move |location: String| {
        let label = t!(app, "Import {location}", location);
        let add = move |_| {
            app.document
                .peek(|project| imports::importing(project.topology(), &location))
                .into_iter()
                .for_each(|op| app.dialogs.report(t!(app, "Nothing was imported"), edits::edit(app, op)))
        };
        view! {
            <div class="adder">
                <button class="text-link" on:click=add>
                    {icon(Icon::Plus)}
                    {label}
                </button>
            </div>
        }
    };
    let has_libraries = Memo::new(move |_| {
        app.document.is_editable()
            && app.settings.offers("libraries")
            && app.document.read(|project| imports::has_public_libraries(project.snapshot())) == Some(true)
    });
    let catalogue = move || {
        has_libraries.get().then(|| {
            view! {
                <div class="adder">
                    <button class="text-link" on:click=move |_| libraries::add(app)>
                        {icon(Icon::Plus)}
                        {t!(app, "Add a library…")}
                    </button>
                </div>
            }
        })
    };
    let nothing = move || {
        if all.with(Vec::is_empty) {
            t!(app, "No node types are in scope. Define one, or import a file that does.")
        } else {
            t!(app, "No type matches.")
        }
    };
    view! {
        <label class="search">
            {icon(Icon::Search)}
            <input
                type="search"
                placeholder=t!(app, "Search types")
                aria-label=t!(app, "Search types")
                prop:value=search
                on:input=move |event| search.set(event_target_value(&event))
                on:keydown=on_key
            /> <kbd>"/"</kbd>
        </label>
        <div class="types" node_ref=list>
            <For each=shown key=Clone::clone children=row />
            {move || {
                importable.get().into_iter().filter(|_| app.document.is_editable()).take(20).map(import).collect_view()
            }}
            {catalogue}
            {move || found.with(Vec::is_empty).then(|| view! { <p class="note">{nothing}</p> })}
        </div>
        {ghost(app, carried)}
    }
}

/// The point of the drawing that is under the pointer, if the canvas is to be seen there.
fn drop_point(viewport: &'static Viewport, at: Point) -> Option<Point> {
    viewport.is_seen_at(at).then(|| viewport.camera.get_untracked().world(at - viewport.client_rect().corner()))
}

/// The type that follows the pointer. Over a node, it says what dropping it there would do.
fn ghost(app: App, carried: Carried) -> impl IntoView {
    let over = Memo::new(move |_| {
        let (entry, at) = carried.get()?;
        Some((entry.name, new_nodes::node_at(app, drop_point(&app.viewport, at)?)?))
    });
    let verdict = Memo::new(move |_| {
        let (type_name, host) = over.get()?;
        Some(match untrack(|| new_nodes::hosting(app, &type_name, &host))? {
            Ok(wire) => (
                false,
                t!(app, "Host it on `{host}`", host),
                t!(app, "by `{requirement}`", requirement = wire.requirement),
            ),
            Err(reason) => (
                true,
                t!(app, "`{host}` cannot host it", host),
                format!("{reason}. {}", t!(app, "It will be added without a wire")),
            ),
        })
    });
    move || {
        let (entry, at) = carried.get()?;
        let root = app.viewport.root()?.get_bounding_client_rect();
        let tip = verdict.get().map(|(is_refused, title, detail)| {
            view! {
                <div class="tip" class:refused=is_refused role="status">
                    <strong>{prose(&title)}</strong>
                    <p>{sentence(&detail)}</p>
                </div>
            }
        });
        Some(view! {
            <div class="carried" style:left=format!("{}px", at.x - root.x()) style:top=format!("{}px", at.y - root.y())>
                {type_icon(entry.category, entry.image)}
                {entry.label}
                {tip}
            </div>
        })
    }
}

fn item(app: App, entry: PaletteType, carried: Carried) -> impl IntoView {
    let pressed = StoredValue::new(None::<Point>);
    let was_dragged = StoredValue::new(false);
    let shown = entry.clone();
    let title = format!("{}\n{}", entry.name, entry.description);
    let entry = StoredValue::new(entry);
    let press = move |event: PointerEvent| {
        let _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
        pressed.set_value(
            Some(client_point(&event)).filter(|_| event.button() == 0 && untrack(|| app.document.is_editable())),
        );
        was_dragged.set_value(false);
    };
    let drift = move |event: PointerEvent| {
        if pressed.get_value().is_some_and(|from| was_dragged.get_value() || from.distance(client_point(&event)) > 5.0)
        {
            was_dragged.set_value(true);
            carried.set(Some((entry.get_value(), client_point(&event))));
        }
    };
    let let_go = move || {
        pressed.try_set_value(None);
        carried.set(None);
    };
    let release = move |event: PointerEvent| {
        if let Some(point) =
            drop_point(&app.viewport, client_point(&event)).filter(|_| carried.with_untracked(Option::is_some))
        {
            new_nodes::drop_type(app, &entry.get_value().name, point);
        }
        let_go();
    };
    let click = move |event: web_sys::MouseEvent| {
        if !was_dragged.get_value() || event.detail() == 0 {
            new_nodes::add_node(app, &entry.get_value().name, None);
        }
    };
    view! {
        <button
            class="type"
            part="type"
            title=title
            data-type=shown.name
            disabled=move || !app.document.is_editable()
            on:pointerdown=press
            on:pointermove=drift
            on:pointerup=release
            on:pointercancel=move |_| let_go()
            on:keydown=move |event| {
                if event.key() == "Escape" {
                    let_go()
                }
            }
            on:click=click
        >
            {type_icon(shown.category, shown.image)}
            <span>
                <strong>{shown.label}</strong>
                <small>{shown.description}</small>
            </span>
        </button>
    }
}
