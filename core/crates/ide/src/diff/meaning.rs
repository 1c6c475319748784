//! What an item means, as JSON that is the same however the item is spelt.
//!
//! Short notations are written out, type names are in full, properties have their defaults, and sets are sorted.

use serde_json::{Map, Value as Json};
use tosca_analysis::dialect::grammar::{self, Entity};
use tosca_analysis::dialect::{Document, Slot, VERSION_KEY};
use tosca_analysis::graph::{Edge, Graph};
use tosca_analysis::layout_comment;
use tosca_analysis::model::{Item, Kind, Name, Part, Schema, Template};
use tosca_analysis::resolved::{comparable, comparable_properties};
use tosca_analysis::types::{Base, Features, Shape};
use tosca_syntax::sorted;
use tosca_syntax::yaml::Node;

type Fields = Map<String, Json>;

fn is_nothing(json: &Json) -> bool {
    json.is_null() || json.as_object().is_some_and(Map::is_empty) || json.as_array().is_some_and(Vec::is_empty)
}

fn set(fields: &mut Fields, key: &str, value: impl Into<Json>) {
    _ = match value.into() {
        nothing if is_nothing(&nothing) => fields.remove(key),
        value => fields.insert(key.into(), value),
    };
}

fn fields_of(json: Option<Json>) -> Fields {
    if let Some(Json::Object(fields)) = json { fields } else { Fields::new() }
}

fn name_at(node: &Node) -> Option<Name> {
    Some(Name { text: node.scalar()?.clone(), span: node.span() })
}

/// Reads the text of one file by the grammar.
#[derive(Clone, Copy)]
struct Reader<'a> {
    graph: &'a Graph,
    document: &'a Document,
}

impl Reader<'_> {
    fn plain(self, node: &Node) -> Json {
        comparable(&self.graph.types, node, &Shape::of(Base::Any))
    }

    fn read(self, node: &Node, slot: Slot) -> Json {
        let types = &self.graph.types;
        match (slot, node.text()) {
            (Slot::Value, _) => self.plain(node),
            _ if node.is_null()
                || (node.scalar().is_none() && node.items().is_empty() && node.entries().is_empty()) =>
            {
                Json::Null
            }
            (Slot::Entity(entity), _) => self.entity(node, entity),
            (Slot::Named(inner) | Slot::Sequenced(inner), None) => self.named(node, *inner),
            (Slot::List(inner), _) => {
                let mut items: Vec<_> = node
                    .list()
                    .unwrap_or(std::slice::from_ref(node))
                    .iter()
                    .map(|item| self.read(item, *inner))
                    .collect();
                if *inner != Slot::Entity(&grammar::ACTIVITY) {
                    sorted::sort_by_cached_key(&mut items, Json::to_string);
                }
                items.into()
            }
            (Slot::Type(kinds), Some(text)) => {
                let found = kinds.iter().find_map(|kind| types.find(*kind, name_at(node).as_ref()));
                found.map_or(text, |id| types.full_name(id)).into()
            }
            (Slot::Text | Slot::Node, Some(text)) => text.trim_end().into(),
            _ => self.plain(node),
        }
    }

    /// A map, or a list of maps with one key each, in which a name may come again.
    fn named(self, node: &Node, slot: Slot) -> Json {
        if node.items().iter().any(|item| item.map().is_none()) {
            return self.plain(node);
        }
        let mut fields = Fields::new();
        for entry in node.entries().iter().chain(node.items().iter().flat_map(Node::entries)) {
            let value = self.read(&entry.value, slot);
            match fields.get_mut(entry.name()) {
                Some(Json::Array(earlier)) if slot != Slot::Value => earlier.push(value),
                Some(earlier) => *earlier = vec![earlier.take(), value].into(),
                None if slot == Slot::Entity(&grammar::INTERFACE) && is_nothing(&value) => {}
                None => _ = fields.insert(entry.name().into(), value),
            }
        }
        fields.into()
    }

    fn entity(self, node: &Node, entity: &'static Entity) -> Json {
        let dialect = self.document.dialect;
        let address = [&grammar::IMPORT, &grammar::REPOSITORY]
            .contains(&entity)
            .then(|| if entity.has("url", dialect) { "url" } else { "file" });
        match (entity.short_key().or(address), node.map()) {
            (Some(short), None) if node.text().is_some() => {
                Fields::from_iter([(short.into(), self.read(node, entity.slot(short, dialect)))]).into()
            }
            (_, Some(_)) => self.fields(node, entity, |_| true).into(),
            _ => self.plain(node),
        }
    }

    fn fields(self, node: &Node, entity: &'static Entity, is_wanted: impl Fn(&str) -> bool) -> Fields {
        let is_definition = [&grammar::PROPERTY, &grammar::ATTRIBUTE, &grammar::PARAMETER].contains(&entity);
        let mut fields = Fields::new();
        for entry in node.entries().iter().filter(|entry| is_wanted(entry.name())) {
            let (written, value, dialect) = (entry.name(), &entry.value, self.document.dialect);
            let is_foreign = !entity.has(written, dialect);
            let key = entity.successor(written, dialect).filter(|_| is_foreign).unwrap_or(written);
            match entity.slot(key, dialect) {
                _ if is_definition && key == "required" && value.boolean() == Some(true) => {}
                _ if is_definition && matches!(key, "default" | "value") => {
                    let schema = Schema {
                        type_name: node.get("type").and_then(name_at),
                        constraints: Vec::new(),
                        key: None,
                        entry: None,
                    };
                    fields.insert(key.into(), comparable(&self.graph.types, value, &self.graph.types.shape([&schema])));
                }
                slot @ Slot::Named(_) if key == "operations" => fields.extend(fields_of(Some(self.read(value, slot)))),
                // An operation that is only named is declared all the same.
                slot if slot == Slot::Value || slot == Slot::Entity(&grammar::OPERATION) => {
                    _ = fields.insert(key.into(), self.read(value, slot))
                }
                slot => set(&mut fields, key, self.read(value, slot)),
            }
        }
        fields
    }
}

fn set_properties(fields: &mut Fields, graph: &Graph, template: Option<&Template>, features: &Features) {
    set(fields, "properties", comparable_properties(graph, template, features));
}

fn complete_node(fields: &mut Fields, graph: &Graph, document: &Document, index: usize) {
    let node = &graph.nodes[index];
    set(fields, "type", graph.type_name(index));
    set_properties(fields, graph, Some(&node.template), &node.features);
    let mut capabilities = fields_of(fields.remove("capabilities"));
    capabilities.retain(|_, assigned| !is_nothing(assigned));
    for (name, def) in &node.features.capabilities {
        let mut own = fields_of(capabilities.remove(name.as_str()));
        set_properties(&mut own, graph, node.template.capability(name), &graph.types.capability_features(def));
        set(&mut capabilities, name, own);
    }
    set(fields, "capabilities", capabilities);
    let mut metadata = fields_of(fields.remove("metadata"));
    metadata.retain(|key, _| !layout_comment::is_position_key(key));
    set(fields, "metadata", metadata);
    // Those that reach a node are items of their own.
    let mut open = Fields::new();
    for edge in graph.outgoing(index).iter().filter(|edge| edge.target_node().is_none()) {
        let meaning = of_edge(graph, edge);
        open.entry(edge.need.name.as_str())
            .and_modify(|earlier| *earlier = vec![earlier.take(), meaning.clone()].into())
            .or_insert(meaning);
    }
    set(fields, document.edges_key(), open);
}

/// `None` if there is no such item.
pub(super) fn of_item(graph: &Graph, item: &Item) -> Option<Json> {
    let (document, path) = graph.home(item)?;
    let address = document.address(&path).ok()?;
    let written = Reader { graph, document }.read(address.node?, address.slot);
    let kind = match item {
        Item::Part(Part::Node, name) => {
            let mut fields = fields_of(Some(written));
            complete_node(&mut fields, graph, document, graph.find(name)?);
            return Some(fields.into());
        }
        Item::Part(Part::Relationship, _) => Kind::Relationship,
        Item::Part(Part::Group, _) => Kind::Group,
        Item::Part(Part::Policy, _) => Kind::Policy,
        _ => return Some(if written.is_null() { Fields::new().into() } else { written }),
    };
    let (mut fields, template) = (fields_of(Some(written)), graph.template_of(item)?);
    set_properties(
        &mut fields,
        graph,
        Some(template),
        graph.types.features(graph.types.find(kind, template.type_name.as_ref())),
    );
    Some(fields.into())
}

/// That of its relationship, as an operation on an edge addresses it, beside the rest of the assignment.
pub(super) fn of_edge(graph: &Graph, edge: &Edge) -> Json {
    let Edge { assignment, need, .. } = edge;
    let document = graph.types.sources.document(assignment.body.span().file);
    let entity = if document.rules().has_ports { &grammar::ASSIGNMENT } else { &grammar::INLINE_RELATIONSHIP };
    let mut fields = fields_of(Some(Reader { graph, document }.read(&assignment.body, Slot::Entity(entity))));
    let relationship = fields_of(fields.remove("relationship"));
    fields.extend(relationship);
    fields.remove("node");
    set(&mut fields, "target", assignment.node.as_deref());
    set(&mut fields, "type", need.relationship_name.as_deref());
    edge.capability.iter().for_each(|capability| set(&mut fields, "capability", &**capability));
    let template = need.relationship_template.as_deref().or(assignment.relationship.as_deref());
    set_properties(&mut fields, graph, template, &graph.relationship_features(need));
    fields.into()
}

/// All of a file that is no item of its own: its version, imports and repositories, say.
pub(super) fn of_file(graph: &Graph, document: &Document) -> Json {
    let reader = Reader { graph, document };
    let topology_key = document.rules().topology_key;
    let is_rest = |key: &str| {
        let holds_types = matches!(grammar::FILE.slot(key, document.dialect), Slot::Named(Slot::Entity(entity)) if entity.defines().is_some());
        let holds_parts = Part::ALL.iter().any(|part| part.section() == key);
        !holds_types
            && !holds_parts
            && !["dsl_definitions", "substitution_mappings"].contains(&key)
            && Some(key) != topology_key
    };
    let Some(root) = &document.root else { return Json::Null };
    let mut fields = reader.fields(root, &grammar::FILE, is_rest);
    document.version.iter().for_each(|version| set(&mut fields, VERSION_KEY, &**version));
    if let Some((key, topology)) = topology_key.and_then(|key| Some((key, root.get(key)?))) {
        set(&mut fields, key, reader.fields(topology, &grammar::TOPOLOGY, is_rest));
    }
    fields.into()
}
