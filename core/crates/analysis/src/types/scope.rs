//! Which types a file can see, and under which names.

use smol_str::SmolStr;
use tosca_syntax::source::FileId;

use super::{Lookup, TypeId, Types};
use crate::dialect::{Dialect, catalog};
use crate::model::{Kind, Name};

/// Namespaces inside one another.
const DEEPEST_PREFIX: usize = 8;

/// What one document sees through its imports.
pub(super) struct ImportScope {
    /// For each document, how near it is, if its names need no prefix. The document itself is 0.
    nearness: Vec<Option<usize>>,
    namespaces: Vec<(SmolStr, Option<usize>)>,
    /// A file that belongs here could not be read.
    partial: bool,
}

impl Types {
    fn scope(&self, document: usize) -> &ImportScope {
        self.scopes[document].get_or_init(|| {
            let mut scope =
                ImportScope { nearness: vec![None; self.scopes.len()], namespaces: Vec::new(), partial: false };
            scope.nearness[document] = Some(0);
            let mut seen = vec![document];
            let mut next = 0;
            while let Some(&at) = seen.get(next) {
                next += 1;
                scope.partial |= self.sources.documents[at].model.partial;
                for link in self.sources.links.get(at).into_iter().flatten() {
                    match (&link.namespace, link.target) {
                        (Some(prefix), target) => scope.namespaces.push((prefix.clone(), target)),
                        (None, None) => scope.partial = true,
                        (None, Some(target)) if scope.nearness[target].is_none() => {
                            scope.nearness[target] = Some(seen.len());
                            seen.push(target);
                        }
                        (None, Some(_)) => {}
                    }
                }
            }
            scope
        })
    }

    /// Whether the main file sees this document's names without a prefix.
    pub fn is_merged(&self, document: usize) -> bool {
        self.scope(0).nearness[document].is_some()
    }

    /// Whether a file's own imports give it another file's names without a prefix.
    pub fn imports_reach(&self, from: FileId, to: FileId) -> bool {
        let indexes = self.sources.index(from).zip(self.sources.index(to));
        indexes.is_some_and(|(from, to)| self.scope(from).nearness[to].is_some())
    }

    /// Whether something that the main file imports could not be read.
    pub fn is_partial(&self) -> bool {
        self.scope(0).partial || self.scope(0).namespaces.iter().any(|(_, target)| target.is_none())
    }

    /// The type that a name means in the file where it is written.
    pub fn lookup(&self, kind: Kind, name: &Name) -> Lookup {
        let document = self.sources.index(name.span.file).unwrap_or(0);
        self.lookups[document][kind as usize].get(name, || self.lookup_from(document, kind, name))
    }

    pub fn find(&self, kind: Kind, name: Option<&Name>) -> Option<TypeId> {
        self.lookup(kind, name?).found()
    }

    /// The type that a name would mean in the main file.
    pub fn lookup_in_main(&self, kind: Kind, name: &str) -> Lookup {
        self.lookup_from(0, kind, name)
    }

    fn lookup_from(&self, index: usize, kind: Kind, name: &str) -> Lookup {
        let document = &self.sources.documents[index];
        let main = self.sources.main();
        // Files that share a scope all read a name the same way.
        let shares = document.rules().shared_scope && main.rules().shared_scope;
        let from = if shares && (document.is_built_in() || self.is_merged(index)) { 0 } else { index };
        let declared = |name: &str| match self.declared(from, kind, name, 0) {
            Lookup::Absent if shares && from != 0 => self.declared(0, kind, name, 0),
            found => found,
        };
        let found = declared(name);
        // A vendor's extension brings its own normative types, which may be in the import that is missing.
        let is_vendors = main.extended && found == Lookup::Unknown && main.vendor_profiles().next().is_none();
        if found.found().is_some() || !document.rules().has_normative_types || is_vendors {
            return found;
        }
        let fixed = self
            .sources
            .orchestrator
            .and_then(|by| by.profile().normative)
            .filter(|own| own.is_kin_of(document.dialect));
        let profile = if shares && main.dialect.is_kin_of(document.dialect) { main.dialect } else { document.dialect };
        let profile = fixed.unwrap_or(profile);
        let short = name.strip_prefix("tosca:").unwrap_or(name);
        let full = self.short_names[kind as usize].get(short).map_or(short, SmolStr::as_str);
        let current = catalog().name_in(profile, full, (short == full).then_some(document.dialect));
        let mut redefined =
            [full, current].into_iter().filter(|other| *other != name).filter_map(|other| declared(other).found());
        let layers = || {
            self.named(kind, current)
                .iter()
                .copied()
                .filter(|id| self.document(*id).is_normative())
                .map(|id| (id, self.document(id).dialect))
        };
        let up_to = |last: Dialect| layers().rfind(|(_, layer)| last.builds_on(*layer)).map(|(id, _)| id);
        let is_of_vendor = |id: &TypeId| self.document(*id).is_built_in() && !self.document(*id).is_normative();
        let of_vendor =
            || [full, current].iter().find_map(|name| self.named(kind, name).iter().copied().rfind(is_of_vendor));
        let built_in = || of_vendor().or_else(|| up_to(profile)).or_else(|| up_to(fixed.unwrap_or(document.dialect)));
        redefined.next().or_else(built_in).map_or(found, Lookup::Found)
    }

    /// Every type of this name, in any file.
    pub fn named(&self, kind: Kind, name: &str) -> &[TypeId] {
        self.by_name[kind as usize].get(name).map_or(&[], Vec::as_slice)
    }

    /// Looks in a document and its imports, leaving out the normative types.
    fn declared(&self, document: usize, kind: Kind, name: &str, depth: usize) -> Lookup {
        let scope = self.scope(document);
        let seen = self.named(kind, name).iter().filter_map(|&id| Some((scope.nearness[self.entry(id).document]?, id)));
        if let Some((_, id)) = seen.min() {
            return Lookup::Found(id);
        }
        let mut result = if scope.partial { Lookup::Unknown } else { Lookup::Absent };
        let separators = self.sources.documents[document].rules().namespace_separators;
        for (prefix, target) in scope.namespaces.iter().filter(|_| depth < DEEPEST_PREFIX) {
            let after = name.strip_prefix(prefix.as_str());
            let Some(rest) = separators.iter().find_map(|separator| after?.strip_prefix(separator)) else { continue };
            match target.map_or(Lookup::Unknown, |target| self.declared(target, kind, rest, depth + 1)) {
                Lookup::Absent => {}
                Lookup::Unknown => result = Lookup::Unknown,
                found => return found,
            }
        }
        result
    }

    /// The types of the same name that a file sees beside this one of its own.
    pub fn shadowed(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        let def = self.def(id);
        let own = self.entry(id).document;
        let from = if self.is_merged(own) { 0 } else { own };
        let nearness = move |id: TypeId| self.scope(from).nearness[self.entry(id).document];
        self.named(def.kind, &def.name).iter().copied().filter(move |other| nearness(*other) > nearness(id))
    }

    /// How the main file writes this type's name, if it can see it.
    pub fn spelling(&self, id: TypeId) -> Option<&SmolStr> {
        self.entry(id).spelling.get_or_init(|| self.spelling_in(0, id)).as_ref()
    }

    fn spelling_in(&self, document: usize, id: TypeId) -> Option<SmolStr> {
        let def = self.def(id);
        let separator = self.sources.documents[document].rules().namespace_separators[0];
        let mut prefixes = vec![(String::new(), document)];
        let mut next = 0;
        while let Some((prefix, at)) = prefixes.get(next).cloned() {
            next += 1;
            let name = format!("{prefix}{}", def.name);
            if self.lookup_from(document, def.kind, &name) == Lookup::Found(id) {
                return Some(name.into());
            }
            for (inner, target) in &self.scope(at).namespaces {
                if let Some(target) = target.filter(|target| prefixes.iter().all(|(_, seen)| seen != target)) {
                    prefixes.push((format!("{prefix}{inner}{separator}"), target));
                }
            }
        }
        None
    }

    /// Its name in the main file, or else in its own.
    pub fn full_name(&self, id: TypeId) -> &SmolStr {
        self.spelling(id).unwrap_or(&self.def(id).name.text)
    }

    /// Its name without a namespace.
    pub fn short_name(&self, id: TypeId) -> &str {
        catalog().display_name(self.def(id).kind, &self.def(id).name)
    }

    /// The full name of each type of a kind that a file can see, the user's first.
    pub fn spellings(&self, kind: Kind, file: FileId) -> Vec<SmolStr> {
        let document = self.sources.index(file).unwrap_or(0);
        let primitives = self.sources.documents[document].rules().primitives.iter().filter(|_| kind == Kind::Data);
        let full = self.ids().filter(|id| self.def(*id).kind == kind).filter_map(|id| self.spelling_in(document, id));
        primitives.map(|name| SmolStr::new_static(name)).chain(full).collect()
    }

    /// Every name of a type that could be written where `near` is.
    pub fn names_in_scope(&self, kind: Kind, near: &Name) -> Vec<SmolStr> {
        let document = self.sources.index(near.span.file).unwrap_or(0);
        let prefix = if near.starts_with("tosca:") { "tosca:" } else { "" };
        let short = self.short_names[kind as usize].keys().map(|short| SmolStr::from(format!("{prefix}{short}")));
        let short = short.filter(|short| self.lookup_from(document, kind, short).found().is_some());
        self.spellings(kind, near.span.file).into_iter().chain(short).collect()
    }
}
