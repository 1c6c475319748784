//! Every place where a name refers to a definition. Renaming, going to a definition and "used by" all read it.
//!
//! It runs no rule. The rules resolve names through the same resolver, so the two agree on what a name means.

mod members;
mod names;
mod paths;
mod resolver;
mod typed_paths;
mod values;

use tosca_syntax::sorted;
use tosca_syntax::source::Span;

use crate::graph::Graph;
use crate::model::Name;
use crate::nfv::Names;

pub(crate) use resolver::{Resolver, Scope, Subject, keys};

#[derive(Clone, Default)]
pub struct References {
    /// A name, and the name in the first definition of what it means.
    pub resolved: Vec<(Span, Span)>,
    /// The same for the interface in `interface.operation`, which shares its span with the operation.
    pub qualifiers: Vec<(Span, Span)>,
    /// A property that its holder's type does not define, and the properties that the type does.
    pub strays: Vec<(Name, Vec<Name>)>,
}

impl References {
    /// The definition that is named at `span`, or else `span` itself.
    pub fn origin(&self, span: Span) -> Span {
        self.resolved.iter().find(|(at, _)| *at == span).map_or(span, |(_, origin)| *origin)
    }

    /// In the order of the text.
    pub fn of(&self, origin: Span) -> Vec<Span> {
        let all = self.resolved.iter().chain(&self.qualifiers);
        let found = all.filter(|(at, of)| *of == origin && *at != origin).map(|(at, _)| *at);
        sorted::distinct(found)
    }
}

/// The references in a topology's files.
pub fn index(graph: &Graph) -> References {
    let resolver = Resolver::noting(graph);
    resolver.note_values();
    resolver.note_names();
    resolver.note_members();
    let names = Names::of(graph);
    for (mention, defined) in names.all().filter_map(|mention| Some((mention, names.definition(mention)?))) {
        resolver.note(mention.name.span, &defined.name);
    }
    resolver.noted.unwrap_or_default().into_inner()
}
