//! A lecturer's table: a row for each submission, and a column for each goal.

use leptos::prelude::*;
use tosca_ide::lessons::grading::{Column, GoalMark, Grade};

use super::dialogs::refusal;
use crate::actions::{grading, opening};
use crate::state::App;
use crate::widgets::{Icon, dialog_with, icon, prose, sentence};

pub fn grades(app: App) -> AnyView {
    let store = &app.lessons.grading;
    let choose_folder = move |_| {
        let host = app.host.get_value();
        opening::when_read(app, async move { host.pick_folder().await }, |app, files, _| {
            grading::take_files(app, files)
        });
    };
    let lesson = move || store.grader.get().map(|grader| grader.lesson.title.clone());
    let is_done =
        move || !store.grades.read().is_empty() && store.grades.read().len() == store.submissions.read().len();
    let count = move || match (store.grades.read().len(), store.submissions.read().len()) {
        (_, 0) => t!(app, "Or drop them here. They stay in this browser.").into(),
        (done, all) if done == all || store.grader.read().is_none() => {
            plural!(app, all, "{count} submission", "{count} submissions")
        }
        (done, all) => t!(app, "Graded {done} of {all}", done, all),
    };
    let body = view! {
        <div class="grades">
            <p class="chips">
                <button
                    type="button"
                    class="button small"
                    on:click=move |_| opening::pick(app, false, grading::take_lesson)
                >
                    {icon(Icon::Book)}
                    {t!(app, "Choose the lesson…")}
                </button>
                <strong>{lesson}</strong>
            </p>
            <p class="chips">
                <button type="button" class="button small" on:click=choose_folder>
                    {icon(Icon::Folder)}
                    {t!(app, "Choose a folder of hand-ins…")}
                </button>
                <button
                    type="button"
                    class="button small"
                    on:click=move |_| opening::pick(app, true, grading::take_files)
                >
                    {icon(Icon::File)}
                    {t!(app, "Choose files…")}
                </button>
                <span role="status">{count}</span>
            </p>
            {refusal(store.refusal)}
            {move || table(app)}
        </div>
    };
    let export = view! {
        <button class="button primary" disabled=move || !is_done()>
            {t!(app, "Export as CSV")}
        </button>
    };
    dialog_with(app, t!(app, "Grade a lab"), body.into_any(), (t!(app, "Close"), export.into_any()), move || {
        grading::export(app)
    })
}

fn table(app: App) -> Option<AnyView> {
    let store = &app.lessons.grading;
    let grader = store.grader.get().filter(|_| !store.submissions.read().is_empty())?;
    let heading = |column: &Column| {
        view! {
            <th scope="col" title=column.says.replace('`', "")>
                {column.id.clone()}
            </th>
        }
    };
    let columns = StoredValue::new(grader.columns.clone());
    let row = move |index: usize| {
        store.grades.read_untracked().get(index).map(|grade| row(app, index, grade.clone(), columns))
    };
    Some(
        view! {
            <div class="rows" tabindex="0">
                <table aria-label=t!(app, "Grades")>
                    <thead>
                        <tr>
                            <th scope="col">{t!(app, "Submission")}</th>
                            <th scope="col">{t!(app, "Points of {most}", most = grader.most_points())}</th>
                            {grader.columns.iter().map(heading).collect_view()}
                        </tr>
                    </thead>
                    <For each=move || 0..store.grades.read().len() key=|index| *index children=row />
                </table>
            </div>
        }
        .into_any(),
    )
}

fn row(app: App, index: usize, grade: Grade, columns: StoredValue<Vec<Column>>) -> AnyView {
    let is_open = RwSignal::new(false);
    let cell = |mark: &GoalMark| match &mark.miss {
        Some(reason) => view! {
            <td class="missed" title=reason.replace('`', "")>
                "–"
            </td>
        }
        .into_any(),
        None => view! { <td class="earned">{mark.points}</td> }.into_any(),
    };
    let cells = grade.goals.iter().map(cell).collect_view();
    let flag = grade.fault.is_some().then(|| {
        view! {
            <span class="flag error" role="img" aria-label=t!(app, "has a problem")>
                {icon(Icon::Error)}
            </span>
        }
    });
    let helped = (!grade.by_solution.is_empty()).then(|| {
        let steps: Vec<_> = grade.by_solution.iter().map(ToString::to_string).collect();
        let text = plural!(
            app,
            steps.len(),
            "solution of step {steps}",
            "solutions of steps {steps}",
            steps = steps.join(", ")
        );
        view! { <small class="tag">{text}</small> }
    });
    let (name, student, points) = (grade.submission.clone(), grade.student.clone(), grade.points);
    let details = move || {
        let miss = |(mark, column): (&GoalMark, Column)| {
            let reason = mark.miss.as_ref().filter(|_| grade.is_read)?;
            Some(view! {
                <li>
                    <strong>{column.id}" "{prose(&column.says)}</strong>
                    <p>{sentence(reason)}</p>
                </li>
            })
        };
        is_open.get().then(|| {
            view! {
                <tr class="reasons">
                    <td colspan=grade.goals.len()
                        + 2>
                        {grade.fault.as_deref().map(|fault| view! { <p class="problem">{sentence(fault)}</p> })}
                        <ul>{grade.goals.iter().zip(columns.get_value()).filter_map(miss).collect_view()}</ul>
                        <button type="button" class="button small" on:click=move |_| grading::open(app, index)>
                            {t!(app, "Open this work")}
                        </button>
                    </td>
                </tr>
            }
        })
    };
    view! {
        <tbody>
            <tr>
                <th scope="row">
                    <button
                        type="button"
                        class="fold"
                        aria-expanded=move || is_open.get().to_string()
                        on:click=move |_| is_open.update(|open| *open ^= true)
                    >
                        {icon(Icon::Chevron)}
                        <span>{name}</span>
                        <small>{student}</small>
                        {helped}
                        {flag}
                    </button>
                </th>
                <td class="total">{points}</td>
                {cells}
            </tr>
            {details}
        </tbody>
    }
    .into_any()
}
