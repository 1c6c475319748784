//! `tosca explain`: the sections of `core/codes.md`.

use tosca_analysis::diagnostic::Code;

use crate::render;

const CODES: &str = include_str!("../../../codes.md");

fn section(code: Code) -> &'static str {
    let mut sections = CODES.split("\n### ");
    let section = sections.find_map(|section| section.strip_prefix(code.as_str())?.strip_prefix('\n'));
    section.and_then(|section| section.split("\n## ").next()).unwrap_or_default().trim()
}

fn class(code: Code) -> String {
    format!("{:?}", code.class()).to_lowercase()
}

pub fn page(code: Code) -> String {
    let mut page = format!("{} ({})\n\n", code.as_str(), class(code));
    let mut is_example = false;
    for line in section(code).lines() {
        match line.starts_with("```") {
            true => is_example = !is_example,
            false => page += &format!("{}{line}\n", if is_example { "    " } else { "" }),
        }
    }
    page
}

/// The paragraph that states the rule, on one line.
pub fn rule(code: Code) -> String {
    section(code).split("\n\n").next().unwrap_or_default().replace('\n', " ")
}

/// The rule's first sentence, without its full stop.
pub fn summary(code: Code) -> String {
    rule(code).split(". ").next().unwrap_or_default().trim_end_matches('.').into()
}

pub fn list() -> String {
    render::table(Code::ALL.iter().map(|&code| [code.as_str().into(), class(code), summary(code)]))
}
