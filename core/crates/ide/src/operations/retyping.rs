//! Giving a node another type.

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Kind};
use tosca_analysis::types::{Features, Lookup};
use tosca_syntax::yaml::{Entry, Step};

use super::items::{address, home};
use super::{Texts, write};

/// The paths to what a node assigns and the type does not define.
pub fn misfits(graph: &Graph, node: usize, type_name: &str) -> Vec<Vec<Step>> {
    let types = &graph.types;
    let template = &graph.nodes[node].template;
    let features = types.features(types.lookup_in_main(Kind::Node, type_name).found());
    let unknown = |features: &Features, outer: &[&str], key: &'static str, entries: &[Entry]| -> Vec<Vec<Step>> {
        let is_known = |name: &str| features.origin(key, name).or(features.origin("properties", name)).is_some();
        let lost = entries.iter().filter(|entry| features.complete && !is_known(entry.name()));
        lost.map(|entry| outer.iter().chain(&[key, entry.name()]).map(|key| Step::from(*key)).collect()).collect()
    };
    let mut lost = [
        unknown(features, &[], "properties", &template.properties),
        unknown(features, &[], "attributes", &template.attributes),
    ]
    .concat();
    if !features.complete || !types.sources.main().rules().has_ports {
        return lost;
    }
    for assigned in &template.capabilities {
        match features.capabilities.get(&assigned.name.text) {
            Some(def) => lost.extend(unknown(
                &types.capability_features(def),
                &["capabilities", &assigned.name],
                "properties",
                &assigned.properties,
            )),
            None => lost.push(vec!["capabilities".into(), (*assigned.name).into()]),
        }
    }
    let was_defined = |name: &str| {
        graph.nodes[node].features.interfaces.contains_key(name) && !features.interfaces.contains_key(name)
    };
    let interfaces = template.interfaces.iter().filter(|interface| was_defined(&interface.name));
    lost.extend(interfaces.map(|interface| vec!["interfaces".into(), (*interface.name).into()]));
    // The last first, since removing one renumbers those after it.
    let edges = template
        .requirements
        .iter()
        .rev()
        .filter(|assignment| !features.requirements.contains_key(&assignment.name.text));
    lost.extend(edges.map(|assignment| [&["requirements".into()], &assignment.path[..]].concat()));
    lost
}

pub(super) fn change_type(graph: &Graph, node: usize, type_name: &str) -> Result<Texts, Refusal> {
    if graph.types.lookup_in_main(Kind::Node, type_name) == Lookup::Absent {
        return Err(Cause::UnknownType.because(format!("there is no node type `{type_name}`")));
    }
    let (document, base) = home(graph, &Item::node(graph.nodes[node].name()))?;
    let mut texts = write(document, &address(document, &base, &["type".into()])?.set(type_name.into()))?;
    for path in misfits(graph, node, type_name) {
        let now = document.reread(texts[&document.path].clone(), Some(document.dialect));
        texts = write(&now, address(&now, &base, &path)?.remove().as_slice())?;
    }
    Ok(texts)
}
