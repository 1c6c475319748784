//! The `tosca` command. `docs/cli.md` describes it.

mod baseline;
mod cache;
mod canonical_path;
mod check;
mod commands;
mod deliver;
mod diff;
mod diff_report;
mod disk;
mod download;
mod explain;
mod fetch;
mod fix;
mod flags;
mod folder;
mod github;
mod graph;
mod lsp;
mod new;
mod package;
mod plan;
mod render;
mod revision;
mod root;
mod sarif;
mod teaching;
mod unwanted;
mod vendor;
mod write;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use tosca_analysis::orchestrator::Orchestrator;
use tosca_ide::starters::{STARTERS, Starter};
use tosca_syntax::source::Encoding;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Checks, draws and edits TOSCA files. Only `fetch` uses the network.
#[derive(Parser)]
#[command(name = "tosca", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Also look for imports and profiles in this folder
    #[arg(long, global = true, value_name = "DIR")]
    import_path: Vec<PathBuf>,
    /// Work on the topology of this imported file, such as a deployment flavour
    #[arg(long, global = true, value_name = "FILE")]
    topology: Option<String>,
    /// The encoding of the files that are not UTF-8, such as windows-1252, gbk or shift_jis
    #[arg(long, global = true, value_name = "LABEL", value_parser = known_encoding)]
    encoding: Option<Encoding>,
    /// Judge and write templates as this orchestrator takes them; `none` sets aside the one in tosca.toml
    #[arg(long, global = true, value_name = "NAME", value_parser = orchestrator_names())]
    orchestrator: Option<String>,
}

fn orchestrator_names() -> PossibleValuesParser {
    Orchestrator::all().map(Some).chain([None]).map(Orchestrator::name_of_choice).collect::<Vec<_>>().into()
}

fn starters() -> impl TypedValueParser<Value = &'static Starter> {
    let names = STARTERS.iter().map(|starter| PossibleValue::new(starter.name).help(starter.about));
    PossibleValuesParser::new(names)
        .try_map(|name| STARTERS.iter().find(|starter| starter.name == name).ok_or("no starter"))
}

fn known_encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label).ok_or("expected a label such as windows-1252, windows-1251, gbk, shift_jis or utf-16le")
}

#[derive(Subcommand)]
enum Command {
    /// Report what is wrong; exits with 1 if there are errors
    Check(Check),
    /// Bring the libraries that files import into a cache, which every command reads
    Fetch(Fetch),
    /// Write a small project that its orchestrator takes as it is
    New {
        #[arg(value_parser = starters())]
        starter: &'static Starter,
        folder: PathBuf,
    },
    /// Print the topology, laid out
    Graph {
        file: PathBuf,
        #[arg(long, default_value = "json")]
        format: GraphFormat,
        #[arg(long, default_value = "topology")]
        view: GraphView,
    },
    /// Print each step of a deployment, with its script, its host and its inputs; nothing is run
    Plan {
        file: PathBuf,
        /// `deploy`, `undeploy`, or one that the template defines
        #[arg(long, default_value = "deploy", value_name = "NAME")]
        workflow: String,
        /// Values for the inputs of the topology and of the workflow (YAML or JSON)
        #[arg(long, value_name = "FILE")]
        inputs: Option<PathBuf>,
        #[arg(long, default_value = "text")]
        format: Format,
    },
    /// Say what differs in meaning between two versions; exits with 1 if something does
    Diff {
        /// A file, a folder, a CSAR, a git revision, or REVISION:PATH
        old: String,
        /// The same; a revision alone takes the other argument's path
        new: String,
        #[arg(long, default_value = "text")]
        format: DiffFormat,
    },
    /// List the types that the file itself defines
    Types {
        file: PathBuf,
        #[arg(long, default_value = "text")]
        format: Format,
    },
    /// Say which nodes can fill a requirement, and why the others cannot
    Targets {
        file: PathBuf,
        node: String,
        requirement: String,
        #[arg(long, default_value = "text")]
        format: Format,
    },
    /// Apply operations, changing only the lines that they mean to change
    Edit {
        file: PathBuf,
        /// An operation or a list of them, such as '{"op": "remove_node", "node": "db"}'
        #[arg(long = "op", required = true, value_name = "JSON")]
        ops: Vec<String>,
        #[command(flatten)]
        saving: Saving,
    },
    /// Apply the safe fixes until none is left
    Fix {
        /// YAML files, CSARs or folders; more than one needs --write or --diff
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Apply the fixes of this code alone, safe or not
        #[arg(long)]
        code: Option<String>,
        #[command(flatten)]
        saving: Saving,
    },
    /// Move a file and its imports, or a CSAR, to a later version; what has no equivalent is listed
    Convert {
        file: PathBuf,
        #[arg(long, value_parser = ["tosca_2_0", "tosca_simple_yaml_1_3"])]
        to: String,
        /// Write here, with the imports beside it; a name that ends in .csar, .zip, .tar or .tgz takes them all
        #[arg(long, value_name = "PATH")]
        output: Option<PathBuf>,
    },
    /// Test lessons: a step's start and its wrong answers must fail a goal, and its solution must meet them all
    Lesson {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Write the copy for students here, without the withheld solutions and the wrong answers
        #[arg(long, value_name = "PATH")]
        handout: Option<PathBuf>,
    },
    /// Check submissions against every goal of a lesson, and give their points and the reason for each miss
    Grade {
        lesson: PathBuf,
        /// Hand-ins, YAML files, CSARs, or folders of them
        #[arg(required = true)]
        submissions: Vec<PathBuf>,
        #[arg(long, default_value = "text")]
        format: GradeFormat,
    },
    /// Be the language server of an editor, over standard input and output
    Lsp {
        /// Changes nothing; editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
    /// Give the rule behind a diagnostic's code, with examples; without a code, list them all
    Explain { code: Option<String> },
    /// Write the file's own bytes, its resolved model, an archive, or a page with its pictures and tables
    Export {
        /// A YAML file, a CSAR, or the folder of an unpacked package
        file: PathBuf,
        #[arg(long)]
        to: Export,
        /// Write here, and not to standard output; for an archive, .tar and .tgz choose the packing
        #[arg(long, value_name = "PATH")]
        output: Option<PathBuf>,
        /// Pack the files that a template names even if git ignores them
        #[arg(long)]
        with_ignored: bool,
    },
}

#[derive(Args, Clone, Copy)]
struct Saving {
    /// Change the files, and do not print the new text
    #[arg(long)]
    write: bool,
    /// Print a patch, and change nothing
    #[arg(long, conflicts_with = "write")]
    diff: bool,
    /// Save a file as UTF-8 if a new character does not fit its encoding
    #[arg(long)]
    utf8: bool,
}

#[derive(Args)]
struct Check {
    /// YAML files, CSARs or folders; `-` is standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "text")]
    format: CheckFormat,
    /// Fail on habits too: departures from the standard that have one reading
    #[arg(long)]
    strict: bool,
    /// Check against these values for the topology's inputs (YAML or JSON)
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Show each diagnostic in full, and do not group those of one cause or one library
    #[arg(long)]
    all: bool,
    /// Pass over named files that are not TOSCA or that tosca.toml excludes, as a commit hook must
    #[arg(long)]
    only_tosca: bool,
    /// Leave out the problems that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the present problems into the baseline
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
}

#[derive(Args)]
struct Fetch {
    /// YAML files, CSARs or folders
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Also copy the libraries into the project's `imports` folder, with their digests
    #[arg(long)]
    vendor: bool,
    /// Fetch again what the cache has already
    #[arg(long)]
    refresh: bool,
    /// How long one file may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum CheckFormat {
    Text,
    Json,
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, ValueEnum)]
enum GradeFormat {
    Text,
    Csv,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum DiffFormat {
    Text,
    Json,
    /// With a Mermaid picture, for a pull request
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
enum GraphFormat {
    Json,
    Dot,
    Mermaid,
    Svg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum GraphView {
    /// Every node and edge
    Topology,
    /// The system, with its details folded away
    Overview,
    /// Guests in a frame with their host
    Nested,
    /// The topology, with each node's wave of deployment
    Order,
}

#[derive(Clone, Copy, ValueEnum)]
enum Export {
    Yaml,
    Json,
    Csar,
    Html,
}

/// Why a command did not do its job.
enum Failure {
    /// Faults were found, and have been printed.
    Found,
    Refused(String),
    /// Usage or I/O.
    Usage(String),
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // It may quote an argument.
        Err(error) if error.use_stderr() => {
            error.to_string().lines().for_each(render::note);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let (code, reason) = match commands::run(cli) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Found) => return ExitCode::FAILURE,
        Err(Failure::Refused(reason)) => (1, reason),
        Err(Failure::Usage(reason)) => (2, reason),
    };
    render::note(&format!("error: {reason}"));
    ExitCode::from(code)
}
