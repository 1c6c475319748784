//! Lowers a TOSCA file of any version. A key of another version is reported and then read anyway,
//! so that one mistake gives one diagnostic.

mod interfaces;
mod parameters;
mod substitution;
mod topology;
mod types;
mod workflows;

use tosca_syntax::source::path;
use tosca_syntax::yaml::{Change, Entry, Node, Step};

use super::grammar::{self, bit};
use super::reader::{Fields, Reader, mark};
use super::version::Dialect;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::model::{FunctionDef, Import, Kind, Model, Name, Repository, Signature};

impl Reader {
    pub(super) fn tosca_file(&mut self, root: &Node) -> Model {
        let own = bit(self.dialect);
        let in_file = |entry: &Entry| grammar::FILE.versions(entry.name(), own) & own != 0;
        let in_topology = |entry: &Entry| grammar::TOPOLOGY.versions(entry.name(), own) & own != 0;
        let fields = self.fields_of(root, root.span(), &grammar::FILE, |entry| !in_file(entry) && in_topology(entry));
        let mut model = Model { profile: self.name(fields.get("profile")), ..Model::default() };
        model.imports = self.list(fields.get("imports")).iter().filter_map(|item| self.import(item)).collect();
        model.extends = first_parent(root).filter(|_| self.dialect < Dialect::Tosca2_0);
        model.repositories = self.each(fields.get("repositories"), Self::repository);
        model.functions = self.each(fields.get("functions"), Self::function);
        model.partial = self.skipped > 0;
        self.template_version(root);
        self.dsl_definitions(fields.get("dsl_definitions"));
        for section in root.entries() {
            if let Some(kind) =
                Kind::ALL.into_iter().find(|kind| section.name().strip_suffix("_types") == Some(kind.as_str()))
            {
                model.partial |= section.value.list().is_some();
                model.types.extend(self.each(Some(section), |reader, name, entry| reader.type_def(kind, name, entry)));
            }
        }
        let topology_key = self.dialect.rules().topology_key.unwrap_or_default();
        let holder = fields.any(&[topology_key, "topology_template", "service_template"]);
        if let Some(holder) = holder {
            let belongs_above = |entry: &Entry| in_file(entry) && !in_topology(entry) && entry.name() != "metadata";
            for entry in holder.value.entries().iter().filter(|entry| belongs_above(entry)) {
                model.partial = true;
                self.misplaced(
                    entry,
                    &[holder.name().into()],
                    &[],
                    root.entry(entry.name()).is_none(),
                    "at the top level of the file",
                );
            }
            model.topology = Some(self.topology(holder, belongs_above));
            // These come first, since they take the place of any outside with the same name.
            let inner = self.each(holder.value.entry("functions"), Self::function);
            model.functions.splice(0..0, inner);
            if let Some(profile) = &model.profile {
                let diagnostic = Diagnostic::new(
                    Code::InvalidDefinition,
                    holder.key.span(),
                    "a file that defines a profile cannot have a service template",
                );
                self.diagnostics.push(diagnostic.with_related(profile.span, "the profile is declared here"));
            }
        }
        for entry in root.entries().iter().filter(|entry| !in_file(entry) && in_topology(entry)) {
            model.topology.get_or_insert_default().partial = true;
            let is_free = holder.is_none_or(|holder| holder.value.entry(entry.name()).is_none());
            self.misplaced(
                entry,
                &[],
                &[holder.map_or(topology_key, Entry::name).into()],
                is_free,
                &format!("inside `{topology_key}`"),
            );
        }
        model
    }

    fn misplaced(&mut self, entry: &Entry, from: &[Step], to: &[Step], is_free: bool, place: &str) {
        let span = entry.key.span();
        let name = entry.name();
        let change = Change::Move([from, &[name.into()]].concat(), [to, &[name.into()]].concat());
        let fix = is_free.then(|| {
            Fix::guess(
                format!("Move it {}", place.replace("at the", "to the")),
                Remedy::Changes(span.file, vec![change]),
            )
        });
        self.diagnostics
            .push(Diagnostic::new(Code::MisplacedSection, span, format!("`{name}` belongs {place}")).with_fix(fix));
    }

    fn template_version(&mut self, root: &Node) {
        let Some(entry) = root.get("metadata").and_then(|metadata| metadata.entry("template_version")) else { return };
        if self.dialect < Dialect::Tosca2_0 && entry.value.text().is_some_and(|text| !looks_like_version(text)) {
            self.report(
                Code::LooseValue,
                mark(entry),
                "`template_version` must be a version such as `1.0.0`; some tools will reject this",
            );
        }
    }

    /// TOSCA 2.0 gives each definition an anchor, since that is the only way to use it.
    fn dsl_definitions(&mut self, section: Option<&Entry>) {
        if self.dialect == Dialect::Tosca2_0 {
            for entry in self.map(section).iter().filter(|entry| !entry.value.holds_anchor()) {
                self.loose(entry.key.span(), &format!("`{}` has no anchor, so nothing can use it", entry.name()));
            }
        }
    }

    fn import(&mut self, item: &Node) -> Option<Import> {
        let plain = |location| Import { location, is_profile: false, repository: None, namespace: None };
        if let Some(location) = Name::of(item) {
            return Some(plain(location));
        }
        let mut body = item;
        let mut owner = item.entries().first().map_or(item.span(), |first| first.key.span());
        if let Some(named) = item.only_entry().filter(|entry| grammar::IMPORT.versions(entry.name(), 0) == 0) {
            if self.dialect > Dialect::Tosca1_1 {
                self.loose(named.key.span(), "imports have no names since TOSCA 1.2");
            }
            if let Some(location) = Name::of(&named.value) {
                return Some(plain(location));
            }
            (body, owner) = (&named.value, named.key.span());
        }
        if body.map().is_none() {
            self.wrong_item(item, "an import must be a path, or a map that gives one");
            return None;
        }
        let fields = self.fields_of(body, owner, &grammar::IMPORT, |_| false);
        let location = fields.any(&["url", "file", "profile"]);
        if location.is_none() {
            self.skipped += 1;
            self.require(fields, if self.dialect == Dialect::Tosca2_0 { "url" } else { "file" });
        }
        let import = Import {
            location: self.name(location)?,
            is_profile: location?.name() == "profile",
            repository: self.name(fields.get("repository")),
            namespace: self.name(fields.any(&["namespace", "namespace_prefix"])),
        };
        self.import_conflicts(fields, &import);
        Some(import)
    }

    fn import_conflicts(&mut self, fields: Fields<'_>, import: &Import) {
        let has_scheme = self.dialect == Dialect::Tosca2_0 && path::is_url(&import.location);
        let (entry, message) = match (fields.get("profile"), fields.get("repository")) {
            (Some(profile), _) if !import.is_profile => (profile, "an import has either `url` or `profile`, not both"),
            (_, Some(repository)) if import.is_profile => {
                (repository, "a profile is found by its name, not in a repository")
            }
            (_, Some(repository)) if has_scheme => (repository, "a URL with a scheme cannot also be in a repository"),
            _ => return,
        };
        self.report(Code::InvalidDefinition, entry.key.span(), message);
    }

    fn repository(&mut self, name: Name, entry: &Entry) -> Repository {
        let url = Name::of(&entry.value).or_else(|| {
            let fields = self.fields(entry, &grammar::REPOSITORY);
            let url = self.require(fields, "url");
            self.name(url)
        });
        Repository { name, url }
    }

    fn function(&mut self, name: Name, entry: &Entry) -> FunctionDef {
        let fields = self.fields(entry, &grammar::FUNCTION);
        let list = self.require(fields, "signatures");
        if list.is_some_and(|list| list.value.list().is_some_and(<[Node]>::is_empty)) {
            self.report(Code::InvalidDefinition, name.span, "a function needs at least one signature");
        }
        FunctionDef { name, signatures: self.list(list).iter().map(|item| self.signature(item)).collect() }
    }

    fn signature(&mut self, item: &Node) -> Signature {
        if item.map().is_none() {
            self.wrong_item(item, "a signature must be a map");
        }
        let fields = self.fields_of(item, item.span(), &grammar::SIGNATURE, |_| false);
        let mut schemas =
            |key| self.list(fields.get(key)).iter().map(|item| self.schema(item, item.span())).collect::<Vec<_>>();
        let mut arguments = schemas("arguments");
        let optional = schemas("optional_arguments");
        let mandatory = arguments.len();
        arguments.extend(optional);
        self.implementation(fields.get("implementation"));
        let result = fields.get("result").map(|entry| self.schema(&entry.value, entry.key.span()));
        Signature { arguments, mandatory, variadic: self.boolean(fields.get("variadic")).unwrap_or(false), result }
    }
}

/// `metadata.parents` lists the templates that this one can be added to. Any one will do.
fn first_parent(root: &Node) -> Option<Import> {
    let first = root.get("metadata")?.get("parents")?.items().first()?;
    let location = Name::of(first).filter(|name| path::is_yaml(name) && root.entry("topology_template").is_some())?;
    Some(Import { location, is_profile: false, repository: None, namespace: None })
}

/// Whether a text starts as a version does. `types` reads versions exactly.
fn looks_like_version(text: &str) -> bool {
    let mut parts = text.split(['.', '-']);
    parts.by_ref().take(2).filter(|part| part.parse::<u64>().is_ok()).count() == 2
        && parts.all(|part| !part.is_empty() && !part.contains(' '))
}
