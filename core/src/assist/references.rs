//! What a name in the text means, and what refers to an item.

use super::{Assistant, explained, summary};
use crate::diagnostic::{Code, closest};
use crate::dialect::Slot;
use crate::edit::{Op, misfits};
use crate::hashed::{HashSet, IndexMap};
use crate::model::{Item, Kind, Name, Part};
use crate::source::Span;
use crate::syntax::{Node, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Referrer {
    /// "node_templates › web › requirements › host".
    pub place: String,
    /// It goes with the item. Any other stays, and becomes an error.
    pub is_removed: bool,
}

/// A property or a node type that is in use and no longer defined, with what could take its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Orphan {
    pub name: String,
    pub noun: &'static str,
    /// The nodes that use it.
    pub nodes: Vec<String>,
    /// Each with the type that defines it, if it is a property.
    pub successors: Vec<(String, Option<Item>)>,
    /// The likeliest of them.
    pub guess: Option<usize>,
}

impl Orphan {
    pub fn mapping(&self, successor: usize) -> Vec<Op> {
        match self.successors.get(successor).cloned() {
            Some((to, Some(item))) => vec![Op::MapProperty { item, from: self.name.clone(), to }],
            Some((to, None)) => self
                .nodes
                .iter()
                .map(|node| Op::Set {
                    item: Item::node(node),
                    path: vec!["type".into()],
                    value: Some(to.as_str().into()),
                    yaml: None,
                })
                .collect(),
            None => Vec::new(),
        }
    }
}

pub(super) fn trail(path: &[Step]) -> String {
    let keys = path.iter().filter(|step| matches!(step, Step::Key(key) if !key.ends_with("_template")));
    keys.map(Step::to_string).collect::<Vec<_>>().join(" › ")
}

/// A name that is no longer defined, and those that could take its place.
type Lost = (String, Vec<(String, Option<Item>)>);

impl Assistant<'_> {
    /// What refers to these items from outside them.
    pub fn referrers(self, items: &[Item]) -> Vec<Referrer> {
        let (graph, workspace) = (self.graph, &self.graph.types.workspace);
        let own: Vec<_> = items
            .iter()
            .filter_map(|item| graph.home(item))
            .filter_map(|(document, path)| Some(document.address(&path).ok()?.entry()?.span()))
            .collect();
        let edges = graph.edges.iter().filter_map(|edge| edge.target_node().and(edge.assignment.node.as_ref()));
        let members = [Part::Group, Part::Policy]
            .into_iter()
            .flat_map(|part| graph.collectives(part))
            .flat_map(|collective| &collective.members);
        let removed: HashSet<_> = edges.chain(members).map(|name| name.span).collect();
        let spans = items.iter().filter_map(|item| graph.name_of(item)).flat_map(|name| self.mentions().of(name.span));
        let referrer = |span: Span| {
            let document = workspace.document(span.file);
            let file =
                if span.file == workspace.main().file { String::new() } else { format!("{} › ", document.path) };
            Some(Referrer {
                place: file + &trail(&document.root.as_ref()?.path_to(span)),
                is_removed: removed.contains(&span),
            })
        };
        spans.filter(|span| !own.iter().any(|own| own.contains(*span))).filter_map(referrer).collect()
    }

    /// The name at a place, and the name in its definition.
    pub(crate) fn definition(self, at: Span) -> Option<(Span, Span)> {
        self.mentions().resolved.iter().find(|(span, origin)| span.contains(at) && span != origin).copied()
    }

    /// The word at a place, with a title and a text about it.
    pub(crate) fn hover(self, at: Span) -> Option<(Span, String, String)> {
        let Some((span, origin)) = self.definition(at) else {
            let document = self.graph.types.workspace.document(at.file);
            let path = document.root.as_ref()?.path_to(at);
            let (address, holder) = (document.address(&path).ok()?, document.address(path.split_last()?.1).ok()?);
            let entry = address.entry().filter(|entry| entry.key.span().contains(at))?;
            let is_keyword = matches!(holder.slot, Slot::Entity(_))
                || holder.node.is_some_and(|node| document.dialect.call(node).is_some());
            let text =
                Some(explained(entry.name().trim_start_matches('$'))).filter(|text| is_keyword && !text.is_empty())?;
            return Some((entry.key.span(), entry.name().into(), text.into()));
        };
        let document = self.graph.types.workspace.document(origin.file);
        let address = document.address(&document.root.as_ref()?.path_to(origin)).ok()?;
        let (entry, Slot::Entity(entity)) = (address.entry()?, address.slot) else { return None };
        let facts = ["type", "derived_from", "capability", "default"].into_iter().filter_map(|key| {
            let value = address
                .then(&[key.into()])
                .ok()?
                .node
                .and_then(Node::text)
                .filter(|_| key != "default" || !crate::dialect::catalog().is_secret(entry.name()))?;
            Some(format!("{}: {value}", key.replace('_', " ")))
        });
        let described = entry.value.get("description").and_then(Node::text).map(summary);
        Some((
            span,
            format!("{}, {}", entry.name(), entity.noun),
            described.into_iter().chain(facts).collect::<Vec<_>>().join("\n"),
        ))
    }

    /// What a node would lose if it were of this type.
    pub fn lost_as(self, node: &str, type_name: &str) -> Vec<String> {
        self.graph
            .find(node)
            .into_iter()
            .flat_map(|node| misfits(self.graph, node, type_name))
            .map(|path| trail(&path))
            .collect()
    }

    pub fn orphans(self) -> Vec<Orphan> {
        let (graph, types) = (self.graph, &self.graph.types);
        let is_reported = |name: &Name| {
            self.diagnostics.iter().any(|found| found.code == Code::UnknownProperty && found.span == name.span)
        };
        let owner = |name: &Name| {
            let mut own =
                types.ids().filter(|id| types.def(*id).members.properties.iter().any(|def| def.name == *name));
            own.next().map(|id| graph.type_item(id))
        };
        let mut groups = IndexMap::<_, Vec<Span>>::default();
        for (name, defined) in self.mentions().strays.iter().filter(|(name, _)| is_reported(name)) {
            // One that the same holder gives a value to is not what this was renamed to.
            let holder = types
                .workspace
                .document(name.span.file)
                .root
                .as_ref()
                .and_then(|root| root.at(root.path_to(name.span).split_last()?.1));
            let free = defined.iter().filter(|other| holder.is_none_or(|holder| holder.entry(other).is_none()));
            let successors: Vec<_> =
                free.filter_map(|other| Some((other.to_string(), Some(owner(other)?)))).rev().collect();
            let shares = |(old, others): &(String, Vec<(String, Option<Item>)>)| {
                *old == **name
                    && others.iter().any(|other| {
                        successors.first() == Some(other)
                            || others.first().is_some_and(|first| successors.contains(first))
                    })
            };
            let key = groups.keys().find(|key| shares(key)).cloned().unwrap_or((name.to_string(), successors.clone()));
            groups.entry(key).or_default().push(name.span);
        }
        let properties = groups.len();
        for name in graph
            .nodes
            .iter()
            .filter(|node| node.type_id.is_none() && !types.is_partial())
            .filter_map(|node| node.template.type_name.as_ref())
        {
            let own = types.ids().filter(|id| types.def(*id).kind == Kind::Node && !types.document(*id).is_built_in());
            groups
                .entry((name.to_string(), own.filter_map(|id| Some((types.spelling(id)?.to_string(), None))).collect()))
                .or_default()
                .push(name.span);
        }
        let orphan = |(index, ((name, successors), spans)): (usize, (Lost, Vec<Span>))| {
            let users = graph.nodes.iter().filter(|node| spans.iter().any(|span| node.template.span().contains(*span)));
            let alike = closest(&name, successors.iter().map(|(name, _)| name.as_str())).map(|found| found.name);
            let is_missed = |other: &str| {
                self.diagnostics
                    .iter()
                    .any(|found| found.code == Code::MissingProperty && found.message.ends_with(&format!("`{other}`")))
            };
            let guess = successors
                .iter()
                .position(|(other, _)| Some(other.as_str()) == alike || other.contains(&name) || name.contains(other));
            let guess = guess.or_else(|| successors.iter().position(|(other, _)| is_missed(other)));
            Orphan {
                noun: if index < properties { "property" } else { "node type" },
                nodes: users.map(|node| node.name().to_string()).collect(),
                name,
                successors,
                guess,
            }
        };
        groups.into_iter().enumerate().map(orphan).collect()
    }
}
