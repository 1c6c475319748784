//! Holds each file against the keys and shapes that an orchestrator reads.
//!
//! A slot says what a value must be:
//!
//! | Slot | Takes |
//! |---|---|
//! | `any`, `text`, `integer`, `count`, `number`, `boolean`, `list`, `map`, `version`, `range` | Such a value |
//! | `path` | That of a file or folder in the package |
//! | `word A B` | One of these words |
//! | `type KIND KIND` | The name of a type of one of these kinds |
//! | `name SECTION SECTION` | The name of something in one of these sections |
//! | `list of SLOT`, `map of SLOT`, `pairs of SLOT` | Any number; pairs are a list of maps with one key each |
//! | `used SLOT` | Anything, unless it is a type that the topology uses |
//! | `SLOT or SLOT` | The first whose shape the value has |
//! | An entity's name | A map with its keys |

use std::collections::BTreeMap;

use serde::Deserialize;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::Span;
use tosca_syntax::source::path::{self, folder, join};
use tosca_syntax::yaml::{Change, Entry, Node, Resolved, Step, Value, parse_float, parse_integer};

use super::verdict::Judge;
use crate::csar::meta;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, listed, with_article};
use crate::dialect::{Document, VERSION_KEY};
use crate::model::{Kind, Name};
use crate::types::Lookup;

pub(super) type Grammar = BTreeMap<String, EntityRules>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EntityRules {
    /// The entity whose keys it has too.
    like: Option<String>,
    /// The slot of each key. Several keys may share a line, with spaces between them. `none` takes a key away.
    keys: BTreeMap<String, String>,
    /// The slot of any other key.
    others: Option<String>,
    /// The keys that it must have, each with a value to fill in, or `?`.
    needs: BTreeMap<String, String>,
    /// The key whose value may stand for all of it.
    short: Option<String>,
    /// The key whose value other tools take for all of it.
    long: Option<String>,
    /// The key under which any other key belongs.
    nests: Option<String>,
}

struct Walk<'j, 'a> {
    judge: &'j mut Judge<'a>,
    document: &'a Document,
    used: &'j HashSet<Span>,
    path: Vec<Step>,
}

impl<'a> Judge<'a> {
    /// Nothing else can be said of a file in a language that it does not read.
    pub(super) fn takes_versions(&mut self) -> bool {
        let versions = &self.profile.versions;
        let sources = &self.types.sources;
        let mut takes_main = true;
        for document in sources.own() {
            let Some(written) = document.root.as_ref().and_then(|root| root.get(VERSION_KEY)) else { continue };
            let text = written.text().unwrap_or_default();
            if versions.iter().all(|version| version != text) {
                let message = format!("{} does not read `{text}`, but only {}", self.by, listed(versions, "and"));
                let first =
                    versions.first().filter(|first| first.starts_with("cloudify") == text.starts_with("cloudify"));
                let fix =
                    first.filter(|_| !document.rules().has_paths).map(|first| Fix::replacement(written.span(), first));
                self.refuse(Diagnostic::new(Code::UnknownVersion, written.span(), message).with_fix(fix));
                takes_main &= document.file != sources.main().file;
            }
        }
        takes_main
    }

    pub(super) fn grammar(&mut self) {
        let used = self.used_types();
        let sources = &self.types.sources;
        for document in sources.own() {
            let is_imported = document.path != self.topology.snapshot.entry();
            let entity =
                if is_imported && self.profile.grammar.contains_key("import_file") { "import_file" } else { "file" };
            if let Some(root) = document.root.as_ref().filter(|_| document.version.is_some()) {
                let top = root.entries().first().map_or(root.span(), |first| first.key.span());
                root.walk(&mut |node| self.plain_keys(node));
                Walk { judge: self, document, used: &used, path: Vec::new() }.value(root, top, entity);
            }
        }
    }

    fn plain_keys(&mut self, node: &Node) {
        for entry in node.entries().iter().filter(|entry| entry.key.map().is_some() || entry.key.list().is_some()) {
            self.report(Code::WrongShape, entry.key.span(), format!("{} takes no list or map as a key", self.by));
        }
    }

    /// The names in the definitions of the templates' types, and of their ancestors.
    fn used_types(&self) -> HashSet<Span> {
        let types = self.types;
        let mut ids: Vec<_> = self.graph.nodes.iter().map(|node| node.type_id).collect();
        for topology in self.graph.topologies() {
            for (kind, collectives) in [(Kind::Group, &topology.groups), (Kind::Policy, &topology.policies)] {
                ids.extend(collectives.iter().map(|one| types.find(kind, one.template.type_name.as_ref())));
            }
            ids.extend(topology.substitution.iter().map(|found| types.find(Kind::Node, found.node_type.as_ref())));
        }
        let distinct: HashSet<_> = ids.iter().flatten().copied().collect();
        types
            .ids()
            .filter(|id| distinct.contains(id))
            .flat_map(|id| types.lineage(id))
            .map(|id| types.def(id).name.span)
            .collect()
    }

    /// The folder that the package starts at.
    pub(super) fn top(&self) -> String {
        let store = self.topology.store();
        let here = folder(self.topology.snapshot.entry());
        let has_meta = |base: &String| store.exists(&join(base, meta::PATHS[0]));
        store.outwards(here).into_iter().find(has_meta).unwrap_or_else(|| here.into())
    }
}

impl Walk<'_, '_> {
    fn entity(&self, name: &str) -> Option<&'static EntityRules> {
        let profile = self.judge.profile;
        profile.draft_grammar.get(name).filter(|_| self.document.is_draft).or(profile.grammar.get(name))
    }

    /// The entity, and then those that it is like. One of a draft may be like the one whose place it takes.
    fn lineage(&self, entity: &'static EntityRules) -> impl Iterator<Item = &'static EntityRules> {
        std::iter::successors(Some(entity), |entity| {
            let name = entity.like.as_ref()?;
            self.entity(name).filter(|like| !std::ptr::eq(*like, *entity)).or(self.judge.profile.grammar.get(name))
        })
    }

    fn change(&self, change: Change) -> Remedy {
        Remedy::Changes(self.document.file, vec![change])
    }

    fn is_text(&self, node: &Node) -> bool {
        node.resolved() == Some(Resolved::String) && !self.is_boolean(node)
    }

    fn is_boolean(&self, node: &Node) -> bool {
        node.resolved() == Some(Resolved::Boolean) || (self.judge.profile.reads_yaml_1_1 && node.boolean().is_some())
    }

    /// Whether the value is of the right sort for a slot, and what that sort is.
    fn shape(&self, node: &Node, slot: &str) -> (bool, &'static str) {
        let integer = |node: &Node| node.text().filter(|_| node.is_plain()).and_then(parse_integer);
        match slot.split(' ').next().unwrap_or_default() {
            "any" | "used" => (true, ""),
            "text" | "path" | "word" | "type" | "name" | "version" => (self.is_text(node), "text"),
            "integer" => (integer(node).is_some(), "a whole number"),
            "count" => (integer(node).is_some_and(|number| number >= 0), "a whole number that is not negative"),
            "number" => {
                let number = node.text().filter(|_| node.is_plain()).and_then(parse_float);
                (number.is_some_and(|number| number >= 0.0), "a number that is not negative")
            }
            "boolean" => (self.is_boolean(node), "`true` or `false`"),
            "range" => {
                let is_upper = |least, most: &Node| most.text() == Some("UNBOUNDED") || integer(most) >= Some(least);
                let is_range =
                    matches!(node.items(), [least, most] if integer(least).is_some_and(|least| is_upper(least, most)));
                (is_range, "a range such as `[0, UNBOUNDED]`")
            }
            "list" | "pairs" => (node.list().is_some(), "a list"),
            _ => {
                let has_short =
                    self.entity(slot).is_some_and(|entity| self.lineage(entity).any(|one| one.short.is_some()));
                (node.map().is_some() || (has_short && self.is_text(node)), "a map")
            }
        }
    }

    /// `key` is marked where the value has no place of its own, or a long one.
    fn value(&mut self, node: &Node, key: Span, slot: &'static str) {
        if node.is_null()
            && self.judge.profile.takes_null
            && self.entity(slot).is_none_or(|entity| entity.needs.is_empty())
        {
            return;
        }
        let is_collection = slot.split(' ').nth(1) == Some("of");
        let choices: Vec<_> = if is_collection { vec![slot] } else { slot.split(" or ").collect() };
        let Some(slot) = choices.iter().copied().find(|choice| self.shape(node, choice).0) else {
            return self.wrong_shape(node, key, &choices);
        };
        let by = self.judge.by;
        if node.has_merge() && slot != "any" && !self.judge.profile.reads_yaml_1_1 {
            self.judge.report(Code::WrongShape, key, format!("{by} does not read YAML's merge key `<<`"));
        }
        let (head, rest) = slot.split_once(' ').unwrap_or((slot, ""));
        let inner = rest.strip_prefix("of ");
        match (head, inner, Name::of(node)) {
            ("list" | "pairs", Some(inner), _) => {
                for (index, item) in node.items().iter().enumerate() {
                    let key = item.entries().first().map_or(item.span(), |first| first.key.span());
                    self.path.push(Step::Index(index));
                    match item.only_entry() {
                        _ if item.is_null() && inner != "any" => {
                            self.judge.report(Code::WrongShape, key, format!("{by} takes no empty item here"))
                        }
                        _ if head == "list" => self.value(item, key, inner),
                        Some(entry) => self.entry(entry, inner),
                        None => {
                            self.judge.report(Code::WrongShape, key, format!("{by} takes only one `name: value` here"))
                        }
                    }
                    self.path.pop();
                }
            }
            ("map", Some(inner), _) => node.entries().iter().for_each(|entry| self.entry(entry, inner)),
            ("used", ..) if self.used.contains(&key) => self.value(node, key, rest),
            ("word", _, Some(name)) if rest.split(' ').all(|word| word != &*name) => {
                let message = format!("{by} does not take `{name}` here");
                self.judge
                    .refuse(Diagnostic::new(Code::InvalidValue, name.span, message).suggest(&name, rest.split(' ')));
            }
            ("version", _, Some(name))
                if name.split('.').take(2).filter(|part| part.parse::<u64>().is_ok()).count() < 2 =>
            {
                self.judge.report(Code::InvalidValue, name.span, format!("{by} does not take `{name}` for a version"));
            }
            ("path", _, Some(name)) => self.file(&name),
            ("type", _, Some(name)) => self.type_name(&name, rest),
            ("name", _, Some(name)) => self.reference(&name, rest),
            _ => self.entity(slot).into_iter().for_each(|entity| self.fields(node, key, slot, entity)),
        }
    }

    fn entry(&mut self, entry: &Entry, slot: &'static str) {
        self.path.push(entry.name().into());
        self.value(&entry.value, entry.key.span(), slot);
        self.path.pop();
    }

    fn wrong_shape(&mut self, node: &Node, key: Span, choices: &[&str]) {
        let wanted: Vec<_> = choices.iter().map(|choice| self.shape(node, choice).1).collect();
        let is_short = node.span().start < node.span().end && (node.scalar().is_some() || node.is_flow());
        let message = format!("{} takes {} here, and not {}", self.judge.by, wanted.join(" or "), node.describe());
        let diagnostic = Diagnostic::new(Code::WrongShape, if is_short { node.span() } else { key }, message);
        self.judge.keys.insert(node.span(), key);
        let long =
            choices.iter().find_map(|choice| self.lineage(self.entity(choice)?).find_map(|one| one.long.as_deref()));
        let rewriting = |title: String, value| Fix::safe(title, self.change(Change::Rewrite(node.span(), value)));
        let fix = match (long, node.text()) {
            _ if node.is_null() => None,
            (Some(long), _) => {
                Some(rewriting(format!("Put it under `{long}`"), Value::map([(long, Value::of(node))]).in_flow()))
            }
            (None, Some(text)) if wanted.contains(&"text") => Some(rewriting("Put it in quotes".into(), text.into())),
            _ => None,
        };
        match fix {
            Some(fix) => self.judge.rewrite(diagnostic.with_fix(fix)),
            None if node.is_null() && key != node.span() => {
                self.judge.refuse(diagnostic.with_fix(Fix::guess("Remove it", self.change(Change::Drop(key)))));
            }
            None => self.judge.refuse(diagnostic),
        }
    }

    fn fields(&mut self, node: &Node, owner: Span, name: &str, entity: &'static EntityRules) {
        let lineage: Vec<_> = self.lineage(entity).collect();
        let keys = || {
            let lines = lineage.iter().flat_map(|entity| &entity.keys);
            lines.flat_map(|(keys, slot)| keys.split(' ').map(|key| (key, slot.as_str())))
        };
        let slot_of =
            |name: &str| keys().find(|(key, _)| *key == name).map(|(_, slot)| slot).filter(|slot| *slot != "none");
        let inherited = |get: fn(&'static EntityRules) -> &'static Option<String>| {
            lineage.iter().find_map(|one| get(one).as_deref())
        };
        if node.map().is_none() {
            return inherited(|one| &one.short)
                .and_then(slot_of)
                .into_iter()
                .for_each(|slot| self.value(node, owner, slot));
        }
        let by = self.judge.by;
        let noun = with_article(&name.replace('_', " "));
        let mut misspelt = Vec::new();
        for entry in node.entries() {
            if let Some(slot) = slot_of(entry.name()).or(inherited(|one| &one.others)) {
                self.entry(entry, slot);
                continue;
            }
            let message = format!("{by} does not take `{}` in {noun}", entry.name());
            let free = keys().map(|(key, _)| key).filter(|key| node.entry(key).is_none() && slot_of(key).is_some());
            let mut diagnostic =
                Diagnostic::new(Code::UnknownKey, entry.key.span(), message).suggest(entry.name(), free);
            misspelt.extend(diagnostic.help.clone().filter(|_| !diagnostic.fixes.is_empty()));
            let place =
                |keys: &[&str]| [&self.path[..], &keys.iter().map(|key| Step::from(*key)).collect::<Vec<_>>()].concat();
            match inherited(|one| &one.nests) {
                _ if !diagnostic.fixes.is_empty() => self.judge.refuse(diagnostic),
                Some(nest) if !["type", "description"].contains(&entry.name()) => {
                    let change = Change::Move(place(&[entry.name()]), place(&[nest, entry.name()]));
                    diagnostic.help = None;
                    self.judge.rewrite(
                        diagnostic.with_fix(Fix::safe(format!("Move it under `{nest}`"), self.change(change))),
                    );
                }
                _ => self
                    .judge
                    .refuse(diagnostic.with_fix(Fix::guess("Remove it", self.change(Change::Drop(entry.key.span()))))),
            }
        }
        let needs = lineage.iter().find(|entity| !entity.needs.is_empty()).into_iter().flat_map(|entity| &entity.needs);
        for (key, fill) in needs.filter(|(_, fill)| *fill != "none") {
            let is_given = node.get(key).is_some_and(|value| !value.is_null() || !self.judge.profile.takes_null);
            if !is_given && !misspelt.iter().any(|help| help.contains(&format!("`{key}`"))) {
                let diagnostic =
                    Diagnostic::new(Code::MissingKey, owner, format!("for {by}, {noun} needs the key `{key}`"));
                let change = Change::SetBefore(
                    [&self.path[..], &[key.as_str().into()]].concat(),
                    fill.as_str().into(),
                    &["properties"],
                );
                match fill.as_str() {
                    "?" => self.judge.refuse(diagnostic),
                    _ => self
                        .judge
                        .rewrite(diagnostic.with_fix(Fix::guess(format!("Add `{key}: {fill}`"), self.change(change)))),
                }
            }
        }
    }

    fn file(&mut self, name: &Name) {
        let store = self.judge.topology.store();
        let top = self.judge.top();
        let base = if name.starts_with('/') { &top } else { folder(&self.document.path) };
        let whole = join(base, name.trim_start_matches('/'));
        let is_there =
            || store.exists(&whole) || store.absent.contains_key(&whole) || !store.inside(&whole, 1).is_empty();
        let why = match path::relative(&top, &whole) {
            _ if path::is_url(name) => "takes no URL here",
            inside if !path::stays_inside(&inside) => "reads nothing outside the package's folder",
            _ if is_there() => return,
            _ => "needs this file, and looks for it only from the folder of the file that names it",
        };
        let code =
            if self.path.first() == Some(&"imports".into()) { Code::MissingImport } else { Code::MissingArtifact };
        let diagnostic = Diagnostic::new(code, name.span, format!("`{name}` is not found: {} {why}", self.judge.by));
        let is_new_playbook = code == Code::MissingArtifact && path::is_yaml(name) && why.starts_with("needs");
        let playbook = || Remedy::NewFile {
            path: whole.clone(),
            text: "- hosts: all\n  gather_facts: false\n  tasks: []\n".into(),
        };
        self.judge
            .refuse(diagnostic.with_fix(is_new_playbook.then(|| Fix::guess("Write an empty playbook", playbook()))));
    }

    fn type_name(&mut self, name: &Name, kinds: &str) {
        let types = self.judge.types;
        let kinds = || Kind::ALL.into_iter().filter(|kind| kinds.split(' ').any(|word| word == kind.as_str()));
        let is_shared = |kind| {
            self.judge.profile.has_loose_imports
                && types.named(kind, name).iter().any(|id| !types.document(*id).is_built_in())
        };
        let is_open = |kind| types.lookup(kind, name) == Lookup::Unknown || is_shared(kind);
        let is_primitive = |kind| {
            types.is_primitive(kind, name)
                || (kind == Kind::Data && self.document.is_draft && ["bytes", "nil"].contains(&&**name))
        };
        if kinds().any(is_primitive) || name.text == "tosca.entity.Root" {
            return;
        }
        let by = self.judge.by;
        let Some(id) = kinds()
            .find_map(|kind| types.find(kind, Some(name)))
            .filter(|id| !types.document(*id).is_location_profile())
        else {
            if !kinds().any(is_open) {
                let kind = kinds().next().unwrap_or(Kind::Node);
                self.judge.report(Code::UnknownType, name.span, format!("{by} knows no {kind} type `{name}`"));
            }
            return;
        };
        let full = &types.def(id).name;
        let is_short =
            self.judge.profile.takes_short_names && (!name.starts_with("tosca.") || !types.document(id).is_built_in());
        if full.text != name.text && !is_short {
            let diagnostic =
                Diagnostic::new(Code::UnknownType, name.span, format!("{by} knows this type only as `{full}`"));
            self.judge.rewrite(diagnostic.with_fix(Fix::respelling(name.span, full)));
        }
    }

    /// The sections are those of the topology, or of any file.
    fn reference(&mut self, name: &Name, sections: &str) {
        let graph = self.judge.graph;
        let documents = || graph.types.sources.documents.iter().filter_map(|document| document.root.as_ref());
        let holders = || documents().flat_map(|root| root.get("topology_template").into_iter().chain([root]));
        let names = || {
            let sections = sections.split(' ').flat_map(|key| holders().filter_map(move |holder| holder.get(key)));
            sections.flat_map(Node::entries).map(Entry::name)
        };
        let is_node = sections.contains("node_templates") && graph.find_written(name).is_some();
        if !is_node && !names().any(|known| known == &**name) && !graph.is_partial() && !graph.types.is_partial() {
            let message = format!(
                "{} takes only a name from {} here, and `{name}` is none",
                self.judge.by,
                listed(sections.split(' '), "or")
            );
            self.judge.refuse(Diagnostic::new(Code::UnknownReference, name.span, message).suggest(name, names()));
        }
    }
}

#[cfg(test)]
pub(super) fn unknown_slots(profile: &super::Profile) -> Vec<&str> {
    const PLAIN: &str = "any text integer count number boolean list map version range path none";
    let entities = || profile.grammar.iter().chain(&profile.draft_grammar);
    let slots = entities().flat_map(|(_, entity)| entity.keys.values().chain(&entity.others).chain(&entity.like));
    let last_words = slots
        .flat_map(|slot| slot.split(" or "))
        .filter(|slot| !["word ", "type ", "name "].iter().any(|head| slot.contains(head)));
    let is_known = |word: &str| PLAIN.split(' ').any(|plain| plain == word) || entities().any(|(name, _)| name == word);
    last_words.filter_map(|slot| slot.rsplit(' ').next()).filter(|word| !is_known(word)).collect()
}
