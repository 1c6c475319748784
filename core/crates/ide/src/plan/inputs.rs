//! The values that a plan is made with, and trying others.

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Cause, Class, Code, Refusal};
use tosca_analysis::evaluation::{Evaluation, MASK};
use tosca_analysis::model::Parameter;
use tosca_syntax::yaml::{Node, Value};

use crate::operations::from_yaml;

/// One of the topology's inputs, as a field.
#[derive(Clone, Debug, PartialEq)]
pub struct InputField {
    pub name: String,
    /// Empty if none is given.
    pub value: String,
    pub default: Option<String>,
    pub is_secret: bool,
}

fn written(topology: Topology<'_>) -> Option<&Node> {
    topology.snapshot.config().inputs.as_ref()?.root.as_ref()
}

/// The map of values, unless one of them is wrong. Names that the topology lacks may be a workflow's.
pub(crate) fn given(topology: Topology<'_>) -> Result<Option<&Node>, Refusal> {
    let Some(file) = &topology.snapshot.config().inputs else { return Ok(None) };
    let of_workflows = topology.graph.workflows().flat_map(|one| &one.inputs);
    let of_workflows: Vec<_> =
        of_workflows.filter_map(|input| file.root.as_ref()?.entry(&input.name)).map(|entry| entry.key.span()).collect();
    let mut faults = topology
        .diagnostics()
        .iter()
        .filter(|found| found.span.file == file.file && found.code.class() == Class::Error);
    match faults.find(|found| found.code != Code::UnknownInput || !of_workflows.contains(&found.span)) {
        Some(fault) => {
            let line = file.source.lines().position(fault.span.start as usize).line;
            Err(Cause::InvalidValue.because(format!("`{}`, line {line}: {}", file.path, fault.message)))
        }
        None => Ok(file.root.as_ref()),
    }
}

fn declared(topology: Topology<'_>) -> impl Iterator<Item = &Parameter> {
    topology.graph.topologies().flat_map(|topology| &topology.inputs).map(|input| &**input)
}

pub fn inputs(topology: Topology<'_>) -> Vec<InputField> {
    let evaluation = Evaluation::new(topology.graph, None);
    let text = |node: &Node| node.text().map_or_else(|| Value::of(node).to_string(), String::from);
    let input = |def: &Parameter| {
        let is_secret = evaluation.is_secret_input(&def.name);
        InputField {
            name: def.name.to_string(),
            value: written(topology).and_then(|given| given.get(&def.name)).map(text).unwrap_or_default(),
            default: def.default.as_ref().map(|default| if is_secret { MASK.into() } else { text(default) }),
            is_secret,
        }
    };
    declared(topology).map(input).collect()
}

/// The text of the file of values, with what was typed for one input. An empty text takes its value away.
pub fn with_value(topology: Topology<'_>, name: &str, typed: &str) -> Result<String, Refusal> {
    let def = declared(topology).find(|def| def.name.text == name);
    let is_text = def.is_some_and(|def| topology.graph.types.shape([&def.schema]).base.is_textual());
    let value = (!typed.is_empty()).then(|| if is_text { Ok(typed.into()) } else { from_yaml(typed) }).transpose()?;
    let others = written(topology).map_or(&[][..], Node::entries).iter().filter(|entry| entry.name() != name);
    let entries = others.map(|entry| (entry.name(), Value::of(&entry.value))).chain(value.map(|value| (name, value)));
    Ok(format!("{}\n", Value::map(entries).to_yaml().trim_end()))
}
