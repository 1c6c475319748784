//! The workspace's types, as a tree with the chosen one's details beside it.

use leptos::prelude::*;
use tosca_analysis::model::{Item, Kind};
use tosca_ide::forms;
use tosca_ide::selection::Selection;
use tosca_ide::type_tree::{self, Connection, Member, TypeDetails, TypeRow};
use tosca_syntax::source::path;

use crate::actions::{edits, form_edits};
use crate::inspector;
use crate::state::App;
use crate::widgets::{Icon, glyph, icon, prose};

/// A library can have thousands of types; the search reaches the rest.
const MOST_ROWS: usize = 600;
const MOST_CHIPS: usize = 24;

fn link(app: App, row: TypeRow) -> impl IntoView {
    view! {
        <button class="type-chip" title=row.name on:click=move |_| form_edits::show_type(app, row.item.clone())>
            {row.category.map(glyph)}
            {row.label.clone()}
        </button>
    }
}

pub fn library(app: App) -> impl IntoView {
    let search = RwSignal::new(String::new());
    let tree =
        Memo::new(move |_| app.document.read(|project| type_tree::type_tree(project.topology())).unwrap_or_default());
    let details = Memo::new(move |_| {
        let of = |key: &Item| app.document.read(|project| type_tree::type_details(project.topology(), key)).flatten();
        let first = || tree.with(|tree| of(&tree.iter().flat_map(|(_, rows)| rows).find(|row| !row.is_built_in)?.item));
        app.selection.read().item.as_ref().and_then(of).or_else(first)
    });
    // The inspector shows the form of the type whose page this is.
    Effect::new(move |_| {
        details
            .get()
            .filter(|_| app.selection.read_untracked().is_empty())
            .map(|details| edits::select(app, Selection::item(details.row.item)))
    });
    let adder = move |kind: Kind| {
        inspector::adder(
            app,
            Memo::new(move |_| {
                app.document
                    .read(|project| forms::new_type(project.topology(), kind))
                    .flatten()
                    .unwrap_or_default()
                    .into()
            })
            .into(),
        )
    };
    let row = move |row: TypeRow, is_flat: bool| {
        let key = row.item.clone();
        let is_chosen = move || details.with(|details| details.as_ref().is_some_and(|details| details.row.item == key));
        let indent = format!("{}px", 8 + if is_flat { 0 } else { row.depth.min(8) * 14 });
        view! {
            <button
                class="row"
                class:built-in=row.is_built_in
                aria-current=move || is_chosen().to_string()
                title=row.name.clone()
                style:padding-left=indent
                on:click=move |_| form_edits::show_type(app, row.item.clone())
            >
                {row.category.map(glyph)}
                <span>{row.label.clone()}</span>
            </button>
        }
    };
    let sections = move || {
        let wanted = search.get().trim().to_lowercase();
        let section = |(kind, mut rows): (&str, Vec<TypeRow>)| {
            rows.retain(|row| row.name.to_lowercase().contains(&wanted));
            let own = rows.iter().filter(|row| !row.is_built_in).count();
            let shown = rows.into_iter().take(MOST_ROWS).map(|one| row(one, !wanted.is_empty())).collect_view();
            (own > 0).then(|| {
                view! {
                    <h2 class="minor">
                        {plural!(app, own, "{count} {kind} type", "{count} {kind} types", kind = app.term(kind))}
                    </h2>
                    {shown}
                }
            })
        };
        tree.get().into_iter().map(section).collect_view()
    };
    view! {
        <div class="library">
            <nav aria-label=t!(app, "Type tree")>
                <label class="search">
                    {icon(Icon::Search)}
                    <input
                        type="search"
                        placeholder=t!(app, "Find a type")
                        aria-label=t!(app, "Find a type")
                        bind:value=search
                    />
                </label>
                <div class="outline">
                    {sections}
                    <div class="adders">
                        {[Kind::Node, Kind::Capability, Kind::Relationship, Kind::Data, Kind::Policy].map(adder)}
                    </div>
                </div>
            </nav>
            {move || {
                details
                    .get()
                    .map_or_else(
                        || view! { <p class="note">{t!(app, "This workspace defines no types yet.")}</p> }.into_any(),
                        |details| page(app, details).into_any(),
                    )
            }}
        </div>
    }
}

fn page(app: App, details: TypeDetails) -> impl IntoView {
    let TypeDetails { row, description, file, ancestors, sections, connects_to, reached_from } = details;
    let origin = if row.is_built_in { t!(app, "built in") } else { path::file_name(&file) };
    let parents = (!ancestors.is_empty()).then(|| {
        view! {
            <p class="chips">
                <span>{t!(app, "Derives from")}</span>
                {ancestors.into_iter().map(|row| link(app, row)).collect_view()}
            </p>
        }
    });
    let table = |(title, members): (&'static str, Vec<Member>)| {
        view! {
            <section aria-label=title>
                <h3>{title}</h3>
                <ul class="members">{members.into_iter().map(|one| member(app, one)).collect_view()}</ul>
            </section>
        }
    };
    view! {
        <article aria-label=t!(app, "Type details") tabindex="0">
            <header>
                {row.category.map(glyph)}<div>
                    <h2>{row.label}</h2>
                    <small>{format!("{} · {} · {origin}", row.name, app.term(&row.item.noun()))}</small>
                </div>
            </header>
            <p class="about">{description}</p>
            {parents}
            {connections(app, t!(app, "Can connect to"), connects_to)}
            {connections(app, t!(app, "Can be reached from"), reached_from)}
            {sections.into_iter().map(table).collect_view()}
        </article>
    }
}

fn member(app: App, Member { name, type_label, note, description, inherited_from }: Member) -> impl IntoView {
    view! {
        <li class:inherited=inherited_from.is_some()>
            <div>
                <strong>{name}</strong>
                <code>{type_label}</code>
                <span class="note" title=note.clone() class:required=note == t!(app, "required")>
                    {note.clone()}
                </span>
                {inherited_from.clone().map(|owner| view! { <small>{t!(app, "from {owner}", owner)}</small> })}
            </div>
            <p>{prose(&description)}</p>
        </li>
    }
}

fn connections(app: App, title: &'static str, all: Vec<Connection>) -> Option<impl IntoView> {
    let row = move |Connection { by, types }| {
        let chips = match types {
            None => view! { <span>{t!(app, "any node")}</span> }.into_any(),
            Some(types) => {
                let more =
                    types.len().checked_sub(MOST_CHIPS).filter(|more| *more > 0).map(
                        |more| view! { <span>{plural!(app, more, "and {count} more", "and {count} more")}</span> },
                    );
                view! {
                    {types.into_iter().take(MOST_CHIPS).map(|row| link(app, row)).collect_view()}
                    {more}
                }
                .into_any()
            }
        };
        view! {
            <li class="chips">
                <strong>{by}</strong>
                {chips}
            </li>
        }
    };
    (!all.is_empty()).then(|| {
        view! {
            <section aria-label=title>
                <h3>{title}</h3>
                <ul class="members">{all.into_iter().map(row).collect_view()}</ul>
            </section>
        }
    })
}
