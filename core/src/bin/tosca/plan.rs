//! `tosca plan`.

use std::path::Path;

use tosca_analysis::diagnostic::counted;
use tosca_core::Project;
use tosca_ide::encodings;
use tosca_ide::plan::{self, Plan, shown};

use crate::commands::{pretty, print};
use crate::{Failure, Format, disk, render};

pub fn plan(mut project: Project, workflow: &str, inputs: Option<&Path>, format: Format) -> Result<(), Failure> {
    encodings::require_encodings(project.snapshot())?;
    if let Some(path) = inputs {
        project.set_inputs(Some((&path.to_string_lossy(), &disk::read(path)?)));
    }
    let plan = plan::plan(project.topology(), workflow)?;
    print(if format == Format::Json { pretty(&plan) } else { text(&plan) })
}

fn text(plan: &Plan) -> String {
    let mut lines = Vec::new();
    for (index, step) in plan.steps.iter().enumerate() {
        lines.push(format!("{}. {}", index + 1, step.id));
        let host = step.host.as_ref().map_or_else(|| "the orchestrator".into(), |host| format!("`{host}`"));
        lines.extend(step.implementation.as_ref().map(|file| format!("   runs {file} on {host}")));
        lines.extend(step.conditional.then(|| "   if its filter lets it".into()));
        for (label, ids) in [("after", &step.after), ("after a failure of", &step.after_failure_of)] {
            lines.extend((!ids.is_empty()).then(|| format!("   {label} {}", ids.join(", "))));
        }
        lines.extend(step.inputs.iter().map(|(name, value)| format!("   {name} = {}", shown(value))));
    }
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(plan.findings.iter().map(|finding| format!("warning[{}]: {}", finding.code, finding.message)));
    lines.push(format!(
        "{}: {}, {}",
        plan.workflow,
        counted(plan.steps.len(), "step"),
        counted(plan.findings.len(), "warning")
    ));
    lines.iter().map(|line| render::inert(line) + "\n").collect()
}
