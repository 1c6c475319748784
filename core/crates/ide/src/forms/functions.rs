//! The functions that a field could hold, and files that become artifacts.

use tosca_analysis::Topology;
use tosca_analysis::dialect::Document;
use tosca_analysis::model::{Item, Kind, Part, numbered};
use tosca_analysis::types::{Features, TypeId};
use tosca_syntax::sorted;
use tosca_syntax::source::path;
use tosca_syntax::yaml::Value;

use super::{Field, below, making_input};
use crate::operations::Op;
use crate::wording::{answers, explained};

/// One entry of the list that a field's function button opens.
#[derive(Clone, Debug)]
pub struct FunctionChoice {
    /// What it reads: "db · port".
    pub label: String,
    pub detail: String,
    pub ops: Vec<Op>,
}

struct Function {
    /// As it will be written.
    call: Value,
    label: String,
    detail: String,
}

/// The choices that every word of a search is in. What is named as the search is comes first.
pub fn function_choices(topology: Topology<'_>, field: &Field, search: &str, most: usize) -> Vec<FunctionChoice> {
    let removal = field.is_call.then(|| FunctionChoice {
        label: t!("Remove the function").into(),
        detail: t!("to type a value").into(),
        ops: field.clearing(),
    });
    let actions = making_input(topology, field).into_iter().chain(removal);
    let actions = actions.filter(|choice| answers(search, [&choice.label, &choice.detail]));
    let wanted = search.trim().to_lowercase();
    let (mut named, others): (Vec<_>, Vec<_>) = (functions(topology, field, search, most).into_iter())
        .map(|Function { call, label, detail }| FunctionChoice { label, detail, ops: field.setting(call) })
        .partition(|choice| {
            choice.detail == "input" && !wanted.is_empty() && choice.label.to_lowercase().contains(&wanted)
        });
    sorted::sort_by_key(&mut named, |choice| choice.label.len());
    named.into_iter().chain(actions).chain(others).take(most).collect()
}

/// Those in scope that every word of a search is in: all the inputs, and the nearest `most` of the others.
fn functions(topology: Topology<'_>, field: &Field, search: &str, most: usize) -> Vec<Function> {
    let (graph, Some((document, _))) = (topology.graph, topology.graph.home(&field.item)) else { return Vec::new() };
    let rules = document.rules();
    let call = |name: &str, arguments: Value, label: String, detail: &str| Function {
        call: document.function(name, arguments),
        label,
        detail: detail.into(),
    };
    let workflow = if let Item::Step(workflow, _) = &field.item { graph.workflow(workflow) } else { None };
    let of_workflow = workflow.into_iter().flat_map(|workflow| &workflow.inputs).map(|input| &input.name);
    let inputs = of_workflow
        .chain(graph.parts(Part::Input))
        .map(|name| call("get_input", (**name).into(), name.to_string(), "input"));
    let of_node = |start: &[&'static str], node: usize| (start.to_vec(), graph.nodes[node].features.clone());
    let edge = graph.edge_of(&field.item);
    let own =
        field.item.name().filter(|_| matches!(field.item, Item::Part(Part::Node, _))).and_then(|name| graph.find(name));
    let mut starts = Vec::new();
    starts.extend(own.map(|node| of_node(&["SELF"], node)));
    starts.extend(
        own.and_then(|node| graph.host(node)).filter(|_| rules.has_host_keyword).map(|host| of_node(&["HOST"], host)),
    );
    starts.extend(graph.type_of(&field.item).map(|id| (vec!["SELF"], graph.types.features(Some(id)).clone())));
    if let Some(edge) = edge {
        let [source, target] =
            [["SELF", "SOURCE"], ["SELF", "TARGET"]].map(|start| start[usize::from(!rules.has_paths)..].to_vec());
        starts.extend(
            [of_node(&source, edge.source)].into_iter().chain(edge.target_node().map(|node| of_node(&target, node))),
        );
        starts.extend(rules.has_self_in_edges.then(|| (vec!["SELF"], graph.relationship_features(&edge.need))));
    }
    let others = graph
        .nodes
        .iter()
        .enumerate()
        .filter(|(index, _)| Some(*index) != own)
        .map(|(_, node)| (vec![node.name().as_str()], node.features.clone()));
    let is_itself =
        |path: &[&str]| path[0] == "SELF" && path.len() == 2 && field.path == ["properties".into(), path[1].into()];
    let queries = starts.into_iter().chain(others).flat_map(|(start, features)| {
        let mut found = Vec::new();
        members(topology, document, &start, &features, &mut |name, path| {
            let detail = &crate::vocabulary::term(name.trim_start_matches("get_"));
            found
                .extend((!is_itself(path)).then(|| {
                    call(name, Value::list(path.iter().map(|step| (*step).into())), path.join(" · "), detail)
                }));
        });
        found
    });
    let secret = Some(search.trim())
        .filter(|name| !name.is_empty() && !"get_secret".contains(name) && !name.contains(' '))
        .unwrap_or(&field.name);
    let own = field.written.clone().filter(|_| field.has_value()).unwrap_or_else(|| "".into());
    let general = [("get_secret", secret.into()), ("concat", Value::list([own, "".into()]))];
    let general = general.into_iter().filter(|(name, _)| document.dialect.functions().any(|known| known.name == *name));
    let general = general.map(|(name, arguments)| {
        call(
            name,
            arguments,
            if name == "get_secret" { t!("secret {secret}", secret) } else { name.into() },
            explained(name),
        )
    });
    let matches = |function: &Function| answers(search, [&function.call.to_string(), &function.detail]);
    let (early, late): (Vec<_>, Vec<_>) = general.partition(|_| search.is_empty());
    let others = early.into_iter().chain(queries).chain(late).filter(matches).take(most);
    inputs.filter(matches).chain(others).collect()
}

/// Each function and path that reads something of these features.
fn members(
    topology: Topology<'_>,
    document: &Document,
    start: &[&str],
    features: &Features,
    found: &mut dyn FnMut(&str, &[&str]),
) {
    for (function, table) in [("get_attribute", &features.attributes), ("get_property", &features.properties)] {
        table.keys().for_each(|name| found(function, &[start, &[name]].concat()));
    }
    for (name, def) in &features.capabilities {
        let step = ["CAPABILITY", name];
        members(
            topology,
            document,
            &[start, &step[usize::from(!document.rules().has_paths)..]].concat(),
            &topology.graph.types.capability_features(def),
            found,
        );
    }
}

/// Where a file goes that is attached to a group of artifacts, and the operation that names it there.
pub fn attaching(topology: Topology<'_>, group: &Field, file_name: &str) -> Option<(String, Op)> {
    let types = &topology.graph.types;
    let document = topology.graph.home(&group.item)?.0;
    let stem = path::stem(file_name);
    let extension = path::extension(file_name).map(|end| format!(".{end}")).unwrap_or_default();
    let here = path::folder(&document.path);
    let file = numbered(stem, stem)
        .map(|stem| format!("artifacts/{stem}{extension}"))
        .find(|file| !topology.store().exists(&path::join(here, file)))?;
    let stem = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
    let name = numbered(&stem, &stem).find(|name| group.children.iter().all(|child| child.name != *name))?;
    let all = || types.ids().filter(|id| types.def(*id).kind == Kind::Artifact && types.spelling(*id).is_some());
    let takes = |id: &TypeId| {
        let listed = topology
            .graph
            .home(&topology.graph.type_item(*id))
            .and_then(|(document, path)| document.root.as_ref()?.at(&path)?.get("file_ext"));
        listed.is_some_and(|listed| listed.items().iter().any(|known| known.text() == extension.get(1..)))
    };
    let id = all().find(takes).or_else(|| all().find(|id| types.short_name(*id) == "File"));
    let keys =
        id.map(|id| ("type", types.full_name(id).as_str().into())).into_iter().chain([("file", file.as_str().into())]);
    let op = Op::set_yaml(group.item.clone(), below(&group.path, &name), Value::map(keys).to_yaml());
    Some((path::join(here, &file), op))
}
