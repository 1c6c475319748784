//! The nodes as a table, in place of the canvas.

use leptos::prelude::*;
use tosca_ide::selection::Selection;
use tosca_ide::tables;
use tosca_ide::wording::answers;

use crate::actions::{edits, exports};
use crate::state::App;
use crate::widgets::{Icon, icon};

/// The search and the CSV reach the rest.
const MOST_ROWS: usize = 400;

pub fn table(app: App) -> AnyView {
    let search = RwSignal::new(String::new());
    // The column that it is sorted by, and whether from the last to the first.
    let order = RwSignal::new(None::<(&'static str, bool)>);
    let whole = Memo::new(move |_| app.document.read(|project| tables::nodes(project.topology())).unwrap_or_default());
    let shown = Memo::new(move |_| {
        let mut table = whole.get();
        table.rows.retain(|row| answers(&search.read(), [&row.join(" "), ""]));
        order.get().into_iter().for_each(|(column, is_descending)| table.sort(column, is_descending));
        table
    });
    let heading = move |column: &'static str| {
        let own = move || order.get().filter(|(by, _)| *by == column).map(|(_, is_descending)| is_descending);
        view! {
            <th
                scope="col"
                aria-sort=move || own().map(|is_descending| if is_descending { "descending" } else { "ascending" })
            >
                <button on:click=move |_| order.set(Some((column, own() == Some(false))))>{column}</button>
            </th>
        }
    };
    let row = move |cells: &Vec<String>| {
        let name = StoredValue::new(cells[0].clone());
        view! {
            <tr class:selected=move || app.selection.read().nodes.contains(&name.read_value())>
                <th scope="row">
                    <button class="text-link" on:click=move |_| edits::select(app, Selection::node(&name.get_value()))>
                        {name.get_value()}
                    </button>
                </th>
                {cells[1..].iter().map(|cell| view! { <td title=cell.clone()>{cell.clone()}</td> }).collect_view()}
            </tr>
        }
    };
    let columns = Memo::new(move |_| whole.read().columns.clone());
    let count = move || match (shown.read().rows.len(), whole.read().rows.len()) {
        (found, _) if found > MOST_ROWS => t!(app, "The first {most} of {found}", found, most = MOST_ROWS),
        (found, all) => t!(app, "{found} of {all}", found, all),
    };
    view! {
        <div class="table" role="region" aria-label=t!(app, "Table of nodes")>
            <div class="above">
                <label class="search">
                    {icon(Icon::Search)}
                    <input
                        type="search"
                        placeholder=t!(app, "Filter the rows")
                        aria-label=t!(app, "Filter the rows")
                        bind:value=search
                    />
                </label>
                <small role="status">{count}</small>
                <button
                    class="button small"
                    hidden=move || !app.settings.offers("export-csv")
                    on:click=move |_| exports::download(&exports::name_with(app, "csv"), &shown.read_untracked().csv())
                >
                    {t!(app, "Export as CSV")}
                </button>
            </div>
            <div class="rows" tabindex="0">
                <table>
                    <thead data-repeats>
                        <tr>{move || columns.get().into_iter().map(heading).collect_view()}</tr>
                    </thead>
                    <tbody>{move || shown.read().rows.iter().take(MOST_ROWS).map(row).collect_view()}</tbody>
                </table>
            </div>
        </div>
    }
    .into_any()
}
