//! What a [`Project`](crate::Project) reports. Serialized, these are the command line's JSON.

pub use tosca_analysis::diagnostic::Class;
pub use tosca_analysis::report::{Diagnostic, Fix, Place, Related, Type};
pub use tosca_diagram::report::{Edge, Graph, Node};
pub use tosca_ide::report::{Conversion, Fixed, Note, Target, TextChange};
