//! The form of each sort of item.

mod adding;
mod conditions;
mod constraints;
mod evaluated;
mod fields;
mod functions;
mod grammar_fields;
mod host_choices;
mod make_input;
mod nfv;
mod spelling;
mod values;
mod workflows;

pub use adding::Adder;
pub use fields::{Control, Field};
pub use functions::{FunctionChoice, attaching, function_choices};
pub use host_choices::{ChoiceRequest, choice_request};
pub use make_input::making_input;
pub(crate) use values::property;
pub use values::verdict;

use std::cell::{OnceCell, RefCell};

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Class, Diagnostic};
use tosca_analysis::dialect::{Address, Document, Slot, catalog, grammar};
use tosca_analysis::evaluation::Evaluation;
use tosca_analysis::graph::Edge;
use tosca_analysis::model::{Interface, Item, Kind, Parameter, Part, Template};
use tosca_analysis::types::{Features, Refined};
use tosca_syntax::hashed::{HashMap, IndexSet};
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Node, Step, Value};

use crate::wording::explained;
use fields::{Put, Words};

/// Makes the fields of one item.
pub(super) struct FormBuilder<'a> {
    pub topology: Topology<'a>,
    pub item: Item,
    pub document: &'a Document,
    home: Address<'a>,
    /// The diagnostics of its file.
    pub found: Vec<&'a Diagnostic>,
    /// The values that it defines, by where their names are.
    pub parameters: HashMap<Span, Refined<Parameter>>,
    pub type_names: RefCell<HashMap<Vec<Kind>, Words>>,
    evaluation: OnceCell<Evaluation<'a>>,
}

pub(crate) fn below(path: &[Step], key: &str) -> Vec<Step> {
    [path, &[key.into()]].concat()
}

fn builder<'a>(topology: Topology<'a>, item: &Item) -> Option<FormBuilder<'a>> {
    let (document, path) = topology.graph.home(item)?;
    let features = topology.graph.types.features(topology.graph.type_of(item));
    let of_topology = topology.graph.topologies().flat_map(|topology| topology.inputs.iter().chain(&topology.outputs));
    let workflow =
        item.name().and_then(|name| topology.graph.workflow(name)).filter(|one| *item == Item::workflow(&one.name));
    let of_workflow = workflow.into_iter().flat_map(|workflow| &workflow.inputs);
    let of_topology = of_topology.filter(|def| item.name() == Some(&def.name)).chain(of_workflow).map(Refined::new);
    let parameters = features.properties.values().chain(features.attributes.values()).cloned().chain(of_topology);
    Some(FormBuilder {
        topology,
        item: item.clone(),
        document,
        home: document.address(&path).ok()?,
        found: topology.diagnostics().iter().filter(|found| found.span.file == document.file).collect(),
        parameters: parameters.map(|def| (def.last().name.span, def)).collect(),
        type_names: RefCell::default(),
        evaluation: OnceCell::new(),
    })
}

/// A group of all that can be set in an item. `None` if there is no such item, or it is built in.
pub fn form(topology: Topology<'_>, item: &Item) -> Option<Field> {
    let builder = builder(topology, item).filter(|builder| !builder.document.is_built_in())?;
    let mut fields = match (item, builder.home.slot) {
        (Item::File, _) => builder.overview(),
        (Item::Substitution, _) => builder.substitution(),
        (Item::Edge(..), _) => builder.edge(topology.graph.edge_of(item)?),
        (Item::Part(Part::Node, name), _) => builder.node(topology.graph.find(name)?),
        (Item::Part(Part::Workflow, _), _) => builder.workflow(),
        (Item::Step(workflow, step), _) => builder.step(topology.graph.workflow(workflow)?.step(step)?),
        (Item::Part(Part::Relationship | Part::Group | Part::Policy, _), Slot::Entity(entity)) => {
            builder.template(topology.graph.template_of(item)?, entity.typed_by()?)
        }
        (_, Slot::Entity(entity)) => builder.keys(&[], entity),
        _ => Vec::new(),
    };
    fields.retain(|field| field.control != Control::Group || !field.children.is_empty() || field.adder.is_some());
    for field in fields.iter_mut().filter(|field| field.control == Control::Group && field.typing.is_none()) {
        field.is_prominent |= matches!(&*field.name, "properties" | "members" | "targets");
    }
    let description = match item {
        Item::Part(part, _) => explained(part.section()),
        Item::Type(kind, _) => explained(&format!("{kind}_types")),
        Item::Substitution => explained("substitution_mappings"),
        Item::Step(..) => explained("activities"),
        _ => "",
    };
    let problem =
        builder.home.entry().and_then(|entry| builder.found.iter().find(|found| found.span == entry.key.span()));
    let root = Field {
        item: item.clone(),
        type_label: item.noun(),
        description: description.into(),
        problem: problem.map(|found| found.message.clone()),
        is_mild: problem.is_some_and(|found| found.class() != Class::Error),
        ..Field::untyped(topology.graph.name_of(item).map_or("", |name| name))
    };
    Some(root.with(fields))
}

/// An empty group whose adder makes a type of this kind.
pub fn new_type(topology: Topology<'_>, kind: Kind) -> Option<Field> {
    let builder = builder(topology, &Item::File)?;
    builder.at(&topology.graph.new_path(&Item::Type(kind, "new".into()), builder.document))?;
    let mut adder = builder.adder(Slot::Entity(grammar::type_entity(kind)), &format!("{kind}_types"));
    for parent in &mut adder.fields {
        let names = builder.type_names(&[kind]);
        let is_root = |name: &&String| catalog().display_name(kind, name) == "Root" || name.ends_with("depends_on");
        parent.text = names.iter().find(is_root).cloned().unwrap_or_default();
    }
    Some(Field::default().adding_by(Adder {
        name: Some(Adder::any_name()),
        creates: Some(Item::Type(kind, String::new())),
        ..adder
    }))
}

impl<'a> FormBuilder<'a> {
    pub fn at(&self, path: &[Step]) -> Option<Address<'a>> {
        self.home.then(path).ok()
    }

    pub fn written(&self, path: &[Step]) -> Option<&'a Node> {
        self.at(path)?.node
    }

    /// The value that is defined at this path.
    pub fn parameter_at(&self, path: &[Step]) -> Option<&Refined<Parameter>> {
        self.parameters.get(&self.at(path)?.entry()?.key.span())
    }

    pub fn group(&self, title: &str, path: &[Step]) -> Field {
        Field {
            item: self.item.clone(),
            path: path.to_vec(),
            name: title.into(),
            description: explained(title).into(),
            control: Control::Group,
            ..Field::default()
        }
    }

    fn own(&self, keys: &[&str]) -> Vec<Field> {
        keys.iter().filter_map(|key| self.grammar_field(key, below(&[], key))).collect()
    }

    /// What a template of any kind has.
    fn common(&self, features: &Features, template: Option<&Template>) -> [Field; 2] {
        let (properties, attributes) =
            template.map_or((&[][..], &[][..]), |template| (&template.properties, &template.attributes));
        let path = below(&[], "attributes");
        let given = |name: &str| attributes.iter().find(|entry| entry.name() == name);
        let defined = features.attributes.iter().filter(|_| self.at(&path).is_some());
        let defined = defined
            .map(|(name, def)| Field { is_required: false, ..self.typed(name, below(&path, name), def, given(name)) });
        let others = attributes
            .iter()
            .filter(|entry| !features.attributes.contains_key(entry.name()))
            .map(|entry| self.free(&path, entry));
        [
            self.assignments("properties", below(&[], "properties"), features, properties),
            self.group("attributes", &path).with(defined.chain(others)),
        ]
    }

    fn node(&self, index: usize) -> Vec<Field> {
        let graph = self.topology.graph;
        let node = &self.topology.graph.nodes[index];
        let capabilities = node.features.capabilities.iter().map(|(name, def)| {
            let given = node.template.capability(name).map_or(&[][..], |assigned| &assigned.properties);
            let group = self.assignments(
                name,
                vec!["capabilities".into(), name.as_str().into(), "properties".into()],
                &graph.types.capability_features(def),
                given,
            );
            Field {
                description: String::new(),
                type_label: catalog().display_name(Kind::Capability, def.type_name().map_or("", |name| name)).into(),
                ..group
            }
        });
        let capabilities =
            self.group("capabilities", &[]).with(capabilities.filter(|group| !group.children.is_empty()));
        let is_open = |name: &&smol_str::SmolStr| {
            graph.filling(index, name).all(|edge| edge.target_node().is_none() || edge.assignment.filtered)
        };
        let filters = node.features.requirements.keys().filter(is_open).filter_map(|name| {
            self.grammar_field(name, vec!["requirements".into(), name.as_str().into(), "node_filter".into()])
        });
        let filters = filters.chain(self.grammar_field(t!("this node"), below(&[], "node_filter")));
        let [properties, attributes] = self.common(&node.features, Some(&node.template));
        let mut fields = vec![properties, Field { is_prominent: true, ..capabilities }, self.memberships(node.name())];
        fields.push(self.steps_on(index));
        fields.extend(self.operations("interfaces", &node.features));
        fields.extend(self.own(&["artifacts"]));
        fields.extend([
            attributes,
            Field { description: explained("node_filter").into(), ..self.group("node filters", &[]).with(filters) },
        ]);
        let described = ["description"].into_iter().filter(|_| self.document.rules().has_ports);
        fields.push(
            self.group("more", &[]).with(self.own(&described.chain(["metadata", "directives"]).collect::<Vec<_>>())),
        );
        fields
    }

    /// A switch for each group and policy.
    fn memberships(&self, name: &str) -> Field {
        let graph = self.topology.graph;
        let switches = [(Part::Group, "members"), (Part::Policy, "targets")].into_iter().flat_map(|(part, key)| {
            graph.collectives(part).map(move |collective| {
                let members = collective.members.iter().enumerate();
                let mut places = members.filter(|(_, member)| member.text == name).map(|(index, _)| index);
                let index = places.next();
                let repeats = places.rev().map(|index| Put::nothing(vec![key.into(), Step::Index(index)]).into());
                Field {
                    name: collective.template.name.to_string(),
                    type_label: crate::vocabulary::term(part.as_str()),
                    text: index.map(|_| "true".into()).unwrap_or_default(),
                    control: Control::Membership(name.into()),
                    item: Item::Part(part, collective.template.name.to_string()),
                    path: vec![key.into(), Step::Index(index.unwrap_or(collective.members.len()))],
                    first: repeats.collect(),
                    ..Field::default()
                }
            })
        });
        self.group("groups and policies", &[]).with(switches)
    }

    /// Each interface with the operations that its type declares, whether or not they are written.
    fn operations(&self, key: &str, features: &Features) -> Option<Field> {
        let types = &self.topology.graph.types;
        let path = below(&[], key);
        let written = self.at(&path)?.node.into_iter().flat_map(Node::entries).map(|entry| entry.name());
        let names: IndexSet<_> = features.interfaces.keys().map(|name| name.as_str()).chain(written).collect();
        let interface = |name: &str| {
            let defs: Vec<&Interface> = features.interfaces.get(name).into_iter().flat_map(Refined::iter).collect();
            let id = types.find(Kind::Interface, defs.iter().rev().find_map(|def| def.type_name.as_ref()));
            let known = types.operations(id, defs);
            let path = below(&below(&path, name), "operations");
            let listed = self.grammar_field(name, path.clone())?;
            let names: IndexSet<_> = known
                .operations
                .keys()
                .map(|name| name.as_str())
                .chain(listed.children.iter().map(|child| &*child.name))
                .collect();
            let operation = |name: &str| {
                let (path, mut group) = (below(&path, name), self.grammar_field(name, below(&path, name))?);
                let (inputs, given) = (
                    Features { properties: known.inputs_of(name), ..Features::default() },
                    self.written(&below(&path, "inputs")),
                );
                let typed = self
                    .assignments("inputs", below(&path, "inputs"), &inputs, given.map_or(&[], Node::entries))
                    .adding_by(self.value_adder("input"));
                let optional = typed
                    .children
                    .iter()
                    .map(|input| Field { is_required: false, ..Field::clone(input) })
                    .collect::<Vec<_>>();
                group.children.retain(|child| child.name != "inputs");
                group.children.push(Field { is_prominent: true, ..typed.with(optional) }.into());
                Some(Field { description: String::new(), ..group })
            };
            let operations: Vec<_> = names.into_iter().filter_map(operation).collect();
            let is_open = !known.complete || self.document.rules().loosely_typed;
            Some(
                Field { adder: listed.adder.clone().filter(|_| is_open), description: String::new(), ..listed.clone() }
                    .with(operations),
            )
        };
        let group = self.group(key, &path).with(names.into_iter().filter_map(interface));
        let is_open = !features.complete || self.document.rules().loosely_typed;
        Some(if is_open {
            group.adding_by(Adder { noun: "interface".into(), name: Some(Adder::any_name()), ..Adder::default() })
        } else {
            group
        })
    }

    fn template(&self, template: &Template, kind: Kind) -> Vec<Field> {
        let types = &self.topology.graph.types;
        let features = types.features(types.find(kind, template.type_name.as_ref()));
        let mut fields = self.own(&["type", "description", "members", "targets"]);
        fields.extend(self.common(features, Some(template)));
        fields.extend(self.operations("interfaces", features).into_iter().chain(self.own(&["metadata"])));
        if kind == Kind::Policy {
            self.offer_nfv_names(template, &mut fields);
            fields.extend(self.triggers());
        }
        fields
    }

    fn edge(&self, edge: &Edge) -> Vec<Field> {
        let graph = self.topology.graph;
        let need = &edge.need;
        let has_ports = self.document.rules().has_ports;
        let fits = |name: &&str| {
            let need = graph.need(edge.source, &need.name, Some(&edge.assignment), Some(name));
            !has_ports
                || (need.overridden.is_none()
                    && edge.target_node().is_none_or(|target| graph.fit(&need, target).is_ok()))
        };
        let names = self.type_names(&[Kind::Relationship]);
        let choices =
            graph.relationships.keys().map(|name| name.as_str()).chain(names.iter().map(String::as_str)).filter(fits);
        let control = Control::words(choices, false);
        let hint = need.relationship_name.as_deref().unwrap_or_default().into();
        let path = below(&[], "type");
        let mut fields = vec![self.filled(
            Field { control, hint, ..Field::untyped("relationship") },
            path.clone(),
            self.written(&path),
        )];
        if let Some(template) = &need.relationship_template {
            fields.push(self.link(Item::Part(Part::Relationship, template.name.to_string())));
            return fields;
        }
        let features = graph.relationship_features(need);
        fields.extend(self.common(&features, edge.assignment.relationship.as_deref()));
        fields.extend(
            ["interfaces", "source_interfaces", "target_interfaces"]
                .into_iter()
                .filter_map(|key| self.operations(key, &features)),
        );
        fields
    }

    fn link(&self, item: Item) -> Field {
        let home = self.topology.graph.home(&item).and_then(|(document, path)| document.address(&path).ok());
        let written = home
            .as_ref()
            .and_then(|home| home.node?.get("type").or(home.node?.get("node_type"))?.text())
            .unwrap_or_default();
        let span = home.and_then(|home| Some(home.entry()?.span()));
        let problem =
            self.topology.diagnostics().iter().find(|found| span.is_some_and(|span| span.contains(found.span)));
        let name = item.name().unwrap_or(t!("Mappings")).to_owned();
        Field {
            type_label: catalog().display_name(Kind::Data, written).into(),
            problem: problem.map(|found| found.message.clone()),
            is_mild: problem.is_some_and(|found| found.class() != Class::Error),
            text: name.clone(),
            name,
            control: Control::Link(item),
            ..Field::default()
        }
    }

    /// All that a topology has beside its nodes.
    fn overview(&self) -> Vec<Field> {
        let graph = self.topology.graph;
        let section = |sort: Item, key: &str, items: Vec<Item>| {
            let at = self.at(&graph.new_path(&sort, self.document))?;
            let adder = Adder {
                name: sort.name().map(|_| Adder::any_name()),
                creates: Some(sort.clone()),
                ..self.adder(at.slot, key)
            };
            let is_workflow = matches!(sort, Item::Part(Part::Workflow, _));
            let adder = if is_workflow { Adder { fields: vec![workflows::starting_point()], ..adder } } else { adder };
            let can_add = (!is_workflow || crate::workflows::can_be_written(self.topology))
                && (sort.name().is_some() || items.is_empty());
            let group = Field { is_prominent: !items.is_empty(), ..self.group(key, &[]) }
                .with(items.into_iter().map(|item| self.link(item)));
            Some(if can_add { group.adding_by(adder) } else { group })
        };
        let parts = [Part::Input, Part::Output, Part::Group, Part::Policy, Part::Relationship, Part::Workflow]
            .into_iter()
            .filter_map(|part| {
                section(
                    Item::Part(part, "new".into()),
                    part.section(),
                    graph.parts(part).map(|name| Item::Part(part, name.to_string())).collect(),
                )
            });
        let substitution = section(
            Item::Substitution,
            "substitution_mappings",
            graph.home(&Item::Substitution).map(|_| Item::Substitution).into_iter().collect(),
        );
        parts
            .chain(substitution)
            .chain([self.group("this file", &[]).with(self.own(&["description", "imports", "metadata"]))])
            .collect()
    }

    /// For each member of the node type, the things in this topology that it could be mapped to.
    fn substitution(&self) -> Vec<Field> {
        let graph = self.topology.graph;
        let has_paths = self.document.rules().has_paths;
        let mapped = graph.topologies().find_map(|topology| topology.substitution.as_ref()?.node_type.as_ref());
        let outer = graph.types.features(graph.types.find(Kind::Node, mapped));
        let listed = |names: &[&str]| Value::list(names.iter().map(|name| (*name).into())).to_string();
        let parameters = |part| {
            graph.parts(part).map(|name| if has_paths { name.to_string() } else { listed(&[name]) }).collect::<Words>()
        };
        let ports = |of: fn(&Features) -> Vec<&str>| {
            graph
                .nodes
                .iter()
                .flat_map(|node| of(&node.features).into_iter().map(|port| listed(&[node.name(), port])))
                .collect::<Words>()
        };
        let capabilities: fn(&Features) -> Vec<&str> =
            |features| features.capabilities.keys().map(|name| name.as_str()).collect();
        let requirements: fn(&Features) -> Vec<&str> =
            |features| features.requirements.keys().map(|name| name.as_str()).collect();
        let sections = [
            ("properties", outer.properties.keys().map(|name| name.as_str()).collect(), parameters(Part::Input)),
            ("attributes", outer.attributes.keys().map(|name| name.as_str()).collect(), parameters(Part::Output)),
            ("capabilities", capabilities(outer), ports(capabilities)),
            ("requirements", requirements(outer), ports(requirements)),
        ];
        let section = |(key, members, choices): (&str, Vec<&str>, Words)| {
            let path = below(&[], key);
            let written = self.at(&path)?.node.into_iter().flat_map(Node::entries).map(|entry| entry.name());
            let mapping = |name: &str| {
                let control = Control::Choice { choices: choices.clone(), textual: false, open: true };
                self.filled(
                    Field { name: name.into(), control, ..Field::default() },
                    below(&path, name),
                    self.written(&below(&path, name)),
                )
            };
            let names: IndexSet<_> = members.into_iter().chain(written).filter(|name| !name.is_empty()).collect();
            Some(
                Field { is_prominent: key != "attributes", ..self.group(key, &path) }
                    .with(names.into_iter().map(mapping)),
            )
        };
        self.own(&["node_type"]).into_iter().chain(sections.into_iter().filter_map(section)).collect()
    }
}
