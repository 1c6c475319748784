//! A list to search and choose from: commands, types, targets and functions.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::signals::refresh;
use crate::state::{App, Choice, Chooser};
use crate::widgets::{Icon, icon, popup, prose, scroll_to, type_icon};

const MOST_SHOWN: usize = 80;

pub fn chooser(app: App, Chooser { title, at, search }: Chooser) -> AnyView {
    popup(
        app,
        at,
        move || app.dialogs.chooser.set(None),
        move |leave| {
            let wanted = RwSignal::new(String::new());
            let active = RwSignal::new(0);
            let list = NodeRef::<leptos::html::Div>::new();
            let found =
                Memo::new_with_compare(move |_| wanted.with(|wanted| untrack(|| search(app, wanted))), |_, _| true);
            let choose = move |index: usize| {
                if let Some(choice) = found.with_untracked(|found| found.get(index).cloned()) {
                    leave.run(());
                    (choice.act)(app);
                }
            };
            let on_key = move |event: KeyboardEvent| {
                let count = found.with_untracked(Vec::len).clamp(1, MOST_SHOWN);
                match event.key().as_str() {
                    "ArrowDown" => active.update(|active| *active = (*active + 1) % count),
                    "ArrowUp" => active.update(|active| *active = (*active + count - 1) % count),
                    "Enter" => choose(active.get_untracked()),
                    _ => return,
                }
                event.prevent_default();
            };
            Effect::new(move |_| scroll_to(&list.get()?.query_selector(&format!("#choice-{}", active.get())).ok()??));
            let row = move |(index, Choice { label, detail, category, image, shortcut, .. })| {
                view! {
                    <div
                        class="type"
                        role="option"
                        id=format!("choice-{index}")
                        aria-selected=move || (active.get() == index).to_string()
                        on:click=move |_| choose(index)
                        on:pointermove=move |_| _ = refresh(active, index)
                    >
                        {category.map(|category| type_icon(category, image))}
                        <span>
                            <strong>{label}</strong>
                            <small>{detail}</small>
                        </span>
                        <kbd>{shortcut}</kbd>
                    </div>
                }
            };
            let on_input = move |event| {
                wanted.set(event_target_value(&event));
                active.set(0);
            };
            let name = title.replace('`', "");
            let is_empty = move || found.with(Vec::is_empty);
            view! {
                <div class="picker" class:wide=at.is_none() role="dialog" aria-label=title.replace('`', "")>
                    <strong>{prose(&title)}</strong>
                    <label class="search">
                        {icon(Icon::Search)}
                        <input
                            role="combobox"
                            placeholder=t!(app, "Search")
                            aria-label=t!(app, "Search")
                            autocomplete="off"
                            spellcheck="false"
                            aria-expanded=move || (!is_empty()).to_string()
                            aria-controls="choices"
                            aria-activedescendant=move || (!is_empty()).then(|| format!("choice-{}", active.get()))
                            on:input=on_input
                            on:keydown=on_key
                        />
                    </label>
                    <div id="choices" role="listbox" aria-label=name hidden=is_empty node_ref=list>
                        {move || found.get().into_iter().take(MOST_SHOWN).enumerate().map(row).collect_view()}
                    </div>
                    {move || {
                        is_empty()
                            .then(|| {
                                view! {
                                    <p class="note" role="status">
                                        {t!(app, "Nothing fits.")}
                                    </p>
                                }
                            })
                    }}
                </div>
            }
            .into_any()
        },
    )
}
