//! The starters. The browser tests give them to their orchestrators.

use tosca_ide::starters::STARTERS;

use crate::cli::Folder;

#[test]
fn the_command_writes_each_starter_and_it_is_clean_as_files_and_as_a_package() {
    let folder = Folder::new("");
    for starter in &STARTERS {
        let name = starter.name;
        assert_eq!(folder.run(&format!("new {name} {name}")).0, 0);
        let files = starter.files();
        files.iter().for_each(|(path, text)| assert_eq!(&folder.read(&format!("{name}/{path}")), text));
        assert_eq!(folder.run(&format!("export {name} --to csar --output {name}.csar")).0, 0);
        let package = format!("{name}.csar --orchestrator {}", starter.orchestrator);
        for target in [name, &format!("{name} --orchestrator none"), &package] {
            let (exit, out, _) = folder.run(&format!("check --strict {target}"));
            assert!(exit == 0 && out.contains(" 0 warnings"), "{target}: {out}");
        }
    }
}

#[test]
fn it_writes_nothing_where_one_of_the_files_is() {
    let folder = Folder::new("--- mine/types.yaml\nkeep");
    let (exit, _, error) = folder.run("new opera mine");
    assert!(exit == 2 && error.contains("types.yaml` is there already"), "{error}");
    assert_eq!(
        (folder.read("mine/types.yaml"), folder.path().join("mine/service.yaml").exists()),
        ("keep".into(), false)
    );
}
