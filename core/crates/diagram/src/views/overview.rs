//! The system first: a compact card for each machine, network and stack, which opens in place.

use tosca_analysis::dialect::{Category, catalog};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::Kind;
use tosca_syntax::hashed::{HashMap, IndexMap, IndexSet};
use tosca_syntax::sorted;

use super::folding::{Coarseness, Folding, is_accessory};
use super::sketch::Sketch;
use super::{Filter, Fold};
use crate::layout::{Point, Rect};
use crate::scene::look::Line;
use crate::scene::{COMPACT_NAME, Card, Connector, Form, Frame, Maker, text};

const GAP: Point = Point::new(24.0, 48.0);
/// What a window of 1366 by 768 leaves for the cards, and the least size at which a name can be read there.
const ROOM: Point = Point::new(950.0, 520.0);
const READABLE: f64 = 11.0;
/// More cards than this are not worth laying out to see whether they fit.
const MOST_CARDS: usize = 44;

/// The least at which the whole can be read in one window, and the filter's sketch at that, if it has been made.
pub(super) fn coarseness(graph: &Graph, maker: &mut Maker<'_>, filter: &Filter) -> (Coarseness, Option<Sketch>) {
    let untouched = Filter { toggled: Vec::new(), ..filter.clone() };
    let room = ROOM * (COMPACT_NAME / READABLE);
    let mut last_count = 0;
    let [finer @ .., coarsest] = Coarseness::ALL;
    for coarseness in finer {
        let count = Folding::new(graph, &untouched, coarseness).tops.len();
        if count > MOST_CARDS || std::mem::replace(&mut last_count, count) == count {
            continue;
        }
        let mut sketch = sketch(graph, maker, &untouched, coarseness);
        let size = sketch.size();
        if size.x <= room.x && size.y <= room.y {
            return (coarseness, filter.toggled.is_empty().then_some(sketch));
        }
    }
    (coarsest, None)
}

pub(super) fn sketch(graph: &Graph, maker: &mut Maker<'_>, filter: &Filter, coarseness: Coarseness) -> Sketch {
    let folding = Folding::new(graph, filter, coarseness);
    let starts_open = starting_open(graph, &folding);
    let mut sketch = Sketch { gap: GAP, ..Sketch::default() };
    let mut card_of = vec![None; graph.nodes.len()];
    let mut subtitles = Vec::new();
    let mut due: Vec<_> = folding.tops.iter().rev().map(|unit| (*unit, None)).collect();
    while let Some((index, mut frame)) = due.pop() {
        let unit = &folding.units[index];
        let heads = unit.node.map_or_else(|| unit.parts.clone(), |node| vec![node]);
        let is_toggled = filter.toggled.contains(&unit.fold) && !matches!(unit.fold, Fold::Group(_));
        let is_open = !unit.parts.is_empty() && starts_open.contains(&index) != is_toggled;
        let title = match &unit.fold {
            Fold::Stack(_) => stack_title(graph, &heads),
            Fold::Node(name) | Fold::Group(name) | Fold::Steps(name) => text::title(name, index),
        };
        if is_open {
            let opened = Frame {
                rect: Rect::default(),
                category: graph.category(heads[0]),
                title: title.clone(),
                fold: Some(unit.fold.clone()),
            };
            frame = Some(sketch.add_frame(opened, frame));
            due.extend(unit.parts.iter().rev().map(|part| (*part, frame)));
            if unit.node.is_none() {
                continue;
            }
        }
        let members: Vec<_> = match is_open {
            true => heads.clone(),
            false => folding.within(&[index]).into_iter().filter_map(|unit| folding.units[unit].node).collect(),
        };
        let inside = &members[heads.len()..];
        let name = |node: &usize| graph.nodes[*node].name().to_string();
        let mut card = maker.card(heads[0]);
        members[1..].iter().for_each(|node| maker.problems.count(graph.nodes[*node].template.span(), &mut card));
        card.title = title;
        card.alike = heads[1..].iter().map(name).collect();
        card.inside = inside.iter().map(name).collect();
        card.fold = Some(unit.fold.clone()).filter(|_| !is_open && !unit.parts.is_empty());
        subtitles.push(match &unit.fold {
            Fold::Group(_) => plural!(members.len(), "group of {count} node", "group of {count} nodes"),
            _ => summary(graph, &heads, inside),
        });
        let index = sketch.add_card(card, frame);
        members.iter().for_each(|node| card_of[*node] = Some(index));
    }

    let connectors = Connector::of_edges(graph, |node| card_of[node], |edge| filter.shows_edge(edge));
    let is_framed = |connector: &Connector| {
        connector.line == Line::Hosts
            && graph.find(&connector.id.source).and_then(|guest| folding.owners[guest])
                == graph.find(&connector.id.target)
    };
    let (framed, drawn): (Vec<_>, Vec<_>) =
        connectors.into_iter().filter(|connector| connector.source != connector.target).partition(is_framed);
    sketch.undrawn = Connector::bundled(framed).iter().map(Connector::arrow).collect();
    sketch.connectors = Connector::bundled(drawn);

    let mut served = vec![0; sketch.cards.len()];
    sketch.connectors.iter().for_each(|connector| {
        served[connector.target] += if connector.line == Line::Attaches { 2 } else { 1 + connector.bundled.len() }
    });
    let mut counts = HashMap::<String, usize>::default();
    sketch.cards.iter().for_each(|card| *counts.entry(card.title.clone()).or_default() += 1);
    let finished = |((mut card, subtitle), served): ((Card, String), usize)| {
        if counts[&card.title] > 1 && !card.alike.is_empty() {
            card.title = plural!(
                card.alike.len(),
                "{name} + {count} like it",
                "{name} + {count} like it",
                name = text::title(&card.name, 0)
            );
        }
        let is_bus = card.category == Category::Network && served > 1 && !matches!(card.fold, Some(Fold::Group(_)));
        match is_bus {
            true => card.compacted(Form::Bus, ""),
            false => card.compacted(Form::Compact, &subtitle),
        }
    };
    sketch.cards = std::mem::take(&mut sketch.cards).into_iter().zip(subtitles).zip(served).map(finished).collect();
    sketch
}

/// Where all runs on one or two hosts, those alone would show nothing.
fn starting_open(graph: &Graph, folding: &Folding) -> IndexSet<usize> {
    let mut open = IndexSet::default();
    let mut count = folding.tops.len();
    let mut outermost = folding.tops.clone();
    while count <= 3 && !outermost.is_empty() {
        let is_guest = |part: &usize| folding.units[*part].node.is_none_or(|node| !is_accessory(graph.category(node)));
        outermost.retain(|unit| folding.units[*unit].node.is_some() && folding.units[*unit].parts.iter().any(is_guest));
        let parts: Vec<_> = outermost.iter().flat_map(|unit| &folding.units[*unit].parts).copied().collect();
        count += parts.len();
        open.extend(outermost.iter().filter(|_| count <= MOST_CARDS));
        outermost = parts;
    }
    open
}

fn short_type(graph: &Graph, node: usize) -> &str {
    catalog().display_name(Kind::Node, graph.type_name(node))
}

/// "eca_trx × 20": what their names have in common, or else their type or category.
fn stack_title(graph: &Graph, nodes: &[usize]) -> String {
    let words = |node: &usize| {
        graph.nodes[*node].name().split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
    };
    let shared: Vec<_> =
        words(&nodes[0]).filter(|word| nodes.iter().all(|node| words(node).any(|own| own == *word))).collect();
    let types: IndexSet<_> = nodes.iter().map(|node| short_type(graph, *node)).collect();
    let name = match shared.join("_") {
        shared if shared.len() > 1 => shared,
        _ if types.len() == 1 && !types[0].is_empty() => types[0].into(),
        _ => format!("{:?}", graph.category(nodes[0])),
    };
    format!("{} × {}", text::shortened(&name, 1.0, 20.0), nodes.len())
}

/// What is folded into a card, or else its type. For a stack it is what each has, if they all have the same number.
fn summary(graph: &Graph, heads: &[usize], inside: &[usize]) -> String {
    let mut counts = IndexMap::<_, usize>::default();
    for &node in inside {
        let noun = match graph.category(node) {
            Category::Port => "port",
            Category::Storage => "volume",
            _ => short_type(graph, node),
        };
        *counts.entry((is_accessory(graph.category(node)), noun)).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    sorted::sort_by_key(&mut counts, |((is_accessory, _), _)| *is_accessory);
    let is_even = counts.iter().all(|(_, count)| count % heads.len() == 0);
    let part = |((is_accessory, noun), count): &((bool, &str), usize)| match (
        if is_even { count / heads.len() } else { *count },
        is_accessory,
    ) {
        (count, true) if *noun == "port" => plural!(count, "{count} port", "{count} ports"),
        (count, true) => plural!(count, "{count} volume", "{count} volumes"),
        (1, false) => (*noun).into(),
        (count, false) => format!("{count} {noun}"),
    };
    let parts: Vec<_> = counts.iter().map(part).collect();
    let added =
        |parts: String| if heads.len() > 1 && is_even { t!("+ {parts} each", parts) } else { format!("+ {parts}") };
    match &parts[..] {
        [] => heads
            .iter()
            .map(|node| short_type(graph, *node))
            .collect::<IndexSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(", "),
        [_] | [_, _] if text::width(&parts.concat(), 11.5) < 130.0 => added(parts.join(", ")),
        _ => added(plural!(inside.len() / if is_even { heads.len() } else { 1 }, "{count} node", "{count} nodes")),
    }
}
