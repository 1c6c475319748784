//! The present step of a lesson: what to read, what is still to do, and help with it.

use leptos::prelude::*;
use tosca_ide::lessons::grading::total;
use tosca_ide::lessons::{Attempt, Goal, LessonStep};

use crate::actions::course;
use crate::state::{App, Command, Groups, LessonState, command};
use crate::widgets::{Icon, below, icon, prose, tool};

fn markdown(app: App, text: String) -> impl IntoView {
    let parent = NodeRef::<leptos::html::Div>::new();
    parent.on_load(move |parent| app.host.with_value(|host| host.show_markdown(&parent, &text)));
    view! { <div class="markdown" node_ref=parent></div> }
}

/// The steps that have been begun, the lessons of the course, and what can be done with this one.
fn contents(app: App, LessonState { lesson, step }: LessonState, is_in_course: bool) -> Groups {
    let reached = course::with_attempt(app, |attempt, _| attempt.reached()).unwrap_or_default();
    let has_earlier = course::with_attempt(app, |attempt, _| attempt.has_replaced_answer()) == Some(true);
    let of_step = |(index, other): (usize, &LessonStep)| {
        let go = move |app| course::change_step(app, |attempt, _| attempt.go_to(index));
        Command {
            is_checked: Some(index == step),
            ..command(format!("{}. {}", index + 1, other.title), "", index <= reached, go)
        }
    };
    let of_lesson = |(address, title): &(String, String)| {
        let address = address.clone();
        Command {
            is_checked: Some(course::has_finished(app, title)),
            ..command(title, "", true, move |app| course::open_lesson(app, address.clone()))
        }
    };
    vec![
        lesson.steps.iter().enumerate().map(of_step).collect(),
        vec![
            command(t!(app, "Hand in…"), "", true, course::hand_in),
            command(t!(app, "Bring back an earlier answer"), "", has_earlier, course::bring_back),
            command(t!(app, "Start this lesson again"), "", true, course::restart),
        ],
        app.lessons.course.read_untracked().iter().filter(|_| is_in_course).map(of_lesson).collect(),
    ]
}

pub fn lesson(app: App, learning: LessonState) -> AnyView {
    let step = learning.lesson.steps[learning.step].clone();
    let count = learning.lesson.steps.len();
    let title = StoredValue::new(learning.lesson.title.clone());
    let number = learning.step + 1;
    let is_last = number == count;
    let shows_solution = learning.lesson.shows_solution(learning.step);
    let has_points = learning.lesson.goals().any(|goal| goal.points != 1.0);
    let is_in_course = course::with_attempt(app, |attempt, _| attempt.is_in_course) == Some(true);
    // A reload brings the lesson back without the list.
    if is_in_course && app.lessons.course.read_untracked().is_empty() {
        course::load_course(app, |_| ());
    }
    let learning = StoredValue::new(learning);
    let goals = Memo::new(move |_| course::goals(app));
    let is_passed = Memo::new(move |_| {
        app.lessons.current.get() == Some(learning.get_value()) && goals.read().iter().all(|is_met| *is_met)
    });
    Effect::new(move |_| is_passed.get().then(|| course::pass(app, &learning.get_value())));
    let goal = |(index, goal): (usize, &Goal)| {
        let is_met = move || goals.read().get(index) == Some(&true);
        view! {
            <li class:met=is_met>
                <span
                    class="tick"
                    role="img"
                    aria-label=move || if is_met() { t!(app, "done") } else { t!(app, "to do") }
                >
                    {icon(Icon::Check)}
                </span>
                <span>{prose(&goal.says)}</span>
                {has_points.then(|| view! { <small>{goal.points}</small> })}
            </li>
        }
    };
    let points =
        has_points.then(|| t!(app, "Points: {points}", points = total(step.goals.iter().map(|goal| goal.points))));
    let next_lesson = Memo::new(move |_| {
        let course = app.lessons.course.read();
        let next = course.iter().skip_while(|(_, other)| *other != *title.read_value()).nth(1);
        next.filter(|_| is_in_course).map(|(address, _)| address.clone())
    });
    let open_contents = move |event: web_sys::MouseEvent| {
        app.dialogs.context_menu.set(Some((below(&event), contents(app, learning.get_value(), is_in_course))));
    };
    let label = move || match next_lesson.get() {
        _ if !is_last => t!(app, "Next step"),
        Some(_) => t!(app, "Next lesson"),
        None => t!(app, "Finish"),
    };
    let go_on = move |_| match next_lesson.get_untracked() {
        _ if !is_last => course::change_step(app, Attempt::go_on),
        Some(address) => {
            course::open_lesson(app, address);
            app.viewport.focus_later(".lesson h2");
        }
        None => course::leave_lesson(app),
    };
    let hint_count = step.hints.len();
    let hints_shown = RwSignal::new(0_usize);
    let hint = move || {
        let hint = learning.read_value().lesson.steps[number - 1].hints.get(hints_shown.get().checked_sub(1)?)?.clone();
        Some(view! { <div class="hint">{markdown(app, hint)}</div> })
    };
    view! {
        <section class="lesson" part="lesson" aria-label=t!(app, "Lesson")>
            <header>
                <button class="fold" aria-haspopup="menu" on:click=open_contents>
                    <span>{title.get_value()}</span>
                    {icon(Icon::Chevron)}
                </button>
                <button class="button small" hidden=is_in_course on:click=move |_| course::hand_in(app)>
                    {t!(app, "Hand in")}
                </button>
                {tool(Icon::Close, t!(app, "Leave the lesson").into(), move |_| course::leave_lesson(app))}
            </header>
            <progress
                max=count
                value=move || number - usize::from(!is_passed.get())
                aria-label=t!(app, "Steps passed")
            ></progress>
            <div class="reading" tabindex="0">
                <h2 tabindex="-1">
                    <small>
                        <span>{t!(app, "Step {number} of {count}", number, count)}</span>
                        " "
                        <span>{points}</span>
                    </small>
                    {step.title}
                </h2>
                {markdown(app, step.text)}
            </div>
            <ul class="goals" aria-label=t!(app, "Goals") aria-live="polite" tabindex="0">
                {step.goals.iter().enumerate().map(goal).collect_view()}
            </ul>
            <div aria-live="polite">{hint}</div>
            <div class="chips">
                <button
                    class="button small"
                    hidden=hint_count == 0
                    on:click=move |_| hints_shown.update(|shown| *shown = *shown % hint_count + 1)
                >
                    {t!(app, "Hint")}
                </button>
                <button class="button small" hidden=!shows_solution on:click=move |_| course::solve(app)>
                    {t!(app, "Solution")}
                </button>
                <button class="button small" on:click=move |_| course::reset(app)>
                    {t!(app, "Reset")}
                </button>
                <button
                    class="button small"
                    hidden=move || shows_solution || is_last || is_passed.get()
                    on:click=move |_| course::change_step(app, Attempt::go_on)
                >
                    {t!(app, "Skip")}
                </button>
                <button class="button small primary" disabled=move || !is_passed.get() on:click=go_on>
                    {label}
                </button>
            </div>
        </section>
    }
    .into_any()
}
