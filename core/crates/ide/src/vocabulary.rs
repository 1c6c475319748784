//! TOSCA's own terms, where the interface uses them as words: in headings, and in "Add property".

use tosca_analysis::model::Item;
use tosca_words::word;

/// Most are made from the grammar's keys, so this is where the table of words learns of them.
pub const TERMS: &[&str] = &[
    noted!("file"),
    noted!("substitution"),
    noted!("edge"),
    noted!("step"),
    noted!("node"),
    noted!("input"),
    noted!("output"),
    noted!("group"),
    noted!("policy"),
    noted!("relationship template"),
    noted!("workflow"),
    noted!("node type"),
    noted!("capability type"),
    noted!("relationship type"),
    noted!("data type"),
    noted!("artifact type"),
    noted!("interface type"),
    noted!("group type"),
    noted!("policy type"),
    noted!("property"),
    noted!("attribute"),
    noted!("capability"),
    noted!("requirement"),
    noted!("interface"),
    noted!("operation"),
    noted!("notification"),
    noted!("artifact"),
    noted!("constraint"),
    noted!("condition"),
    noted!("clause"),
    noted!("precondition"),
    noted!("activity"),
    noted!("trigger"),
    noted!("entry"),
    noted!("item"),
    noted!("value"),
    noted!("import"),
    noted!("member"),
    noted!("target"),
    noted!("directive"),
    noted!("substitution mapping"),
    noted!("nodes"),
    noted!("inputs"),
    noted!("outputs"),
    noted!("groups"),
    noted!("policies"),
    noted!("relationship templates"),
    noted!("workflows"),
    noted!("substitution mappings"),
    noted!("this file"),
    noted!("properties"),
    noted!("attributes"),
    noted!("capabilities"),
    noted!("requirements"),
    noted!("interfaces"),
    noted!("operations"),
    noted!("notifications"),
    noted!("artifacts"),
    noted!("groups and policies"),
    noted!("workflow steps"),
    noted!("node filters"),
    noted!("node filter"),
    noted!("more"),
    noted!("metadata"),
    noted!("members"),
    noted!("targets"),
    noted!("triggers"),
    noted!("steps"),
    noted!("activities"),
    noted!("preconditions"),
    noted!("constraints"),
    noted!("filter"),
    noted!("relationship"),
    noted!("data"),
];

/// Anything but a term may be a name of the user's, and stays as it is.
pub fn term(english: &str) -> String {
    if TERMS.contains(&english) { word(english) } else { english }.into()
}

/// Its sort and its name.
pub fn titled(item: &Item) -> String {
    match item.name().filter(|_| !matches!(item, Item::Edge(..))) {
        Some(name) => format!("{} `{name}`", term(&item.noun())),
        None => term(&item.to_string()),
    }
}
