//! The steps of a workflow, to go through one by one.

use gloo::timers::callback::Interval;
use leptos::prelude::*;
use tosca_ide::plan::{self, PlanStep, inputs, shown};

use crate::actions::steps::{can_add_workflow, new_workflow, show_workflow};
use crate::actions::{navigation, planning};
use crate::state::{App, Insight, Tab};
use crate::widgets::{Icon, icon, scroll_to, sentence, tool};

/// How many steps are listed on each side of the one that has been reached.
const NEAR: usize = 150;
const PACE: u32 = 900;

pub fn plan(app: App) -> AnyView {
    let made = app.display.plan;
    let chosen = Memo::new(move |_| match app.display.insight.get() {
        Insight::Plan { workflow, step } => (workflow, step),
        _ => Default::default(),
    });
    let reached = Memo::new(move |_| chosen.read().1);
    let next = move || planning::go_to(app, reached.get_untracked().map_or(0, |step| step + 1));
    let is_playing = RwSignal::new(false);
    let timer = StoredValue::new_local(None);
    Effect::new(move || {
        timer.set_value(
            is_playing.get().then(|| Interval::new(PACE, move || _ = next() || is_playing.try_set(false).is_none())),
        )
    });
    let play = move |_| {
        is_playing.update(|plays| *plays ^= true);
        _ = !is_playing.get_untracked() || next() || planning::go_to(app, 0);
    };
    let workflows = move || {
        let names = app.document.read(|project| plan::workflows(project.topology())).unwrap_or_default();
        let option = |name: String| {
            view! {
                <option value=name.clone() prop:selected=name == chosen.read().0>
                    {name.clone()}
                </option>
            }
        };
        names.into_iter().map(option).collect_view()
    };
    let can_edit = Memo::new(move |_| can_add_workflow(app));
    let edit = move |_| {
        let name = chosen.get_untracked().0;
        match app.document.peek(|project| Some(project.topology().graph.running_as(&name)?.name.to_string())).flatten()
        {
            Some(written) => show_workflow(app, &written),
            None => new_workflow(app, Some(name)),
        }
        navigation::show_tab(app, Tab::Yaml);
    };
    let first = Memo::new(move |_| (reached.get().unwrap_or(0) / NEAR).saturating_sub(1) * NEAR);
    let steps = move || {
        let plan = made.get()?.ok()?;
        let near = plan.steps.iter().enumerate().skip(first.get()).take(3 * NEAR);
        Some(near.map(|(at, step)| row(app, at, step.clone(), reached)).collect_view())
    };
    let remarks = move || {
        let remark =
            |class, picture, text: &str| view! { <p class=class>{icon(picture)}<span>{sentence(text)}</span></p> };
        Some(match made.get()? {
            Ok(plan) => plan
                .findings
                .iter()
                .take(NEAR)
                .map(|finding| remark("remark warning", Icon::Alert, &finding.message))
                .collect(),
            Err(reason) => vec![remark("remark error", Icon::Error, &reason)],
        })
    };
    view! {
        <div class="plan">
            <div class="problems-bar" data-repeats>
                <select
                    aria-label=t!(app, "Workflow")
                    on:change=move |event| planning::show(app, &event_target_value(&event))
                >
                    {workflows}
                </select>
                {tool(
                    Icon::Back,
                    t!(app, "Previous step").into(),
                    move |_| _ = planning::go_to(app, reached.get_untracked().unwrap_or(0).saturating_sub(1)),
                )}
                {tool(Icon::Chevron, t!(app, "Next step").into(), move |_| _ = next())}
                <button class="button small" on:click=play>
                    {move || if is_playing.get() { t!(app, "Pause") } else { t!(app, "Play") }}
                </button>
                {move || can_edit.get().then(|| tool(Icon::Pencil, t!(app, "Edit as a workflow").into(), edit))}
            </div>
            <div class="steps" role="group" aria-label=t!(app, "Steps")>
                {values(app)}
                {steps}
                {remarks}
            </div>
        </div>
    }
    .into_any()
}

fn values(app: App) -> impl IntoView {
    let all = Memo::new(move |_| app.document.read(|project| inputs::inputs(project.topology())).unwrap_or_default());
    let field = move |input: inputs::InputField| {
        let name = StoredValue::new(input.name);
        let own = Memo::new(move |_| all.read().iter().find(|input| input.name == *name.read_value()).cloned());
        let take = move |event| {
            app.dialogs.report(
                t!(app, "The value was not taken"),
                planning::try_value(app, &name.get_value(), &event_target_value(&event)),
            )
        };
        view! {
            <label class="field">
                <span class="caption">{name.get_value()}</span>
                <input
                    type=move || if own.get().is_some_and(|own| own.is_secret) { "password" } else { "text" }
                    autocomplete="off"
                    placeholder=move || own.get().and_then(|own| own.default)
                    prop:value=move || own.get().map(|own| own.value).unwrap_or_default()
                    on:change=take
                />
            </label>
        }
    };
    view! {
        <details hidden=move || all.read().is_empty()>
            <summary>{t!(app, "Try input values")}</summary>
            <For each=move || all.get() key=|input| input.name.clone() children=field />
            <button
                class="button small"
                disabled=move || app.document.status.read().inputs.is_none()
                on:click=move |_| planning::save_values(app)
            >
                {t!(app, "Save as an inputs file")}
            </button>
        </details>
    }
}

fn row(app: App, at: usize, step: PlanStep, reached: Memo<Option<usize>>) -> AnyView {
    let is_reached = Memo::new(move |_| reached.get() == Some(at));
    let item = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || item.get().filter(|_| is_reached.get()).into_iter().for_each(|item| _ = scroll_to(&item)));
    let subject = step.target.as_ref().map_or_else(|| step.node.clone(), |target| format!("{} → {target}", step.node));
    let label = step.label().to_owned();
    view! {
        <div class="step" node_ref=item>
            <button
                class="row"
                aria-expanded=move || is_reached.get().to_string()
                on:click=move |_| _ = planning::go_to(app, at)
            >
                <span class="number">{at + 1}</span>
                <strong>{subject}</strong>
                <span>{label}</span>
                <small>{step.host.as_ref().map(|host| t!(app, "on {host}", host))}</small>
            </button>
            {move || is_reached.get().then(|| details(app, step.clone()))}
        </div>
    }
    .into_any()
}

fn details(app: App, step: PlanStep) -> impl IntoView {
    let waits = [(t!(app, "After"), &step.after), (t!(app, "If this fails"), &step.after_failure_of)];
    let waits =
        waits.into_iter().filter(|(_, ids)| !ids.is_empty()).map(|(term, ids)| (term.to_owned(), ids.join(", ")));
    let filter = step.conditional.then(|| (t!(app, "Only if").to_owned(), t!(app, "its filter lets it").to_owned()));
    let inputs = step.inputs.iter().map(|(name, value)| (name.clone(), app.speak(|| shown(value))));
    let facts = waits
        .chain(filter)
        .chain(inputs)
        .map(|(term, text)| {
            view! {
                <dt>{term}</dt>
                <dd>{text}</dd>
            }
        })
        .collect_view();
    let runs = match step.implementation.clone() {
        Some(file) => view! {
            <button class="text-link" on:click=move |_| planning::show_script(app, &step)>
                {file}
            </button>
        }
        .into_any(),
        None => t!(app, "No script; it is left to the orchestrator").into_any(),
    };
    view! {
        <dl>
            <dt>{t!(app, "Runs")}</dt>
            <dd>{runs}</dd>
            {facts}
        </dl>
    }
}
