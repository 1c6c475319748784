//! Copying, cutting and pasting nodes. A cut and a paste together are a move: the nodes come back with their wires,
//! groups and comments.

use std::sync::Arc;

use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::dialect::Document;
use tosca_analysis::graph::GraphNode;
use tosca_analysis::model::Item;
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::source::Source;
use tosca_syntax::yaml::{Excerpt, Value};

use crate::operations::{self, CutLink, Fragment, Op, Texts, Wires};
use crate::{Draft, Edit, Effect};

/// Nodes that have been cut and not yet pasted.
pub struct Cut {
    /// What went to the clipboard.
    yaml: String,
    /// The topology that they came from.
    main: String,
    cut_links: Vec<CutLink>,
    files: Vec<CutFile>,
}

struct CutFile {
    path: String,
    before: Source,
    after: Source,
}

impl Cut {
    /// Whether it gave this text. A system's clipboard may change its line ends.
    pub fn gave(&self, yaml: &str) -> bool {
        self.yaml.lines().eq(yaml.lines())
    }

    /// Whether the nodes came from the snapshot's main topology.
    pub fn is_from(&self, snapshot: &Snapshot) -> bool {
        self.main == snapshot.config().main
    }
}

/// These nodes as YAML that `paste_nodes` takes, with their comments, and with their aliases written out.
pub fn copy(topology: Topology<'_>, names: &[String]) -> String {
    let written = |node: &GraphNode| {
        let (document, path) = topology.graph.home(&Item::node(node.name()))?;
        Some(Excerpt::with_comments(&document.source, document.root.as_ref()?, &path)?.text)
    };
    let plain =
        |node: &GraphNode| Value::map([(node.name().as_str(), Value::of(&node.template.body))]).to_yaml() + "\n";
    let nodes = topology.graph.nodes.iter().filter(|node| names.iter().any(|name| node.name() == name));
    nodes.map(|node| written(node).unwrap_or_else(|| plain(node))).collect()
}

/// Removes nodes with the comments that [`copy`] takes along.
pub fn cut(snapshot: &Snapshot, names: &[String]) -> Result<Edit, Refusal> {
    snapshot.require_tosca()?;
    let topology = snapshot.main();
    let homes: Vec<_> = names.iter().filter_map(|name| topology.graph.home(&Item::node(name))).collect();
    let without_comments = |document: &Arc<Document>| {
        let own = homes.iter().filter(|(home, _)| home.file == document.file);
        let paths: Vec<_> = own.map(|(_, path)| path.clone()).collect();
        let root = document.root.as_ref().filter(|_| !paths.is_empty())?;
        Some((document.path.clone(), Excerpt::take_comments(&document.source, root, &paths)?))
    };
    let mut draft = Draft::new(snapshot);
    draft.push(snapshot.sources().own().filter_map(without_comments).collect::<Texts>());
    let removals: Vec<_> = names.iter().map(|node| Op::RemoveNode { node: node.clone() }).collect();
    let removal = operations::perform(&draft.snapshot(), &removals)?;
    draft.push(removal);
    let edit = draft.finish();

    let files = snapshot.sources().own().filter_map(|document| {
        let after = edit.files.get(&document.path)?.as_ref()?.decoded().ok()?;
        Some(CutFile { path: document.path.clone(), before: document.source.clone(), after })
    });
    let cut = Cut {
        yaml: copy(topology, names),
        main: snapshot.config().main.clone(),
        cut_links: operations::cut_links(topology.graph, names),
        files: files.collect(),
    };
    Ok(edit.with_effect(Effect::Cut(Some(Arc::new(cut)))))
}

/// Each node's name in the text, and the one that pasting would give it. `None` if the text is not node templates.
pub fn pasted_names(topology: Topology<'_>, yaml: &str) -> Option<Vec<(String, String)>> {
    Some(Fragment::new(topology.graph, yaml).ok()?.names.into_iter().collect())
}

/// Adds the nodes of a text. If it is that of the `cut`, they get their wires and memberships back. The list says
/// which of those could not be put back, for people.
pub fn paste(snapshot: &Snapshot, yaml: &str, cut: Option<&Cut>) -> Result<(Edit, Vec<String>), Refusal> {
    snapshot.require_tosca()?;
    let graph = snapshot.main().graph;
    let fragment = Fragment::new(graph, yaml)?;
    let Some(cut) = cut.filter(|cut| cut.gave(yaml)) else {
        return Ok((fragment.add_to(graph, Wires::OfNewNodes)?.into(), Vec::new()));
    };
    let keeps_names = fragment.names.iter().all(|(old, new)| old == new);
    let is_untouched = |file: &CutFile| snapshot.source(&file.path).as_ref() == Some(&file.after);
    let mut draft = Draft::new(snapshot);
    let mut left_out = Vec::new();
    if cut.is_from(snapshot) && keeps_names && cut.files.iter().all(is_untouched) {
        draft.push(cut.files.iter().map(|file| (file.path.clone(), file.before.clone())).collect::<Texts>());
    } else {
        draft.push(fragment.add_to(graph, Wires::All)?);
        for cut_link in &cut.cut_links {
            let name = fragment.names.get(&cut_link.node).filter(|_| cut.is_from(snapshot));
            match name.and_then(|name| cut_link.restore(draft.snapshot().main().graph, name)) {
                Some(texts) => _ = draft.push(texts),
                None => left_out.push(cut_link.describe()),
            }
        }
    }
    Ok((draft.finish().with_effect(Effect::Cut(None)), left_out))
}
