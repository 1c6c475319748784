//! The topology in other tools' formats. Users' text stays text in each.

mod json;
mod shapes;
mod svg;

use std::fmt::Write;

pub use json::json;
pub use shapes::{Drawing, Shape, drawing};
pub use svg::svg;

use crate::dialect::Role;
use crate::graph::Graph;
use crate::scene::edge_label;

/// For Graphviz.
pub fn dot(graph: &Graph) -> String {
    let escaped = |text: &str| {
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
    };
    let mut out = String::from("digraph topology {\n  node [shape=box, style=rounded];\n");
    for (index, node) in graph.nodes.iter().enumerate() {
        let _ = writeln!(out, "  n{index} [label=\"{}\\n{}\"];", escaped(node.name()), escaped(graph.type_name(index)));
    }
    for edge in &graph.edges {
        let Some(target) = edge.target_node() else { continue };
        let style = if edge.need.role == Role::Depends { ", style=dashed" } else { "" };
        let _ = writeln!(out, "  n{} -> n{target} [label=\"{}\"{style}];", edge.source, escaped(&edge_label(edge)));
    }
    out + "}\n"
}

pub fn mermaid(graph: &Graph) -> String {
    let letter = |letter: char| {
        if letter.is_alphanumeric() || " _.-".contains(letter) {
            letter.to_string()
        } else {
            format!("#{};", u32::from(letter))
        }
    };
    let escaped = |text: &str| text.chars().map(letter).collect::<String>();
    let mut out = String::from("flowchart TB\n");
    for (index, node) in graph.nodes.iter().enumerate() {
        let _ = writeln!(out, "  n{index}[\"{}<br>{}\"]", escaped(node.name()), escaped(graph.type_name(index)));
    }
    for edge in &graph.edges {
        let Some(target) = edge.target_node() else { continue };
        let arrow = if edge.need.role == Role::Depends { "-.->" } else { "-->" };
        let _ = writeln!(out, "  n{} {arrow}|\"{}\"| n{target}", edge.source, escaped(&edge_label(edge)));
    }
    out
}
