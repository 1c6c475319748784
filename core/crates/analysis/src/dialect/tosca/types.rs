//! Type definitions, with their capabilities and requirements.

use std::sync::Arc;

use tosca_syntax::yaml::{Change, Entry, Node};

use super::looks_like_version;
use super::parameters::description;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::reader::{Fields, Reader, mark};
use crate::dialect::{Dialect, grammar};
use crate::model::{CapabilityDef, Kind, Members, Name, RequirementDef, ScalarDef, Schema, TypeDef};

/// A list of just this kind.
fn only(kind: Kind) -> &'static [Kind] {
    &Kind::ALL[kind as usize..=kind as usize]
}

/// The kind of a normative type, from its name.
fn normative_kind(name: &str) -> Option<Kind> {
    Some(match name.strip_prefix("tosca.")?.split('.').next()? {
        "nodes" => Kind::Node,
        "relationships" => Kind::Relationship,
        "capabilities" => Kind::Capability,
        "artifacts" => Kind::Artifact,
        "datatypes" => Kind::Data,
        "groups" => Kind::Group,
        "policies" => Kind::Policy,
        _ => return None,
    })
}

impl Reader {
    pub(in crate::dialect) fn type_def(&mut self, filed_as: Kind, name: Name, entry: &Entry) -> Arc<TypeDef> {
        let kind = self.true_kind(filed_as, &name, &entry.value);
        let skipped = self.skipped;
        let entity = grammar::type_entity(kind);
        let fields =
            if kind == Kind::Interface { self.interface_fields(entry, entity) } else { self.fields(entry, entity) };
        if let Some(version) =
            fields.get("version").filter(|version| !version.value.text().is_some_and(looks_like_version))
        {
            self.report(Code::InvalidValue, mark(version), "`version` must be a version such as `1.0.0`");
        }
        self.name(fields.get("mime_type"));
        self.names(fields.get("file_ext"));
        let triggers = self.each(fields.get("triggers"), |reader, _, entry| reader.trigger(entry));
        let target_kinds: &[Kind] = if kind == Kind::Relationship { &[Kind::Node] } else { &[Kind::Node, Kind::Group] };
        let mut def = TypeDef {
            kind,
            parent: self.type_name(fields.get("derived_from"), only(kind)),
            description: description(fields),
            is_abstract: self.extended && fields.value("abstract").and_then(Node::boolean) == Some(true),
            members: if kind == Kind::Interface { Members::default() } else { self.members(fields) },
            // Early drafts listed node types here, and many files still do.
            valid_capabilities: self.type_names(
                fields.any(&["valid_capability_types", "valid_target_types"]),
                &[Kind::Capability, Kind::Node],
            ),
            valid_sources: self
                .type_names(fields.any(&["valid_source_node_types", "valid_source_types"]), &[Kind::Node]),
            valid_targets: self
                .type_names(fields.any(&["valid_target_node_types", "members", "targets"]), target_kinds),
            valid_relationships: self.type_names(fields.get("valid_relationship_types"), &[Kind::Relationship]),
            schema: if kind == Kind::Data { self.schema_keys(fields.without("type")) } else { Schema::default() },
            scalar: self.scalar(fields),
            interface: (kind == Kind::Interface)
                .then(|| Arc::new(self.interface_body(name.clone(), entry, fields, entity))),
            name,
            triggers,
        };
        def.members.partial = self.skipped > skipped;
        Arc::new(def)
    }

    /// A type that derives from a normative type of another kind is of that kind.
    fn true_kind(&mut self, filed_as: Kind, name: &Name, body: &Node) -> Kind {
        let parent = body.get("derived_from").and_then(Node::text).filter(|_| self.dialect < Dialect::Tosca2_0);
        let Some(kind) =
            parent.and_then(normative_kind).filter(|kind| *kind != filed_as && normative_kind(name) != Some(filed_as))
        else {
            return filed_as;
        };
        let place = |kind: Kind| vec![format!("{kind}_types").as_str().into(), name.text.as_str().into()];
        let remedy = Remedy::Changes(name.span.file, vec![Change::Move(place(filed_as), place(kind))]);
        let message =
            format!("`{name}` is a {kind} type, but stands under `{filed_as}_types`; other tools will reject it");
        let fix = Fix::safe(format!("Move it to `{kind}_types`"), remedy);
        self.diagnostics.push(Diagnostic::new(Code::MisfiledType, name.span, message).with_fix(fix));
        kind
    }

    fn scalar(&mut self, fields: Fields<'_>) -> Option<ScalarDef> {
        Some(ScalarDef {
            span: fields.any(&["units", "prefixes", "data_type", "canonical_unit"])?.key.span(),
            number_type: self.type_name(fields.get("data_type"), &[Kind::Data]),
            units: self.map(fields.get("units")).to_vec(),
            prefixes: self.map(fields.get("prefixes")).to_vec(),
            canonical_unit: self.name(fields.get("canonical_unit")),
        })
    }

    fn members(&mut self, fields: Fields<'_>) -> Members {
        let requirements = self.sequenced(fields.get("requirements"));
        Members {
            properties: self.parameters(fields.get("properties"), &grammar::PROPERTY),
            attributes: self.parameters(fields.get("attributes"), &grammar::ATTRIBUTE),
            capabilities: self.each(fields.get("capabilities"), Self::capability_def),
            requirements: self.lower_all(requirements.into_iter().map(|(_, entry)| entry), Self::requirement_def),
            interfaces: self.interfaces(fields),
            artifacts: self.artifacts(fields.get("artifacts")),
            partial: false,
        }
    }

    fn capability_def(&mut self, name: Name, entry: &Entry) -> Arc<CapabilityDef> {
        let short = Name::of(&entry.value);
        let fields = if short.is_some() { Fields::none(entry) } else { self.fields(entry, &grammar::CAPABILITY_DEF) };
        let type_name = short.or_else(|| self.name(fields.get("type")));
        Arc::new(CapabilityDef {
            name,
            type_name: self.uses(type_name, &[Kind::Capability]),
            members: self.members(fields),
            valid_sources: self
                .type_names(fields.any(&["valid_source_node_types", "valid_source_types"]), &[Kind::Node]),
            valid_relationships: self.type_names(fields.get("valid_relationship_types"), &[Kind::Relationship]),
            occurrences: self.bounds(fields.get("occurrences")),
        })
    }

    fn requirement_def(&mut self, name: Name, entry: &Entry) -> Arc<RequirementDef> {
        let short = Name::of(&entry.value);
        let fields = if short.is_some() { Fields::none(entry) } else { self.fields(entry, &grammar::REQUIREMENT_DEF) };
        let (relationship, relationship_members) = match fields.get("relationship") {
            Some(long) if long.value.map().is_some() => {
                let fields = self.fields(long, &grammar::RELATIONSHIP_DEF);
                (fields.get("type"), self.members(fields))
            }
            short => (short, Members::default()),
        };
        Arc::new(RequirementDef {
            name,
            is_short: short.is_some(),
            capability: short.or_else(|| self.name(fields.get("capability"))),
            node: self.type_name(fields.get("node"), &[Kind::Node]),
            relationship: self.type_name(relationship, &[Kind::Relationship]),
            relationship_members,
            filter: self.node_filter(fields.get("node_filter")),
            occurrences: self.bounds(fields.any(&["count_range", "occurrences"])),
        })
    }
}
