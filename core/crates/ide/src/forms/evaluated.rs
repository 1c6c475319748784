//! What the functions in a field come to, with the input values that are being tried.

use std::sync::Arc;

use serde_json::Map;
use tosca_analysis::dialect::catalog;
use tosca_analysis::evaluation::{Evaluation, Later, Occasion, Owner};
use tosca_analysis::model::{Item, Parameter, Part};
use tosca_analysis::types::{Base, Refined, Shape};
use tosca_syntax::yaml::{Node, Step};

use super::values::shape;
use super::{Field, FormBuilder};
use crate::plan;

/// A longer result is cut to this many characters.
const LONGEST: usize = 300;

impl FormBuilder<'_> {
    /// `None` if the value calls no function, or is a type's and so has no `SELF` yet.
    pub(super) fn evaluated(&self, field: &Field, given: &Node) -> Option<String> {
        let mut calls = false;
        given.target().walk(&mut |part| calls |= part.map().is_some() && self.document.dialect.call(part).is_some());
        if !calls || !field.takes_functions || matches!(self.item, Item::Type(..)) {
            return None;
        }
        let graph = self.topology.graph;
        let evaluation =
            self.evaluation.get_or_init(|| Evaluation::new(graph, plan::inputs::given(self.topology).ok().flatten()));
        let (workflow, owner) = match &self.item {
            Item::Part(Part::Node, name) => (None, Owner::Node(graph.find(name)?)),
            Item::Edge(..) => (None, Owner::Edge(graph.edge_of(&self.item)?)),
            Item::Step(workflow, step) => {
                let workflow = graph.workflow(workflow)?;
                let focus = &workflow.step(step)?.focus;
                let node =
                    focus.target.as_ref().and_then(|name| graph.find(name)).filter(|_| focus.requirement.is_none());
                (Some(workflow), node.map_or(Owner::Nothing, Owner::Node))
            }
            _ => (None, Owner::Nothing),
        };
        let later = |later: Later<'_>| plan::at_run_time(graph, later);
        let occasion = Occasion { owner, inputs: &Map::new(), later: &later };
        let input = |def: &Arc<Parameter>| {
            let def = Refined::new(def);
            let name: &str = &def.first().name;
            let default = def.fallback().map(|value| evaluation.of(name, value, &graph.types.shape_of(&def), occasion));
            (name.to_owned(), default.or_else(|| later(Later::Input(name))).unwrap_or_default())
        };
        let inputs = workflow.into_iter().flat_map(|workflow| &workflow.inputs).map(input).collect();
        // A part of a secret is one too, and so is the value of an output that is named like one.
        let keys =
            field.path.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None });
        let output = self.item.name().filter(|_| matches!(self.item, Item::Part(Part::Output, _)));
        let name = keys.chain(output).find(|key| catalog().is_secret(key)).unwrap_or_default();
        let shape = field.typing.as_ref().map_or(Shape::of(Base::Any), |typing| shape(self.topology, typing));
        let text = plan::shown(&evaluation.of(name, given, &shape, Occasion { inputs: &inputs, ..occasion }));
        Some(text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end])))
    }
}
