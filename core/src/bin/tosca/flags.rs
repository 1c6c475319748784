//! Messages say what to do in words that fit the page too. This adds the flag that does it here.

/// The words that a message ends with, and what follows them.
const FLAGS: [(&str, &str); 4] = [
    ("; fetch it", " with `tosca fetch`"),
    ("name its encoding", " with `--encoding LABEL`"),
    ("under an import path", " that `--import-path` gives"),
    ("that folder into the project", ", or give it with `--import-path`"),
];

pub fn name_flag(message: &mut String) {
    let flag = FLAGS.iter().find(|(words, _)| message.ends_with(words));
    message.extend(flag.map(|(_, flag)| *flag));
}
