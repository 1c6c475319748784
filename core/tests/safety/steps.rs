//! Random operations on the steps of a workflow, each with what it is meant to do.

use serde_json::{Value, json};

use crate::meaning::{Intent, Path, below, members};
use crate::operations::{Choice, Chooser};
use crate::templates::pick;

impl Chooser<'_> {
    pub fn in_workflow(&mut self) -> Choice {
        let (workflow, path) = self.entry(&self.section("workflows")).filter(|(_, path)| self.get(path).is_object())?;
        let steps = below(&path, "steps");
        let (name, step) = self.entry(&steps).filter(|(_, path)| self.get(path).is_object())?;
        let item = json!({"step": [workflow, name]});
        let on = pick(self.rng, &["success", "failure"]);
        let list = below(&step, format!("on_{on}"));
        let transition = |op: &str, to: &str| json!({"op": op, "workflow": workflow, "from": name, "to": to, "on": on});
        Some(match self.rng.usize(..7) {
            0 => {
                let new = self.name();
                let body = json!({"target": self.node()?.0, "activities": [{"delegate": "deploy"}]});
                (
                    json!({"op": "add", "item": {"step": [workflow, new]}, "value": body}),
                    Intent::Set(below(&steps, new), body),
                )
            }
            1 => {
                let mut gone = Vec::new();
                for (other, body) in members(self.get(&steps)) {
                    let own = below(&steps, other);
                    let lists = members(body).into_iter().filter(|(key, _)| key == "on_success" || key == "on_failure");
                    let mentions = lists.flat_map(|(key, _)| self.mentions(&below(&own, key), &name));
                    gone.extend(if own == step { vec![own.clone()] } else { mentions.collect() });
                }
                (json!({"op": "remove", "item": item}), Intent::Remove(gone))
            }
            2 => {
                let to = Some(self.name()).filter(|to| *to != name)?;
                (json!({"op": "rename", "item": item, "to": to}), Intent::Rename(step, to))
            }
            3 => {
                let to = self.entry(&steps).filter(|(to, _)| *to != name)?.0;
                let intent = match self.get(&list) {
                    Value::Array(items) => Intent::Set(below(&list, items.len()), json!(to)),
                    Value::Null => Intent::Set(list, json!([to])),
                    only => Intent::Set(list, json!([only, to])),
                };
                (transition("link_steps", &to), intent)
            }
            4 => {
                let written = self.get(&list).clone();
                let to = self.rng.choice(written.as_array().cloned().unwrap_or(vec![written]))?;
                (transition("unlink_steps", to.as_str()?), Intent::Remove(self.mentions(&list, to.as_str()?)))
            }
            5 => {
                let node = self.node().filter(|(node, _)| !node.starts_with('$'))?.0;
                (
                    json!({"op": "set", "item": item, "path": ["target"], "value": node}),
                    Intent::Set(below(&step, "target"), json!(node)),
                )
            }
            _ => {
                let activities = below(&step, "activities");
                let end = self.get(&activities).as_array()?.len();
                let activity = json!({"set_state": "stopped"});
                let op = json!({"op": "set", "item": item, "path": ["activities", end], "value": activity});
                (op, Intent::Set(below(&activities, end), activity))
            }
        })
    }

    /// Where a list, or the one name in its place, names a step.
    fn mentions(&self, list: &Path, name: &str) -> Vec<Path> {
        let items = members(self.get(list)).into_iter().filter(|(_, next)| *next == name);
        items.map(|(at, _)| below(list, at)).chain((self.get(list) == name).then(|| list.clone())).collect()
    }
}
