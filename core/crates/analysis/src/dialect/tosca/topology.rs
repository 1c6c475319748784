//! A topology's node and relationship templates, groups and policies.

use std::sync::Arc;

use tosca_syntax::yaml::{Entry, Node, Step};

use crate::diagnostic::Code;
use crate::dialect::reader::{Fields, Reader, count, mark};
use crate::dialect::{Dialect, grammar};
use crate::model::{Assignment, Collective, Constraint, Kind, Name, NodeFilter, Template, TopologyTemplate};

impl Reader {
    /// `misplaced` picks the sections that have been reported already.
    pub(super) fn topology(&mut self, holder: &Entry, misplaced: impl Fn(&Entry) -> bool) -> TopologyTemplate {
        let skipped = self.skipped;
        self.map(Some(holder));
        let fields = self.fields_of(&holder.value, holder.key.span(), &grammar::TOPOLOGY, misplaced);
        if self.dialect == Dialect::Tosca2_0 {
            self.require(fields, "node_templates");
        }
        let unreadable = |key| fields.value(key).is_some_and(|section| section.map().is_none() && !section.is_null());
        let partial = self.skipped > skipped || ["inputs", "node_templates", "groups"].into_iter().any(unreadable);
        let policies = self.sequenced(fields.get("policies"));
        TopologyTemplate {
            inputs: self.parameters(fields.get("inputs"), &grammar::PARAMETER),
            outputs: self.parameters(fields.get("outputs"), &grammar::PARAMETER),
            nodes: self.each(fields.get("node_templates"), Self::node),
            relationships: self.each(fields.get("relationship_templates"), |reader, name, entry| {
                Arc::new(reader.typed(name, entry, &grammar::RELATIONSHIP, &[Kind::Relationship]).0)
            }),
            groups: self.each(fields.get("groups"), |reader, name, entry| {
                let (template, fields) = reader.typed(name, entry, &grammar::GROUP, &[Kind::Group]);
                reader.collective(template, fields, "members")
            }),
            policies: self.lower_all(policies.into_iter().map(|(_, entry)| entry), |reader, name, entry| {
                let (template, fields) = reader.typed(name, entry, &grammar::POLICY, &[Kind::Policy]);
                reader.collective(template, fields, "targets")
            }),
            workflows: self.each(fields.get("workflows"), Self::workflow),
            substitution: fields.get("substitution_mappings").map(|entry| self.substitution(entry)),
            partial,
        }
    }

    /// A template that must say its type, or copy one that does.
    pub(in crate::dialect) fn typed<'n>(
        &mut self,
        name: Name,
        entry: &'n Entry,
        entity: &'static grammar::Entity,
        kinds: &'static [Kind],
    ) -> (Template, Fields<'n>) {
        let skipped = self.skipped;
        let fields = self.fields(entry, entity);
        let mut template = self.assignments(name, &entry.value, fields);
        template.copy = self.name(fields.get("copy"));
        // Brooklyn's groups only hold policies, and have no type.
        let type_name = if template.copy.is_some() || (*entity == grammar::GROUP && fields.get("policies").is_some()) {
            fields.get("type")
        } else {
            self.require(fields, "type")
        };
        template.type_name = self.type_name(type_name, kinds);
        template.partial = self.skipped > skipped;
        (template, fields)
    }

    pub(in crate::dialect) fn assignments(&mut self, name: Name, body: &Node, fields: Fields<'_>) -> Template {
        Template {
            properties: self.map(fields.get("properties")).to_vec(),
            attributes: self.map(fields.get("attributes")).to_vec(),
            interfaces: self.interfaces(fields),
            ..Template::new(name, body)
        }
    }

    pub(in crate::dialect) fn collective(
        &mut self,
        mut template: Template,
        fields: Fields<'_>,
        members_key: &'static str,
    ) -> Collective {
        let triggers = self.each(fields.get("triggers"), |reader, _, entry| {
            template
                .expressions
                .extend(entry.value.get("condition").filter(|_| reader.dialect.rules().has_paths).cloned());
            reader.trigger(entry)
        });
        let policies = fields.value("policies").into_iter().flat_map(|list| list.items().iter().chain([list]));
        // A location with settings is a map with its name as the only key.
        let named = |value: &Node| Name::of(value.only_entry().map_or(value, |entry| &entry.key));
        let locations = policies.filter_map(|policy| named(policy.get("brooklyn.location")?)).collect();
        Collective { template, members: self.names(fields.get(members_key)), triggers, locations }
    }

    fn node(&mut self, name: Name, entry: &Entry) -> Arc<Template> {
        let (mut node, fields) = self.typed(name, entry, &grammar::NODE, &[Kind::Node]);
        let skipped = self.skipped;
        node.artifacts = self.artifacts(fields.get("artifacts"));
        node.capabilities = self.each(fields.get("capabilities"), |reader, name, entry| {
            let fields = reader.fields(entry, &grammar::CAPABILITY);
            reader.assignments(name, &entry.value, fields)
        });
        let list = fields.value("requirements").map_or(&[][..], Node::items);
        for (index, entry) in self.sequenced(fields.get("requirements")) {
            let Some(name) = self.key(entry) else { continue };
            let mut assignment = self.assignment(name, entry);
            if let Some(index) = index {
                (assignment.span, assignment.handle) = (list[index].span(), list[index].span());
                assignment.path.insert(0, Step::Index(index));
            }
            node.requirements.push(Arc::new(assignment));
        }
        self.count(fields.get("count"));
        node.filter = self.node_filter(fields.get("node_filter"));
        node.expressions.extend(node.filter.iter().filter_map(|filter| filter.expression.clone()));
        node.expressions.extend(fields.any(&["count", "instance_count"]).map(|entry| entry.value.clone()));
        let directives = self.names(fields.get("directives"));
        let is_abstract =
            directives.iter().any(|directive| directive.starts_with("select") || directive.starts_with("substitut"));
        node.partial |= is_abstract || fields.get("node_filter").is_some() || self.skipped > skipped;
        Arc::new(node)
    }

    fn assignment(&mut self, name: Name, entry: &Entry) -> Assignment {
        let short = Name::of(&entry.value).or_else(|| self.indexed_node(&entry.value));
        let fields = if short.is_some() { Fields::none(entry) } else { self.fields(entry, &grammar::ASSIGNMENT) };
        // Brooklyn's drafts wrote `id`.
        let node = fields.any(&["node", "id"]);
        let target = node.map(|entry| &entry.value).filter(|node| !node.is_null() && self.dialect.call(node).is_none());
        let relationship = fields.get("relationship").map(|entry| {
            let label = Name { span: entry.key.span(), ..name.clone() };
            let is_short = entry.value.text().is_some();
            let fields = if is_short { Fields::none(entry) } else { self.fields(entry, &grammar::INLINE_RELATIONSHIP) };
            let type_name = self.name(if is_short { Some(entry) } else { fields.get("type") });
            Box::new(Template { type_name, ..self.assignments(label, &entry.value, fields) })
        });
        let filter = self.node_filter(fields.get("node_filter"));
        let mut expressions: Vec<_> = filter.iter().filter_map(|filter| filter.expression.clone()).collect();
        expressions.extend(self.map(fields.get("allocation")).iter().map(|entry| entry.value.clone()));
        expressions
            .extend(fields.value("count").into_iter().chain(target.and_then(|node| node.items().get(1))).cloned());
        for directive in
            self.names(fields.get("directives")).iter().filter(|name| !matches!(&***name, "internal" | "external"))
        {
            self.report(Code::InvalidValue, directive.span, "a requirement's directive is `internal` or `external`");
        }
        Assignment {
            // Alien4Cloud names each edge freely, and says apart which requirement it fills.
            name: self.name(fields.get("type_requirement")).unwrap_or(name),
            span: entry.span(),
            handle: entry.key.span(),
            path: vec![entry.name().into()],
            body: entry.value.clone(),
            node: short.or_else(|| self.indexed_node(target?).or_else(|| self.name(node))),
            capability: self.name(fields.get("capability")),
            relationship,
            count: self.count(fields.get("count")),
            optional: self.boolean(fields.get("optional")).unwrap_or(false),
            filtered: fields.any(&["node_filter", "directives"]).is_some() || (node.is_some() && target.is_none()),
            filter,
            expressions,
        }
    }

    /// The name in TOSCA 2.0's `[node, index]`.
    fn indexed_node(&self, node: &Node) -> Option<Name> {
        match node.items() {
            [name] | [name, _] if self.dialect == Dialect::Tosca2_0 => Name::of(name),
            _ => None,
        }
    }

    /// One if it is not given; `None` if it is not known.
    fn count(&mut self, entry: Option<&Entry>) -> Option<usize> {
        let Some(entry) = entry else { return Some(1) };
        let count = count(&entry.value);
        if count.is_none() && self.dialect.call(&entry.value).is_none() {
            self.report(Code::InvalidValue, mark(entry), "`count` must be a whole number that is not negative");
        }
        count
    }

    pub(super) fn node_filter(&mut self, entry: Option<&Entry>) -> Option<Arc<NodeFilter>> {
        let entry = entry?;
        if self.dialect.rules().has_paths {
            if self.dialect.call(&entry.value).is_none() {
                self.wrong_shape(entry, "one function that is true of the nodes wanted");
            }
            return Some(Arc::new(NodeFilter { expression: Some(entry.value.clone()), ..NodeFilter::default() }));
        }
        let fields = self.fields(entry, &grammar::NODE_FILTER);
        let mut filter = NodeFilter { properties: self.filtered_properties(fields), ..NodeFilter::default() };
        for (_, capability) in self.sequenced(fields.get("capabilities")) {
            let fields = self.fields(capability, &grammar::NODE_FILTER);
            let properties = self.filtered_properties(fields);
            filter.capabilities.extend(Name::of(&capability.key).map(|name| (name, properties)));
        }
        Some(Arc::new(filter))
    }

    fn filtered_properties(&mut self, filter: Fields<'_>) -> Vec<Name> {
        let properties = self.sequenced(filter.get("properties"));
        properties.iter().for_each(|(_, property)| self.filter_clauses(&property.value));
        properties.iter().filter_map(|(_, property)| Name::of(&property.key)).collect()
    }

    /// A property's filter is a value that it must equal, a clause, or a list of clauses.
    fn filter_clauses(&mut self, filter: &Node) {
        let clauses = filter.list().unwrap_or(std::slice::from_ref(filter));
        for clause in clauses.iter().filter(|clause| self.dialect.call(clause).is_none()).filter_map(Node::only_entry) {
            if !Constraint::OPERATORS.contains(&clause.name()) {
                self.diagnostics.push(Constraint::unknown(clause));
            }
        }
    }
}
