//! TOSCA 1.0 to 1.3, TOSCA 2.0 and Cloudify: reading each into the one model, and where each
//! writes things.
//!
//! No other module but `convert` compares versions. They ask [`Rules`], the table of what each version means.

mod address;
mod catalog;
mod cloudify;
mod detect;
mod document;
mod functions;
pub mod grammar;
mod outline;
mod profiles;
mod reader;
mod standards;
mod tosca;
mod version;
mod writing;

pub use address::Address;
pub use catalog::{Category, Role, catalog, words};
pub use detect::is_meant_as_tosca;
pub use document::Document;
pub use functions::Call;
pub use outline::{Slot, types_key};
pub use profiles::{BUILT_IN_FILES, LOCATIONS, built_in_import, read_normative_types};
pub use reader::Written;
pub use standards::{EtsiImport, etsi, etsi_file, etsi_text, tosca_parser_types, types_of};
pub use version::{Dialect, Rules, VERSION_KEY};
pub use writing::NewEdge;
