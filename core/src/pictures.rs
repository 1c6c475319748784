//! A topology for a document: as one picture, or as a page with its pictures and tables.

use std::fmt::Write;

use tosca_diagram::overlays;
use tosca_diagram::picture::{Annotations, Picture, picture};
use tosca_diagram::svg::{escaped, svg};
use tosca_diagram::views::{Filter, View};
use tosca_ide::tables::{self, Table};
use tosca_syntax::source::path::file_name;

use crate::Project;

/// With its groups and policies, and with each node's wave of deployment if that is asked for.
pub fn picture_of(project: &Project, filter: &Filter, has_waves: bool) -> Picture {
    let topology = project.topology();
    let scene = project.fresh_scene(filter);
    let coverings = if filter.workflow.is_some() { Vec::new() } else { overlays::coverings(topology) };
    let mut annotations = Annotations::of(&scene, coverings);
    if has_waves {
        annotations.overlay = overlays::waves(topology, None);
    }
    picture(&scene, &annotations)
}

const STYLE: &str = "body{font:15px/1.5 Inter,system-ui,sans-serif;color:#1a2030;max-width:1400px;margin:2em auto;padding:0 1.5em}\
h2{margin-top:2em;border-bottom:1px solid #e0e4eb}p{max-width:50em;white-space:pre-line}\
figure{margin:0;break-inside:avoid}svg{max-width:100%;height:auto}\
table{border-collapse:collapse;font-size:13px;width:100%}\
th,td{border-bottom:1px solid #e0e4eb;padding:5px 14px 5px 0;text-align:left;vertical-align:top;min-width:4em}\
td:last-child{overflow-wrap:anywhere}thead th{color:#5b6579}";

fn table(Table { columns, rows }: &Table) -> String {
    let head: String = columns.iter().map(|name| format!("<th scope=\"col\">{name}</th>")).collect();
    let cell = |(index, text): (usize, &String)| match index {
        0 => format!("<th scope=\"row\">{}</th>", escaped(text)),
        _ => format!("<td>{}</td>", escaped(text)),
    };
    let body: String =
        rows.iter().map(|row| format!("<tr>{}</tr>\n", row.iter().enumerate().map(cell).collect::<String>())).collect();
    format!("<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>")
}

/// One page that needs no other file, runs no script and holds no secret.
pub fn html(project: &Project) -> String {
    let topology = project.topology();
    let graph = topology.graph;
    let mut figures = Vec::new();
    if View::first_for(graph) == View::Overview {
        figures.push(("Overview".to_owned(), Filter::of(View::Overview), false));
    }
    if !graph.nodes.is_empty() {
        figures.push(("Topology".into(), Filter::default(), false));
    }
    if (0..graph.nodes.len()).any(|node| graph.host(node).is_some()) {
        figures.push(("Hosting".into(), Filter::of(View::Nested), false));
    }
    if graph.waves().len() > 1 {
        figures.push(("Deployment order".into(), Filter::default(), true));
    }
    for workflow in graph.workflows().filter(|workflow| !workflow.steps.is_empty()) {
        let mut filter = Filter::default();
        filter.show_workflow(graph, Some(&workflow.name));
        figures.push((format!("Workflow {}", workflow.name), filter, false));
    }

    let title = escaped(file_name(project.main()));
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n</head>\n<body>\n<main>\n<h1>{title}</h1>\n"
    );
    let description = topology.sources().main().root.as_ref().and_then(|root| root.get("description")?.text());
    description.into_iter().for_each(|text| _ = writeln!(page, "<p>{}</p>", escaped(text)));
    for (heading, filter, has_waves) in figures {
        let drawing = svg(&picture_of(project, &filter, has_waves));
        _ = writeln!(page, "<h2>{}</h2>\n<figure>\n{drawing}</figure>", escaped(&heading));
    }
    let all = [
        ("Inputs", tables::inputs(topology)),
        ("Nodes", tables::nodes(topology)),
        ("Policies", tables::policies(topology)),
    ];
    for (heading, one) in all.iter().filter(|(_, table)| !table.rows.is_empty()) {
        _ = writeln!(page, "<h2>{heading}</h2>\n{}", table(one));
    }
    page + "</main>\n</body>\n</html>\n"
}
