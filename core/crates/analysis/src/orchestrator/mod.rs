//! What one orchestrator takes and refuses, where that differs from the specification.
//!
//! Each is a file in this crate's `orchestrators/`, whose keys are those of [`Profile`]. The checker reports facts, and
//! [`judge`] decides how much each matters.

mod blueprint;
mod grammar;
mod interfaces;
mod members;
mod origin;
mod policies;
mod run_time;
mod scaling_groups;
mod substitution;
mod values;
mod verdict;
mod vnf_package;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use serde::Deserialize;
use tosca_syntax::yaml::data;

use crate::Snapshot;
use crate::csar::Demands;
use crate::diagnostic::listed;
use crate::dialect::Dialect;

pub use origin::suggested;
pub(crate) use verdict::{judge, judge_listing};

/// The name that users give, the name in a sentence, and the data. A file is laid over the one that it `extends`.
const FILES: [(&str, &str, &str); 4] = [
    ("opera", "opera", include_str!("../../orchestrators/opera.yaml")),
    ("tosca-parser", "tosca-parser", include_str!("../../orchestrators/tosca-parser.yaml")),
    ("tacker", "Tacker", include_str!("../../orchestrators/tacker.yaml")),
    ("cloudify", "Cloudify", include_str!("../../orchestrators/cloudify.yaml")),
];

const NONE: &str = "none";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orchestrator(usize);

/// What an orchestrator makes of a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Refused,
    /// It is refused, but taken once the first fix has written it another way. Gestures apply that fix by themselves.
    Rewritten,
    /// The specification forbids it, and the orchestrator's parser does not look.
    Tolerated,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    extends: Option<String>,
    /// The release whose source was read.
    pub release: String,
    /// The version lines that it takes. The first is the one to move to.
    versions: Vec<String>,
    /// It has the normative types of this version, whichever a file names.
    pub(crate) normative: Option<Dialect>,
    /// Built-in profiles that hold its own types, and its versions of normative ones.
    pub(crate) types: Vec<String>,
    /// It reads `tosca_2_0` as the drafts had it: 1.3's grammar and functions, with some keys of 2.0.
    pub(crate) reads_draft: bool,
    /// The nodes of imported files join the topology.
    pub(crate) merges_topologies: bool,
    /// It reads YAML 1.1, which has merge keys, and takes `yes` for true.
    reads_yaml_1_1: bool,
    /// A key without a value is as good as none.
    takes_null: bool,
    /// A type's name may be a short one.
    takes_short_names: bool,
    /// An import needs no version line, its path may repeat the end of its importer's folder, and its prefix hides
    /// nothing that it imports in turn.
    has_loose_imports: bool,
    /// An operation that a derived type defines again keeps nothing of the inherited one.
    pub replaces_operations: bool,
    /// The operations of the declarative workflows that it leaves out.
    pub never_runs: Vec<String>,
    /// By code, the places where it refuses what the checker reports. A place is a pattern for the way from the top
    /// of a file: `*` is one key, `**` is any number, and a pattern that starts with `!` takes places away again.
    refuses: BTreeMap<String, Vec<String>>,
    /// The codes that say nothing of use to its users.
    ignores: Vec<String>,
    rules: Vec<Rule>,
    /// By name. Reading starts at `file`.
    grammar: grammar::Grammar,
    /// What takes the place of parts of that in a draft of 2.0.
    draft_grammar: grammar::Grammar,
}

/// What a table cannot say.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Rule {
    /// A property that is defined again keeps nothing of the inherited definition.
    WholeProperties,
    /// A requirement has named targets, as many as its last definition says, and a relationship.
    RequirementsByLastDefinition,
    /// A requirement occurs as often as each of its definitions says.
    RequirementsByEveryDefinition,
    /// Once a node has an edge, each requirement of its type must lead to a node type.
    RelatedTypes,
    /// Each value's type is known and whole, and a whole number is no float.
    TypedValues,
    /// An edge can name a relationship template, but no type.
    RelationshipTemplates,
    /// A template's interfaces, operations and their inputs are declared in its type.
    DeclaredInterfaces,
    /// Of a template's interfaces, only the operations are read.
    OperationsAlone,
    /// A trigger calls an operation that just one of its nodes has.
    TriggersCallOneNode,
    /// A policy's targets are all groups or all nodes, and a group's members differ.
    PlainMembers,
    /// `get_property` and `get_attribute` find only what is assigned, and go by names.
    AssignedValues,
    /// A substitution's inputs and outputs have the names of the type's properties and attributes.
    SubstitutionByNames,
    /// An operation needs a machine as its direct host, and no property is read through a requirement.
    RunTime,
    VnfPackage,
    Blueprint,
    /// Each script that a blueprint runs is there.
    Scripts,
}

impl Orchestrator {
    pub const CLOUDIFY: Self = Self(3);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..FILES.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|orchestrator| orchestrator.name() == name)
    }

    pub fn name(self) -> &'static str {
        FILES[self.0].0
    }

    /// A choice as users write it, where `none` sets `tosca.toml` aside. The error says what would do.
    pub fn choice_named(name: &str) -> Result<Option<Self>, String> {
        let names = || Self::all().map(Self::name).chain([NONE]);
        match Self::named(name) {
            None if name != NONE => Err(format!("`{name}` is no orchestrator; it must be {}", listed(names(), "or"))),
            choice => Ok(choice),
        }
    }

    pub fn name_of_choice(choice: Option<Self>) -> &'static str {
        choice.map_or(NONE, Self::name)
    }

    pub fn profile(self) -> &'static Profile {
        static READ: [OnceLock<Profile>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        READ[self.0].get_or_init(|| self.read().unwrap_or_default())
    }

    fn read(self) -> serde_json::Result<Profile> {
        serde_json::from_value(self.data()?)
    }

    fn data(self) -> serde_json::Result<serde_json::Value> {
        let own: serde_json::Value = data(FILES[self.0].2)?;
        match own["extends"].as_str().and_then(Self::named) {
            Some(base) => Ok(laid_over(base.data()?, own)),
            None => Ok(own),
        }
    }
}

/// What the chosen orchestrator asks of a package.
pub fn demands(snapshot: &Snapshot) -> Demands {
    let Some(profile) = snapshot.orchestrator().map(Orchestrator::profile) else { return Demands::default() };
    let outermost = snapshot.outermost().unwrap_or(snapshot.main());
    let manifest_head = profile.rules.contains(&Rule::VnfPackage).then(|| vnf_package::manifest_head(outermost));
    Demands { meta_keys: outermost.sources().main().rules().meta_keys, manifest_head }
}

/// Maps are merged, and lists joined.
fn laid_over(base: serde_json::Value, own: serde_json::Value) -> serde_json::Value {
    use serde_json::Value::{Array, Object};
    match (base, own) {
        (Object(mut base), Object(own)) => {
            for (key, value) in own {
                let under = base.remove(&key).unwrap_or_default();
                base.insert(key, laid_over(under, value));
            }
            Object(base)
        }
        (Array(base), Array(own)) => Array([base, own].concat()),
        (_, own) => own,
    }
}

impl fmt::Display for Orchestrator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FILES[self.0].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Code;

    #[test]
    fn each_file_reads_and_names_only_codes_and_slots_that_exist() {
        for orchestrator in Orchestrator::all() {
            let profile = orchestrator.read().unwrap();
            for code in profile.refuses.keys().chain(&profile.ignores) {
                assert!(Code::ALL.iter().any(|known| known.as_str() == code), "{orchestrator}: {code}");
            }
            assert_eq!(grammar::unknown_slots(&profile), [""; 0], "{orchestrator}");
        }
        assert_eq!(Orchestrator::CLOUDIFY.name(), "cloudify");
    }
}
