//! A topology's nodes, inputs and policies as tables. Secrets are masked.

use std::cmp::Ordering;

use serde_json::Map;
use tosca_analysis::Topology;
use tosca_analysis::evaluation::{Evaluation, Later, MASK, Occasion, Owner};
use tosca_analysis::graph::{Graph, edge_label, edge_words};
use tosca_analysis::model::{Item, Kind, Name, Part};
use tosca_analysis::types::{Base, Features, Refined, Shape};
use tosca_syntax::hashed::HashMap;
use tosca_syntax::sorted;
use tosca_syntax::yaml::{Entry, Node};

use crate::plan;
use crate::wording::summary;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<&'static str>,
    /// The first cell of each is the name of what it is about.
    pub rows: Vec<Vec<String>>,
}

/// Numbers in a text compare by their value, so that `vm_2` comes before `vm_10`.
fn naturally(a: &str, b: &str) -> Ordering {
    let pieces = |text: &str| {
        let lower = text.to_lowercase();
        let runs = lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect::<Vec<_>>()
    };
    pieces(a).cmp(&pieces(b))
}

impl Table {
    /// A column in which no row has anything is left out.
    fn new<const N: usize>(columns: [&'static str; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        let rows: Vec<_> = rows.collect();
        let used: Vec<_> =
            (0..N).filter(|column| *column == 0 || rows.iter().any(|row| !row[*column].is_empty())).collect();
        let rows =
            rows.into_iter().map(|mut row| used.iter().map(|column| std::mem::take(&mut row[*column])).collect());
        Self { columns: used.iter().map(|column| columns[*column]).collect(), rows: rows.collect() }
    }

    pub fn sort(&mut self, column: &str, is_descending: bool) {
        if let Some(column) = self.columns.iter().position(|name| *name == column) {
            sorted::sort_by(&mut self.rows, |a, b| {
                if is_descending { naturally(&b[column], &a[column]) } else { naturally(&a[column], &b[column]) }
            });
        }
    }

    pub fn csv(&self) -> Vec<u8> {
        let header = self.columns.iter().map(|name| (*name).to_owned()).collect();
        csv([header].into_iter().chain(self.rows.iter().cloned()))
    }
}

/// With a byte order mark, by which Excel knows UTF-8. A cell that a spreadsheet would run starts with `'`.
pub(crate) fn csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let inert =
        |cell: String| match cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']) {
            true => format!("'{cell}"),
            false => cell,
        };
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer("\u{FEFF}".as_bytes().to_vec());
    // Writing to memory cannot fail.
    rows.for_each(|row| _ = writer.write_record(row.into_iter().map(inert)));
    writer.into_inner().unwrap_or_default()
}

/// Gives values as they are with the inputs' defaults.
pub(crate) struct Values<'a> {
    graph: &'a Graph,
    evaluation: Evaluation<'a>,
}

impl<'a> Values<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, evaluation: Evaluation::new(graph, None) }
    }

    fn text(&self, name: &str, value: &Node, shape: &Shape<'_>, owner: Owner<'_>) -> String {
        let later = |later: Later<'_>| plan::at_run_time(self.graph, later);
        let json = self.evaluation.of(name, value, shape, Occasion { owner, inputs: &Map::new(), later: &later });
        json.as_str().map_or_else(|| plan::shown(&json), String::from)
    }

    /// Each as `name: value`.
    pub fn of(&self, entries: &[Entry], features: &Features, owner: Owner<'_>) -> Vec<String> {
        let one = |entry: &Entry| {
            let shape = features
                .properties
                .get(entry.name())
                .map_or(Shape::of(Base::Any), |def| self.graph.types.shape_of(def));
            format!("{}: {}", entry.name(), self.text(entry.name(), &entry.value, &shape, owner))
        };
        entries.iter().map(one).collect()
    }
}

fn joined<'n>(names: impl Iterator<Item = &'n Name>) -> String {
    names.map(|name| &**name).collect::<Vec<_>>().join(", ")
}

pub fn nodes(topology: Topology<'_>) -> Table {
    let graph = topology.graph;
    let values = Values::new(graph);
    let mut waves = vec![String::new(); graph.nodes.len()];
    for (index, wave) in graph.waves().into_iter().enumerate() {
        wave.into_iter().for_each(|node| waves[node] = (index + 1).to_string());
    }
    let [groups, policies] = [Part::Group, Part::Policy].map(|part| {
        let mut by_node = HashMap::<_, Vec<_>>::default();
        for name in graph.parts(part) {
            graph
                .covered_by(&Item::Part(part, name.to_string()))
                .into_iter()
                .for_each(|node| by_node.entry(node).or_default().push(name));
        }
        by_node
    });
    let row = |(index, wave): (usize, String)| {
        let node = &graph.nodes[index];
        let name = |node: usize| graph.nodes[node].name().to_string();
        let host = graph.host(index);
        let others = graph
            .outgoing(index)
            .iter()
            .filter_map(|edge| Some((edge, edge.target_node().filter(|target| Some(*target) != host)?)));
        let [groups, policies] =
            [&groups, &policies].map(|all| joined(all.get(node.name().as_str()).into_iter().flatten().copied()));
        [
            name(index),
            graph.type_name(index).into(),
            host.map(name).unwrap_or_default(),
            others
                .map(|(edge, target)| format!("{} {}", edge_words(&edge_label(edge)), name(target)))
                .collect::<Vec<_>>()
                .join(", "),
            graph.location(index).map(|claim| claim.location.to_string()).unwrap_or_default(),
            groups,
            policies,
            wave,
            values.of(&node.template.properties, &node.features, Owner::Node(index)).join("; "),
        ]
    };
    let columns = [
        t!("Node"),
        t!("Type"),
        t!("Host"),
        t!("Relationships"),
        t!("Location"),
        t!("Groups"),
        t!("Policies"),
        t!("Wave"),
        t!("Properties"),
    ];
    Table::new(columns, waves.into_iter().enumerate().map(row))
}

pub fn inputs(topology: Topology<'_>) -> Table {
    let graph = topology.graph;
    let values = Values::new(graph);
    let rows = graph.topologies().flat_map(|topology| &topology.inputs).map(|input| {
        let def = Refined::new(input);
        let default = def.fallback().map(|value| match values.evaluation.is_secret_input(&input.name) {
            true => MASK.into(),
            false => values.text(&input.name, value, &graph.types.shape_of(&def), Owner::Nothing),
        });
        [
            input.name.to_string(),
            def.type_name().map(Name::to_string).unwrap_or_default(),
            if default.is_none() && def.is_required() { "yes".into() } else { String::new() },
            default.unwrap_or_default(),
            input.description.as_deref().map(summary).unwrap_or_default(),
        ]
    });
    Table::new(["Input", "Type", "Must be given", "Default", "Description"], rows)
}

pub fn policies(topology: Topology<'_>) -> Table {
    let graph = topology.graph;
    let values = Values::new(graph);
    let rows = graph.collectives(Part::Policy).map(|policy| {
        let template = &policy.template;
        let features = graph.types.features(graph.types.find(Kind::Policy, template.type_name.as_ref()));
        [
            template.name.to_string(),
            joined(template.type_name.iter()),
            joined(policy.members.iter()),
            values.of(&template.properties, features, Owner::Nothing).join("; "),
        ]
    });
    Table::new(["Policy", "Type", "Targets", "Properties"], rows)
}
