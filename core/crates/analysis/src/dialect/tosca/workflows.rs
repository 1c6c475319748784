//! Workflows, and the triggers that share their activities.

use tosca_syntax::yaml::{Entry, Node};

use crate::diagnostic::Code;
use crate::dialect::reader::{Fields, Reader};
use crate::dialect::{Dialect, grammar};
use crate::model::{Activity, Focus, Name, Trigger, Workflow, WorkflowStep};

impl Reader {
    pub(super) fn workflow(&mut self, name: Name, entry: &Entry) -> Workflow {
        let fields = self.fields(entry, &grammar::WORKFLOW);
        if let (Some(_), Some(entry)) = (fields.get("steps"), fields.get("implementation")) {
            self.report(
                Code::InvalidDefinition,
                entry.key.span(),
                "a workflow has either `steps` or an `implementation`, not both",
            );
        }
        let artifacts = self.implementation(fields.get("implementation")).into_iter().flat_map(|found| found.artifacts);
        self.scripts
            .extend(artifacts.filter(|artifact| artifact.repository.is_none()).filter_map(|artifact| artifact.file));
        let focus = |precondition: &Node| Focus {
            target: precondition.get("target").and_then(Name::of),
            requirement: precondition.get("target_relationship").and_then(Name::of),
            capability: None,
            attributes: asked(precondition.get("condition")),
            condition: None,
        };
        let output = |output: &Entry| match output.value.get("mapping").unwrap_or(&output.value).items() {
            [node, path @ ..] if !path.is_empty() => Some((Name::of(node)?, path.to_vec())),
            _ => None,
        };
        let filters =
            fields.value("steps").map_or(&[][..], Node::entries).iter().filter_map(|step| step.value.get("filter"));
        let conditions =
            fields.value("precondition").into_iter().chain(filters).filter(|_| self.dialect.rules().has_paths);
        Workflow {
            name,
            span: entry.span(),
            expressions: conditions.cloned().collect(),
            inputs: self.parameters(fields.get("inputs"), &grammar::PARAMETER),
            preconditions: self.list(fields.get("preconditions")).iter().map(focus).collect(),
            outputs: self.map(fields.get("outputs")).iter().filter_map(output).collect(),
            steps: self.each(fields.get("steps"), Self::step),
        }
    }

    fn step(&mut self, name: Name, entry: &Entry) -> WorkflowStep {
        let fields = self.fields(entry, &grammar::STEP);
        let activities = self.require(fields, "activities");
        let activities = self.activities(activities);
        // A step that only runs other workflows acts on no node of its own.
        let inlines =
            !activities.is_empty() && activities.iter().all(|activity| matches!(activity, Activity::Inline { .. }));
        let target = if inlines { fields.get("target") } else { self.require(fields, "target") };
        let next = [fields.get("on_success"), fields.get("on_failure")].map(|entry| {
            entry.and_then(|entry| Name::of(&entry.value)).map_or_else(|| self.names(entry), |name| vec![name])
        });
        WorkflowStep {
            name,
            span: entry.span(),
            focus: Focus {
                target: self.name(target),
                requirement: self.name(fields.get("target_relationship")),
                capability: None,
                attributes: asked(fields.value("filter")),
                condition: fields.value("filter").cloned(),
            },
            host: fields.value("operation_host").and_then(Name::of),
            activities,
            successes: next[0].len(),
            next: next.concat(),
        }
    }

    fn activities(&mut self, section: Option<&Entry>) -> Vec<Activity> {
        let mut activities = Vec::new();
        for item in self.list(section) {
            let Some(entry) = item.only_entry() else {
                self.wrong_item(
                    item,
                    "an activity must be one of `delegate`, `set_state`, `call_operation` and `inline`, with its value",
                );
                continue;
            };
            self.fields_of(item, entry.key.span(), &grammar::ACTIVITY, |_| false);
            let is_short = entry.value.text().is_some();
            let is_call = entry.name() == "call_operation";
            let entity = if is_call { &grammar::OPERATION_CALL } else { &grammar::WORKFLOW_CALL };
            let fields = if is_short { Fields::none(entry) } else { self.fields(entry, entity) };
            let named = if is_short {
                Some(entry)
            } else {
                self.require(fields, if is_call { "operation" } else { "workflow" })
            };
            let (Some(name), inputs) = (self.name(named), self.map(fields.get("inputs")).to_vec()) else { continue };
            match entry.name() {
                "call_operation" => activities.push(Activity::Call { operation: name, inputs }),
                "inline" => activities.push(Activity::Inline { workflow: name, inputs }),
                "delegate" => activities.push(Activity::Delegate { workflow: name, inputs }),
                "set_state" => activities.push(Activity::SetState(name)),
                _ => {}
            }
        }
        activities
    }

    pub(super) fn trigger(&mut self, entry: &Entry) -> Trigger {
        let fields = self.fields(entry, &grammar::TRIGGER);
        let [target, requirement, capability] =
            ["node", "requirement", "capability"].map(|key| Name::of(fields.value("target_filter")?.get(key)?));
        let condition = fields.value("condition").map(|condition| condition.get("constraint").unwrap_or(condition));
        let focus =
            Focus { target, requirement, capability, attributes: asked(condition), condition: condition.cloned() };
        // Before 1.3 an action is the orchestrator's business, in any form.
        if self.dialect < Dialect::Tosca1_3 {
            return Trigger { focus, activities: Vec::new() };
        }
        let event = self.require(fields, "event");
        let action = self.require(fields, "action");
        self.name(event);
        Trigger { focus, activities: self.activities(action) }
    }
}

/// The attributes that the clauses of a 1.x condition name.
fn asked(condition: Option<&Node>) -> Vec<Name> {
    let clauses = condition.into_iter().flat_map(|node| node.list().unwrap_or(std::slice::from_ref(node)));
    let named = |entry: &Entry| match entry.name() {
        "and" | "or" | "not" | "assert" => asked(Some(&entry.value)),
        _ => Name::of(&entry.key).into_iter().collect(),
    };
    clauses.flat_map(Node::entries).flat_map(named).collect()
}
