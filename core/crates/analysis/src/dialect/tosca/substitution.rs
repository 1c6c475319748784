//! Substitution mappings, in the notations of every version.

use tosca_syntax::yaml::{Entry, Node};

use crate::dialect::reader::Reader;
use crate::dialect::{Dialect, grammar};
use crate::model::{Kind, Mapping, Name, Substitution};

impl Reader {
    pub(super) fn substitution(&mut self, entry: &Entry) -> Substitution {
        let fields = self.fields(entry, &grammar::SUBSTITUTION);
        let node_type = self.require(fields, "node_type");
        let filter = self.node_filter(fields.get("substitution_filter"));
        let interfaces = self.map(fields.get("interfaces"));
        let with_operations = |interface: &Entry| {
            let operations = interface.value.entries().iter().filter_map(|operation| Name::of(&operation.key));
            Some((Name::of(&interface.key)?, operations.collect()))
        };
        let operations = interfaces.iter().flat_map(|interface| interface.value.entries());
        let workflows = operations.filter_map(|operation| Name::of(&operation.value)).collect();
        let requirements = match fields.get("requirements") {
            Some(list) if self.dialect == Dialect::Tosca2_0 && list.value.list().is_some() => {
                self.sequenced(Some(list)).into_iter().map(|(_, entry)| entry).collect()
            }
            other => self.map_or_sequenced(other),
        };
        let [properties, attributes, capabilities] =
            ["properties", "attributes", "capabilities"].map(|key| self.map_or_sequenced(fields.get(key)));
        // In 1.2 a property's value alone is a constant, and not the name of an input.
        let constants = self.dialect < Dialect::Tosca1_3;
        let properties = properties.into_iter().filter(|entry| !constants || entry.value.scalar().is_none());
        Substitution {
            filter,
            interfaces: interfaces.iter().filter_map(with_operations).collect(),
            workflows,
            node_type: self.type_name(node_type, &[Kind::Node]),
            properties: properties.flat_map(|entry| mappings(entry, false)).collect(),
            attributes: attributes.into_iter().flat_map(|entry| mappings(entry, false)).collect(),
            capabilities: capabilities.into_iter().flat_map(|entry| mappings(entry, false)).collect(),
            requirements: requirements.into_iter().flat_map(|entry| mappings(entry, true)).collect(),
        }
    }
}

/// A requirement may be counted, `[name, 2]`, and mapped to several places.
fn mappings(entry: &Entry, is_requirement: bool) -> Vec<Mapping> {
    let name = Name::of(entry.key.items().first().filter(|_| is_requirement).unwrap_or(&entry.key));
    let value = entry.value.get("mapping").unwrap_or(&entry.value);
    let path = |node: &Node| node.list().unwrap_or(std::slice::from_ref(node)).iter().map_while(Name::of).collect();
    let several = value.list().filter(|items| items.iter().any(|item| item.list().is_some()));
    several
        .unwrap_or(std::slice::from_ref(value))
        .iter()
        .map(|to| Mapping {
            name: name.clone(),
            path: entry.key.items().iter().map_while(Name::of).collect(),
            to: path(to),
        })
        .collect()
}
