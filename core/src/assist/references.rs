//! What a name in the text means, and what refers to an item.

use super::{Assistant, Field, explained, summary};
use crate::dialect::{Slot, catalog};
use crate::edit::misfits;
use crate::hashed::HashSet;
use crate::model::{Item, Part};
use crate::source::Span;
use crate::syntax::{Node, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Referrer {
    /// "node_templates › web › requirements › host".
    pub place: String,
    /// It goes with the item. Any other stays, and becomes an error.
    pub is_removed: bool,
}

pub(super) fn trail(path: &[Step]) -> String {
    let keys = path.iter().filter(|step| matches!(step, Step::Key(key) if !key.ends_with("_template")));
    keys.map(Step::to_string).collect::<Vec<_>>().join(" › ")
}

impl Assistant<'_> {
    /// What refers to these items from outside them.
    pub fn referrers(self, items: &[Item]) -> Vec<Referrer> {
        let graph = self.graph;
        let own: Vec<_> = items
            .iter()
            .filter_map(|item| graph.home(item))
            .filter_map(|(document, path)| Some(document.address(&path).ok()?.entry()?.span()))
            .collect();
        self.referrers_to(items.iter().filter_map(|item| graph.name_of(item)).map(|name| name.span), &own)
    }

    /// The name of what goes when this field is cleared, and what refers to it: a member of a type, say.
    pub fn member_referrers(self, field: &Field) -> Option<(String, Vec<Referrer>)> {
        let (document, base) = self.graph.home(&field.item)?;
        let entry = document.address(&[base, field.path.clone()].concat()).ok()?.entry()?;
        let referrers = self.referrers_to(std::iter::once(entry.key.span()), &[entry.span()]);
        (!referrers.is_empty()).then(|| (entry.name().into(), referrers))
    }

    /// `names` are those of definitions, and `own` is the text that goes with them.
    fn referrers_to(self, names: impl Iterator<Item = Span>, own: &[Span]) -> Vec<Referrer> {
        let (graph, workspace) = (self.graph, &self.graph.types.workspace);
        let edges = graph.edges.iter().filter_map(|edge| edge.target_node().and(edge.assignment.node.as_ref()));
        let members = [Part::Group, Part::Policy]
            .into_iter()
            .flat_map(|part| graph.collectives(part))
            .flat_map(|collective| &collective.members);
        let removed: HashSet<_> = edges.chain(members).map(|name| name.span).collect();
        let spans = names.flat_map(|name| self.mentions().of(name));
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
                .filter(|_| key != "default" || !catalog().is_secret(entry.name()))?;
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
}
