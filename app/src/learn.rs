//! The present step of a lesson: what to read, what is still to do, and help with it.

use leptos::prelude::*;
use tosca_ide::lessons::Goal;

use crate::actions::course;
use crate::state::{App, Command, LessonState, command};
use crate::widgets::{Icon, below, icon, prose, tool};

/// Paragraphs, of which one that is indented is code.
fn paragraphs(text: &str) -> AnyView {
    let paragraph = |text: &str| match text.strip_prefix("  ") {
        Some(code) => view! { <pre tabindex="0">{code.trim_end().replace("\n  ", "\n")}</pre> }.into_any(),
        None => view! { <p>{prose(text)}</p> }.into_any(),
    };
    text.split("\n\n").map(paragraph).collect_view().into_any()
}

pub fn lesson(app: App, learning: LessonState) -> AnyView {
    let step = learning.lesson.steps[learning.step].clone();
    let count = learning.lesson.steps.len();
    let title = learning.lesson.title.clone();
    let is_last = learning.step + 1 == count;
    let number = learning.step + 1;
    let learning = StoredValue::new(learning);
    let goals = Memo::new(move |_| course::goals(app));
    let hints_shown = RwSignal::new(0);
    let is_passed = Memo::new(move |_| {
        app.lessons.current.get() == Some(learning.get_value()) && goals.read().iter().all(|is_met| *is_met)
    });
    Effect::new(move |_| is_passed.get().then(|| course::pass(app, &learning.get_value())));
    let goal = |(index, goal): (usize, &Goal)| {
        let is_met = move || goals.read().get(index) == Some(&true);
        view! {
            <li class:met=is_met>
                <span class="tick" role="img" aria-label=move || if is_met() { "done" } else { "to do" }>
                    {icon(Icon::Check)}
                </span>
                <span>{prose(&goal.says)}</span>
            </li>
        }
    };
    let course = app.lessons.course.get_untracked();
    let next_lesson = course.iter().skip_while(|(_, other)| *other != title).nth(1).map(|(address, _)| address.clone());
    let contents = move |event: web_sys::MouseEvent| {
        let lesson = |(address, title): &(String, String)| {
            let address = address.clone();
            Command {
                is_checked: Some(course::has_finished(app, title)),
                ..command(title, "", true, move |app| course::open_lesson(app, address.clone()))
            }
        };
        let restart = command("Start this lesson again", "", true, move |app| {
            course::begin(app, learning.get_value().at(0), false)
        });
        app.dialogs.context_menu.set(Some((below(&event), vec![course.iter().map(lesson).collect(), vec![restart]])));
    };
    let label = if !is_last {
        "Next step"
    } else if next_lesson.is_some() {
        "Next lesson"
    } else {
        "Finish"
    };
    let go_on = move |_| {
        match &next_lesson {
            _ if !is_last => course::next_step(app),
            Some(address) => course::open_lesson(app, address.clone()),
            None => course::leave_lesson(app),
        }
        app.viewport.focus_later(".lesson h2");
    };
    let hints = step.hints.clone();
    let hint_count = step.hints.len();
    view! {
        <section class="lesson" aria-label="Lesson">
            <header>
                <button class="fold" aria-haspopup="menu" on:click=contents>
                    <span>{title}</span>
                    {icon(Icon::Chevron)}
                </button>
                {tool(Icon::Close, "Leave the lesson".into(), move |_| course::leave_lesson(app))}
            </header>
            <progress
                max=count
                value=move || number - usize::from(!is_passed.get())
                aria-label="Steps passed"
            ></progress>
            <div class="reading" tabindex="0">
                <h2 tabindex="-1">
                    <small>{format!("Step {number} of {count}")}</small>
                    {step.title}
                </h2>
                {paragraphs(&step.text)}
            </div>
            <ul class="goals" aria-label="Goals" aria-live="polite">
                {step.goals.iter().enumerate().map(goal).collect_view()}
            </ul>
            <div aria-live="polite">
                {move || {
                    hints
                        .iter()
                        .take(hints_shown.get())
                        .next_back()
                        .map(|hint| view! { <div class="hint">{paragraphs(hint)}</div> })
                }}
            </div>
            <div class="chips">
                <button
                    class="button small"
                    hidden=hint_count == 0
                    on:click=move |_| hints_shown.update(|shown| *shown = *shown % hint_count + 1)
                >
                    "Hint"
                </button>
                <button class="button small" on:click=move |_| course::begin(app, learning.get_value(), true)>
                    "Solution"
                </button>
                <button class="button small" on:click=move |_| course::begin(app, learning.get_value(), false)>
                    "Reset"
                </button>
                <button class="button small primary" disabled=move || !is_passed.get() on:click=go_on>
                    {label}
                </button>
            </div>
        </section>
    }
    .into_any()
}
