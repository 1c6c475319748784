//! `copy`: a template that starts from another.

use std::sync::Arc;

use tosca_syntax::hashed::HashMap;
use tosca_syntax::source::limits;

use crate::model::{Name, Template};

/// Fills in what each template copies. One whose chain does not end, or is too long, keeps only what it says itself.
pub(super) fn expand(
    templates: Vec<Arc<Template>>,
    cycles: &mut Vec<Name>,
    too_long: &mut Vec<Name>,
) -> Vec<Arc<Template>> {
    if templates.iter().all(|template| template.copy.is_none()) {
        return templates;
    }
    let by_name: HashMap<_, _> =
        templates.iter().enumerate().map(|(index, template)| (&template.name.text, index)).collect();
    let origin = |index: usize| by_name.get(&templates[index].copy.as_ref()?.text).copied();
    let mut done: Vec<Option<Arc<Template>>> = vec![None; templates.len()];
    let mut depths = vec![0; templates.len()];
    let mut entered = vec![false; templates.len()];
    for start in 0..templates.len() {
        let mut chain = Vec::new();
        let mut next = Some(start);
        while let Some(at) = next.filter(|at| !entered[*at]) {
            entered[at] = true;
            chain.push(at);
            next = origin(at);
        }
        if let Some(at) = next.filter(|at| done[*at].is_none()) {
            cycles.extend(templates[at].copy.clone());
        }
        for at in chain.into_iter().rev() {
            let own = &templates[at];
            depths[at] = origin(at).map_or(0, |origin| depths[origin] + 1);
            too_long.extend(own.copy.clone().filter(|_| depths[at] == limits::CHAIN + 1));
            let base = origin(at).filter(|_| depths[at] <= limits::CHAIN).and_then(|origin| done[origin].as_ref());
            done[at] = Some(match base {
                Some(base) => Arc::new(merged(own, base)),
                None if own.copy.is_some() => Arc::new(Template { partial: true, ..Template::clone(own) }),
                None => own.clone(),
            });
        }
    }
    done.into_iter().flatten().collect()
}

/// The same, for a topology that is not being checked.
pub fn with_copies(templates: Vec<Arc<Template>>) -> Vec<Arc<Template>> {
    expand(templates, &mut Vec::new(), &mut Vec::new())
}

/// Its own members first, then those of `base` that have other names.
fn merged(own: &Template, base: &Template) -> Template {
    fn over<T: Clone>(own: &[T], base: &[T], name: impl Fn(&T) -> &str) -> Vec<T> {
        own.iter()
            .chain(base.iter().filter(|copied| own.iter().all(|mine| name(mine) != name(copied))))
            .cloned()
            .collect()
    }
    let capability =
        |mine: &Template| base.capability(&mine.name).map_or_else(|| mine.clone(), |copied| merged(mine, copied));
    Template {
        type_name: own.type_name.clone().or(base.type_name.clone()),
        properties: over(&own.properties, &base.properties, |entry| entry.name()),
        attributes: over(&own.attributes, &base.attributes, |entry| entry.name()),
        capabilities: over(
            &own.capabilities.iter().map(capability).collect::<Vec<_>>(),
            &base.capabilities,
            |template| &template.name,
        ),
        requirements: over(&own.requirements, &base.requirements, |assignment| &assignment.name),
        interfaces: over(&own.interfaces, &base.interfaces, |interface| &interface.name),
        artifacts: over(&own.artifacts, &base.artifacts, |artifact| &artifact.template.name),
        partial: own.partial || base.partial,
        ..own.clone()
    }
}
