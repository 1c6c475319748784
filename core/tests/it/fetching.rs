//! `tosca fetch`, against a server of the test's own.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use crate::cli::Folder;
use crate::support::*;

/// Every address is mirrored to it, with its host as the first folder.
struct Server {
    address: String,
    replies: Arc<Mutex<BTreeMap<String, String>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

fn reply(body: &str) -> String {
    format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

impl Server {
    /// An empty reply is never sent, and keeps the client waiting.
    fn new(replies: &[(&str, String)]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let replies = replies.iter().map(|(path, reply)| (format!("/{path}"), reply.clone())).collect();
        let server = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            replies: Arc::new(Mutex::new(replies)),
            requests: Arc::default(),
        };
        let (replies, requests) = (server.replies.clone(), server.requests.clone());
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let head: Vec<_> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                let path = head[0].split(' ').nth(1).unwrap().to_owned();
                let reply = replies.lock().unwrap().get(&path).cloned();
                requests.lock().unwrap().push(path);
                match reply
                    .as_deref()
                    .unwrap_or("HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
                {
                    "" => waiting.push(stream),
                    reply => _ = stream.write_all(reply.as_bytes()),
                }
            }
        });
        server
    }

    fn run(&self, folder: &Folder, line: &str) -> (i32, String, String) {
        let mirror =
            format!("https://={0}/ http://={0}/plain/ https://raw.githubusercontent.com/={0}/github/", self.address);
        folder.run_with("", line, &[("TOSCA_MIRROR", &mirror)])
    }

    fn taken_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn template(imports: &str) -> String {
    file(
        "1_3",
        &format!("imports: [{imports}]\ntopology_template: {{ node_templates: {{ q: {{ type: acme.Queue }} }} }}"),
    )
}

const QUEUE: &str = "https://types.example/v1/queue.yaml";

fn two_libraries() -> Server {
    let queue = file("1_3", "imports: [../base.yaml]\nnode_types: { acme.Queue: { derived_from: acme.Base } }");
    let base = file("1_3", "node_types: { acme.Base: { derived_from: tosca.nodes.Root } }");
    Server::new(&[("types.example/v1/queue.yaml", reply(&queue)), ("types.example/base.yaml", reply(&base))])
}

#[test]
fn what_is_fetched_at_any_depth_is_read_by_every_command_and_none_of_those_asks_a_server() {
    let (server, folder) = (two_libraries(), Folder::new(&template(QUEUE)));
    let (status, out, _) = server.run(&folder, "check main.yaml");
    assert!(status == 1 && out.contains("fetch it with `tosca fetch`"), "{out}");
    assert_eq!(server.taken_requests(), [""; 0]);

    let progress = format!("fetching {QUEUE}\nfetching https://types.example/base.yaml\n");
    assert_eq!(server.run(&folder, "fetch ."), (0, "2 files fetched\n".into(), progress));
    assert_eq!(server.taken_requests().len(), 2);
    assert_eq!(server.run(&folder, "check --strict main.yaml").1, "1 file: 0 errors, 0 warnings\n");
    assert_eq!(folder.json("export main.yaml --to json")["nodes"][0]["ancestors"][0], "acme.Base");
    assert_eq!(server.run(&folder, "fetch main.yaml").1, "0 files fetched\n");
    assert_eq!(server.taken_requests(), [""; 0]);
    assert_eq!(server.run(&folder, "fetch main.yaml --refresh").1, "2 files fetched\n");
}

#[test]
fn the_cache_is_never_changed_converted_or_packed() {
    let (server, folder) = (two_libraries(), Folder::new(&template(QUEUE)));
    server.run(&folder, "fetch main.yaml");
    let (status, _, err) =
        folder.run(r#"edit main.yaml --write --op {"op": "rename", "item": {"node_type": "acme.Queue"}, "to": "X"}"#);
    assert!(status == 1 && err.contains("is a fetched library"), "{err}");
    let (status, out, err) = folder.run("convert main.yaml --to tosca_2_0");
    assert!(status == 0 && out.contains(QUEUE), "{err}");
    assert_eq!(folder.run("export main.yaml --to csar --output out.csar").0, 0);
    let archive = zip::ZipArchive::new(fs::File::open(folder.path().join("out.csar")).unwrap()).unwrap();
    assert_eq!(archive.file_names().filter(|name| name.ends_with(".yaml")).collect::<Vec<_>>(), ["main.yaml"]);
    assert_eq!(server.run(&folder, "check out.csar").0, 0);
}

#[test]
fn a_repository_the_catalogue_and_a_page_on_github_each_give_an_address() {
    let server = Server::new(&[]);
    let tosca = file(
        "1_3",
        "repositories: { acme: 'https://types.example/v1' }\nimports:\n  - { file: queue.yaml, repository: acme }\n  - https://github.com/acme/types/blob/main/t.yaml\n  - nowhere.yaml",
    );
    let alien = file("alien_dsl_2_0_0", "imports: ['yorc-types:1.1.0']");
    let blueprint = file("cloudify_dsl_1_4", "imports: ['plugin:cloudify-aws-plugin']");
    let folder = Folder::new(&format!("{tosca}--- n.yaml\n{alien}--- o.yaml\n{blueprint}"));
    let (status, out, err) = server.run(&folder, "fetch .");
    assert_eq!((status, &*out), (1, "0 files fetched, 4 failed\n"));
    assert!(
        err.contains("queue.yaml: the server answered 404")
            && err.contains("`nowhere.yaml` is missing, and no address"),
        "{err}"
    );
    let expected = [
        "/types.example/v1/queue.yaml",
        "/github/acme/types/main/t.yaml",
        "/github/ystia/yorc/v4.3.0/data/tosca/yorc-types.yml",
        "/github/cloudify-cosmo/cloudify-aws-plugin/master/plugin_1_4.yaml",
    ];
    assert_eq!(server.taken_requests(), expected);
}

#[test]
fn nothing_is_kept_of_a_reply_that_is_not_the_whole_library() {
    let library = file("1_3", "node_types: { acme.Queue: {} }");
    let cases = [
        (reply(&format!("\n<!DOCTYPE html>\n<pre>\n{library}</pre>")), "a web page"),
        (reply(r#"{"message": "Not Found"}"#), "is not TOSCA"),
        (reply(""), "is not TOSCA"),
        (reply(&library).replace("{} }\n", ""), "cannot fetch"),
        (reply(&(library.clone() + &"#".repeat(tosca_syntax::source::limits::FILE_BYTES))), "larger than the limit"),
        (String::new(), "did not arrive within 2 s"),
    ];
    for (reply, words) in cases {
        let (server, folder) = (Server::new(&[("types.example/v1/queue.yaml", reply)]), Folder::new(&template(QUEUE)));
        let patience = if words.contains("within") { 2 } else { 60 };
        let (status, _, err) = server.run(&folder, &format!("fetch main.yaml --vendor --timeout {patience}"));
        assert!(status == 1 && err.contains(words), "{words}: {err}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{words}");
    }
}

#[test]
fn a_fetched_file_reads_none_of_the_users() {
    let folder =
        Folder::new(&format!("{}--- private.yaml\n{}", template(QUEUE), file("1_3", "node_types: { acme.Queue: {} }")));
    let private = folder.path().join("private.yaml");
    let imports = format!("imports: [private.yaml, ../../../../private.yaml, '{0}', 'file://{0}']", private.display());
    let server = Server::new(&[("types.example/v1/queue.yaml", reply(&file("1_3", &imports)))]);
    server.run(&folder, "fetch main.yaml");
    let found = folder.json("check main.yaml --format json")["files"][0]["diagnostics"].clone();
    assert_eq!(found.as_array().unwrap().iter().map(|found| &found["code"]).collect::<Vec<_>>(), ["missing-import"; 4]);
}

#[test]
fn what_came_over_http_does_not_answer_for_https() {
    let server =
        Server::new(&[("plain/types.example/v1/queue.yaml", reply(&file("1_3", "node_types: { acme.Queue: {} }")))]);
    let folder =
        Folder::new(&format!("{}--- plain.yaml\n{}", template(QUEUE), template(&QUEUE.replace("https", "http"))));
    assert_eq!(server.run(&folder, "fetch plain.yaml").0, 0);
    assert_eq!([folder.run("check plain.yaml").0, folder.run("check main.yaml").0], [0, 1]);
}

#[test]
fn a_proxy_is_asked_in_the_servers_place() {
    let (proxy, folder) = (Server::new(&[]), Folder::new(&template("https://127.0.0.1:1/queue.yaml")));
    assert_eq!(folder.run_with("", "fetch main.yaml", &[("HTTPS_PROXY", &proxy.address)]).0, 1);
    assert_eq!(proxy.taken_requests(), ["127.0.0.1:1"]);
    assert_eq!(folder.run_with("", "fetch main.yaml", &[("TOSCA_MIRROR", "https://")]).0, 2);
}

#[test]
fn a_vendored_project_needs_no_cache_and_its_digests_are_held_against_it() {
    let server = two_libraries();
    let folder = Folder::new(&format!("--- tosca.toml\n--- app/main.yaml\n{}", template(QUEUE)));
    assert_eq!(server.run(&folder, "fetch app --vendor").1, "2 files fetched, 2 put in the project\n");
    fs::remove_dir_all(folder.path().join(".cache")).unwrap();
    assert_eq!(folder.run_in("app", "check --strict main.yaml").1, "1 file: 0 errors, 0 warnings\n");
    let digests = folder.read("imports/SHA256SUMS");
    assert_eq!(
        digests.lines().map(|line| &line[64..]).collect::<Vec<_>>(),
        ["  types.example/base.yaml", "  types.example/v1/queue.yaml"]
    );
    assert_eq!(server.run(&folder, "fetch app --vendor").1, "0 files fetched, 0 put in the project\n");

    let base = folder.path().join("imports/types.example/base.yaml");
    let changed = folder.read("imports/types.example/base.yaml") + "# changed\n";
    fs::write(&base, &changed).unwrap();
    let (status, _, err) = server.run(&folder, "fetch app --vendor");
    assert!(status == 1 && err.contains("base.yaml` does not have the digest"), "{err}");
    fs::remove_file(&base).unwrap();
    server.replies.lock().unwrap().insert("/types.example/base.yaml".into(), reply(&changed));
    assert_eq!(server.run(&folder, "fetch app --vendor").0, 1);
    assert!(!base.exists() && folder.read("imports/SHA256SUMS") == digests);
}

#[test]
fn no_command_changes_a_vendored_copy() {
    let queue = file(
        "1_3",
        "node_types: { acme.Queue: { derived_from: tosca.nodes.Root, properties: { a: { type: string, default: 1 } } } }",
    );
    let server = Server::new(&[("types.example/v1/queue.yaml", reply(&queue))]);
    let copy = "imports/types.example/v1/queue.yaml";
    let folder = Folder::new(&format!("{}--- by-path.yaml\n{}", template(QUEUE), template(copy)));
    server.run(&folder, "fetch main.yaml --vendor");
    for main in ["main.yaml", "by-path.yaml"] {
        folder.run(&format!("fix {main} --write"));
        let rename = r#"{"op": "rename", "item": {"node_type": "acme.Queue"}, "to": "X"}"#;
        assert_eq!(folder.run(&format!("edit {main} --write --op {rename}")).0, 1);
        assert_eq!(folder.read(copy), queue);
    }
}
