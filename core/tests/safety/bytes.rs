//! Whether an edit left every other byte in place. It finds its way by the YAML parser's events, not by our tree.

use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, StructureStyle};
use serde_json::{Value, json};

use crate::meaning::{Path, below};

/// An entry or an item.
struct Member {
    path: Path,
    start: usize,
    /// The end of its key, or its start.
    head: usize,
    end: usize,
    in_flow: bool,
    /// Where its list or map starts, if it has one.
    opening: Option<usize>,
    follows_block_scalar: bool,
}

#[derive(Default)]
struct Layout {
    members: Vec<Member>,
    scalars: Vec<(String, Range<usize>)>,
    /// Anchors, aliases and merge keys. They are rewritten when a shared value changes for one user.
    sharing: Vec<Range<usize>>,
}

struct Open {
    path: Path,
    is_map: bool,
    is_flow: bool,
    count: usize,
    /// The member that is being read.
    member: Option<usize>,
}

fn layout(text: &str) -> Layout {
    let options = granit_parser::options! { emit_anchor_events: true, emit_comments: false };
    let (mut layout, mut open) = (Layout::default(), Vec::<Open>::new());
    let mut is_block_scalar = false;
    for (event, span) in Parser::new_from_str_with_options(text, options).map_while(Result::ok) {
        let Some(mut range) = span.byte_range() else { continue };
        let (mut name, mut opens, follows_block_scalar) = (String::new(), None, is_block_scalar);
        match event {
            Event::Anchor { .. } => {
                layout.sharing.push(range);
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                if open.pop().is_some_and(|closed| closed.is_flow) {
                    open.iter().filter_map(|outer| outer.member).for_each(|at| layout.members[at].end = range.end);
                }
                continue;
            }
            Event::Scalar { value, style, .. } => {
                is_block_scalar = matches!(style, ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. });
                range.end = range.start + text[range.clone()].trim_ascii_end().len();
                if !matches!(style, ScalarStyle::Plain { implicit: true, .. }) {
                    name = value.into_owned();
                }
                layout.scalars.push((name.clone(), range.clone()));
            }
            Event::Alias { .. } => layout.sharing.push(range.clone()),
            Event::MappingStart { style, .. } => opens = Some((true, style == StructureStyle::Flow)),
            Event::SequenceStart { style, .. } => opens = Some((false, style == StructureStyle::Flow)),
            _ => continue,
        }
        let mut path = Path::new();
        if let Some(parent) = open.last_mut() {
            if !parent.is_map || parent.count % 2 == 0 {
                let path = below(&parent.path, if parent.is_map { json!(name) } else { json!(parent.count) });
                let start = if parent.is_map || parent.is_flow { range.start } else { after_dash(text, range.start) };
                let head = if parent.is_map { range.end } else { start };
                parent.member = Some(layout.members.len());
                layout.members.push(Member {
                    path,
                    start,
                    head,
                    end: head,
                    in_flow: parent.is_flow,
                    opening: None,
                    follows_block_scalar,
                });
            }
            parent.count += 1;
            let member = &mut layout.members[parent.member.unwrap()];
            member.opening = opens.map(|_| range.start);
            path = member.path.clone();
        }
        match opens {
            Some((is_map, is_flow)) => open.push(Open { path, is_map, is_flow, count: 0, member: None }),
            None => open.iter().filter_map(|outer| outer.member).for_each(|at| {
                layout.members[at].end = layout.members[at].end.max(range.end);
            }),
        }
    }
    layout
}

/// An item starts on the line of its dash, even if only an anchor or a comment follows there.
fn after_dash(text: &str, value: usize) -> usize {
    let mut above = lines(&text[..value]).collect::<Vec<_>>().into_iter().rev();
    let dashed = above.find(|line| text[line.clone()].trim_start().starts_with('-'));
    dashed.filter(|line| line.end < value).map_or(value, |line| line.start + text[line].find('-').unwrap() + 1)
}

/// What an edit may do to a text.
pub struct Leeway<'a> {
    /// Where values are set or removed.
    pub paths: &'a [Path],
    pub removes: bool,
    /// A name that is changed wherever it stands.
    pub name: Option<&'a str>,
    /// An anchor or a merge key may have to be written out.
    pub unshares: bool,
}

impl Leeway<'_> {
    /// The stretches of `text` that may change. An empty one may take an insertion.
    fn cuts(&self, text: &str) -> Vec<Range<usize>> {
        let Layout { members, scalars, sharing } = layout(text);
        let line_end = |at: usize| at + text[at..].find(['\r', '\n']).unwrap_or(text.len() - at);
        let mut cuts: Vec<_> =
            scalars.into_iter().filter(|(own, _)| Some(&**own) == self.name).map(|(_, at)| at).collect();
        cuts.extend(sharing.into_iter().filter(|_| self.unshares));
        // A merge that is written in place holds entries of the map around it.
        let meant = |path: &[Value]| -> Path {
            let is_merge = |at: usize| path[at] == "<<" || (at > 0 && path[at - 1] == "<<" && path[at].is_number());
            (0..path.len()).filter(|at| !is_merge(*at)).map(|at| path[at].clone()).collect()
        };
        let merges: Vec<_> = members.iter().filter(|member| member.path.last().unwrap() == "<<").collect();
        for path in self.paths {
            let leads_there = |member: &&Member| path.starts_with(&meant(&member.path));
            let way: Vec<_> = members.iter().filter(leads_there).map(|member| &member.path).collect();
            // Of entries that mean the same, the one in the fewest merges is read.
            let named = || way.iter().filter(|own| meant(own).last() == own.last());
            let loses = |own: &Path| named().any(|other| other.len() < own.len() && meant(other) == meant(own));
            let is_overridden = |own: &Path| named().any(|outer| own.starts_with(outer) && loses(outer));
            let depth = way.iter().filter(|own| !is_overridden(own)).map(|own| meant(own).len()).max().unwrap_or(0);
            let holder = &path[..depth.min(path.len() - 1)];
            for member in &members {
                let (own, rest) = (meant(&member.path), &text[member.end..line_end(member.end)]);
                let is_last_on_line =
                    matches!(rest.trim_start_matches([' ', ',', ':']).chars().next(), None | Some('#'));
                let whole = member.start..if is_last_on_line { line_end(member.end) } else { member.end };
                let is_merge = member.path.last().unwrap() == "<<";
                if own == *path && (self.removes || member.opening.is_some())
                    || is_merge && self.removes && path.starts_with(&own)
                {
                    cuts.extend(indent_of_comment(text, whole.end).filter(|_| member.follows_block_scalar));
                    cuts.push(whole);
                } else if own == *path || path.starts_with(&own) && !is_merge && !has_members(member, &members) {
                    cuts.extend(without_comments(text, member.head..member.end));
                } else if own == holder {
                    let colon = colon_below(text, member.head).unwrap_or(member.head);
                    cuts.push(colon..colon);
                    // Brackets that are emptied close up.
                    let opening = member.opening.filter(|at| self.removes && text[*at..].starts_with(['[', '{']));
                    cuts.extend(opening.into_iter().flat_map(|at| [at..at, member.end..member.end]));
                } else if own.len() == holder.len() + 1 && own.starts_with(holder) {
                    let shares_line = text[..member.start].trim_end_matches(' ').ends_with('-');
                    cuts.extend((member.in_flow || shares_line || self.removes).then_some(member.start..member.start));
                    cuts.extend(member.in_flow.then_some(member.end..member.end));
                }
                // What a merge supplies is overridden by a new entry in the map around it.
                let map = &member.path[..member.path.len() - 1];
                let is_beside = |merge: &&Member| merge.path.split_last() == Some((&json!("<<"), map));
                if member.in_flow && path.starts_with(&meant(map)) && merges.iter().any(is_beside) {
                    cuts.push(member.end..member.end);
                }
            }
        }
        cuts
    }

    /// Each line that has no cut must be in `after` as it is, and of the others what is between the cuts, all in order.
    pub fn check(&self, before: &str, after: &str) -> Result<(), String> {
        let (cuts, mut rest) = (self.cuts(before), after);
        for line in lines(before) {
            let text = &before[line.clone()];
            let mut own: Vec<_> = cuts.iter().filter(|cut| cut.start <= line.end && line.start <= cut.end).collect();
            own.sort_by_key(|cut| cut.start);
            let is_spare = text.trim().is_empty() || ["-", ":"].contains(&text.trim()) || is_layout(text);
            if own.is_empty() && !is_spare {
                let found = lines(rest).find(|other| rest[other.clone()] == *text);
                rest = &rest[found.ok_or_else(|| format!("this line is not in place: {text:?}"))?.end..];
                continue;
            }
            let mut from = line.start;
            for cut in own.into_iter().chain([&(line.end..line.end)]).filter(|_| !is_spare) {
                let piece = before.get(from..cut.start.min(line.end)).unwrap_or_default();
                for piece in piece.split("!!str").map(|piece| piece.trim_matches(|sign| " ,:?-[]{}|>+".contains(sign)))
                {
                    let found = rest.find(piece).ok_or_else(|| format!("{piece:?} is not in place, of {text:?}"))?;
                    rest = &rest[found + piece.len()..];
                }
                from = from.max(cut.end);
            }
        }
        let endings = |text: &str| {
            let pairs = text.matches("\r\n").count();
            [pairs > 0, text.matches('\r').count() > pairs, text.matches('\n').count() > pairs]
        };
        let has_new_ending = endings(before).into_iter().zip(endings(after)).any(|(old, new)| new && !old);
        if has_new_ending && before.contains(['\r', '\n']) {
            Err("it has another kind of line end".into())
        } else {
            Ok(())
        }
    }
}

/// The `:` of a key that is written after a `?`, which ends at `key`.
fn colon_below(text: &str, key: usize) -> Option<usize> {
    let mut below = lines(&text[key..]).map(|line| (key + line.end, text[key..][line].trim_start()));
    let (end, line) = below.find(|(_, line)| !line.is_empty() && !line.starts_with('#'))?;
    line.starts_with(':').then_some(end - line.len())
}

/// Of a comment that is the next thing after the line end at `at`. A block scalar could take it in.
fn indent_of_comment(text: &str, at: usize) -> Option<Range<usize>> {
    let hash = text.len() - text[at..].trim_ascii_start().len();
    text[hash..].starts_with('#').then(|| text[..hash].trim_end_matches(' ').len()..hash)
}

fn has_members(member: &Member, all: &[Member]) -> bool {
    all.iter().any(|inner| inner.path.len() > member.path.len() && inner.path.starts_with(&member.path))
}

/// The comment on the first line of a value stays when the value is replaced.
fn without_comments(text: &str, value: Range<usize>) -> Vec<Range<usize>> {
    let first = text[value.clone()].split(['\r', '\n']).next().unwrap_or_default();
    match first.find(" # ").filter(|hash| !first[..*hash].contains(['"', '\''])) {
        Some(hash) => vec![value.start..value.start + hash, value.start + first.len()..value.end],
        None => vec![value],
    }
}

fn is_layout(line: &str) -> bool {
    line.trim_start().starts_with("# tosca-designer layout")
        || (line.trim_start().starts_with("#   ") && line.ends_with(", 20"))
}

/// Without their line ends.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(['\r', '\n']).scan(0, |at, line| Some(std::mem::replace(at, *at + line.len() + 1)..*at - 1))
}

#[test]
fn a_lost_comment_or_a_respelt_neighbour_is_noticed() {
    let leeway = Leeway { paths: &[vec![json!("b")]], removes: false, name: None, unshares: false };
    let before = "a: 'x'\n# about b\nb: 1  # why\n";
    assert_eq!(leeway.check(before, &before.replace('1', "2")), Ok(()));
    for (old, new) in [("'x'", "x"), ("# about b\n", ""), ("  # why", ""), ("a: ", "a:  "), ("why\n", "why\r\n")] {
        assert!(leeway.check(before, &before.replace(old, new)).is_err(), "{old}");
    }
}

#[test]
fn a_comment_may_move_out_only_from_under_a_block_scalar() {
    let leeway = Leeway { paths: &[vec![json!("b")]], removes: true, name: None, unshares: false };
    assert_eq!(leeway.check("a: |\n  x\nb: 1\n  # why\n", "a: |\n  x\n# why\n"), Ok(()));
    assert!(leeway.check("a: |\n  x\nb: 1\n  # why\n", "a: |\n  x\n").is_err());
    assert!(leeway.check("a: x\nb: 1\n  # why\n", "a: x\n# why\n").is_err());
}
