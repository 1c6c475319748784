//! In one of ETSI's policies, a name that refers to another policy's is a choice, and can be renamed.

use std::sync::Arc;

use tosca_analysis::model::Template;
use tosca_analysis::nfv::Names;

use super::{Control, Field, FormBuilder};

impl FormBuilder<'_> {
    pub(super) fn offer_nfv_names(&self, policy: &Template, fields: &mut [Field]) {
        let graph = self.topology.graph;
        let names = Names::of(graph);
        let offer = |field: &mut Field| {
            if let Some(choices) = names.choices(graph, policy, &field.path, false).filter(|_| !field.is_call) {
                field.control = Control::words(choices, false);
            }
            let written = self.written(&field.path);
            if let (Some(mut keys), Some(adder)) = (names.choices(graph, policy, &field.path, true), &mut field.adder) {
                // An aspect that lists no deltas takes any.
                let is_open = keys.is_empty();
                keys.retain(|key| written.is_none_or(|map| map.entry(key).is_none()));
                let name = Arc::make_mut(adder).name.iter_mut().filter(|_| !is_open);
                name.for_each(|name| name.control = Control::words(&keys, false));
            }
            let key = self.at(&field.path).and_then(|at| Some(at.entry()?.key.span()));
            field.is_renamable |= names.all().any(|mention| Some(mention.name.span) == key);
        };
        fields.iter_mut().for_each(|field| field.each(&offer));
    }
}
