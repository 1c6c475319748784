//! Whether a topology meets goals, and if not, why.

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};

use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Class, Code, Diagnostic, counted};
use tosca_analysis::graph::{Edge, Graph};
use tosca_analysis::model::{Item, Kind, Part};
use tosca_syntax::source::path::file_name;

use super::goals::{Condition, EdgePattern, Goal, Pattern, Unwanted};
use super::values::{self, is_a};

/// A goal that takes more tries of a pattern on an item than this is missed, so that no work can stall a class.
const MOST_TRIES: usize = 200_000;

/// One way to give each alias its item.
type Binding = BTreeMap<String, String>;

/// Every way in which a pattern matches. It is never empty.
type Matches = Result<BTreeSet<Binding>, Miss>;

struct Miss {
    /// How many demands were met before this one. Of several candidates, the nearest is the one to speak of.
    nearness: usize,
    reason: String,
}

impl Miss {
    fn new(reason: String) -> Self {
        Self { nearness: 0, reason }
    }

    fn after(self, met: usize) -> Self {
        Self { nearness: self.nearness + met, ..self }
    }
}

/// The matches of all the tries together, or else the nearest miss. `None` if there is no try.
fn any(tries: impl IntoIterator<Item = Matches>) -> Option<Matches> {
    tries.into_iter().reduce(|so_far, next| match (so_far, next) {
        (Ok(mut all), Ok(more)) => {
            all.extend(more);
            Ok(all)
        }
        (Ok(all), Err(_)) | (Err(_), Ok(all)) => Ok(all),
        (Err(first), Err(second)) => Err(if second.nearness > first.nearness { second } else { first }),
    })
}

/// Goes on from each way that has matched so far.
fn and_then(ways: &BTreeSet<Binding>, next: impl Fn(&Binding) -> Matches) -> Matches {
    any(ways.iter().map(next)).unwrap_or_else(|| Ok(BTreeSet::new()))
}

/// Like [`any`], but a miss gives the reason of each alternative.
fn one_of(tries: impl Iterator<Item = Matches>) -> Matches {
    let tries: Vec<_> = tries.collect();
    let reasons: Vec<_> = tries.iter().filter_map(|one| Some(one.as_ref().err()?.reason.clone())).collect();
    let found = any(tries).unwrap_or_else(|| Err(Miss::new(String::new())));
    found.map_err(|miss| Miss { reason: format!("no alternative holds ({})", reasons.join("; ")), ..miss })
}

fn called(item: &Item) -> String {
    item.name().map_or_else(|| format!("the {item}"), |name| format!("`{name}`"))
}

/// Takes a lesson's goals in their order, since one may refer to what an earlier one has found.
pub(super) struct GoalJudge<'a> {
    topology: Topology<'a>,
    graph: &'a Graph,
    /// A learner must not pass by silencing a problem.
    problems: OnceCell<Vec<Diagnostic>>,
    /// The ways in which the goals that have been met so far all hold at once.
    ways: BTreeSet<Binding>,
    tries: Cell<usize>,
}

impl<'a> GoalJudge<'a> {
    pub fn new(topology: Topology<'a>) -> Self {
        let ways = BTreeSet::from([Binding::new()]);
        Self { topology, graph: topology.graph, problems: OnceCell::new(), ways, tries: Cell::new(0) }
    }

    /// The error says why it is missed.
    pub fn judge(&mut self, goal: &Goal) -> Result<(), String> {
        if self.graph.types.sources.main().root.is_none() {
            return Err("the main file is not YAML".into());
        }
        self.tries.set(0);
        let has_aliases = goal.condition.has_aliases();
        let found = match has_aliases {
            true => and_then(&self.ways, |binding| self.condition(&goal.condition, binding)),
            false => self.condition(&goal.condition, &Binding::new()),
        };
        if self.tries.get() > MOST_TRIES {
            return Err("too many items fit this goal's patterns to try them all".into());
        }
        let ways = found.map_err(|miss| miss.reason)?;
        if has_aliases {
            self.ways = ways;
        }
        Ok(())
    }

    fn condition(&self, condition: &Condition, binding: &Binding) -> Matches {
        let mut ways = match &condition.find {
            Some(pattern) => self.find(pattern, binding)?,
            None => BTreeSet::from([binding.clone()]),
        };
        if let Some(alternatives) = &condition.any_of {
            ways = and_then(&ways, |binding| one_of(alternatives.iter().map(|one| self.condition(one, binding))))?;
        }
        self.whole(condition).map_err(Miss::new)?;
        Ok(ways)
    }

    /// What a condition asks of the topology as a whole.
    fn whole(&self, Condition { without, dialect, waves, .. }: &Condition) -> Result<(), String> {
        let sources = &self.graph.types.sources;
        for unwanted in without {
            let is_it = |found: &&Diagnostic| match unwanted {
                // How an editor has saved a comment is no fault of the answer.
                Unwanted::Errors => found.class() == Class::Error && found.code != Code::UnknownEncoding,
                Unwanted::Code(code) => *code == found.code,
            };
            if let Some(found) = self.problems.get_or_init(|| self.topology.unsilenced()).iter().find(is_it) {
                let document = sources.document(found.span.file);
                let line = document.source.line_of(found.span);
                return Err(format!("{}, on line {line} of `{}`", found.message, file_name(&document.path)));
            }
        }
        if let Some(wanted) = dialect.as_ref().filter(|_| *dialect != sources.main().version) {
            return Err(format!("its version is not `{wanted}`"));
        }
        match waves.map(|least| (least, self.graph.waves().len())) {
            Some((least, count)) if count < least => {
                Err(format!("it deploys in {}, not {least}", counted(count, "wave")))
            }
            _ => Ok(()),
        }
    }

    fn find(&self, pattern: &Pattern, binding: &Binding) -> Matches {
        let types = &self.graph.types;
        let sort = pattern.sort.clone().map_or(Item::node(""), |sort| sort.0);
        let items: Vec<_> = match sort.clone() {
            Item::Part(part, _) => self.graph.parts(part).map(|name| Item::Part(part, name.to_string())).collect(),
            Item::Type(kind, _) => {
                let own = types.ids().filter(|id| types.def(*id).kind == kind && !types.document(*id).is_built_in());
                own.map(|id| self.graph.type_item(id)).collect()
            }
            only => vec![only],
        };
        self.among(pattern, items, &sort.noun(), binding).map_err(|(miss, wanted)| match wanted {
            Some(wanted) => Miss::new(format!("there is no {wanted}")),
            None => miss,
        })
    }

    /// Where no item has even the name and the type, a miss comes with words for what was wanted.
    fn among(
        &self,
        pattern: &Pattern,
        items: Vec<Item>,
        noun: &str,
        binding: &Binding,
    ) -> Result<BTreeSet<Binding>, (Miss, Option<String>)> {
        let tries: Vec<_> = items.iter().map(|item| self.item(pattern, item, binding)).collect();
        let fitting: Vec<_> =
            items.iter().zip(&tries).filter(|(_, one)| one.is_ok()).map(|(item, _)| called(item)).collect();
        let least = pattern.count.unwrap_or(1);
        if least == 0 {
            return match fitting.first() {
                Some(item) => Err((Miss::new(format!("{item} must not be there as it is")).after(1), None)),
                None => Ok(BTreeSet::from([binding.clone()])),
            };
        }
        match any(tries) {
            Some(Ok(ways)) if fitting.len() >= least => Ok(ways),
            Some(Ok(_)) => {
                Err((Miss::new(format!("{least} must fit, but there is only {}", fitting.join(", "))).after(1), None))
            }
            Some(Err(miss)) if miss.nearness > 0 => Err((miss, None)),
            _ => {
                let name = pattern.name.iter().map(|name| format!(" `{name}`"));
                let type_name = pattern.type_name.iter().map(|name| format!(" of the type `{name}`"));
                Err((Miss::new(String::new()), Some(format!("{noun}{}", name.chain(type_name).collect::<String>()))))
            }
        }
    }

    fn is_of(&self, item: &Item, wanted: &str) -> bool {
        let kind = match item {
            Item::Type(kind, _) => return is_a(self.graph, *kind, self.graph.type_of(item), wanted),
            Item::Part(Part::Node, _) => Kind::Node,
            Item::Part(Part::Group, _) => Kind::Group,
            Item::Part(Part::Policy, _) => Kind::Policy,
            Item::Part(Part::Relationship, _) => Kind::Relationship,
            _ => return false,
        };
        let written = self.graph.template_of(item).and_then(|template| template.type_name.as_ref());
        is_a(self.graph, kind, self.graph.types.find(kind, written), wanted)
    }

    fn item(&self, pattern: &Pattern, item: &Item, binding: &Binding) -> Matches {
        self.tries.set(self.tries.get() + 1);
        if self.tries.get() > MOST_TRIES {
            return Err(Miss::new(String::new()));
        }
        let name = called(item);
        let miss = |met: usize, reason: String| Err(Miss::new(reason).after(met));
        if let Some(wanted) = pattern.name.as_ref().filter(|wanted| item.name() != Some(wanted)) {
            return miss(0, format!("{name} is not `{wanted}`"));
        }
        if let Some(wanted) = pattern.type_name.as_ref().filter(|wanted| !self.is_of(item, wanted)) {
            return miss(0, format!("{name} is not of the type `{wanted}`"));
        }
        let key = item.to_string();
        let same = pattern.same_as.iter().map(|alias| (alias, true));
        for (alias, must_be_same) in same.chain(pattern.others().iter().map(|alias| (alias, false))) {
            match binding.get(alias) {
                None => return miss(1, format!("it needs `{alias}`, which no earlier goal has found")),
                Some(other) if must_be_same && *other != key => {
                    return miss(1, format!("{name} is not the {other}, which is `{alias}`"));
                }
                Some(other) if !must_be_same && *other == key => {
                    return miss(1, format!("{name} is `{alias}` already, and must be another"));
                }
                Some(_) => {}
            }
        }
        let node =
            item.name().filter(|_| matches!(item, Item::Part(Part::Node, _))).and_then(|name| self.graph.find(name));
        let location = || node.and_then(|node| self.graph.location(node)).map(|claim| claim.location.to_string());
        if let Some(wanted) = pattern.location.as_ref().filter(|_| location() != pattern.location) {
            return miss(2, format!("{name} does not run in `{wanted}`"));
        }
        values::check(self.graph, item, &name, &pattern.values).map_err(|reason| Miss::new(reason).after(3))?;
        let mut binding = binding.clone();
        binding.extend(pattern.alias.clone().map(|alias| (alias, key)));
        let mut ways = BTreeSet::from([binding]);
        let mut met = 4;
        let mut go_on = |next: &dyn Fn(&Binding) -> Matches| {
            ways = and_then(&ways, next).map_err(|miss| miss.after(met))?;
            met += 4;
            Ok(())
        };
        for wanted in &pattern.edges {
            go_on(&|binding| self.edges(wanted, node, &name, binding))?;
        }
        for wanted in &pattern.covers {
            go_on(&|binding| {
                let covered = self.graph.covered_by(item).into_iter().map(Item::node).collect();
                self.among(wanted, covered, "node", binding).map_err(|(miss, wanted)| match wanted {
                    Some(wanted) => Miss::new(format!("{name} covers no {wanted}")),
                    None => Miss { reason: format!("in {name}, {}", miss.reason), ..miss },
                })
            })?;
        }
        if let Some(alternatives) = &pattern.any_of {
            go_on(&|binding| one_of(alternatives.iter().map(|one| self.item(one, item, binding))))?;
        }
        Ok(ways)
    }

    fn edges(&self, wanted: &EdgePattern, node: Option<usize>, name: &str, binding: &Binding) -> Matches {
        let is_meant = |edge: &&Edge| {
            let is_related = |name: &String| is_a(self.graph, Kind::Relationship, edge.need.relationship, name);
            wanted.requirement.as_ref().is_none_or(|name| edge.need.name == *name)
                && wanted.relationship.as_ref().is_none_or(is_related)
        };
        let edges = node.into_iter().flat_map(|node| self.graph.outgoing(node)).filter(is_meant);
        any(edges.map(|edge| self.edge(wanted, edge, name, binding))).unwrap_or_else(|| {
            let kinds = wanted.requirement.iter().chain(&wanted.relationship).map(|kind| format!("`{kind}` "));
            Err(Miss::new(format!("{name} has no {}wire", kinds.collect::<String>())))
        })
    }

    fn edge(&self, wanted: &EdgePattern, edge: &Edge, source: &str, binding: &Binding) -> Matches {
        let wire = format!("`{}` of {source}", edge.need.name);
        let target = edge.target_node().filter(|_| edge.misfit.is_none());
        let target = target.ok_or_else(|| Miss::new(format!("{wire} leads to no node that fits")).after(1))?;
        let target = Item::node(self.graph.nodes[target].name());
        let ways = match &wanted.to {
            Some(to) => self.item(to, &target, binding).map_err(|miss| {
                Miss { reason: format!("{wire} is {}; {}", called(&target), miss.reason), ..miss }.after(1)
            })?,
            None => BTreeSet::from([binding.clone()]),
        };
        let holder = match &edge.need.relationship_template {
            Some(template) => Item::Part(Part::Relationship, template.name.to_string()),
            None => Item::Edge(self.graph.nodes[edge.source].name().to_string(), edge.index),
        };
        values::check(self.graph, &holder, &wire, &wanted.values).map_err(|reason| Miss::new(reason).after(3))?;
        Ok(ways)
    }
}
