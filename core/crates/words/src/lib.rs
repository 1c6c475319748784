//! The words of the interface, in the language that a host page supplies.
//!
//! The English text is the key, as in gettext. [`t!`], [`plural!`] and [`noted!`] mark it, and the build gathers what
//! they mark into `words.json`. They give English, unless they run inside [`speak`], since designers on one page may
//! have different languages and the command has none.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Write};
use std::rc::Rc;

/// The form for any count that has none of its own, and the only one of a text without a count.
pub const OTHER: &str = "other";

pub struct Language {
    /// By the English text, and then by the form.
    texts: BTreeMap<String, BTreeMap<String, &'static str>>,
    /// Names the form for a count, as `Intl.PluralRules` does.
    form_of: Box<dyn Fn(usize) -> String>,
}

thread_local! {
    static SPOKEN: RefCell<Option<Rc<Language>>> = const { RefCell::new(None) };
    /// A translation lives as long as the English that it stands for. Each is kept once, however often it is given.
    static KEPT: RefCell<BTreeSet<&'static str>> = const { RefCell::new(BTreeSet::new()) };
}

fn kept(text: String) -> &'static str {
    KEPT.with_borrow_mut(|all| {
        let text = all.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
        all.insert(text);
        text
    })
}

impl Language {
    /// An empty translation is none.
    pub fn new(texts: BTreeMap<String, BTreeMap<String, String>>, form_of: impl Fn(usize) -> String + 'static) -> Self {
        let forms = |forms: BTreeMap<String, String>| {
            forms.into_iter().filter(|(_, text)| !text.is_empty()).map(|(form, text)| (form, kept(text))).collect()
        };
        Self {
            texts: texts.into_iter().map(|(english, own)| (english, forms(own))).collect(),
            form_of: Box::new(form_of),
        }
    }
}

/// A language is spoken for as long as this lives. It holds the one that was spoken before.
pub struct Speaking(Option<Rc<Language>>);

impl Speaking {
    /// `None` is English.
    pub fn new(language: Option<Rc<Language>>) -> Self {
        Self(SPOKEN.replace(language))
    }
}

impl Drop for Speaking {
    fn drop(&mut self) {
        SPOKEN.set(self.0.take());
    }
}

/// Runs `work` in a language.
pub fn speak<T>(language: Option<Rc<Language>>, work: impl FnOnce() -> T) -> T {
    let _speaking = Speaking::new(language);
    work()
}

fn translation(english: &str, count: Option<usize>) -> Option<&'static str> {
    let language = SPOKEN.with_borrow(Clone::clone)?;
    let forms = language.texts.get(english)?;
    count.and_then(|count| forms.get(&(language.form_of)(count))).or(forms.get(OTHER)).copied()
}

/// A text that has been [`noted!`] elsewhere.
pub fn word(english: &str) -> &str {
    translation(english, None).unwrap_or(english)
}

pub fn form(count: usize, one: &'static str, other: &'static str) -> &'static str {
    translation(other, Some(count)).unwrap_or(if count == 1 { one } else { other })
}

/// Puts each value in the place of its `{name}`. Braces in a value stay as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece
            .split_once('}')
            .and_then(|(name, rest)| Some((values.iter().find(|(known, _)| *known == name)?.1, rest)));
        // Writing to a string cannot fail.
        _ = match filled {
            Some((value, rest)) => write!(text, "{value}{rest}"),
            None => write!(text, "{{{piece}"),
        };
    }
    text
}

/// `t!("Open")` is a `&'static str`, and `t!("Open {file}", file)` or `t!("Open {file}", file = name())` a `String`.
/// Outside [`speak`], something whose method `speaking` gives a [`Speaking`] comes first:
/// `t!(app, "Open")`.
#[macro_export]
macro_rules! t {
    ($english:literal $(,)?) => { $crate::word($english) };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {{
        // The compiler then holds the places to the values.
        _ = || format!(concat!($english), $($name = ""),+);
        $crate::fill($crate::word($english), &[$((stringify!($name), &$crate::value!($name $(= $value)?))),+])
    }};
    ($speaker:expr, $($rest:tt)+) => {{
        let _speaking = $speaker.speaking();
        $crate::t!($($rest)+)
    }};
}

/// `plural!(count, "{count} file", "{count} files")`, with more values and a speaker as for [`t!`].
#[macro_export]
macro_rules! plural {
    ($count:expr, $one:literal, $other:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        _ = || format!(concat!($one, $other, "{count}"), count = "" $(, $name = "")*);
        let count: usize = $count;
        let template = $crate::form(count, $one, $other);
        $crate::fill(template, &[("count", &count) $(, (stringify!($name), &$crate::value!($name $(= $value)?)))*])
    }};
    ($speaker:expr, $($rest:tt)+) => {{
        let _speaking = $speaker.speaking();
        $crate::plural!($($rest)+)
    }};
}

/// Marks a text in a constant. Where it is shown, [`word`] translates it.
#[macro_export]
macro_rules! noted {
    ($english:literal $(,)?) => {
        $english
    };
}

/// The value of `name = value`, or else the variable of that name.
#[macro_export]
macro_rules! value {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polish() -> Option<Rc<Language>> {
        let forms =
            |forms: &[(&str, &str)]| forms.iter().map(|(form, text)| ((*form).into(), (*text).into())).collect();
        let texts = [
            ("Open", forms(&[(OTHER, "Otwórz")])),
            ("Close", forms(&[(OTHER, "")])),
            ("{a} needs {b}", forms(&[(OTHER, "{b} dla {a} {c}")])),
            ("{count} files", forms(&[("one", "{count} plik"), ("few", "{count} pliki"), (OTHER, "{count} plików")])),
        ];
        let form_of = |count| ["many", "one", "few", "few", "few"].get(count).unwrap_or(&"many").to_string();
        Some(Rc::new(Language::new(texts.map(|(english, forms)| (english.into(), forms)).into(), form_of)))
    }

    #[test]
    fn a_language_holds_only_while_it_is_spoken_and_english_fills_its_gaps() {
        let said = || [t!("Open"), t!("Close"), t!("Save")];
        assert_eq!(speak(polish(), said), ["Otwórz", "Close", "Save"]);
        assert_eq!(speak(polish(), || speak(None, said)), said());
        assert_eq!(said(), ["Open", "Close", "Save"]);
    }

    #[test]
    fn a_count_picks_its_form() {
        let said = || [1, 3, 7].map(|count| plural!(count, "{count} file", "{count} files"));
        assert_eq!(speak(polish(), said), ["1 plik", "3 pliki", "7 plików"]);
        assert_eq!(said(), ["1 file", "3 files", "7 files"]);
    }

    #[test]
    fn values_can_change_places_and_stay_text() {
        assert_eq!(speak(polish(), || t!("{a} needs {b}", a = "{b}", b = "Open")), "Open dla {b} {c}");
    }
}
