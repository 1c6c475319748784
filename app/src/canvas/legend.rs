//! What each kind of line stands for.

use leptos::prelude::*;
use tosca_diagram::scene::look::Line;

use crate::state::{Display, DocumentStore};
use crate::widgets::line_class;

pub fn legend(document: &'static DocumentStore, display: &'static Display) -> impl IntoView {
    let entries = Memo::new(move |_| document.speak(|| display.scene.read().legend()));
    let entry = |(line, words): (Line, String)| {
        view! {
            <li>
                <svg class=line_class(line) viewBox="0 0 26 8" aria-hidden="true">
                    <path class="line" d="M0,4 h26" stroke-width=line.width() stroke-dasharray=line.dashes() />
                </svg>
                {words}
            </li>
        }
    };
    view! {
        <ul class="legend" aria-label=t!(document, "Legend") hidden=move || entries.read().is_empty()>
            {move || entries.get().into_iter().map(entry).collect_view()}
        </ul>
    }
}
