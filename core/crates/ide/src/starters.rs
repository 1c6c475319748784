//! The text that new projects and files start with. The starters' files lie in this crate's `starters/`.

use tosca_analysis::dialect::{VERSION_KEY, etsi_text};
use tosca_analysis::files::SETTINGS;
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::source::path;
use tosca_syntax::yaml::Value;

/// Each path with its text. The first is the main file.
pub type NewFiles = Vec<(String, String)>;

const ETSI_TYPES: &str = "etsi_nfv_sol001_vnfd_types.yaml";

/// A small project that an orchestrator takes as it is.
pub struct Starter {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub orchestrator: &'static str,
    files: &'static [(&'static str, &'static str)],
}

macro_rules! files {
    ($folder:literal: $($path:literal)+) => {
        &[$(($path, include_str!(concat!("../starters/", $folder, "/", $path)))),+]
    };
}

pub const STARTERS: [Starter; 4] = [
    Starter {
        name: "opera",
        title: noted!("A service on this machine"),
        about: noted!("Two nodes with Ansible playbooks, to deploy with opera."),
        orchestrator: "opera",
        files: files!("opera": "service.yaml" "types.yaml"
            "playbooks/create_folder.yaml" "playbooks/delete_folder.yaml"
            "playbooks/create_page.yaml" "playbooks/delete_page.yaml"),
    },
    Starter {
        name: "containers",
        title: noted!("Containers"),
        about: noted!("A web service, a database and a cache, as Compose has them, for opera."),
        orchestrator: "opera",
        files: files!("containers": "service.yaml" "types.yaml"
            "playbooks/create_container.yaml" "playbooks/delete_container.yaml" "playbooks/create_volume.yaml"
            "playbooks/create_network.yaml" "playbooks/delete_network.yaml"),
    },
    Starter {
        name: "vnf",
        title: noted!("A network function"),
        about: noted!("An ETSI SOL004 package with a flavour and scaling, for Tacker."),
        orchestrator: "tacker",
        files: files!("vnf": "Definitions/vnfd.yaml" "Definitions/flavour_simple.yaml" "Definitions/types.yaml"
            "Files/ChangeLog.txt" "TOSCA-Metadata/TOSCA.meta" "vnfd.mf"),
    },
    Starter {
        name: "cloudify",
        title: noted!("A Cloudify blueprint"),
        about: noted!("A page on a web server, from the base types."),
        orchestrator: "cloudify",
        files: files!("cloudify": "blueprint.yaml" "scripts/create.sh"),
    },
];

impl Starter {
    pub fn files(&self) -> NewFiles {
        let mut files = written(self.files);
        files.push((SETTINGS.into(), format!("orchestrator = \"{}\"\n", self.orchestrator)));
        files
    }
}

/// These files, and ETSI's types beside the main one if it imports them.
pub fn written(files: &[(&str, &str)]) -> NewFiles {
    let importer = files.first().filter(|(_, text)| text.contains(ETSI_TYPES));
    let etsi = importer.map(|(main, _)| (path::join(path::folder(main), ETSI_TYPES), etsi_text("2.6.1")));
    files.iter().map(|(path, text)| ((*path).into(), (*text).into())).chain(etsi).collect()
}

/// The versions that an empty template can have, each with its title. The first is the usual one.
pub const VERSIONS: [(&str, &str); 11] = [
    ("tosca_simple_yaml_1_3", "TOSCA 1.3"),
    ("tosca_2_0", "TOSCA 2.0"),
    ("tosca_simple_yaml_1_2", "TOSCA 1.2"),
    ("tosca_simple_yaml_1_1", "TOSCA 1.1"),
    ("tosca_simple_yaml_1_0", "TOSCA 1.0"),
    ("cloudify_dsl_1_5", "Cloudify DSL 1.5"),
    ("cloudify_dsl_1_4", "Cloudify DSL 1.4"),
    ("cloudify_dsl_1_3", "Cloudify DSL 1.3"),
    ("cloudify_dsl_1_2", "Cloudify DSL 1.2"),
    ("cloudify_dsl_1_1", "Cloudify DSL 1.1"),
    ("cloudify_dsl_1_0", "Cloudify DSL 1.0"),
];

/// A template without nodes.
pub fn empty(version: &str) -> NewFiles {
    let (path, rest) = match version {
        "tosca_2_0" => ("service.yaml", "imports:\n  - profile: org.oasis-open.simple:2.0\n\nservice_template:\n  "),
        _ if version.starts_with("cloudify") => ("blueprint.yaml", "imports:\n  - cloudify/types/types.yaml\n\n"),
        _ => ("service.yaml", "topology_template:\n  "),
    };
    vec![(path.into(), format!("{VERSION_KEY}: {version}\n\n{rest}node_templates: {{}}\n"))]
}

/// A new YAML file is of the main file's version. Any other is empty.
pub fn new_file_text(topology: Topology<'_>, path: &str) -> String {
    let root = topology.graph.types.sources.main().root.as_ref().filter(|_| path::is_yaml(path));
    let version = root.and_then(|root| root.get(VERSION_KEY)?.text());
    version.map_or_else(String::new, |version| {
        format!("{}\n", Value::map([(VERSION_KEY, version.into())]).to_yaml().trim_end())
    })
}

/// The path and text of a new file that imports the main one, and has no nodes yet.
pub fn new_topology(snapshot: &Snapshot) -> (String, String) {
    let main = snapshot.sources().main();
    let names = std::iter::once("topology.yaml".into()).chain((2..).map(|number| format!("topology-{number}.yaml")));
    let mut paths = names.map(|name: String| path::join(path::folder(&main.path), &name));
    let path = paths.find(|path| !snapshot.store().exists(path)).unwrap_or_default();
    let (head, nodes) = main.new_importer();
    (path, format!("{}\n\n{}\n", head.to_yaml().trim_end(), nodes.to_yaml().trim_end()))
}
