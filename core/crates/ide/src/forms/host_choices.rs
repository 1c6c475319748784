//! What a host page is told about a field, so that it can offer values for it.

use std::collections::BTreeMap;

use serde::Serialize;
use tosca_analysis::Topology;
use tosca_syntax::yaml::Step;

use super::{Control, Field};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ChoiceRequest {
    /// What the field belongs to, as the edit operations name it.
    #[cfg_attr(feature = "typescript", tsify(type = "string | Record<string, unknown>"))]
    pub item: serde_json::Value,
    /// The type of that node, group, policy or relationship template, as it is written.
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    /// From the item down to the field.
    #[cfg_attr(feature = "typescript", tsify(type = "(string | number)[]"))]
    pub path: Vec<serde_json::Value>,
    /// The last key of that path.
    pub name: String,
    /// The texts of the fields beside it that have one, without secrets.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string>"))]
    pub values: BTreeMap<String, String>,
}

/// `None` for a field that holds no plain text or number, has a list of its own, or is secret.
pub fn choice_request(topology: Topology<'_>, group: &Field, field: &Field) -> Option<ChoiceRequest> {
    let is_open =
        matches!(field.control, Control::Text | Control::Number | Control::Value | Control::Choice { open: true, .. });
    (is_open && field.typing.is_some() && !field.is_secret).then_some(())?;
    let step = |step: &Step| match step {
        Step::Key(key) => key.as_str().into(),
        Step::Index(index) => (*index).into(),
    };
    let is_told = |other: &&std::sync::Arc<Field>| {
        other.path != field.path && other.control != Control::Group && !other.is_secret && !other.text.is_empty()
    };
    let template = topology.graph.template_of(&field.item);
    Some(ChoiceRequest {
        item: field.item.to_json(),
        type_name: template.and_then(|template| Some(template.type_name.as_ref()?.to_string())),
        path: field.path.iter().map(step).collect(),
        name: field
            .path
            .iter()
            .rev()
            .find_map(|step| if let Step::Key(key) = step { Some(key.to_string()) } else { None })?,
        values: group.children.iter().filter(is_told).map(|other| (other.name.clone(), other.text.clone())).collect(),
    })
}
