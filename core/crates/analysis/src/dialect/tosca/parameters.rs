//! Properties, attributes, inputs, outputs and their schemas.

use std::sync::Arc;

use smol_str::SmolStr;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Entry, Node, Value};

use crate::diagnostic::{Code, Diagnostic, closest};
use crate::dialect::Dialect;
use crate::dialect::grammar::{self, Entity};
use crate::dialect::reader::{Fields, Reader, mark};
use crate::model::{Constraint, Kind, Name, Parameter, Schema};

pub(in crate::dialect) fn description(fields: Fields<'_>) -> Option<SmolStr> {
    fields.value("description").and_then(Node::text).map(|text| text.trim().into())
}

/// A parameter that is given as a value alone.
pub(in crate::dialect) fn bare(name: Name, value: &Node) -> Arc<Parameter> {
    let value = Some(value.clone());
    Arc::new(Parameter {
        name,
        description: None,
        schema: Schema::default(),
        required: None,
        default: None,
        value,
        bare: true,
        replaces: false,
    })
}

impl Reader {
    /// Definitions. One that refines another may be a value alone.
    pub(in crate::dialect) fn parameters(
        &mut self,
        section: Option<&Entry>,
        entity: &'static Entity,
    ) -> Vec<Arc<Parameter>> {
        self.each(section, |reader, name, entry| {
            let is_key = |entry: &Entry| {
                entity.keys().any(|(key, _)| key == entry.name()) || closest(entry.name(), ["type"]).is_some()
            };
            let keys = entry.value.map().filter(|keys| keys.is_empty() || keys.iter().any(is_key));
            if keys.is_some() || entry.value.is_null() {
                reader.parameter(name, entry, entity)
            } else {
                bare(name, &entry.value)
            }
        })
    }

    /// An operation's inputs, where values and definitions are both common.
    pub(in crate::dialect) fn inputs(&mut self, section: Option<&Entry>) -> Vec<Arc<Parameter>> {
        self.each(section, |reader, name, entry| {
            let keys = entry.value.entries();
            let all_known = !keys.is_empty()
                && keys.iter().all(|entry| grammar::PARAMETER.keys().any(|(key, _)| key == entry.name()));
            if all_known { reader.parameter(name, entry, &grammar::PARAMETER) } else { bare(name, &entry.value) }
        })
    }

    fn parameter(&mut self, name: Name, entry: &Entry, entity: &'static Entity) -> Arc<Parameter> {
        let skipped = self.skipped;
        let fields = self.fields(entry, entity);
        if let Some(status) = fields.get("status")
            && !matches!(
                status.value.text(),
                Some(
                    "supported"
                        | "unsupported"
                        | "experimental"
                        | "deprecated"
                        | "SUPPORTED"
                        | "UNSUPPORTED"
                        | "EXPERIMENTAL"
                        | "DEPRECATED"
                )
            )
        {
            self.report(
                Code::InvalidValue,
                mark(status),
                "`status` must be `supported`, `unsupported`, `experimental` or `deprecated`",
            );
        }
        let mut schema = self.schema_keys(fields);
        let mut required = self.boolean(fields.get("required"));
        let default = fields.value("default").cloned();
        let value = fields.value("value").cloned();
        if self.skipped > skipped {
            // A misspelt key may be the type, the default or `required`.
            required = required.or(Some(false));
            schema.type_name.get_or_insert(Name { text: "".into(), span: name.span });
            self.skipped = skipped;
        }
        if let (Some(entry), Some(_), Dialect::Tosca2_0) = (fields.get("mapping"), &value, self.dialect) {
            self.report(
                Code::InvalidDefinition,
                entry.key.span(),
                "a parameter has either `value` or `mapping`, not both",
            );
        }
        // Cloudify keeps an inherited default only where both definitions are of one data type.
        let is_primitive = |name: &Name| self.dialect.rules().primitives.contains(&&**name);
        let replaces = self.dialect == Dialect::Cloudify
            && *entity == grammar::PROPERTY
            && schema.type_name.as_ref().is_none_or(is_primitive);
        Arc::new(Parameter {
            name,
            description: description(fields),
            schema,
            required,
            default,
            value,
            bare: false,
            replaces,
        })
    }

    /// A type's name, or a map that has one.
    pub(super) fn schema(&mut self, node: &Node, owner: Span) -> Schema {
        let node = match node.items() {
            [only] if self.dialect < Dialect::Tosca2_0 => {
                let diagnostic = Diagnostic::new(
                    Code::LooseNotation,
                    owner,
                    "a schema must not be a list; other tools may reject it",
                );
                self.diagnostics.push(diagnostic.with_fix(self.rewriting(
                    "Take it out of the list",
                    node,
                    Value::of(only),
                )));
                only
            }
            _ => node,
        };
        if node.map().is_some() {
            let fields = self.fields_of(node, owner, &grammar::SCHEMA, |_| false);
            return self.schema_keys(fields);
        }
        if node.text().is_none() {
            self.report(
                Code::WrongShape,
                owner,
                format!("a schema must be a type's name or a map, not {}", node.describe()),
            );
        }
        Schema { type_name: self.uses(Name::of(node), &[Kind::Data]), ..Schema::default() }
    }

    pub(super) fn schema_keys(&mut self, fields: Fields<'_>) -> Schema {
        let mut inner = |key| fields.get(key).map(|entry| Box::new(self.schema(&entry.value, entry.key.span())));
        let key = inner("key_schema");
        let entry = inner("entry_schema");
        let mut constraints = Vec::new();
        let as_map = fields.get("constraints").filter(|entry| self.extended && entry.value.map().is_some());
        if let Some(entry) = as_map {
            self.loose(entry.key.span(), "`constraints` must be a list, with a `-` before each");
            constraints.extend(entry.value.entries().iter().cloned().map(Constraint::Clause));
        }
        for clause in self.list(fields.get("constraints").filter(|_| as_map.is_none())) {
            // Cloudify lets a clause describe itself.
            let mut operators =
                clause.entries().iter().filter(|entry| !matches!(entry.name(), "description" | "error_message"));
            match (operators.next(), operators.next()) {
                (Some(operator), None) => constraints.push(Constraint::Clause(operator.clone())),
                _ => self
                    .wrong_item(clause, "a constraint must be one operator and its value, such as `greater_than: 0`"),
            }
        }
        if let Some(entry) = fields.get("validation") {
            match Dialect::Tosca2_0.call(&entry.value) {
                Some(_) => constraints.push(Constraint::Validation(entry.value.clone())),
                None if entry.value.boolean().is_some() => {}
                None => self.wrong_shape(entry, "one function, such as `$greater_than: [$value, 0]`"),
            }
        }
        Schema { type_name: self.type_name(fields.get("type"), &[Kind::Data]), constraints, key, entry }
    }
}
