//! A field shows the value that is there, and writes the one that was typed.

use serde_json::{Value, json};
use tosca_analysis::model::{Item, Kind, Part};
use tosca_analysis::resolved;
use tosca_core::Project;
use tosca_ide::forms::{self, Control, Field};
use tosca_ide::usages;

use crate::forms::field;
use crate::support::*;

/// A node with one property of this type and value.
fn holding(version: &str, definition: &str, value: &str) -> String {
    let topology = if version == "2_0" { "service_template" } else { "topology_template" };
    let value = value.replace('\n', "\n        ");
    file(version, "")
        + &format!(
            "node_types:\n  App:\n    properties:\n      it: {{ required: false, type: {definition} }}\n\
             {topology}:\n  node_templates:\n    app:\n      type: App\n      properties:\n        it: {value}\n"
        )
}

fn it(project: &Project) -> Field {
    field(project, &Item::node("app"), "properties/it")
}

fn value(project: &Project) -> Value {
    resolved::json(project.snapshot().main().graph)["nodes"][0]["properties"]["it"].clone()
}

#[track_caller]
fn type_in(project: &mut Project, field: &Field, text: &str) {
    project.apply(&field.editing(text).unwrap()).unwrap();
}

#[track_caller]
fn add(project: &mut Project, group: &Field, name: &str, typed: &[&str]) {
    project.apply(&group.adding(name, &typed.iter().map(|text| (*text).into()).collect::<Vec<_>>()).unwrap()).unwrap();
}

/// Each type, with spellings of its values, right and wrong.
const SPELLINGS: [(&str, &[&str]); 9] = [
    (
        "string",
        &[
            "plain",
            "'yes'",
            "\"1.10\"",
            "'a: b'",
            "'# c'",
            "'[a]'",
            "' padded '",
            "\"it's\"",
            "$$HOME/a",
            "\"tab\\there\"",
            "\"cr\\rhere\"",
            "|\n  one\n  two",
            "|-\n  one\n    two",
            ">\n  one\n  two\n\n  three",
            "!!str 5",
            "é😀",
        ],
    ),
    ("integer", &["5", "-5", "0x1F", "'5'", "five"]),
    ("float", &["1.50", "1e3", ".inf"]),
    ("boolean", &["true", "False", "maybe"]),
    ("version", &["1.10", "'1.2.0'"]),
    ("timestamp", &["2030-01-31"]),
    ("scalar-unit.size", &["512MB", "512 MB", "1.5  gib", "8"]),
    ("range", &["[1, 4]", "[0, UNBOUNDED]"]),
    ("vendor.Unknown", &["plain", "'5'", "5", "'true'", "[a, 1]", "{ a: b }", "'{ a: b }'", "\"one\\ntwo\""]),
];

/// What one field shows, typed into a field that holds any other spelling, reads back as typed and means the same.
#[test]
fn what_is_shown_changes_no_byte_and_what_is_typed_reads_back() {
    for (version, (type_name, spellings)) in
        ["1_3", "2_0"].into_iter().flat_map(|version| SPELLINGS.map(|one| (version, one)))
    {
        for written in spellings {
            let model = open(&holding(version, type_name, written));
            let shown = it(&model);
            assert!(shown.editing(&shown.text).unwrap().is_empty(), "{written}");
            for other in spellings {
                let mut project = open(&holding(version, type_name, other));
                let place = it(&project);
                // Another control spells the same value its own way.
                if place.control != shown.control || place.text == shown.text {
                    continue;
                }
                type_in(&mut project, &place, &shown.text);
                let context = format!("{version} {type_name}: {written} over {other}\n{}", project.text());
                assert_eq!(it(&project).text, shown.text, "{context}");
                assert_eq!(value(&project), value(&model), "{context}");
            }
        }
    }
}

#[test]
fn a_quantity_shows_its_own_unit_or_none() {
    for (written, parts, typed, result) in [
        ("512MB", ("512", "MB"), ("256", "MB"), "256MB"),
        ("512 MB", ("512", "MB"), ("512", "GiB"), "512 GiB"),
        ("8", ("8", ""), ("8", "GB"), "8 GB"),
        ("8", ("8", ""), ("16", ""), "16"),
    ] {
        let mut project = open(&holding("1_3", "scalar-unit.size", written));
        let place = it(&project);
        assert_eq!(place.quantity(), parts);
        type_in(&mut project, &place, &place.quantity_text(typed.0, typed.1));
        assert_eq!(project.text(), holding("1_3", "scalar-unit.size", result));
    }
}

#[test]
fn a_dollar_is_escaped_once_and_a_folded_text_stays_folded() {
    let mut project = open(&holding("2_0", "string", "$$HOME/a"));
    for text in ["$HOME/b", "$HOME/c"] {
        let place = it(&project);
        type_in(&mut project, &place, text);
    }
    assert_eq!(project.text(), holding("2_0", "string", "$$HOME/c"));

    let mut project = open(&holding("1_3", "string", ">\n  The first line\n  and the second"));
    let place = it(&project);
    type_in(&mut project, &place, &place.text.replace("second", "last"));
    assert_eq!(project.text(), holding("1_3", "string", ">\n  The first line\n  and the last"));
}

#[test]
fn an_entry_is_added_with_the_type_of_its_key_and_its_value() {
    for (definition, before, name, typed, after) in [
        ("list, entry_schema: boolean", "[true]", "", "false", "[true, false]"),
        ("list, entry_schema: boolean", "[true]", "", "", "[true, false]"),
        ("map, entry_schema: boolean", "{ a: true }", "b", "false", "{ a: true, b: false }"),
        ("map, key_schema: integer, entry_schema: string", "{ 22: ssh }", "80", "http", "{ 22: ssh, 80: http }"),
        ("map, entry_schema: string", "{ a: b }", "80", "yes", "{ a: b, \"80\": \"yes\" }"),
        ("list, entry_schema: string, default: [a]", "", "", "b", "[a, b]"),
    ] {
        let mut project = open(&holding("1_3", definition, before));
        let group = it(&project);
        add(&mut project, &group, name, &[typed]);
        assert_eq!(project.text().trim_end(), holding("1_3", definition, after).trim_end());
    }
}

#[test]
fn a_group_takes_a_member_once() {
    let project = open(
        &(nodes("a: { type: Root }\nb: { type: Root }")
            + "  groups:\n    g: { type: tosca.groups.Root, members: [a] }\n"),
    );
    let members = field(&project, &Item::Part(Part::Group, "g".into()), "members");
    assert_eq!(members.adding("", &["a".into()]).unwrap_err().code, "name-taken");
    assert!(members.adding("", &["b".into()]).is_ok());
}

#[test]
fn each_constraint_is_written_as_its_operator_wants_it() {
    let cases: [(_, _, _, &[&str], _, _); 7] = [
        ("1_3", "string", "valid_values", &["dev, prod, 1"], "prod", "test"),
        ("1_3", "string", "pattern", &["[a-z]"], "a", "ab"),
        ("1_3", "integer", "in_range", &["1", "UNBOUNDED"], "7", "0"),
        ("1_3", "string", "min_length", &["2"], "ab", "a"),
        ("2_0", "string", "valid_values", &["dev, prod"], "prod", "test"),
        ("2_0", "string", "matches", &["[a-z]"], "a", "A"),
        ("2_0", "string", "max_length", &["2"], "ab", "abc"),
    ];
    for (version, type_name, operator, typed, right, wrong) in cases {
        let mut project = open(&holding(version, type_name, right));
        let place = format!("properties/it/{}", if version == "2_0" { "validation" } else { "constraints" });
        let group = |project: &Project| field(project, &Item::Type(Kind::Node, "App".into()), &place);
        let clauses = group(&project);
        add(&mut project, &clauses, operator, typed);
        assert_eq!(project.diagnostics(), [], "{}", project.text());
        assert_eq!(group(&project).children[0].name, operator);
        assert!(forms::verdict(project.topology(), &it(&project), wrong).is_some(), "{}", project.text());
    }
}

#[test]
fn a_new_input_has_no_secret_as_its_default() {
    let default = |definition, name: &str, written| {
        let mut project = open(&holding("1_3", definition, written).replace(" it:", &format!(" {name}:")));
        let place = field(&project, &Item::node("app"), &format!("properties/{name}"));
        project.apply(&forms::making_input(project.topology(), &place).unwrap().ops).unwrap();
        resolved::json(project.snapshot().main().graph)["inputs"][0]["default"].clone()
    };
    assert_eq!(default("map", "login", "{ user: me, password: hunter2 }"), Value::Null);
    assert_eq!(default("map", "login", "{ user: me }"), json!({"user": "me"}));
    assert_eq!(default("boolean", "use_password", "true"), json!(true));
}

#[test]
fn an_input_of_the_typed_name_comes_before_a_new_one() {
    let project = open(
        &(holding("1_3", "string", "a") + "  inputs:\n    app_item: { type: string }\n    it: { type: string }\n"),
    );
    let choices = forms::function_choices(project.topology(), &it(&project), "it", 10);
    assert_eq!((&*choices[0].label, &*choices[0].detail), ("it", "input"));
}

#[test]
fn removing_a_member_of_a_type_tells_what_refers_to_it() {
    let project = open(&holding("1_3", "string", "a"));
    let member = field(&project, &Item::Type(Kind::Node, "App".into()), "properties/it");
    let (name, referrers) = usages::member_referrers(project.topology(), &member).unwrap();
    assert_eq!((&*name, referrers.len(), member.control), ("it", 1, Control::Group));
    assert!(usages::member_referrers(project.topology(), &it(&project)).is_none());
}
