//! Positions that a file carries: our comment block, and what other designers put in `metadata`.
//!
//! The block stands above the key that holds the nodes. `docs/formats.md` describes it.
//!
//! ```yaml
//! # tosca-designer layout v1
//! #   db: 120, 340
//! node_templates:
//! ```

use std::ops::Range;

use tosca_syntax::hashed::{HashMap, IndexMap};
use tosca_syntax::source::{FileId, Source, TextEdit, apply_edits};
use tosca_syntax::yaml::{Value, parse};

use crate::dialect::Document;
use crate::model::Template;
use crate::point::Point;

const HEADER: &str = "# tosca-designer layout v";
const VERSION: &str = "1";

struct Block {
    /// Whole lines, with their line ends.
    header: Range<usize>,
    is_known_version: bool,
    lines: Vec<(String, Point, Range<usize>)>,
}

fn block(source: &Source) -> Option<Block> {
    let text = source.text();
    let lines = source.lines();
    let is_comment = |at: usize| at < text.len() && lines.line(at).trim_start().starts_with('#');
    let after =
        |at: usize| std::iter::successors(Some(lines.next(at)), |&at| Some(lines.next(at)).filter(|next| *next > at));
    // The same words elsewhere, such as in a description, are not the block.
    let is_above_nodes = |at: usize| {
        let next = after(at).find(|&at| !is_comment(at) && !lines.line(at).trim().is_empty());
        next.is_some_and(|at| lines.line(at).trim_start_matches([' ', '"', '\'']).starts_with("node_templates"))
    };
    let (at, _) =
        text.match_indices(HEADER).find(|(at, _)| lines.before(*at).trim().is_empty() && is_above_nodes(*at))?;
    let entry = |at: usize| {
        let (name, position) = lines.line(at).trim().strip_prefix('#')?.rsplit_once(':')?;
        let (x, y) = position.split_once(',')?;
        let name = if name.trim().starts_with('"') { serde_json::from_str(name).ok()? } else { name.trim().to_owned() };
        Some((name, Point::checked(x.trim().parse().ok()?, y.trim().parse().ok()?)?, at..lines.next(at)))
    };
    Some(Block {
        header: lines.start(at)..lines.next(at),
        is_known_version: text[at + HEADER.len()..lines.end(at)].trim() == VERSION,
        lines: after(at).take_while(|&at| is_comment(at)).filter_map(entry).collect(),
    })
}

fn line(name: &str, at: Point) -> String {
    let is_plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-.@".contains(letter));
    // Anything but ASCII is escaped, since YAML 1.1 ends a comment at more than CR and LF.
    let escaped = |unit: u16| match char::from_u32(unit.into()) {
        Some(letter @ ' '..='~') if letter != '"' && letter != '\\' => letter.to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let name = if is_plain {
        name.to_owned()
    } else {
        format!("\"{}\"", name.encode_utf16().map(escaped).collect::<String>())
    };
    format!("#   {name}: {}, {}", at.x, at.y)
}

pub fn has_block(source: &Source) -> bool {
    block(source).is_some_and(|block| block.is_known_version)
}

/// The block's positions.
pub fn read(source: &Source) -> HashMap<String, Point> {
    block(source)
        .filter(|block| block.is_known_version)
        .into_iter()
        .flat_map(|block| block.lines)
        .map(|(name, at, _)| (name, at))
        .collect()
}

/// The keys of `metadata` in which other tools keep a position, and their scale.
/// Alien4Cloud's cards are about half the size of ours.
const FOREIGN_KEYS: [([&str; 2], f64); 2] = [(["x", "y"], 1.0), (["a4c_edit_x", "a4c_edit_y"], 2.0)];

pub fn is_position_key(key: &str) -> bool {
    FOREIGN_KEYS.iter().any(|(keys, _)| keys.contains(&key))
}

/// Where Winery or Alien4Cloud left a node.
pub fn foreign_position(node: &Template) -> Option<Point> {
    let metadata = node.body.get("metadata")?;
    let number = |key| metadata.get(key)?.text()?.parse::<f64>().ok();
    FOREIGN_KEYS.into_iter().find_map(|([x, y], scale)| Point::checked(number(x)? * scale, number(y)? * scale))
}

/// The text with these nodes' positions written, or why they cannot be.
pub fn set(document: &Document, places: &IndexMap<&str, Point>) -> Result<Source, String> {
    let source = &document.source;
    let lines = document.source.lines();
    let key = document
        .nodes_entry()
        .ok_or("the main file has no `node_templates` to keep the layout above")?
        .key
        .span()
        .start as usize;
    let indent = lines.before(key);
    if !indent.trim().is_empty() || document.root.as_ref().is_some_and(|root| root.is_flow()) {
        return Err("a file that is written in braces has no place for the layout comment".into());
    }
    let written = |text: &str| format!("{indent}{text}{}", lines.newline(key));
    let mut edits = Vec::new();
    let block = block(source);
    let end = match &block {
        Some(block) if !block.is_known_version => {
            return Err("the layout in this file was saved by a later release".into());
        }
        Some(block) => block.lines.last().map_or(block.header.end, |(.., range)| range.end),
        None => {
            edits.push(TextEdit::insert(lines.start(key), written(&format!("{HEADER}{VERSION}"))));
            lines.start(key)
        }
    };
    let known: HashMap<_, _> =
        block.iter().flat_map(|block| &block.lines).map(|(name, _, range)| (name.as_str(), range)).collect();
    for (node, to) in places {
        edits.push(TextEdit::replace(
            known.get(node).map_or(end..end, |&range| range.clone()),
            written(&line(node, *to)),
        ));
    }
    let changed = source.with_text(apply_edits(source.text(), edits));
    let stored = read(&changed);
    let meaning = |source: &Source| parse(source, FileId(0)).root.as_ref().map(Value::of);
    let is_safe = meaning(&changed) == document.root.as_ref().map(Value::of)
        && places.iter().all(|(node, to)| stored.get(*node) == Some(to));
    is_safe
        .then_some(changed)
        .ok_or_else(|| "the layout comment cannot be written here without changing the YAML".into())
}

/// The text with a node's line renamed, or without `to` removed. `None` if it has no line.
pub fn rename(source: &Source, node: &str, to: Option<&str>) -> Option<Source> {
    let block = block(source).filter(|block| block.is_known_version)?;
    let (_, at, range) = block.lines.iter().rfind(|(name, ..)| name == node)?;
    let hash = range.start + source.text()[range.clone()].find('#')?;
    let edits = match to {
        Some(name) => vec![TextEdit::replace(hash..source.lines().end(hash), line(name, *at))],
        None if block.lines.len() == 1 => vec![TextEdit::delete(block.header.clone()), TextEdit::delete(range.clone())],
        None => vec![TextEdit::delete(range.clone())],
    };
    Some(source.with_text(apply_edits(source.text(), edits)))
}
