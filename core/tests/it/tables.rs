//! The table of nodes, and the search.

use tosca_analysis::model::{Item, Part};
use tosca_ide::{search, tables};

use crate::support::{nodes, open};

fn fixture() -> String {
    let templates = nodes(
        "
        vm_10: { type: Compute, capabilities: { host: { properties: { num_cpus: { get_input: cpus } } } } }
        vm_2: { type: Compute }
        '=cmd()': { type: DBMS, properties: { root_password: hunter2 }, requirements: [host: vm_2] }",
    );
    templates + "  inputs:\n    cpus: { type: integer, default: 12 }\n"
}

#[test]
fn rows_sort_by_the_value_of_numbers_and_empty_columns_are_left_out() {
    let mut table = tables::nodes(open(&fixture()).topology());
    assert_eq!(table.columns, ["Node", "Type", "Host", "Wave", "Properties"]);
    table.sort("Node", true);
    assert_eq!(table.rows.iter().map(|row| &row[0]).collect::<Vec<_>>(), ["vm_10", "vm_2", "=cmd()"]);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_and_a_secret_stays_out() {
    let csv = String::from_utf8(tables::nodes(open(&fixture()).topology()).csv()).unwrap();
    assert!(csv.lines().any(|line| line.starts_with(r#""'=cmd()","tosca.nodes.DBMS","vm_2","2""#)), "{csv}");
    assert!(csv.contains("root_password") && !csv.contains("hunter2"));
}

#[test]
fn the_search_has_inputs_and_evaluated_values_but_no_secret() {
    let project = open(&fixture());
    assert_eq!(search::named(project.topology())[0].item, Item::Part(Part::Input, "cpus".into()));
    let values = search::values(project.topology());
    assert_eq!((&*values[0].label, &values[0].item), ("num_cpus: 12", &Item::node("vm_10")));
    assert!(values[1].label.starts_with("root_password") && !values[1].label.contains("hunter2"));
}
