//! The topology in the languages of Graphviz and Mermaid. Users' text stays text in each.

use std::fmt::Write;

use tosca_analysis::dialect::Role;
use tosca_analysis::graph::{Graph, edge_label};
use tosca_syntax::source::is_control_or_bidi;

/// For Graphviz.
pub fn dot(graph: &Graph) -> String {
    let escaped = |text: &str| {
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(is_control_or_bidi, " ")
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

pub fn mermaid(graph: &Graph) -> String {
    let mut out = String::from("flowchart TB\n");
    for (index, node) in graph.nodes.iter().enumerate() {
        let _ =
            writeln!(out, "  n{index}[\"{}<br>{}\"]", mermaid_text(node.name()), mermaid_text(graph.type_name(index)));
    }
    for edge in &graph.edges {
        let Some(target) = edge.target_node() else { continue };
        let arrow = if edge.need.role == Role::Depends { "-.->" } else { "-->" };
        let _ = writeln!(out, "  n{} {arrow}|\"{}\"| n{target}", edge.source, mermaid_text(&edge_label(edge)));
    }
    out
}
