//! The names of types, as the target version and its profile spell them.

use tosca_analysis::dialect::{Dialect, catalog, grammar};
use tosca_analysis::model::{Kind, Name};
use tosca_analysis::types::TypeId;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::{Span, path};
use tosca_syntax::yaml::{Node, Value};

use super::{Addition, Pass, primitives};

const PROFILE: &str = "org.oasis-open.simple:2.0";
/// The profile is imported under this name, so that its short names cannot collide with the user's.
const NAMESPACE: &str = "tosca";

impl Pass<'_> {
    /// `restated` are the names that have been removed.
    pub(super) fn type_names(&mut self, restated: &HashSet<Span>) {
        let model = &self.document.model;
        let mut uses: Vec<(&Name, &[Kind])> = model.type_uses.iter().map(|used| (&used.name, used.kinds)).collect();
        let requirements = model.types.iter().flat_map(|def| &def.members.requirements);
        uses.extend(requirements.filter_map(|def| Some((def.capability.as_ref()?, &[Kind::Capability][..]))));
        if let Some(topology) = &model.topology {
            let templates = topology.nodes.iter().chain(&topology.relationships);
            let templates: HashSet<_> = templates.map(|template| &template.name.text).collect();
            let is_template = |name: &&Name| templates.contains(&name.text);
            for assignment in topology.nodes.iter().flat_map(|node| &node.requirements) {
                let relationship =
                    assignment.relationship.as_ref().and_then(|relationship| relationship.type_name.as_ref());
                uses.extend(
                    assignment.node.as_ref().filter(|name| !is_template(name)).map(|name| (name, &[Kind::Node][..])),
                );
                uses.extend(
                    relationship.filter(|name| !is_template(name)).map(|name| (name, &[Kind::Relationship][..])),
                );
                uses.extend(assignment.capability.as_ref().map(|name| (name, &[Kind::Capability][..])));
            }
        }
        for (name, kinds) in uses.into_iter().filter(|(name, _)| !restated.contains(&name.span)) {
            if let Some(new) = self.renamed(name, kinds).filter(|new| *new != **name) {
                self.batch.rewrite(name.span, new.as_str().into());
            }
        }
        for written in self.document.entities() {
            match written.node.entries() {
                _ if *written.entity == grammar::INTERFACE => self.interface_name(&written.node),
                entries => entries
                    .iter()
                    .filter(|entry| matches!(entry.name(), "call_operation" | "operation"))
                    .for_each(|call| self.operation_name(&call.value)),
            }
        }
    }

    /// The name that the normative types give to an interface that is named by its type.
    pub(super) fn normative_interface<'n>(&self, name: &'n Name) -> Option<&'n str> {
        let id = self.types.find(Kind::Interface, Some(name)).filter(|id| self.types.document(*id).is_built_in());
        id.filter(|_| self.target.rules().has_paths).and_then(|_| name.rsplit(['.', ':']).next())
    }

    fn interface_name(&mut self, body: &Node) {
        let Some(name) = self.batch.key(body.span()).and_then(Name::of) else { return };
        if let Some(short) = self.normative_interface(&name).filter(|short| *short != &*name) {
            self.batch.rewrite(name.span, short.into());
        }
    }

    fn operation_name(&mut self, called: &Node) {
        let Some((interface, operation)) = called.text().and_then(|text| text.rsplit_once('.')) else { return };
        if let Some(short) = self.normative_interface(&Name { text: interface.into(), span: called.span() }) {
            self.batch.rewrite(called.span(), format!("{short}.{operation}").as_str().into());
        }
    }

    pub(super) fn in_profile(&mut self, name: &str) -> String {
        self.need(Addition::Import(Value::map([("profile", PROFILE.into()), ("namespace", NAMESPACE.into())])));
        format!("{NAMESPACE}:{name}")
    }

    /// `None` leaves the name as it is.
    pub(super) fn renamed(&mut self, name: &Name, kinds: &[Kind]) -> Option<String> {
        let types = self.types;
        let to_2_0 = self.target.rules().has_paths;
        let Some(id) = kinds.iter().find_map(|kind| types.find(*kind, Some(name))) else {
            if to_2_0 && name.text == "null" {
                return Some("nil".into());
            }
            if to_2_0 && kinds == [Kind::Data] {
                if name.text == "json" {
                    return Some(self.in_profile("json"));
                }
                self.need(Addition::Primitive(primitives::named(name)?));
            }
            return None;
        };
        if !types.document(id).is_built_in() {
            return to_2_0.then(|| self.users_name(name, id));
        }
        let kind = types.def(id).kind;
        if !types.is_standard(id) {
            return None;
        }
        let mut full = &*types.def(id).name;
        let renamed = catalog().renamed.iter().find(|renamed| renamed.old == full);
        full = renamed.map_or(full, |renamed| &renamed.new);
        // Until 1.2 `Container` was what `Compute` has been since.
        if full == "tosca.capabilities.Container" && types.sources.main().dialect < Dialect::Tosca1_2 {
            full = "tosca.capabilities.Compute";
        }
        if !to_2_0 {
            return (full != &*types.def(id).name && (name.starts_with("tosca.") || renamed.is_none()))
                .then(|| full.into());
        }
        let profile = Dialect::Tosca2_0.profile();
        let names = || profile.model.types.iter().filter(|def| def.kind == kind).map(|def| &*def.name);
        let exact = names().find(|new| catalog().short_names(full).any(|short| short == *new));
        let last_word = full.rsplit('.').next();
        match exact.or_else(|| names().find(|new| new.rsplit('.').next() == last_word)) {
            Some(new) => Some(self.in_profile(new)),
            None if full.ends_with(".Root")
                && self.batch.key(name.span).and_then(Node::text) == Some("derived_from") =>
            {
                self.batch.remove(name.span, false);
                None
            }
            None => {
                self.note(
                    name.span,
                    format!("the profile for TOSCA 2.0 has no `{full}`; the file now defines it, empty"),
                );
                self.need(Addition::Type(kind, full.into()));
                Some(full.into())
            }
        }
    }

    /// In 2.0 a file sees only what it imports, and a namespace ends in a colon.
    fn users_name(&mut self, written: &Name, id: TypeId) -> String {
        let own = &self.types.def(id).name;
        let home = self.types.document(id);
        if let Some(prefix) = written.strip_suffix(&**own).and_then(|prefix| prefix.strip_suffix([':', '.'])) {
            return format!("{prefix}:{own}");
        }
        // Winery's files import nothing, and their types are found by name only as long as that is so.
        let is_implied =
            self.document.model.imports.is_empty() && home.file != self.document.file && !home.is_built_in();
        if is_implied || !self.types.imports_reach(self.document.file, home.file) {
            let location = path::relative(path::folder(&self.document.path), &home.path);
            self.need(Addition::Import(location.as_str().into()));
        }
        own.to_string()
    }
}
