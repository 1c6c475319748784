//! What removing a node takes from the rest of the topology, kept so that pasting the node can put it back.

use tosca_analysis::diagnostic::Cause;
use tosca_analysis::graph::{Edge, Graph};
use tosca_analysis::model::{Item, Part};
use tosca_syntax::yaml::{Change, Excerpt, Node, Step, Value};

use super::wiring::is_written;
use super::{Plug, Replacing, Texts, home, write};

/// A wire to a node that is cut, or its place among the members of a group or the targets of a policy.
#[derive(Debug)]
pub struct CutLink {
    /// The node that is cut.
    pub node: String,
    /// The node, group or policy in which it is written.
    holder: Item,
    /// The key of the holder's list.
    key: &'static str,
    /// The requirement that it fills, if it is a wire.
    requirement: Option<String>,
    /// That list is written as a map, as in some files.
    is_in_map: bool,
    /// The item of that list.
    value: Value,
    /// The way from the item to the node's name.
    to_name: Vec<Step>,
    lines: Option<Excerpt>,
}

/// All that ties these nodes to what is not among them, in the order of the text.
pub fn cut_links(graph: &Graph, names: &[String]) -> Vec<CutLink> {
    let mut is_cut = vec![false; graph.nodes.len()];
    for node in names.iter().filter_map(|name| graph.find(name)) {
        is_cut[node] = true;
    }
    let leads_in = |edge: &&Edge| !is_cut[edge.source] && edge.target_node().is_some_and(|node| is_cut[node]);
    let edges = graph.edges.iter().filter(leads_in).filter(|edge| is_written(graph, edge));
    let mut found: Vec<_> = edges.filter_map(|edge| CutLink::wire(graph, edge)).collect();
    for part in [Part::Group, Part::Policy] {
        for collective in graph.collectives(part) {
            let holder = Item::Part(part, collective.template.name.to_string());
            let members = collective.members.iter().filter(|name| graph.find(name).is_some_and(|node| is_cut[node]));
            found.extend(members.filter_map(|name| CutLink::member(graph, &holder, name)));
        }
    }
    found
}

impl CutLink {
    fn wire(graph: &Graph, edge: &Edge) -> Option<Self> {
        let assignment = &edge.assignment;
        let document = home(graph, edge.source);
        let source = graph.nodes[edge.source].name();
        let key = document.edges_key();
        let root = document.root.as_ref()?;
        let path = [&document.node_path(source, &[key]), &assignment.path[..1]].concat();
        let written = Value::of(root.at(&path)?);
        let (value, to_body) = match &assignment.path[..] {
            [Step::Key(name)] => (Value::map([(name.as_str(), written)]), &assignment.path[..]),
            _ => (written, &assignment.path[1..]),
        };
        let target = assignment.node.as_ref()?;
        Some(Self {
            node: target.to_string(),
            holder: Item::node(source),
            key,
            requirement: Some(edge.need.name.to_string()),
            is_in_map: matches!(assignment.path[..], [Step::Key(_)]),
            value,
            to_name: [to_body, &assignment.body.target().path_to(target.span)].concat(),
            lines: Excerpt::of(&document.source, root, &path),
        })
    }

    fn member(graph: &Graph, holder: &Item, name: &str) -> Option<Self> {
        let (document, base) = graph.home(holder)?;
        let root = document.root.as_ref()?;
        let body = root.at(&base)?;
        let place = |key| Some((key, body.get(key)?.items().iter().position(|item| item.text() == Some(name))?));
        let (key, index) = ["members", "targets"].into_iter().find_map(place)?;
        let path = [base, vec![key.into(), Step::Index(index)]].concat();
        Some(Self {
            node: name.into(),
            holder: holder.clone(),
            key,
            requirement: None,
            is_in_map: false,
            value: name.into(),
            to_name: Vec::new(),
            lines: Excerpt::of(&document.source, root, &path),
        })
    }

    /// What it is, for people.
    pub fn describe(&self) -> String {
        match (&self.requirement, self.holder.name()) {
            (Some(requirement), Some(source)) => {
                format!("the wire from `{requirement}` of `{source}` to `{}`", self.node)
            }
            _ => format!("the place of `{}` in the {}", self.node, self.holder),
        }
    }

    /// Writes it again, for the node that is now called `name`.
    /// `None` if its holder has gone, or its requirement has been filled meanwhile.
    pub fn restore(&self, graph: &Graph, name: &str) -> Option<Texts> {
        let (document, mut path) = graph.home(&self.holder)?;
        if let Some(requirement) = &self.requirement {
            let plug = Plug::new(graph, graph.find(self.holder.name()?)?, requirement, None, Replacing::None);
            if plug.is_err_and(|refusal| Cause::AtUpperBound.explains(&refusal)) {
                return None;
            }
        }
        path.push(self.key.into());
        let list = document.root.as_ref()?.at(&path);
        let is_map = list.filter(|list| !list.is_null()).map_or(self.is_in_map, |list| list.map().is_some());
        let (change, item, name_path) = match &self.value {
            Value::Map { entries, .. } if is_map => {
                let (key, value) = entries.first()?;
                let key = key.text().filter(|key| list.and_then(|map| map.entry(key)).is_none())?;
                let item = [&path[..], &[key.into()]].concat();
                (Change::Set(item.clone(), value.clone()), item, [&path[..], &self.to_name].concat())
            }
            _ => {
                let item = [&path[..], &[Step::Index(list.map_or(&[][..], Node::items).len())]].concat();
                let name_path = [&item[..], &self.to_name].concat();
                (Change::Append(path, self.value.clone()), item, name_path)
            }
        };
        let reread = |source| document.reread(source, Some(document.dialect));
        let mut written = reread(write(document, &[change]).ok()?.remove(&document.path)?);
        let grafted = self.lines.as_ref().and_then(|lines| lines.graft(&written.source, written.root.as_ref()?, &item));
        if let Some((source, _)) = grafted {
            written = reread(source);
        }
        write(&written, &[Change::Set(name_path, name.into())]).ok()
    }
}
