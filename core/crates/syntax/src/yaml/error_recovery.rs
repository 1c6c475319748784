//! Why a text is not YAML, where the parser stops at a symptom: merge conflict marks, placeholders, tabs and
//! no-break spaces, and several documents. Those that have more than one reading get mends to choose from.

use std::ops::Range;

use super::parse::read;
use super::problem::{Mend, Problem, ProblemKind};
use super::scalar::is_hard_space;
use super::value::Value;
use crate::source::{FileId, Source, Span, TextEdit, apply_edits};

/// The cause of `problem` if it is one of these, or else the problem itself.
pub(super) fn explained(problem: Problem, source: &Source) -> Problem {
    let text = Text { source, stop: problem.span };
    match problem.kind {
        ProblemKind::Syntax => {
            let cause = text.conflict().or_else(|| text.hard_spaces()).or_else(|| text.tabs());
            cause.or_else(|| text.placeholder()).unwrap_or(problem)
        }
        ProblemKind::Documents => text.conflict().unwrap_or_else(|| Problem { mends: text.one_document(), ..problem }),
        _ => problem,
    }
}

struct Text<'a> {
    source: &'a Source,
    /// Where the parser gave up.
    stop: Span,
}

fn meaning(text: String) -> Option<Value> {
    read(&Source::new(text), FileId(0)).ok()?.root.as_ref().map(Value::of)
}

impl Text<'_> {
    fn at(&self, range: &Range<usize>) -> &str {
        &self.source.text()[range.clone()]
    }

    fn problem(&self, at: Range<usize>, message: &str, mends: Vec<Mend>) -> Problem {
        Problem { mends, ..Problem::new(ProblemKind::Syntax, Span::new(self.stop.file, at), message) }
    }

    fn meaning_after(&self, edits: &[TextEdit]) -> Option<Value> {
        meaning(apply_edits(self.source.text(), edits.to_vec()))
    }

    /// Whether one of the edits is on the line at which the parser gave up, or on the last one with text above it.
    fn is_at_stop(&self, edits: &[TextEdit]) -> bool {
        let lines = self.source.lines();
        let stop = self.stop.start as usize;
        let above = lines.start(self.source.text()[..lines.start(stop)].trim_ascii_end().len());
        edits.iter().any(|edit| (above..=lines.end(stop)).contains(&edit.range.start))
    }

    fn conflict(&self) -> Option<Problem> {
        const MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
        let lines = self.source.lines();
        let mark = |line: &Range<usize>| MARKS.into_iter().find(|mark| self.at(line).split(' ').next() == Some(mark));
        let first = lines.all().find(|line| mark(line) == Some(MARKS[0]))?;
        let keeping = |title, kept: &str| {
            let mut side = MARKS[3];
            let goes = |line: &Range<usize>| {
                let own = mark(line).filter(|own| side != MARKS[3] || *own == MARKS[0]);
                side = own.unwrap_or(side);
                own.is_some() || (side != MARKS[3] && side != kept)
            };
            let edits: Vec<_> =
                lines.all().filter(goes).map(|line| TextEdit::delete(line.start..lines.next(line.start))).collect();
            // A conflict that is never closed would take the rest of the file with it.
            (side == MARKS[3]).then(|| Mend::new(title, self.source, edits))
        };
        let mends = [
            keeping("Keep the first side of each conflict", MARKS[0]),
            keeping("Keep the second side of each conflict", MARKS[2]),
        ];
        let message = "this file has merge conflict marks; keep one side and remove the marks";
        Some(self.problem(first.start..first.start + MARKS[0].len(), message, mends.into_iter().flatten().collect()))
    }

    /// A Jinja or Helm placeholder on the line at which the parser gave up, or on the last one with text above it.
    fn placeholder(&self) -> Option<Problem> {
        let unquoted = |(indent, rest): (Range<usize>, &str)| {
            let start = ["{{", "{%", "{#"].iter().filter_map(|mark| rest.find(mark)).min()?;
            let before = &rest[..start];
            let is_text =
                before.contains('#') || ['"', '\''].iter().any(|quote| before.matches(*quote).count() % 2 == 1);
            (!is_text).then(|| indent.end + start..indent.end + start + 2)
        };
        let mut marks = self.indents().filter_map(unquoted);
        let mark = marks.find(|mark| self.is_at_stop(&[TextEdit::delete(mark.clone())]))?;
        let message = format!(
            "`{}` starts a placeholder, as in Jinja or Helm, and is not YAML; render the file first, or put the value in quotes",
            self.at(&mark)
        );
        Some(self.problem(mark, &message, Vec::new()))
    }

    /// Each line's indent, and the rest of the line. In a block scalar, white space past the first
    /// line's indent is text, and the rest is left empty.
    fn indents(&self) -> impl Iterator<Item = (Range<usize>, &str)> {
        let mut block: Option<Option<&str>> = None;
        self.source.lines().all().map(move |range| {
            let line = self.at(&range);
            let indent = &line[..line.len() - line.trim_start().len()];
            if let Some(own) = block.as_mut().filter(|_| indent != line).map(|own| *own.get_or_insert(indent))
                && !own.is_empty()
                && line.starts_with(own)
            {
                return (range.start..range.start + own.len(), "");
            }
            if indent != line {
                let header = line.split(" #").next().unwrap_or(line).split_whitespace().last().unwrap_or_default();
                block = matches!(header.trim_end_matches(['+', '-']), "|" | ">").then_some(None);
            }
            (range.start..range.start + indent.len(), &line[indent.len()..])
        })
    }

    fn hard_spaces(&self) -> Option<Problem> {
        let mut edits = Vec::new();
        for (indent, rest) in self.indents() {
            let dashes =
                rest.len() - rest.trim_start_matches(|letter: char| letter == '-' || letter.is_whitespace()).len();
            let gap = rest.split_once(':').filter(|_| !rest.starts_with('#')).map(|(key, value)| {
                let start = indent.end + key.len() + 1;
                start..start + value.len() - value.trim_start().len()
            });
            let places = std::iter::once(indent.start..indent.end + dashes).chain(gap);
            edits.extend(
                places
                    .filter(|place| self.at(place).contains(is_hard_space))
                    .map(|place| TextEdit::replace(place.clone(), self.at(&place).replace(is_hard_space, " "))),
            );
        }
        let first = edits.first()?.range.clone();
        let message = match self.source.lines().start(first.start) == first.start {
            true => "this line is indented with no-break spaces; YAML allows only plain spaces",
            false => "a no-break space follows this `:`; YAML needs a plain space",
        };
        (self.is_at_stop(&edits) || self.meaning_after(&edits).is_some())
            .then(|| self.problem(first, message, vec![Mend::new("Use plain spaces", self.source, edits)]))
    }

    fn tabs(&self) -> Option<Problem> {
        let tabbed: Vec<_> =
            self.indents().map(|(indent, _)| indent).filter(|indent| self.at(indent).contains('\t')).collect();
        let first = tabbed.first()?.clone();
        let lines = self.source.lines();
        let spaced = |width: usize| -> Vec<_> {
            let step = |column: usize, letter| column + if letter == '\t' { width - column % width } else { 1 };
            let spaces = |indent| " ".repeat(self.at(indent).chars().fold(0, step));
            tabbed.iter().map(|indent| TextEdit::replace(indent.clone(), spaces(indent))).collect()
        };
        // A lone tab most likely stands for the indent of a line beside it.
        let indent_at = |at: usize| lines.line(at).bytes().take_while(|byte| *byte == b' ').take(64).count();
        let beside = [first.start.saturating_sub(1), lines.next(first.start)].map(indent_at);
        let widths = beside.into_iter().filter(|width| *width > 0 && tabbed.len() == 1).chain([2, 4, 8]);
        let mut readings: Vec<(usize, Value)> = Vec::new();
        for width in widths {
            let reading = self.meaning_after(&spaced(width));
            let is_new = |reading: &Value| readings.iter().all(|(_, other)| other != reading);
            readings.extend(reading.filter(is_new).map(|reading| (width, reading)));
        }
        let mut widths: Vec<_> = readings.into_iter().map(|(width, _)| width).collect();
        if widths.is_empty() {
            widths.push(self.is_at_stop(&spaced(2)).then_some(2)?);
        }
        let mend = |width| Mend::new(format!("Indent with {width} spaces for each tab"), self.source, spaced(width));
        let message = "this line is indented with a tab; YAML allows only spaces";
        Some(self.problem(first, message, widths.into_iter().map(mend).collect()))
    }

    /// For a text whose second document starts at `stop`.
    fn one_document(&self) -> Vec<Mend> {
        let lines = self.source.lines();
        let second = self.source.lines().start(self.stop.start as usize);
        let hiding = |is_meant: &dyn Fn(&Range<usize>) -> bool| -> Vec<_> {
            let hidden =
                lines.all().filter(|line| !line.is_empty() && !self.at(line).starts_with('#') && is_meant(line));
            hidden.map(|line| TextEdit::insert(line.start, "# ")).collect()
        };
        let joining = hiding(&|line| matches!(self.at(line).split(' ').next(), Some("---" | "...")));
        let joined = read(&Source::new(apply_edits(self.source.text(), joining.clone())), FileId(0));
        let join = joined.is_ok_and(|joined| joined.problems.is_empty()).then_some(("Join the documents", joining));
        let others = [
            ("Keep the first document, and the rest as a comment", hiding(&|line| line.start >= second)),
            ("Make the first document a comment", hiding(&|line| line.start < second)),
        ];
        join.into_iter().chain(others).map(|(title, edits)| Mend::new(title, self.source, edits)).collect()
    }
}
