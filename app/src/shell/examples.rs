//! The start screen's examples. Their files lie in `public/examples/`.

use tosca_core::Project;
use tosca_ide::starters;

pub struct Example {
    pub title: &'static str,
    pub about: &'static str,
    /// Where this is one of our orchestrators, a browser test gives the example to its parser.
    pub runs_on: &'static str,
    /// The first is the main one.
    files: &'static [(&'static str, &'static str)],
}

impl Example {
    pub fn open(&self) -> Project {
        Project::of_texts(starters::written(self.files))
    }
}

macro_rules! files {
    ($($path:literal)+) => { &[$(($path, include_str!(concat!("../../../public/examples/", $path)))),+] };
}

pub const EXAMPLES: &[Example] = &[
    Example {
        title: noted!("Web shop"),
        about: noted!("Three tiers behind a load balancer, from the normative types alone."),
        runs_on: "opera",
        files: files!("web-shop.yaml"),
    },
    Example {
        title: noted!("Media platform"),
        about: noted!("A system of real size: 19 servers on four networks, which opens on its overview."),
        runs_on: "opera",
        files: files!("media-platform.yaml"),
    },
    Example {
        title: noted!("Event pipeline"),
        about: noted!("Its own node and relationship types, imported from a second file."),
        runs_on: "opera",
        files: files!("event-pipeline.yaml" "pipeline-types.yaml"),
    },
    Example {
        title: noted!("Ticket service"),
        about: noted!("Containers on a cluster, with validation and count ranges."),
        runs_on: noted!("a processor of the final 2.0"),
        files: files!("ticket-service.yaml"),
    },
    Example {
        title: noted!("Wiki blueprint"),
        about: noted!("Nodes joined by relationships, with no ports between them."),
        runs_on: "Cloudify",
        files: files!("wiki-blueprint.yaml"),
    },
];

pub const ECOSYSTEMS: &[Example] = &[
    Example {
        title: noted!("SSH tasks"),
        about: noted!("A type library with a title line and a misfiled type."),
        runs_on: "AIOrchestra",
        files: files!("ssh-tasks.yaml"),
    },
    Example {
        title: noted!("Firewall VNF"),
        about: noted!("ETSI NFV: one function with two deployment flavours."),
        runs_on: "Tacker",
        files: files!("firewall-vnf.yaml" "firewall-types.yaml" "firewall-small.yaml" "firewall-redundant.yaml"),
    },
    Example {
        title: noted!("Campus slices"),
        about: noted!("Its types are missing, and can be written from their use."),
        runs_on: "XOS",
        files: files!("campus-slices.yaml"),
    },
    Example {
        title: noted!("Cloud plugin"),
        about: noted!("A plugin's types, to start a blueprint from."),
        runs_on: "Cloudify",
        files: files!("cloud-plugin.yaml"),
    },
    Example {
        title: noted!("Location as a host"),
        about: noted!("Software is hosted on the cloud itself."),
        runs_on: "Brooklyn",
        files: files!("location-host.yaml"),
    },
    Example {
        title: noted!("Location by relationship"),
        about: noted!("Stock machines, and a wire that says where."),
        runs_on: "Brooklyn",
        files: files!("location-relationship.yaml"),
    },
    Example {
        title: noted!("Location by policy"),
        about: noted!("Placement policies of both kinds."),
        runs_on: "Brooklyn",
        files: files!("location-policy.yaml"),
    },
];
