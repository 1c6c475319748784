//! Lays an orchestrator's verdict over what the checker has found.

use gix_glob::wildmatch::Mode;
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::sorted;
use tosca_syntax::source::Span;
use tosca_syntax::source::path::folder;
use tosca_syntax::yaml::Node;

use super::{Orchestrator, Profile, Rule, Ruling};
use crate::Topology;
use crate::diagnostic::{Class, Code, Diagnostic};
use crate::dialect::{Dialect, Document};
use crate::graph::Graph;
use crate::model::Name;
use crate::types::Types;

/// Gathers what one orchestrator refuses in one topology.
pub(super) struct Judge<'a> {
    pub by: Orchestrator,
    pub profile: &'static Profile,
    pub topology: Topology<'a>,
    pub graph: &'a Graph,
    pub types: &'a Types,
    refusals: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// Whether it holds the value at a place against its type, where a rule knows better than the profile's patterns.
    pub checks_value: HashMap<Span, bool>,
    /// The key of each value that has the wrong shape. The checker may have marked that.
    pub keys: HashMap<Span, Span>,
}

impl<'a> Judge<'a> {
    pub fn refuse(&mut self, diagnostic: Diagnostic) {
        self.refusals.push(Diagnostic { ruling: Some(Ruling::Refused), ..diagnostic });
    }

    /// For one whose first fix writes the same thing as the orchestrator wants it.
    pub fn rewrite(&mut self, diagnostic: Diagnostic) {
        self.refusals.push(Diagnostic { ruling: Some(Ruling::Rewritten), ..diagnostic });
    }

    /// For what its parser takes.
    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.warnings.push(diagnostic);
    }

    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.refuse(Diagnostic::new(code, span, message));
    }

    pub fn document(&self, span: Span) -> &'a Document {
        self.types.sources.document(span.file)
    }

    /// The value under a name.
    pub fn written(&self, name: &Name) -> Option<&'a Node> {
        let root = self.document(name.span).root.as_ref()?;
        root.at(&root.path_to(name.span))
    }

    /// Whether the orchestrator is given this topology's file, and not one that imports it.
    pub fn is_outermost(&self) -> bool {
        self.types.sources.main().path == self.topology.snapshot.entry()
    }

    fn run(&mut self, is_chosen: bool) {
        if !self.takes_versions() {
            return;
        }
        self.grammar();
        for rule in &self.profile.rules {
            match rule {
                Rule::WholeProperties => self.whole_properties(),
                Rule::RequirementsByLastDefinition => self.requirements_by_last_definition(),
                Rule::RequirementsByEveryDefinition => self.requirements_by_every_definition(),
                Rule::RelatedTypes => self.related_types(),
                Rule::TypedValues => self.typed_values(),
                Rule::RelationshipTemplates => self.relationship_templates(),
                Rule::DeclaredInterfaces => self.declared_interfaces(),
                Rule::OperationsAlone => self.operations_alone(),
                Rule::TriggersCallOneNode => self.triggers_call_one_node(),
                Rule::PlainMembers => self.plain_members(),
                Rule::AssignedValues => self.assigned_values(),
                Rule::SubstitutionByNames => self.substitution_by_names(),
                Rule::RunTime => self.run_time(),
                Rule::VnfPackage => self.vnf_package(),
                Rule::Blueprint => self.blueprint(),
                // Someone who only designs may not have written them yet.
                Rule::Scripts if !is_chosen => {}
                Rule::Scripts => self.scripts(),
            }
        }
    }
}

/// Cloudify's language is what its parser takes, so a blueprint is held against that even if nobody has chosen it. The
/// checker's own verdicts then stand.
pub(crate) fn judge(topology: Topology<'_>, found: &mut Vec<Diagnostic>) {
    let sources = topology.sources();
    let chosen = sources.orchestrator;
    let Some(by) = chosen.or((sources.main().dialect == Dialect::Cloudify).then_some(Orchestrator::CLOUDIFY)) else {
        return;
    };
    let graph = topology.graph;
    let mut judge = Judge {
        by,
        profile: by.profile(),
        topology,
        graph,
        types: &graph.types,
        refusals: Vec::new(),
        warnings: Vec::new(),
        checks_value: HashMap::default(),
        keys: HashMap::default(),
    };
    judge.run(chosen.is_some());
    let mut refusals = judge.refusals;
    let mut seen = HashSet::default();
    refusals.retain(|refusal| seen.insert((refusal.span, refusal.message.clone())));
    let twins = twins(found, &refusals, &judge.keys);
    if chosen.is_none() {
        let new = refusals.into_iter().zip(twins).filter(|(_, twin)| twin.is_none());
        found.extend(new.map(|(refusal, _)| Diagnostic { ruling: None, ..refusal }));
    } else {
        for (refusal, twin) in refusals.iter_mut().zip(&twins) {
            twin.inspect(|twin| take_over(refusal, &found[*twin]));
        }
        let replaced: HashSet<_> = twins.into_iter().flatten().collect();
        let kept = std::mem::take(found).into_iter().enumerate().filter(|(index, _)| !replaced.contains(index));
        found.extend(kept.filter_map(|(_, found)| {
            let document = sources.document(found.span.file);
            let known = match found.fault.unwrap_or(found.code) {
                Code::InvalidValue => judge.checks_value.get(&found.span).copied(),
                _ if !judge.profile.has_loose_imports => None,
                Code::ImportGuessed => repeats_folder(document, found.span).then_some(false),
                Code::MissingVersion => Some(document.path == sources.entry),
                _ => None,
            };
            ruled(by, document, found, known)
        }));
        found.extend(refusals);
        found.extend(judge.warnings.into_iter().filter(|warning| seen.insert((warning.span, warning.message.clone()))));
    }
    sorted::sort_by_key(found, |found| (sources.index(found.span.file).unwrap_or(usize::MAX), found.span.start));
}

/// The same for what is said of a manifest or a `TOSCA.meta`.
pub(crate) fn judge_listing(by: Orchestrator, listing: &Document) -> Vec<Diagnostic> {
    listing.diagnostics.iter().filter_map(|found| ruled(by, listing, found.clone(), None)).collect()
}

/// For each refusal, the checker's diagnostic that has the same cause.
fn twins(found: &[Diagnostic], refusals: &[Diagnostic], keys: &HashMap<Span, Span>) -> Vec<Option<usize>> {
    let mut by_place = HashMap::<_, Vec<_>>::default();
    for (index, found) in found.iter().enumerate() {
        by_place.entry((found.span.file, found.span.start)).or_default().push(index);
    }
    // Several things can be absent from one place.
    let is_absence = |code| {
        use Code::{MissingInput, MissingKey, MissingProperty, OpenRequirement, UnassignedCapability};
        matches!(code, MissingProperty | UnassignedCapability | OpenRequirement | MissingInput | MissingKey)
    };
    let twin = |refusal: &Diagnostic| {
        let names = || refusal.message.split('`').skip(1).step_by(2);
        let is_same = |other: &Diagnostic| match is_absence(refusal.code) || is_absence(other.code) {
            true => other.code == refusal.code && names().all(|name| other.message.contains(&format!("`{name}`"))),
            false => other.code != Code::PlainPassword,
        };
        let at = |span: &Span| by_place.get(&(span.file, span.start)).into_iter().flatten().copied();
        let at_key = || at(keys.get(&refusal.span)?).find(|index| found[*index].code == refusal.code);
        at(&refusal.span).find(|index| is_same(&found[*index])).or_else(at_key)
    };
    refusals.iter().map(twin).collect()
}

/// The checker knows better what was meant.
fn take_over(refusal: &mut Diagnostic, twin: &Diagnostic) {
    let is_misspelt = twin.help.as_ref().is_some_and(|help| help.starts_with("did you mean"));
    if is_misspelt || (refusal.fixes.is_empty() && twin.code != Code::RenamedType) {
        refusal.fixes.clone_from(&twin.fixes);
        refusal.ruling = Some(Ruling::Refused);
        refusal.help = twin.help.clone().or(refusal.help.take());
    }
    if refusal.related.is_empty() {
        refusal.related.clone_from(&twin.related);
    }
}

/// `None` for one that is not worth showing. `known` says whether it is refused, if a rule has found that out.
fn ruled(by: Orchestrator, document: &Document, mut found: Diagnostic, known: Option<bool>) -> Option<Diagnostic> {
    let profile = by.profile();
    let places =
        [Some(found.code), found.fault].into_iter().flatten().filter_map(|code| profile.refuses.get(code.as_str()));
    let is_refused = known.unwrap_or_else(|| places.into_iter().any(|places| is_among(document, found.span, places)));
    if is_refused || is_fatal(found.code) {
        let plain = found.message.split("; ").filter(|part| !part.contains(" tools ")).collect::<Vec<_>>().join("; ");
        found.message = if is_fatal(found.code) { found.message } else { format!("{plain}; {by} refuses that") };
        found.ruling = Some(Ruling::Refused);
    } else if profile.ignores.iter().any(|code| code == found.code.as_str()) {
        return None;
    } else if found.code.class() == Class::Error {
        found.message = format!("{}; {by} does not check that", found.message);
        found.ruling = Some(Ruling::Tolerated);
    }
    Some(found)
}

/// Whether the import at `span` is written as `types/a.yaml` in a file of a folder `types`.
fn repeats_folder(document: &Document, span: Span) -> bool {
    let import = document.model.imports.iter().find(|import| import.location.span == span);
    import
        .map(|import| folder(&import.location))
        .is_some_and(|end| !end.is_empty() && folder(&document.path).ends_with(end))
}

/// No verdict can be given on what could not be read.
fn is_fatal(code: Code) -> bool {
    use Code::{
        EmptyFile, InvalidArchive, LimitExceeded, MissingImport, NotText, NotTosca, UnknownEncoding, YamlSyntax,
    };
    matches!(
        code,
        NotText | UnknownEncoding | EmptyFile | YamlSyntax | LimitExceeded | InvalidArchive | NotTosca | MissingImport
    )
}

/// The last pattern that matches decides. The way to a call goes on to the function's name.
fn is_among(document: &Document, span: Span, patterns: &[String]) -> bool {
    let root = document.root.as_ref().filter(|_| document.file == span.file);
    let mut way: Vec<_> = root.iter().flat_map(|root| root.path_to(span)).map(|step| step.to_string()).collect();
    way.extend(root.and_then(|root| Some(document.dialect.call(root.written_at(span)?)?.name.to_owned())));
    let way = way.iter().map(|step| step.replace('/', " ")).collect::<Vec<_>>().join("/");
    let matches = |pattern: &&String| {
        let pattern = pattern.trim_start_matches('!');
        pattern == "**" || gix_glob::wildmatch(pattern.into(), way.as_str().into(), Mode::NO_MATCH_SLASH_LITERAL)
    };
    patterns.iter().rfind(matches).is_some_and(|pattern| !pattern.starts_with('!'))
}
