//! The types of a host page's libraries in the palette, and what the host is told of a field.

use serde_json::json;
use tosca_analysis::model::Item;
use tosca_core::{Op, Project};
use tosca_ide::forms::{self, Control, Field};
use tosca_ide::host_types::{LibraryTypes, TypeLook};
use tosca_ide::{add_nodes, vocabulary};

use crate::support::{file, nodes, open};

fn with_libraries(main: &str) -> Project {
    let base = file("1_3", "node_types: { acme.Base: { derived_from: SoftwareComponent } }");
    let cache = file("1_3", "imports: [base.yaml]\nnode_types: { acme.Cache: { derived_from: acme.Base } }");
    let blueprint = "tosca_definitions_version: cloudify_dsl_1_3\nnode_types: { acme.Foreign: {} }\n".to_owned();
    let files =
        [("acme/base.yaml", base), ("acme/cache.yaml", cache), ("plugin.yaml", blueprint), ("bad.yaml", "[".into())];
    let mut project = open(main);
    project.update(|store, _| store.set_libraries(&files.map(|(path, text)| (path.into(), text.into()))));
    project
}

/// The host's types, each as `heading/label`.
fn offered(project: &Project, looks: &[(String, TypeLook)]) -> Vec<String> {
    let groups = LibraryTypes::of(project.topology()).palette(project.topology(), looks);
    let entries = groups.iter().flat_map(|group| group.types.iter().map(move |entry| (&group.title, entry)));
    entries
        .filter(|(_, entry)| entry.name.contains("acme"))
        .map(|(title, entry)| format!("{title}/{}", entry.label))
        .collect()
}

#[test]
fn a_type_is_offered_once_and_in_the_same_place_before_and_after_its_import() {
    let look =
        TypeLook { label: Some("Zwischenspeicher".into()), category: Some("Daten".into()), ..TypeLook::default() };
    let looks = [("acme.Cache".to_owned(), look)];
    let mut project = with_libraries(&nodes("vm: { type: Compute }"));
    let before = offered(&project, &looks);
    assert_eq!(before, ["Daten/Zwischenspeicher", "base.yaml/Base"]);
    let library = LibraryTypes::of(project.topology());
    let hosting = library
        .with_type(project.topology(), "acme.Cache", |topology| add_nodes::hosting(topology, "acme.Cache", "vm"));
    assert_eq!(hosting.unwrap().requirement, "host");
    let import = library.importing(project.topology(), "acme.Cache").unwrap();
    project.apply(&[import, Op::AddNode { name: "cache".into(), type_name: "acme.Cache".into() }]).unwrap();
    assert!(project.text().contains("- acme/cache.yaml\n") && library.are_for(project.topology()));
    assert_eq!(offered(&project, &looks), before);
    assert!(["acme.Cache", "acme.Base"].iter().all(|name| library.importing(project.topology(), name).is_none()));
}

#[test]
fn a_library_under_a_prefix_or_a_type_that_is_defined_here_is_not_offered_again() {
    let prefixed = with_libraries(&file("1_3", "imports: [{ file: acme/cache.yaml, namespace_prefix: a }]"));
    assert_eq!(offered(&prefixed, &[]).len(), 2);
    let own = with_libraries(&file("1_3", "node_types: { acme.Cache: { derived_from: Root } }"));
    assert_eq!(offered(&own, &[]), ["base.yaml/Base", "In this file/Cache"]);
}

#[test]
fn a_host_is_asked_about_plain_values_and_is_told_no_secret() {
    let project = open(&nodes("db: { type: Database, properties: { name: a, user: b, password: c } }"));
    let form = forms::form(project.topology(), &Item::node("db")).unwrap();
    let group = &form.children[0];
    let asked: Vec<_> =
        group.children.iter().filter_map(|field| forms::choice_request(project.topology(), group, field)).collect();
    assert_eq!(asked.iter().map(|request| &*request.name).collect::<Vec<_>>(), ["name", "port", "user"]);
    let expected = json!({"item": {"node": "db"}, "type": "Database", "path": ["properties", "name"], "name": "name", "values": {"user": "b"}});
    assert_eq!(serde_json::to_value(&asked[0]).unwrap(), expected);
}

#[test]
fn every_term_that_a_form_shows_as_a_word_can_be_translated() {
    fn nouns(field: &Field, found: &mut Vec<String>) {
        found.extend(field.adder.iter().map(|adder| adder.noun.clone()));
        field.children.iter().for_each(|child| nouns(child, found));
    }
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/examples");
    let read =
        |entry: std::fs::DirEntry| (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap());
    let files: Vec<_> = std::fs::read_dir(examples).unwrap().map(|entry| read(entry.unwrap())).collect();
    let mut found = Vec::new();
    for (main, _) in &files {
        let project = Project::open(files.clone(), main);
        let graph = project.topology().graph;
        let parts = tosca_analysis::model::Part::ALL
            .into_iter()
            .flat_map(|part| graph.parts(part).take(5).map(move |name| Item::Part(part, name.to_string())));
        let types = graph.types.ids().map(|id| graph.type_item(id));
        for item in parts.chain(types).chain([Item::File, Item::Substitution]) {
            let Some(form) = forms::form(project.topology(), &item) else { continue };
            let sections = form.children.iter().filter(|field| field.control == Control::Group);
            found.extend(sections.map(|section| section.name.replace('_', " ")).chain([item.noun()]));
            nouns(&form, &mut found);
        }
    }
    assert!(found.len() > 100);
    let unknown: std::collections::BTreeSet<_> =
        found.into_iter().filter(|term| !vocabulary::TERMS.contains(&&**term)).collect();
    assert_eq!(unknown, Default::default());
}
