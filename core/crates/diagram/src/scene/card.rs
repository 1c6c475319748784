//! A card: what it stands for, and where its icon, its texts and its ports are.

use std::sync::Arc;

use tosca_analysis::dialect::Category;
use tosca_syntax::sorted;

use super::text;
use crate::layout::{Point, Rect};
use crate::routing::Port;
use crate::views::Fold;

pub const HEIGHT: f64 = 76.0;
pub const LEAST_WIDTH: f64 = 220.0;
/// Only ports make a card wider.
pub(crate) const MOST_WIDTH: f64 = 300.0;
/// The icon and the margins beside a full card's texts.
pub(crate) const BESIDE_TEXT: f64 = 72.0;
pub(crate) const NOTE_HEIGHT: f64 = 15.0;
pub(super) const PILL_HEIGHT: f64 = 22.0;
const PILL_GAP: f64 = 6.0;
/// The size of a name on a compact card or a bus.
pub const COMPACT_NAME: f64 = 16.0;
/// How far the cards under the top one of a stack show.
pub(super) const STACK_DEPTH: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Capability,
    Requirement,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Port(String),
    /// An outgoing port whose requirement or relationship is chosen when the wire is dropped.
    AnyRequirement,
    /// Shows or hides the ports that are folded away.
    Fold,
    /// Opens what the card stands for.
    Open,
}

impl Handle {
    pub fn starts_wire(&self) -> bool {
        matches!(self, Self::Port(_) | Self::AnyRequirement)
    }

    /// That of its requirement or capability, if it stands for one.
    pub fn name(&self) -> Option<&str> {
        if let Self::Port(name) = self { Some(name) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PortState {
    Free,
    Used,
    /// It is mandatory, and has too few targets.
    Unfilled,
}

/// A port as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Pill {
    pub side: Side,
    pub handle: Handle,
    pub label: String,
    pub state: PortState,
    /// From the card's corner.
    pub rect: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// With its capabilities along its top, and its requirements along its bottom.
    Full,
    /// With ports only on demand.
    Compact,
    /// A network, as a bar that edges drop onto.
    Bus,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// That of its node or step, or of the first of several.
    pub name: String,
    /// The others that it stands for in the same way, if it is a stack.
    pub alike: Vec<String>,
    /// Those that are folded into it.
    pub inside: Vec<String>,
    /// What opening it would open.
    pub fold: Option<Fold>,
    pub type_name: String,
    /// No other card of its scene has it.
    pub title: String,
    /// Cut to fit, as the notes under it are.
    pub subtitle: String,
    pub notes: Vec<String>,
    pub form: Form,
    pub category: Category,
    pub type_is_known: bool,
    pub rect: Rect,
    pub errors: usize,
    pub warnings: usize,
    /// The ports that always show.
    pub(super) pills: Arc<[Pill]>,
    /// Those that are shown only on demand, not yet placed.
    pub(super) folded: Arc<[Pill]>,
}

/// Lines of text, from the card's corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Lettering {
    /// Each with its baseline.
    pub lines: Vec<(String, f64)>,
    pub left: f64,
    pub size: f64,
}

/// Which of a card's folded ports to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unfolding {
    pub capabilities: bool,
    pub requirements: bool,
    /// Capabilities that a wire could reach.
    pub wanted: Vec<String>,
}

pub(super) fn pill(side: Side, handle: Handle, label: &str, state: PortState, room: f64) -> Pill {
    let label = text::shortened(label, 11.5, room);
    let size = Point::new((text::width(&label, 11.5) + 20.0).ceil().max(30.0), PILL_HEIGHT);
    Pill { side, handle, label, state, rect: Rect::new(Point::default(), size) }
}

pub(super) fn row_width(pills: &[Pill]) -> f64 {
    pills.iter().map(|pill| pill.rect.width + PILL_GAP).sum::<f64>() - PILL_GAP
}

/// Puts a row on the edge of a card of this size, or `outward` from that. The ports in use come as near to the middle as
/// they can, so that edges between cards that are lined up run straight.
pub(super) fn place(pills: &mut [Pill], size: Point, outward: f64) {
    let spare = size.x - row_width(pills);
    let free = |pills: &mut dyn Iterator<Item = &Pill>| {
        pills.take_while(|pill| pill.state == PortState::Free).map(|pill| pill.rect.width + PILL_GAP).sum::<f64>()
    };
    let most = (spare / 2.0 - 10.0).max(0.0);
    let shift = ((free(&mut pills.iter().rev()) - free(&mut pills.iter())) / 2.0).clamp(-most, most);
    let mut x = (spare / 2.0 + shift).round();
    for pill in pills {
        pill.rect.x = x;
        pill.rect.y = if pill.side == Side::Capability { -outward } else { size.y + outward } - PILL_HEIGHT / 2.0;
        x += pill.rect.width + PILL_GAP;
    }
}

impl Card {
    /// A full card at the origin, without ports.
    pub(crate) fn new(name: &str, category: Category, size: Point) -> Self {
        Self {
            name: name.into(),
            alike: Vec::new(),
            inside: Vec::new(),
            fold: None,
            type_name: String::new(),
            title: name.into(),
            subtitle: String::new(),
            notes: Vec::new(),
            form: Form::Full,
            category,
            type_is_known: true,
            rect: Rect::new(Point::default(), size),
            errors: 0,
            warnings: 0,
            pills: Arc::default(),
            folded: Arc::default(),
        }
    }

    pub(crate) fn at(self, corner: Point) -> Self {
        Self { rect: Rect::new(corner, self.rect.size()), ..self }
    }

    /// The same with these ports along its bottom.
    pub(crate) fn with_outlets(self, outlets: &[(&str, PortState)]) -> Self {
        let outlet =
            |(name, state): &(&str, _)| pill(Side::Requirement, Handle::Port((*name).into()), name, *state, 150.0);
        let mut pills: Vec<_> = outlets.iter().map(outlet).collect();
        place(&mut pills, self.rect.size(), 0.0);
        Self { pills: pills.into(), ..self }
    }

    /// The nodes or steps that a click on it selects.
    pub fn heads(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.alike)
    }

    /// All that it stands for.
    pub fn members(&self) -> impl Iterator<Item = &String> {
        self.heads().chain(&self.inside)
    }

    /// Without the cards that show under a stack. From its corner, as the icon and the texts are.
    pub fn body(&self) -> Rect {
        let depth = if self.alike.is_empty() { 0.0 } else { STACK_DEPTH };
        Rect::new(Point::default(), self.rect.size() - Point::new(depth, depth))
    }

    /// How far each of its bodies is shifted, the lowest first. A stack has three.
    pub fn depths(&self) -> &'static [f64] {
        if self.alike.is_empty() { &[0.0] } else { &[STACK_DEPTH, STACK_DEPTH / 2.0, 0.0] }
    }

    /// The size of the drawing on its [icon](Self::icon).
    pub fn glyph_size(&self) -> f64 {
        (self.icon().width * 0.6).max(17.0)
    }

    pub fn corner_radius(&self) -> f64 {
        if self.form == Form::Bus { self.body().height / 2.0 } else { 12.0 }
    }

    pub fn icon(&self) -> Rect {
        let middle = self.body().height / 2.0;
        match self.form {
            Form::Full => Rect::new(Point::new(14.0, 21.0), Point::new(34.0, 34.0)),
            Form::Compact => Rect::around(Point::new(23.0, middle), Point::new(28.0, 28.0)),
            Form::Bus => Rect::around(Point::new(21.0, middle), Point::new(22.0, 22.0)),
        }
    }

    /// Its whole title, on more lines and smaller if need be; and then its subtitle with its notes.
    pub fn texts(&self) -> [Lettering; 2] {
        let left = self.icon().right() + if self.form == Form::Full { 10.0 } else { 7.0 };
        let room = self.body().width - left - if self.fold.is_some() { 32.0 } else { 14.0 };
        let (size, lines, last, below) = match self.form {
            Form::Full => {
                let (size, lines) = text::fitted(&self.title, Point::new(room, 30.0), 14.0);
                let down = if lines.len() > 1 { 3.0 } else { 0.0 };
                (size, lines, 38.0 + down, 54.0 + down)
            }
            Form::Compact | Form::Bus => {
                let height = self.body().height;
                let last = height - if self.subtitle.is_empty() { 10.5 } else { 25.0 };
                let (size, lines) = text::fitted(&self.title, Point::new(room, last - 2.0), COMPACT_NAME);
                (size, lines, last, height - 9.0)
            }
        };
        let count = lines.len();
        let title = lines
            .into_iter()
            .enumerate()
            .map(|(index, line)| (line, last - (count - 1 - index) as f64 * size * text::LEADING));
        let others = [&self.subtitle].into_iter().chain(&self.notes).filter(|line| !line.is_empty());
        let others = others.enumerate().map(|(index, line)| (line.clone(), below + NOTE_HEIGHT * index as f64));
        [Lettering { lines: title.collect(), left, size }, Lettering { lines: others.collect(), left, size: 11.5 }]
    }

    /// The middle of the count of its problems.
    pub fn badge(&self) -> Point {
        let body = self.body();
        if self.form == Form::Full {
            Point::new(body.width - 3.0, HEIGHT / 2.0)
        } else {
            Point::new(body.width - 5.0, 1.0)
        }
    }

    /// A flag inside its top right corner for the policies that apply to it, with its label.
    pub fn policy_flag(&self, policies: &[String]) -> Option<(Rect, String)> {
        let first = policies.first()?;
        if self.form != Form::Full || self.texts()[0].lines.len() > 1 {
            let label = policies.len().to_string();
            let size = Point::new(text::width(&label, 10.0) + 21.0, 15.0);
            return Some((Rect::new(Point::new(-4.0, if self.form == Form::Full { 9.0 } else { -8.0 }), size), label));
        }
        let more = if policies.len() > 1 { format!(" +{}", policies.len() - 1) } else { String::new() };
        let label = text::shortened(first, 10.0, self.rect.width - 120.0) + &more;
        let width = text::width(&label, 10.0) + 21.0;
        Some((Rect::new(Point::new(self.rect.width - width - 6.0, 12.0), Point::new(width, 14.0)), label))
    }

    /// The ports to draw. Unfolding adds rows outside the card, and moves no port that was there.
    pub fn pills(&self, unfolding: &Unfolding) -> Vec<Pill> {
        let mut pills = self.pills.to_vec();
        for (side, all) in [(Side::Capability, unfolding.capabilities), (Side::Requirement, unfolding.requirements)] {
            let is_wanted = |pill: &Pill| {
                side == Side::Capability
                    && matches!(&pill.handle, Handle::Port(name) if unfolding.wanted.contains(name))
            };
            let mut rest: Vec<_> =
                self.folded.iter().filter(|pill| pill.side == side && (all || is_wanted(pill))).cloned().collect();
            if let Some(fold) = pills.iter_mut().find(|pill| all && pill.side == side && pill.handle == Handle::Fold) {
                fold.label = "−".into();
            }
            let mut outward = if self.form == Form::Full { 0.0 } else { -PILL_HEIGHT / 2.0 - 3.0 };
            while !rest.is_empty() {
                outward += PILL_HEIGHT + 4.0;
                let count = (1..=rest.len())
                    .take_while(|&count| row_width(&rest[..count]) <= self.rect.width.max(LEAST_WIDTH) + 48.0)
                    .last()
                    .unwrap_or(1);
                place(&mut rest[..count], self.rect.size(), outward);
                pills.extend(rest.drain(..count));
            }
        }
        pills
    }

    /// Where an edge may meet this port. One that has no port to meet meets the card itself.
    pub(super) fn port(&self, side: Side, handle: Option<&Handle>) -> Port {
        let on_side = || self.pills.iter().filter(|pill| pill.side == side && pill.handle != Handle::Open);
        let edge = |rect: Rect| if side == Side::Capability { rect.y } else { rect.bottom() };
        let (rect, inset) = match (on_side().find(|pill| Some(&pill.handle) == handle), on_side().next()) {
            (Some(pill), _) => (pill.rect, 9.0),
            (None, Some(first)) => (Rect { x: 6.0, width: (first.rect.x - 8.0).max(10.0), ..self.body() }, 1.0),
            (None, None) => (Rect { height: self.rect.height, ..self.body() }, 20.0),
        };
        let rect = rect.shifted(self.rect.corner());
        Port { left: rect.x + inset, right: rect.right() - inset, y: edge(rect) }
    }

    /// The same card with the ports in use on one side in the order of these numbers, if that is another order.
    pub(super) fn with_ports_in_order(&self, side: Side, key: impl Fn(&Handle) -> Option<f64>) -> Option<Self> {
        let keyed = self.pills.iter().enumerate().filter(|(_, pill)| pill.side == side);
        let mut keyed: Vec<_> = keyed.filter_map(|(slot, pill)| Some((slot, key(&pill.handle)?))).collect();
        let slots: Vec<_> = keyed.iter().map(|(slot, _)| *slot).collect();
        sorted::sort_by(&mut keyed, |a, b| a.1.total_cmp(&b.1));
        if keyed.iter().map(|(slot, _)| slot).eq(&slots) {
            return None;
        }
        let mut pills = self.pills.to_vec();
        slots.iter().zip(keyed).for_each(|(slot, (from, _))| pills[*slot] = self.pills[from].clone());
        let first = pills.iter().position(|pill| pill.side == side)?;
        let count = pills.iter().filter(|pill| pill.side == side).count();
        place(&mut pills[first..first + count], self.rect.size(), 0.0);
        Some(Self { pills: pills.into(), ..self.clone() })
    }

    /// The part that moves the node when it is dragged: all of it but the ports.
    pub fn header(&self) -> Rect {
        if self.form == Form::Full { self.rect.grown(0.0, -PILL_HEIGHT / 2.0 - 3.0) } else { self.rect }
    }
}
