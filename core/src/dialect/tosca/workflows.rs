//! Workflows, and the triggers that share their activities.

use crate::dialect::reader::{Fields, Reader};
use crate::dialect::{Dialect, grammar};
use crate::model::{Activity, Name, Trigger, Workflow, WorkflowStep};
use crate::syntax::{Entry, Node};

impl Reader {
    pub(super) fn workflow(&mut self, name: Name, entry: &Entry) -> Workflow {
        let fields = self.fields(entry, &grammar::WORKFLOW);
        self.implementation(fields.get("implementation"));
        let target = |precondition: &Node| Name::of(precondition.get("target")?);
        let output_node = |output: &Entry| match output.value.get("mapping").unwrap_or(&output.value).items() {
            [node, _, ..] => Name::of(node),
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
            watched: self.list(fields.get("preconditions")).iter().filter_map(target).collect(),
            output_nodes: self.map(fields.get("outputs")).iter().filter_map(output_node).collect(),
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
            target: self.name(target),
            requirement: self.name(fields.get("target_relationship")),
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
            let fields = if is_short { Fields::none(entry) } else { self.fields(entry, &grammar::CALL) };
            let is_call = entry.name() == "call_operation";
            let named = if is_short {
                Some(entry)
            } else {
                self.require(fields, if is_call { "operation" } else { "workflow" })
            };
            let (Some(name), inputs) = (self.name(named), self.map(fields.get("inputs")).to_vec()) else { continue };
            match entry.name() {
                "call_operation" => activities.push(Activity::Call { operation: name, inputs }),
                "inline" => activities.push(Activity::Inline { workflow: name, inputs }),
                _ => {}
            }
        }
        activities
    }

    pub(super) fn trigger(&mut self, entry: &Entry) -> Trigger {
        let fields = self.fields(entry, &grammar::TRIGGER);
        let node = fields.value("target_filter").and_then(|filter| Name::of(filter.get("node")?));
        // Before 1.3 an action is the orchestrator's business, in any form.
        if self.dialect < Dialect::Tosca1_3 {
            return Trigger { node, activities: Vec::new() };
        }
        let (event, action) = (self.require(fields, "event"), self.require(fields, "action"));
        self.name(event);
        Trigger { node, activities: self.activities(action) }
    }
}
