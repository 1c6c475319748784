//! The topology in the languages of Graphviz and Mermaid. Users' text stays text in each.

use std::fmt::Write;

use tosca_analysis::dialect::Role;
use tosca_analysis::graph::{Graph, edge_label};
use tosca_syntax::source::is_control_or_bidi;

use crate::scene::Scene;
use crate::scene::look::Line;

/// Boxes and arrows without places.
pub struct Network {
    /// The two lines of each.
    pub boxes: Vec<[String; 2]>,
    /// Each with its ends, its label, and whether it is dashed.
    pub arrows: Vec<(usize, usize, String, bool)>,
}

impl Network {
    /// Every node and edge.
    pub fn of(graph: &Graph) -> Self {
        let boxes = graph.names().enumerate().map(|(node, name)| [name.into(), graph.type_name(node).into()]);
        let arrows = graph.edges.iter().filter_map(|edge| {
            Some((edge.source, edge.target_node()?, edge_label(edge), edge.need.role == Role::Depends))
        });
        Self { boxes: boxes.collect(), arrows: arrows.collect() }
    }

    /// The cards and links of a view.
    pub fn drawn(scene: &Scene) -> Self {
        let arrows = scene.links.iter().map(|link| {
            let count = if link.bundled.is_empty() { String::new() } else { format!(" × {}", link.ids().count()) };
            (link.source, link.target, format!("{}{count}", link.kind), link.line == Line::Depends)
        });
        Self {
            boxes: scene
                .cards
                .iter()
                .map(|card| {
                    [
                        card.title.clone(),
                        (if card.subtitle.is_empty() { &card.type_name } else { &card.subtitle }).clone(),
                    ]
                })
                .collect(),
            arrows: arrows.collect(),
        }
    }
}

/// For Graphviz.
pub fn dot(network: &Network) -> String {
    let escaped = |text: &str| {
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(is_control_or_bidi, " ")
    };
    let mut out = String::from("digraph topology {\n  node [shape=box, style=rounded];\n");
    for (index, [name, kind]) in network.boxes.iter().enumerate() {
        let _ = writeln!(out, "  n{index} [label=\"{}\\n{}\"];", escaped(name), escaped(kind));
    }
    for (source, target, label, is_dashed) in &network.arrows {
        let style = if *is_dashed { ", style=dashed" } else { "" };
        let _ = writeln!(out, "  n{source} -> n{target} [label=\"{}\"{style}];", escaped(label));
    }
    out + "}\n"
}

/// Mermaid reads a label as Markdown and HTML, and any line with `direction TB` in it as that statement.
fn mermaid_text(text: &str) -> String {
    let letter = |(at, letter): (usize, char)| {
        let before = &text[..at];
        let after = &text[at + letter.len_utf8()..];
        let is_inside_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_joiner = " _.-".contains(letter) && !before.ends_with("direction") && !before.ends_with("www");
        match letter.is_alphanumeric() || (is_inside_word && is_joiner) {
            true => letter.to_string(),
            false => format!("#{};", u32::from(if is_control_or_bidi(letter) { ' ' } else { letter })),
        }
    };
    text.char_indices().map(letter).collect()
}

pub fn mermaid(network: &Network) -> String {
    let mut out = String::from("flowchart TB\n");
    for (index, [name, kind]) in network.boxes.iter().enumerate() {
        let _ = writeln!(out, "  n{index}[\"{}<br>{}\"]", mermaid_text(name), mermaid_text(kind));
    }
    for (source, target, label, is_dashed) in &network.arrows {
        let arrow = if *is_dashed { "-.->" } else { "-->" };
        let _ = writeln!(out, "  n{source} {arrow}|\"{}\"| n{target}", mermaid_text(label));
    }
    out
}
