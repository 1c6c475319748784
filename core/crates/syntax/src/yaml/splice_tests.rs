//! The awkward layouts. Every case runs with LF, CR LF and CR.

use serde_json::json;

use super::*;
use crate::source::FileId;
use crate::yaml::parse;

fn path(dotted: &str) -> Vec<Step> {
    dotted.split('.').map(|step| step.parse().map_or_else(|_| step.into(), Step::Index)).collect()
}

fn set(at: &str, value: serde_json::Value) -> Change {
    Change::Set(path(at), Value::from_json(&value))
}

fn append(at: &str, value: serde_json::Value) -> Change {
    Change::Append(path(at), Value::from_json(&value))
}

fn remove(at: &str) -> Change {
    Change::Remove(path(at))
}

fn spliced(text: &str, changes: impl Fn(&Node) -> Vec<Change>) -> Result<String, SpliceError> {
    let source = Source::new(text);
    let root = parse(&source, FileId(0)).root.unwrap();
    splice(&source, &root, &changes(&root)).map(|source| source.text().to_owned())
}

#[track_caller]
fn check(before: &str, change: Change, after: &str) {
    for newline in ["\n", "\r\n", "\r"] {
        let result = spliced(&before.replace('\n', newline), |_| vec![change.clone()]);
        assert_eq!(result, Ok(after.replace('\n', newline)));
    }
}

#[test]
fn comments_outlive_the_value_that_they_stand_by() {
    check("a:  # one\n  80  # two\n", set("a", json!(81)), "a:  # one\n  81  # two\n");
    check("a:\n  # one\n  {}  # two\n", set("a.b", json!(1)), "a:\n  # one\n  # two\n  b: 1\n");
    check("-  # one\n  x  # two\n", set("0", json!({"b": 1, "c": 2})), "-  # one\n  b: 1  # two\n  c: 2\n");
    check("a: [  # one\n  ]\n", append("a", json!(1)), "a: [1  # one\n  ]\n");
    check("a: {\n  }  # one\n", set("a.b", json!(1)), "a:  # one\n  b: 1\n");
    check("- a: 1\n  # one\n  b: 2\n", remove("0.a"), "- \n  # one\n  b: 2\n");
}

#[test]
fn new_entries_take_the_nearest_indent() {
    check("a:\n    b: 1 # c\nz: 1\n", set("a.c.d", json!(2)), "a:\n    b: 1 # c\n    c:\n        d: 2\nz: 1\n");
    check("a:\n- 1\nb: x\n", append("c", json!({"k": {"l": 1}})), "a:\n- 1\nb: x\nc:\n- k:\n    l: 1\n");
    check("a:\n  -   k: 1\n", append("a", json!({"k": 2, "l": 3})), "a:\n  -   k: 1\n  -   k: 2\n      l: 3\n");
    check("- k: 1\n- k: 2\n", set("0.l", json!(3)), "- k: 1\n  l: 3\n- k: 2\n");
}

#[test]
fn comments_stay_with_what_they_describe() {
    check(
        "a:\n  b: 1\n  # inner\n# next\nz: 1\n",
        set("a.c", json!(2)),
        "a:\n  b: 1\n  c: 2\n  # inner\n# next\nz: 1\n",
    );
    check("a:\n  b: 1\n  # inner\n", set("z", json!(2)), "a:\n  b: 1\n  # inner\nz: 2\n");
    check("a: 1  # why\n", set("a", json!({"b": 2})), "a:  # why\n  b: 2\n");
    check("a: # why\n  - 1\nb: 2\n", set("a", json!("x")), "a: x # why\nb: 2\n");
    check("# about a\na: 1 # inside\n# about b\nb: 2\n", remove("a"), "# about a\n# about b\nb: 2\n");
}

#[test]
fn blank_lines_between_entries_are_kept_up() {
    let two = "a:\n  x: 1\n\nb:\n  x: 2\n";
    let three = "a:\n  x: 1\n\nb:\n  x: 2\n\nc:\n  x: 3\n";
    check(two, set("c.x", json!(3)), three);
    check(three, remove("c"), two);
    check(three, remove("b"), "a:\n  x: 1\n\nc:\n  x: 3\n");
    check(three, remove("a"), "b:\n  x: 2\n\nc:\n  x: 3\n");
}

#[test]
fn a_missing_final_line_end_stays_missing() {
    check("a: 1\nb: 2", set("c", json!(3)), "a: 1\nb: 2\nc: 3");
    check("a: 1\nb: 2\nc: 3", remove("c"), "a: 1\nb: 2");
}

#[test]
fn empty_values_are_filled() {
    check("a:\nb: 1\n", set("a", json!(1)), "a: 1\nb: 1\n");
    check("a: ~ # c\nb: 1\n", append("a", json!(1)), "a: # c\n  - 1\nb: 1\n");
    check("a: {}\nb: 1\n", set("a.k", json!(1)), "a:\n  k: 1\nb: 1\n");
    check("a: []\nb: 1\n", append("a", json!(1)), "a:\n  - 1\nb: 1\n");
    check("a: {b: , c}\n", set("a.b", json!(1)), "a: {b: 1 , c}\n");
    check("a: {b: 1, c}\n", set("a.c", json!(1)), "a: {b: 1, c: 1}\n");
    check("a:\n  - 1\nb: 2\n", remove("a.0"), "a: []\nb: 2\n");
}

#[test]
fn flow_style_stays_flow() {
    check("a: { b: 1 }\n", append("a.c", json!({"d": "x,y"})), "a: { b: 1, c: [{ d: \"x,y\" }] }\n");
    check("a: {t: 1}\n", set("b", json!({"t": 2})), "a: {t: 1}\nb: {t: 2}\n");
    check("a: [b: 1]\n", set("a.0.c", json!(2)), "a: [{b: 1, c: 2}]\n");
    check("a: [\n  1, # one\n  2 # two\n]\n", append("a", json!(3)), "a: [\n  1, # one\n  2, # two\n  3\n]\n");
    check("a: [\n  1,\n]\n", append("a", json!(2)), "a: [\n  1,\n  2,\n]\n");
    check("a: [ 1, 2, 3 ]\n", remove("a.0"), "a: [ 2, 3 ]\n");
    check("a: [ 1, 2, 3 ]\n", remove("a.2"), "a: [ 1, 2 ]\n");
    check("a: [\n  1, # one\n  2 # two\n]\n", remove("a.1"), "a: [\n  1 # one\n]\n");
    check("a: [ 1 ]\n", remove("a.0"), "a: []\n");
}

#[test]
fn json_stays_json() {
    check("{\n  \"a\": {}\n}\n", set("b.c", json!("x")), "{\n  \"a\": {},\n  \"b\": {\"c\": \"x\"}\n}\n");
}

#[test]
fn strings_keep_their_quotes_and_get_those_that_they_need() {
    check("a: 'x'\n", set("a", json!("it's")), "a: 'it''s'\n");
    check("a: x\n", set("a", json!("1.10")), "a: \"1.10\"\n");
    check("a: 'x'\n", set("yes", json!("no")), "a: 'x'\n'yes': 'no'\n");
    check("a: !!str 1\n", set("a", json!(2)), "a: 2\n");
    check("a: 1\n", set("a", json!(1e30)), "a: 1.0e+30\n");
}

#[test]
fn block_scalars_keep_their_value() {
    check("a: |\n    x\n    y\nb: 1\n", set("a", json!("x\nz\n")), "a: |\n    x\n    z\nb: 1\n");
    check("a: |+\n  x\n\n", set("b", json!(1)), "a: |+\n  x\n\nb: 1\n");
    check("a: 1\nb: |\n  x", set("c", json!(1)), "a: 1\nc: 1\nb: |\n  x");
    check("a: |\n  x\nb: 1", remove("b"), "a: |\n  x\n");
    check("a: 1\n    # c\nb: 1\n", set("a", json!("x\ny")), "a: \"x\\ny\"\n    # c\nb: 1\n");
}

#[test]
fn a_comment_that_a_removal_brings_under_a_block_scalar_stays_a_comment() {
    check("a: |\n  x\nb:\n  k: 1\n  # l: 2\n  # m: 3\nc: 1\n", remove("b"), "a: |\n  x\n# l: 2\n  # m: 3\nc: 1\n");
    check("- k: >\n    x\n- 1\n\n      # c\n", remove("1"), "- k: >\n    x\n# c\n");
    check("a:\n  b: |+\n    x\n\n  c: 1\n    # c\n", remove("a.c"), "a:\n  b: |+\n    x\n\n  # c\n");
    // It moves only if it must.
    check("a: |+\n    x\nb: 1\n\n  # c\n", remove("b"), "a: |+\n    x\n  # c\n");
    let together = spliced("a: |\n  x\nb: 1\nc: 2\n  # c\nd: 3\ne: 4\n  # e\n", |root| {
        ["b", "c", "e"].map(|key| Change::Drop(root.get(key).unwrap().span())).into()
    });
    assert_eq!(together.unwrap(), "a: |\n  x\n# c\nd: 3\n  # e\n");
}

#[test]
fn only_what_differs_in_a_nested_value_is_written() {
    let before = "a:\n  b: 1 # c\n  d: [x]\n  e: 0\n";
    check(before, set("a", json!({"b": 1, "d": ["x", "z"]})), "a:\n  b: 1 # c\n  d: [x, z]\n");
}

#[test]
fn a_shared_value_is_overridden_locally() {
    check("a: &s\n  x: 1\nb: *s\n", set("b.x", json!(2)), "a: &s\n  x: 1\nb:\n  <<: *s\n  x: 2\n");
    check("a: &s {x: 1}\nb:\n  <<: *s\n", set("b.x", json!(2)), "a: &s {x: 1}\nb:\n  <<: *s\n  x: 2\n");
    check("a: &s\n- 1\nb: *s\n", append("b", json!(2)), "a: &s\n- 1\nb:\n- 1\n- 2\n");
    check("a: &s {x: 1, z: 2}\nb: *s\n", remove("b.x"), "a: &s {x: 1, z: 2}\nb: {z: 2}\n");
    check("a: &s 1\nb: *s\n", set("b", json!(2)), "a: &s 1\nb: 2\n");
}

#[test]
fn the_owner_of_a_shared_value_hands_its_anchor_to_the_next_user() {
    let shared = "a: &s # c\n  x: 1\nb: *s\nc: *s\n";
    check(shared, set("a.x", json!(2)), "a: # c\n  x: 2\nb: &s\n  x: 1\nc: *s\n");
    check(shared, remove("a"), "b: &s\n  x: 1\nc: *s\n");
    check("a: &s 1\nb: [*s, *s]\n", set("a", json!(2)), "a: 2\nb: [&s 1, *s]\n");
    check("a: &s [1]\nb:\n- *s\n", append("a", json!(2)), "a: [1, 2]\nb:\n- &s [1]\n");
    check("a: &s {x: 1}\nb: {<<: *s}\n", set("a.z", json!(2)), "a: {x: 1, z: 2}\nb: {<<: &s {x: 1}}\n");
    let renamed = spliced("a: &s x\nb: *s\n", |root| vec![Change::Rewrite(root.entries()[0].value.span(), "z".into())]);
    assert_eq!(renamed.unwrap(), "a: z\nb: &s x\n");
}

#[test]
fn an_anchor_stays_if_its_users_do_not_see_the_change() {
    check("a: &s {x: 1}\nb: {<<: *s, x: 3}\n", set("a.x", json!(2)), "a: &s {x: 2}\nb: {<<: *s, x: 3}\n");
}

#[test]
fn a_merge_is_written_out_when_one_of_its_keys_must_go() {
    check("a: &s {x: 1, z: 2}\nb:\n  <<: *s\n", remove("b.x"), "a: &s {x: 1, z: 2}\nb:\n  z: 2\n");
    let shared = "a: &s {x: 1}\nb: &t {z: 2}\nc:\n";
    check(&format!("{shared}  <<: *s\n  <<: *t\n"), remove("c.x"), &format!("{shared}  z: 2\n"));
}

#[test]
fn a_key_leaves_a_map_that_is_written_in_the_merge() {
    let before = "a:\n  <<: &s\n    x: 1\n    z: 2  # why\n";
    check(before, remove("a.x"), "a:\n  <<: &s\n    z: 2  # why\n");
    check(&format!("{before}b: *s\n"), remove("a.x"), "a:\n  <<:\n    z: 2  # why\nb: &s\n  x: 1\n  z: 2\n");
    check("a: {<<: [{x: 1, z: 2}, {<<: {x: 3, w: 4}}], x: 5}\n", remove("a.x"), "a: {<<: [{z: 2}, {<<: {w: 4}}]}\n");
}

#[test]
fn a_key_that_is_given_twice_goes_twice() {
    check("a: 1\nb: 2\na: 3\n", remove("a"), "b: 2\n");
}

#[test]
fn a_path_through_a_scalar_is_refused() {
    assert_eq!(
        spliced("a: text\n", |_| vec![set("a.b", json!(1))]),
        Err(SpliceError::Shape { line: 1, found: "a string" })
    );
}

#[test]
fn changes_by_span_are_made_together() {
    let result = spliced("a: [x, 'x', y, z]\nb:\n  - k: 1\n    l: 2\n", |root| {
        let items = root.get("a").unwrap().items();
        let k = &root.get("b").unwrap().items()[0].entries()[0].key;
        let rewrite = |node: &Node| Change::Rewrite(node.span(), "no".into());
        let mut changes = vec![rewrite(&items[0]), rewrite(&items[1]), rewrite(&root.entries()[1].key)];
        changes.extend([&items[2], &items[3], k].map(|node| Change::Drop(node.span())));
        changes
    });
    assert_eq!(result.unwrap(), "a: ['no', 'no']\n'no':\n  - l: 2\n");
}

#[test]
fn a_moved_entry_takes_its_comments_along() {
    let outside = "a:\n  x: 1\nb: # why\n  # note\n  - 2\n";
    let inside = "a:\n  x: 1\n  b: # why\n    # note\n    - 2\n";
    check(outside, Change::Move(path("b"), path("a.b")), inside);
    check(inside, Change::Move(path("a.b"), path("b")), outside);
}

#[test]
fn a_tag_goes_without_the_anchor_or_comment_beside_it() {
    check("a: &s !!str 1\n", set("a", json!(2)), "a: &s 2\n");
    check("a: !!str &s 1\n", set("a", json!(2)), "a: &s 2\n");
    check("a: [!!str  # why\n  1]\n", set("a.0", json!(2)), "a: [  # why\n  2]\n");
    check("a: !!null\nb: 1\n", set("a", json!(2)), "a: 2\nb: 1\n");
    check("{a: !!null , b: 1}\n", set("a", json!(2)), "{a: 2 , b: 1}\n");
}

#[test]
fn an_alias_is_rewritten_with_its_anchor_however_that_is_written() {
    let both = |root: &Node| root.items().iter().map(|item| Change::Rewrite(item.span(), "z".into())).collect();
    for (before, after) in [
        ("- &s !!str '2.0'\n- *s\n", "- &s 'z'\n- *s\n"),
        ("- !!str &s 2.0\n- *s\n", "- &s z\n- *s\n"),
        ("- &s |-\n  x\n- *s\n", "- z\n- z\n"),
    ] {
        assert_eq!(spliced(before, both).as_deref(), Ok(after));
    }
}
