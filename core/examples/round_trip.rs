//! Opens every YAML file under the given folders, edits it, and checks that nothing else changed.
//!
//! `cargo run -p tosca-core --example round_trip -- FOLDER...` exits with 1 if any file fails.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use serde_json::json;
use serde_yaml::Value;
use tosca_core::{Op, Project};

type Files = Vec<(String, Vec<u8>)>;
type Tally = BTreeMap<&'static str, usize>;

fn read_all(path: &Path, files: &mut Files) -> std::io::Result<()> {
    if path.is_dir() {
        return std::fs::read_dir(path)?.try_for_each(|entry| read_all(&entry?.path(), files));
    }
    if path.extension().is_some_and(|extension| ["yaml", "yml", "tosca"].iter().any(|known| extension == *known)) {
        files.push((path.to_string_lossy().replace("../", ""), std::fs::read(path)?));
    }
    Ok(())
}

fn apply(project: &mut Project, op: serde_json::Value) -> Result<(), tosca_core::Refusal> {
    project.apply(&Op::list_from_json(&op.to_string())?).map(drop)
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// serde_yaml's reading, with one key of one node taken out.
fn split(text: &str, node: &str, keys: &[&str]) -> Option<(Value, Option<Value>)> {
    let mut root: Value = serde_yaml::from_str(text).ok()?;
    root.apply_merge().ok()?;
    let holder = ["topology_template", "service_template"].into_iter().find(|key| root.get(key).is_some());
    let topology = if let Some(key) = holder { &mut root[key] } else { &mut root };
    let body = topology.get_mut("node_templates")?.get_mut(node)?.as_mapping_mut()?;
    let taken = keys.iter().find_map(|key| body.remove(key));
    Some((root, taken))
}

/// Makes the first wire that is not refused, and returns its source.
fn wire(project: &mut Project) -> Option<String> {
    let graph = project.graph();
    let general = ["dependency", "cloudify.relationships.depends_on"];
    for requirement in general.into_iter().chain(graph.edges.iter().map(|edge| &*edge.requirement)) {
        for source in graph.nodes.iter().map(|node| &node.name) {
            let is_open = graph.edges.iter().any(|edge| edge.source == *source && edge.target.is_none());
            let targets = project.targets(source, requirement).unwrap_or_default();
            let Some(target) = targets.iter().find(|target| target.ok && !is_open) else { continue };
            let op = json!({"op": "connect", "source": source, "requirement": requirement, "target": target.node});
            if apply(project, op).is_ok_and(|()| project.graph().edges.len() == graph.edges.len() + 1) {
                return Some(source.clone());
            }
            while project.undo().is_some() {}
        }
    }
    None
}

fn check_wire(before: &str, after: &str, source: &str, tally: &mut Tally) -> Result<(), String> {
    let same_start = before.lines().zip(after.lines()).take_while(|(old, new)| old == new).count();
    let same_end = before.lines().rev().zip(after.lines().rev()).take_while(|(old, new)| old == new).count();
    // A list in brackets takes the wire on its own line.
    let changed: Vec<_> = before.lines().take(before.lines().count() - same_end).skip(same_start).collect();
    ensure(changed.len() <= 1 && changed.iter().all(|line| line.contains([']', '}'])), "the wire changed other lines")?;
    *tally
        .entry(if changed.is_empty() { "wired, by new lines alone" } else { "wired, inside brackets" })
        .or_default() += 1;
    let keys = ["requirements", "relationships"];
    let Some((rest, old)) = split(before, source, &keys) else {
        *tally.entry("wired, but not readable by serde_yaml before").or_default() += 1;
        return Ok(());
    };
    let (new_rest, new) = split(after, source, &keys).ok_or("serde_yaml cannot read the wired file")?;
    let items = |list: Option<Value>| match list {
        Some(Value::Sequence(items)) => items,
        Some(Value::Mapping(entries)) => {
            entries.into_iter().map(|(key, value)| Value::Sequence(vec![key, value])).collect()
        }
        _ => Vec::new(),
    };
    let (old, new) = (items(old), items(new));
    ensure(rest == new_rest && new.starts_with(&old) && new.len() == old.len() + 1, "the wire changed another meaning")
}

fn check(files: &Files, path: &str, bytes: &[u8], tally: &mut Tally) -> Result<(), String> {
    let mut project = Project::open(files.iter().cloned(), path);
    let is_intact = |project: &Project| project.bytes(project.main()).as_deref() == Some(bytes);
    let (before, graph) = (project.text(), project.graph());
    project.diagnostics();
    ensure(is_intact(&project), "it changed by being opened")?;
    *tally.entry("exported with the same bytes").or_default() += 1;
    if let Some(source) = wire(&mut project) {
        check_wire(&before, &project.text(), &source, tally)?;
        project.undo();
        ensure(is_intact(&project), "undoing the wire did not restore it")?;
    } else if graph.nodes.len() > 1 {
        *tally.entry("with several nodes, but no further wire fits").or_default() += 1;
    }
    let Some(node) = graph.nodes.last().map(|node| &node.name) else { return Ok(()) };
    let ops = [
        json!({"op": "set_property", "node": node, "name": "added", "value": "yes"}),
        json!({"op": "move_node", "node": node, "x": 10, "y": 20}),
        json!({"op": "rename_node", "node": node, "to": "renamed: 1"}),
        json!({"op": "remove_node", "node": "renamed: 1"}),
    ];
    for op in ops {
        apply(&mut project, op.clone()).map_err(|refusal| format!("{op} was refused: {refusal}"))?;
    }
    ensure(project.graph().nodes.len() + 1 == graph.nodes.len(), "another node went with the removed one")?;
    while project.undo().is_some() {}
    *tally.entry("with a node changed, moved, renamed, removed and restored").or_default() += 1;
    ensure(is_intact(&project), "undoing did not restore it")
}

fn main() -> std::io::Result<ExitCode> {
    let (mut tally, mut failed) = (Tally::new(), false);
    for folder in std::env::args().skip(1) {
        // Each project in the folder is a workspace of its own.
        for project in std::fs::read_dir(folder)? {
            let mut files = Files::new();
            read_all(&project?.path(), &mut files)?;
            for (path, bytes) in &files {
                if let Err(fault) = check(&files, path, bytes, &mut tally) {
                    println!("{path}: {fault}");
                    failed = true;
                }
            }
        }
    }
    tally.iter().for_each(|(what, count)| println!("{count:4} {what}"));
    Ok(if failed || tally.is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
