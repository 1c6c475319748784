//! Names of types: each must be defined, once, and not by way of itself.

use std::sync::Arc;

use tosca_syntax::source::{limits, path};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, closest, with_article};
use crate::dialect::{Document, catalog};
use crate::model::{Kind, Name, TypeDef, TypeUse};
use crate::types::{Lookup, TypeId};

impl Checker<'_> {
    pub(super) fn type_names(&self, document: &Document) {
        for TypeUse { name, kinds } in &document.model.type_uses {
            self.type_name(name, kinds);
        }
        for name in document.model.imports.iter().filter_map(|import| import.repository.as_ref()) {
            self.repository(name);
        }
    }

    pub(super) fn repository(&self, name: &Name) {
        let known =
            || self.types.sources.own().flat_map(|document| &document.model.repositories).map(|known| &*known.name);
        let plain = name.rsplit(':').next().unwrap_or(name);
        if !known().any(|known| known == plain) && !self.types.is_partial() {
            self.add(self.resolver.unknown(
                Code::UnknownReference,
                name,
                format!("there is no repository named `{name}`"),
                known(),
            ));
        }
    }

    /// Reports a name that is a type of none of these kinds.
    pub(super) fn type_name(&self, name: &Name, kinds: &[Kind]) {
        let document = self.document(name.span);
        if kinds
            .iter()
            .all(|&kind| !self.types.is_primitive(kind, name) && self.types.lookup(kind, name) == Lookup::Absent)
        {
            return self.add(self.unknown_type(name, kinds[0]));
        }
        if self.types.find(kinds[0], Some(name)).is_some_and(|id| self.types.document(id).is_tosca_parsers()) {
            let message =
                format!("`{name}` is not normative; tosca-parser has it built in, but other tools will reject it");
            return self.add(Diagnostic::new(Code::VendorType, name.span, message));
        }
        if let Some(new) = catalog().successor(name, document.dialect)
            && self.types.find(kinds[0], Some(name)).is_some_and(|id| self.types.document(id).is_normative())
        {
            let message = format!("{} calls this type `{new}`", document.rules().title);
            // The file may have a type of its own by the new name.
            let successor = Name { text: new.into(), span: name.span };
            let safe = self.types.find(kinds[0], Some(&successor)) == self.types.find(kinds[0], Some(name));
            let fix = Fix { safe, ..Fix::replacement(name.span, new) };
            self.add(Diagnostic::new(Code::RenamedType, name.span, message).with_fix(fix));
        }
    }

    fn unknown_type(&self, name: &Name, kind: Kind) -> Diagnostic {
        let document = self.document(name.span);
        let diagnostic = Diagnostic::new(Code::UnknownType, name.span, format!("there is no {kind} type `{name}`"));
        let title = document.rules().title;
        if kind == Kind::Data && document.dialect.borrowed_primitives().contains(&&**name) {
            let message = format!("{title} has no type `{name}`; other tools may reject it");
            return Diagnostic::new(Code::LooseNotation, name.span, message).with_help("define it under `data_types`");
        }
        let lists_it = |sources: &Option<Vec<Name>>| sources.iter().flatten().any(|source| source.span == name.span);
        let is_a_source = |def: &Arc<TypeDef>| {
            lists_it(&def.valid_sources) || def.members.capabilities.iter().any(|def| lists_it(&def.valid_sources))
        };
        // Alien4Cloud and tosca-parser never look these names up. One that is close to a known name is a slip.
        let is_misspelt = || {
            self.resolver.may_suggest()
                && closest(name, self.types.names_in_scope(kind, name).iter().map(|name| name.as_str())).is_some()
        };
        if !document.rules().strict_refinement && document.model.types.iter().any(is_a_source) && !is_misspelt() {
            return Diagnostic::new(
                Code::LooseNotation,
                name.span,
                diagnostic.message + "; other tools will reject that",
            );
        }
        if !self.resolver.may_suggest() {
            return diagnostic;
        }
        if let Some(other) = Kind::ALL.into_iter().find(|&other| self.types.find(other, Some(name)).is_some()) {
            return diagnostic.with_help(format!("`{name}` is {} type", with_article(other.as_str())));
        }
        if let Some(found) = self.defining_file(kind, name) {
            let location = path::relative(path::folder(&document.path), &found);
            let fix = Fix::guess(
                format!("Import `{location}`"),
                Remedy::Changes(document.file, vec![document.add_import(&location)]),
            );
            return diagnostic.with_help(format!("`{location}` defines it, but is not imported")).with_fix(fix);
        }
        if let Some(later) = document.dialect.introducing(kind, name) {
            return diagnostic.with_help(format!("it is new in {}", later.rules().title));
        }
        let known = self.types.names_in_scope(kind, name);
        let plain = name.rsplit([':', '.']).next().unwrap_or(name);
        let diagnostic = diagnostic.suggest(name, known.iter().map(|name| name.as_str()));
        if !diagnostic.fixes.is_empty() {
            return diagnostic;
        }
        if let Some(alike) = known.iter().find(|known| known.rsplit([':', '.']).next() == Some(plain)) {
            let fix = Fix::replacement(name.span, alike);
            return diagnostic.with_help(format!("did you mean `{alike}`?")).with_fix(fix);
        }
        if !document.rules().has_normative_types && document.model.imports.is_empty() && kind != Kind::Data {
            return diagnostic.with_help(
                "TOSCA 2.0 has no built-in types; define it, or import a profile such as `org.oasis-open.simple:2.0`",
            );
        }
        diagnostic
    }

    /// The only file at hand that defines this type.
    fn defining_file(&self, kind: Kind, name: &Name) -> Option<String> {
        let sources = &self.types.sources;
        let main = sources.main();
        let defining = self.store.defining(path::folder(&main.path), kind, name, main.dialect);
        let is_library = |path: &&String| {
            let has_topology = |document: Arc<Document>| document.model.topology.is_some();
            sources.own().all(|document| document.path != **path)
                && !self.store.peek_document(path, main.dialect).is_none_or(has_topology)
        };
        let mut libraries = defining.iter().filter(is_library);
        libraries.next().filter(|_| libraries.next().is_none()).cloned()
    }

    pub(super) fn type_identity(&self, id: TypeId) {
        let types = self.types;
        let def = self.types.def(id);
        let name = &def.name;
        let rules = self.rules(def.name.span);
        if let Some(cycle) = types.cycle(id) {
            let way: Vec<_> = cycle.iter().map(|id| format!("`{}`", types.def(*id).name)).collect();
            let message = format!("`{name}` derives from itself: `{name}` → {}", way.join(" → "));
            let others = cycle
                .iter()
                .filter(|other| **other != id)
                .take(8)
                .map(|other| types.def(*other).parent.as_ref().map(|parent| parent.span));
            let diagnostic = Diagnostic::new(Code::InheritanceCycle, def.parent.as_ref().unwrap_or(name).span, message);
            self.add(
                others.fold(diagnostic, |diagnostic, span| diagnostic.with_related(span, "the cycle goes on here")),
            );
        }
        if types.is_too_deep(id) {
            let message = format!("`{name}` has more ancestors than the limit of {}", limits::CHAIN);
            self.report(Code::LimitExceeded, name.span, message);
        }
        let is_normative = |other: &&TypeId| {
            self.document(name.span)
                .dialect
                .normative()
                .iter()
                .any(|document| document.file == types.document(**other).file)
        };
        if types.named(def.kind, name).iter().any(|other| is_normative(&other)) {
            // Cloudify's base types are an ordinary import, of which a copy is as good.
            if rules.has_ports {
                self.report(
                    Code::RedefinedType,
                    name.span,
                    format!("`{name}` is a normative type; this definition is used, but other tools may reject it"),
                );
            }
        } else if let Some(other) = types.shadowed(id).find(|other| !types.document(*other).is_location_profile()) {
            let message = format!(
                "`{name}` is also defined in `{}`; this definition is used, but other tools may reject it",
                path::file_name(&types.document(other).path)
            );
            // TOSCA 2.0 makes an error only of two definitions in one file.
            let is_main = types.document(id).file == types.sources.main().file;
            let code = if is_main && !rules.shared_scope { Code::ShadowedType } else { Code::RedefinedType };
            self.add(
                Diagnostic::new(code, name.span, message)
                    .with_related(types.def(other).name.span, "the other definition"),
            );
        }
    }
}
