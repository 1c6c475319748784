//! Telling a function call from a plain value, and the functions that each language has.

use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Node, Resolved};

use super::document::Document;
use super::version::Dialect;
use crate::model::Name;

/// What the checker needs to know of a built-in function.
#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub least_arguments: usize,
    pub most_arguments: Option<usize>,
    /// The primitive type that it always gives.
    pub result: Option<&'static str>,
    /// Its first argument may name a node.
    pub names_node: bool,
}

const fn function(
    name: &'static str,
    least_arguments: usize,
    most_arguments: Option<usize>,
    result: Option<&'static str>,
) -> Function {
    Function { name, least_arguments, most_arguments, result, names_node: false }
}

const fn query(name: &'static str, least_arguments: usize, most_arguments: Option<usize>) -> Function {
    Function { names_node: true, ..function(name, least_arguments, most_arguments, None) }
}

const fn test(name: &'static str) -> Function {
    function(name, 2, Some(2), Some("boolean"))
}

const SHARED: &[Function] =
    &[function("get_input", 1, None, None), query("get_property", 2, None), query("get_attribute", 2, None)];
const TOSCA: &[Function] =
    &[function("join", 1, Some(2), Some("string")), function("token", 3, Some(3), Some("string"))];
const TOSCA_1: &[Function] = &[
    function("concat", 1, None, Some("string")),
    query("get_artifact", 2, Some(4)),
    query("get_operation_output", 4, Some(4)),
    function("get_nodes_of_type", 1, Some(1), None),
];
const TOSCA_2: &[Function] = &[
    function("concat", 1, None, None),
    query("get_artifact", 2, None),
    function("value", 0, None, None),
    function("node_index", 0, Some(0), Some("integer")),
    function("relationship_index", 0, Some(0), Some("integer")),
    query("available_allocation", 2, None),
    function("and", 1, None, Some("boolean")),
    function("or", 1, None, Some("boolean")),
    function("not", 1, Some(1), Some("boolean")),
    test("xor"),
    test("equal"),
    test("greater_than"),
    test("greater_or_equal"),
    test("less_than"),
    test("less_or_equal"),
    test("valid_values"),
    test("matches"),
    test("has_suffix"),
    test("has_prefix"),
    test("contains"),
    test("has_entry"),
    test("has_key"),
    test("has_all_entries"),
    test("has_all_keys"),
    test("has_any_entry"),
    test("has_any_key"),
    function("length", 1, Some(1), Some("integer")),
    function("union", 1, None, Some("list")),
    function("intersection", 1, None, Some("list")),
    function("sum", 1, None, None),
    function("difference", 2, Some(2), None),
    function("product", 1, None, None),
    function("quotient", 2, Some(2), None),
    function("remainder", 2, Some(2), None),
    function("round", 1, Some(1), Some("integer")),
    function("floor", 1, Some(1), Some("integer")),
    function("ceil", 1, Some(1), Some("integer")),
];
const fn opaque(name: &'static str) -> Function {
    function(name, 1, None, None)
}
const CLOUDIFY: &[Function] = &[
    query("get_attributes_list", 2, None),
    query("get_attributes_dict", 2, None),
    opaque("concat"),
    opaque("merge"),
    opaque("get_secret"),
    opaque("get_capability"),
    opaque("get_environment_capability"),
    opaque("get_group_capability"),
    opaque("get_label"),
    opaque("get_sys"),
    opaque("get_consumers"),
    opaque("string_find"),
    opaque("string_replace"),
    opaque("string_split"),
    opaque("string_lower"),
    opaque("string_upper"),
];

pub struct Call<'n> {
    /// Without its `$`.
    pub name: &'n str,
    /// Where the name is written.
    pub span: Span,
    /// An argument that is not in a list is the only one.
    pub arguments: &'n [Node],
    /// `None` for a function that the language does not define.
    pub built_in: Option<&'static Function>,
}

impl Dialect {
    pub fn functions(self) -> impl Iterator<Item = &'static Function> {
        let (family, own) = match self {
            Self::Cloudify => (CLOUDIFY, &[][..]),
            Self::Tosca2_0 => (TOSCA, TOSCA_2),
            _ => (TOSCA, TOSCA_1),
        };
        SHARED.iter().chain(family).chain(own)
    }

    /// The call that `node` is, if it is one.
    pub fn call(self, node: &Node) -> Option<Call<'_>> {
        let (key, arguments) = match node.only_entry() {
            Some(entry) if entry.value.is_null() => (&entry.key, &[][..]),
            Some(entry) => (&entry.key, entry.value.list().unwrap_or(std::slice::from_ref(&entry.value))),
            None if self.rules().has_paths => (node, &[][..]),
            None => return None,
        };
        let mut name = key.scalar()?.as_str();
        if self.rules().has_paths {
            // `$$` escapes, and a second `$` only tells equal keys apart.
            name = name
                .strip_prefix('$')?
                .split('$')
                .next()
                .filter(|name| !name.is_empty() && key.resolved() == Some(Resolved::String))?;
        }
        // Before 2.0 `token: abc` may as well be a map with that key, such as a credential.
        let is_word = !self.rules().has_paths
            && !name.contains('_')
            && node.get(name).is_some_and(|value| value.scalar().is_some());
        let built_in = self.functions().find(|function| function.name == name && !is_word);
        (built_in.is_some() || self.rules().has_paths).then_some(Call { name, span: key.span(), arguments, built_in })
    }
}

impl Document {
    /// Each call of a built-in function whose first argument is a name.
    pub fn first_arguments(&self) -> Vec<(&'static Function, Name)> {
        let mut found = Vec::new();
        let mut visit = |value: &Node| {
            let call = self.dialect.call(value);
            found.extend(call.and_then(|call| Some((call.built_in?, Name::of(call.arguments.first()?)?))));
        };
        self.root.iter().for_each(|root| root.walk(&mut visit));
        found
    }
}
