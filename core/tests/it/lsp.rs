//! `tosca lsp`, as an editor talks to it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::cli::Folder;
use crate::support::{file, nodes};

struct Editor {
    folder: Folder,
    server: Child,
    heard: BufReader<ChildStdout>,
    /// Each file's diagnostics as they came.
    published: Vec<(String, Value)>,
    version: i32,
}

impl Editor {
    fn new(fixture: &str, encoding: &str) -> Self {
        let folder = Folder::new(fixture);
        let mut command = Command::new(env!("CARGO_BIN_EXE_tosca"));
        command.arg("lsp").env("TOSCA_CACHE", folder.path().join(".cache"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let heard = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { folder, server, heard, published: Vec::new(), version: 0 };
        let said = editor.ask("initialize", json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
        assert_eq!(said["capabilities"]["positionEncoding"], encoding);
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, path: &str) -> String {
        format!("file://{}/{}", self.folder.path().display(), path.replace(' ', "%20"))
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// The answer, if the next message is one. An error is its message.
    fn hear(&mut self) -> Option<Value> {
        match Message::read(&mut self.heard).unwrap().unwrap() {
            Message::Response(response) => {
                return Some(response.response_result.unwrap_or_else(|error| error.message.into()));
            }
            Message::Notification(told) => {
                self.published.push((told.params["uri"].as_str().unwrap().into(), told.params["diagnostics"].clone()))
            }
            Message::Request(_) => {}
        }
        None
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        std::iter::repeat_with(|| self.hear()).flatten().next().unwrap()
    }

    /// Waits for the next diagnostics of a file.
    fn problems(&mut self, path: &str) -> Vec<Value> {
        loop {
            match self.published.iter().position(|(uri, _)| *uri == self.uri(path)) {
                Some(index) => return self.published.remove(index).1.as_array().unwrap().clone(),
                None => _ = self.hear(),
            }
        }
    }

    fn codes(&mut self, path: &str) -> Vec<Value> {
        self.problems(path).iter().map(|found| found["code"].clone()).collect()
    }

    fn open(&mut self, path: &str) {
        let document =
            json!({"uri": self.uri(path), "languageId": "yaml", "version": 0, "text": self.folder.read(path)});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, path: &str, text: &str) {
        self.version += 1;
        let document = json!({"uri": self.uri(path), "version": self.version});
        self.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
    }

    fn at(&mut self, method: &str, path: &str, [line, character]: [u32; 2], more: Value) -> Value {
        let position = json!({"line": line, "character": character});
        let mut params = json!({"textDocument": {"uri": self.uri(path)}, "position": position, "range": {"start": position, "end": position}});
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// A file of ASCII with the edits of a workspace edit made.
    fn edited(&self, path: &str, edit: &Value) -> String {
        let mut text = self.folder.read(path);
        for edit in edit["changes"][self.uri(path)].as_array().unwrap().iter().rev() {
            let [start, end] = ["start", "end"].map(|end| {
                let [line, character] =
                    ["line", "character"].map(|key| edit["range"][end][key].as_u64().unwrap() as usize);
                text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + character
            });
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        text
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.stdin.take();
        _ = self.server.wait();
    }
}

fn app(name: &str, import: &str) -> String {
    file(
        "1_3",
        &format!(
            "imports: [{import}]\ntopology_template:\n  node_templates:\n    {name}:\n      type: shop.Cart\n      properties: {{ size: 2 }}"
        ),
    )
}

fn repository() -> String {
    let types = file(
        "1_3",
        "node_types:\n  shop.Cart:\n    derived_from: tosca.nodes.Root\n    description: '![](http://x)'\n    properties:\n      size: { type: integer }",
    );
    format!(
        "{}--- types.yaml\n{types}--- my apps/b.yaml\n{}--- tosca.toml\n--- site.yml\n- hosts: all\n",
        app("a", "types.yaml"),
        app("b", "../types.yaml")
    )
}

#[test]
fn positions_are_counted_as_the_editor_asks() {
    for (encoding, column) in [("utf-8", 18), ("utf-16", 16), ("utf-32", 15)] {
        let mut editor = Editor::new(&nodes("🦀: { type: Compte }").replace('\n', "\r\n"), encoding);
        editor.open("main.yaml");
        assert_eq!(editor.problems("main.yaml")[0]["range"]["start"], json!({"line": 3, "character": column}));
        let fixes = |editor: &mut Editor, column| {
            editor.at("codeAction", "main.yaml", [3, column], json!({"context": {"diagnostics": []}}))
        };
        assert_eq!(
            (fixes(&mut editor, column - 1), &fixes(&mut editor, column)[0]["title"]),
            (json!([]), &json!("Change to `Compute`"))
        );
    }
}

#[test]
fn it_follows_unsaved_texts_and_the_disk() {
    let mut editor = Editor::new(&repository(), "utf-16");
    editor.open("main.yaml");
    assert_eq!(editor.codes("main.yaml"), [""; 0]);
    let renamed = editor.folder.read("types.yaml").replace("size:", "capacity:");
    editor.open("types.yaml");
    editor.change("types.yaml", &renamed);
    assert!(editor.codes("main.yaml").contains(&json!("unknown-property")));
    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("types.yaml")}}));
    assert_eq!(editor.codes("main.yaml"), [""; 0]);
    let replace = |editor: &Editor, path: &str, text: &str| {
        std::fs::write(editor.folder.path().join("new"), text).unwrap();
        std::fs::rename(editor.folder.path().join("new"), editor.folder.path().join(path)).unwrap();
    };
    replace(&editor, "types.yaml", &renamed);
    assert_eq!(editor.codes("main.yaml").len(), 2);
    replace(&editor, "tosca.toml", "severity.unknown-property = 'off'");
    assert_eq!(editor.codes("main.yaml").len(), 1);
}

#[test]
fn it_is_silent_on_other_yaml_and_ends_when_it_is_told_to() {
    let mut editor = Editor::new(&repository(), "utf-16");
    editor.open("site.yml");
    for method in ["hover", "completion", "documentSymbol"] {
        assert_eq!(editor.at(method, "site.yml", [0, 3], Value::Null), Value::Null);
    }
    assert_eq!(editor.ask("textDocument/hover", json!({})), "missing field `textDocument`");
    assert_eq!((editor.ask("shutdown", Value::Null), editor.published.len()), (Value::Null, 0));
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_name_is_explained_and_found_across_the_repository() {
    let mut editor = Editor::new(&repository(), "utf-16");
    editor.open("main.yaml");
    let hover = editor.at("hover", "main.yaml", [5, 14], Value::Null)["contents"].clone();
    assert!(
        hover["kind"] == "plaintext" && hover["value"].as_str().unwrap().starts_with("shop.Cart, a node type"),
        "{hover}"
    );
    let defined = editor.at("definition", "main.yaml", [6, 21], Value::Null);
    assert_eq!((&defined["uri"], &defined["range"]["start"]["line"]), (&json!(editor.uri("types.yaml")), &json!(6)));
    let used = editor.at("references", "main.yaml", [5, 14], json!({"context": {"includeDeclaration": true}}));
    let files: Vec<_> = used.as_array().unwrap().iter().map(|place| place["uri"].as_str().unwrap()).collect();
    assert_eq!(files, ["types.yaml", "main.yaml", "my apps/b.yaml"].map(|path| editor.uri(path)));
    let symbol = editor.at("documentSymbol", "main.yaml", [0, 0], Value::Null)[0].clone();
    assert_eq!([&symbol["name"], &symbol["detail"]], ["a", "shop.Cart"]);

    editor.open("types.yaml");
    let built_in = editor.at("definition", "types.yaml", [3, 22], Value::Null);
    let text = std::fs::read_to_string(&built_in["uri"].as_str().unwrap()["file://".len()..]).unwrap();
    assert!(
        text.lines()
            .nth(built_in["range"]["start"]["line"].as_u64().unwrap() as usize)
            .unwrap()
            .contains("tosca.nodes.Root:")
    );
}

#[test]
fn a_rename_reaches_every_file_or_says_why_not() {
    let mut editor = Editor::new(&repository(), "utf-16");
    editor.open("main.yaml");
    assert_eq!(editor.at("prepareRename", "main.yaml", [5, 14], Value::Null)["placeholder"], "shop.Cart");
    for (at, from, to) in [([5, 14], "shop.Cart", "shop.Basket"), ([6, 21], "size", "room")] {
        let edit = editor.at("rename", "main.yaml", at, json!({"newName": to}));
        for path in ["main.yaml", "types.yaml", "my apps/b.yaml"] {
            assert_eq!(editor.edited(path, &edit), editor.folder.read(path).replace(from, to));
        }
    }
    let edit = editor.at("rename", "main.yaml", [4, 4], json!({"newName": "cart"}));
    assert_eq!(editor.edited("main.yaml", &edit), app("cart", "types.yaml"));
    let refused = editor.at("rename", "main.yaml", [5, 14], json!({"newName": "tosca.nodes.Compute"}));
    assert!(refused.as_str().is_some_and(|reason| reason.contains("tosca.nodes.Compute")), "{refused}");
}

#[test]
fn it_completes_in_a_text_that_is_half_typed_and_fixes_all_on_demand() {
    let text = nodes("vm:\n  type: Compute\ndb:\n  type: DBMS\n  properties: { port: '80' }");
    let mut editor = Editor::new(&text, "utf-16");
    editor.open("main.yaml");
    let all = editor.at(
        "codeAction",
        "main.yaml",
        [0, 0],
        json!({"context": {"diagnostics": [], "only": ["source.fixAll"]}}),
    );
    assert_eq!(editor.edited("main.yaml", &all[0]["edit"]), text.replace("'80'", "80"));
    editor.change("main.yaml", &format!("{text}      requirements: [host: v"));
    let offered = editor.at("completion", "main.yaml", [8, 28], Value::Null);
    assert_eq!(
        (&offered[0]["textEdit"]["newText"], &offered[0]["textEdit"]["range"]["start"]["character"]),
        (&json!("vm"), &json!(27))
    );
}

#[test]
fn a_flavour_is_read_through_the_file_that_imports_it() {
    let flavour = nodes("a: { type: shop.Cart, properties: { size: many } }");
    let top = file("1_3", "imports: [types.yaml, flavour.yaml]");
    let mut editor = Editor::new(&format!("{}--- flavour.yaml\n{flavour}--- top.yaml\n{top}", repository()), "utf-16");
    editor.open("flavour.yaml");
    let problems = editor.problems("flavour.yaml");
    assert!(problems.len() == 1 && problems[0]["message"].as_str().unwrap().contains("integer"), "{problems:?}");
}

#[test]
fn a_designer_is_told_which_files_a_template_needs() {
    let script = "interfaces: { Standard: { create: run.sh } }";
    let main = file(
        "1_3",
        &format!("imports: [lib/types.yaml]\ntopology_template:\n  node_templates:\n    a: {{ type: A, {script} }}"),
    );
    let types = file("1_3", "node_types: { A: { derived_from: Root } }");
    let other = file("1_3", "imports: [lib/types.yaml]");
    let rest = "--- run.sh\n--- unused.sh\n--- site.yml\n- hosts: all\n--- tosca.toml\n";
    let mut editor = Editor::new(&format!("{main}--- lib/types.yaml\n{types}--- other.yaml\n{other}{rest}"), "utf-16");
    let mut ask = |path: &str, importers: bool| {
        editor.open(path);
        let params = json!({"textDocument": {"uri": editor.uri(path)}, "importers": importers});
        let answer = editor.ask("tosca/files", params).to_string();
        serde_json::from_str::<Value>(&answer.replace(&editor.uri(""), "")).unwrap()
    };
    let told = ask("main.yaml", true);
    assert_eq!(told["files"], json!(["lib/types.yaml", "main.yaml", "tosca.toml"]));
    assert_eq!([&told["artifacts"], &told["importers"]], [&json!(["run.sh"]), &json!(["other.yaml"])]);
    assert_eq!(ask("main.yaml", false)["importers"], json!([]));
    assert_eq!(ask("site.yml", true), Value::Null);
}
