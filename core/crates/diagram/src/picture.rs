//! The drawing as a list of shapes in fixed colours, from which both SVG and PNG are made.

use tosca_analysis::dialect::Category;

use crate::layout::{Point, Rect};
use crate::overlays::{Covering, Mark, Overlay, Tone, policies_on};
use crate::regions::{self, Region};
use crate::routing::Route;
use crate::scene::look::{self, Hue, Line};
use crate::scene::{Card, Form, Handle, PortState, Scene, Unfolding, text};

const PAPER: &str = "#fff";
const INK: &str = "#1a2030";
const SOFT: &str = "#5b6579";
const ERROR: &str = "#c62828";

/// What a picture shows beside the cards and their edges.
#[derive(Default)]
pub struct Annotations {
    pub regions: Vec<Region>,
    /// Those of policies become flags on the cards.
    pub coverings: Vec<Covering>,
    pub overlay: Overlay,
}

impl Annotations {
    /// The groups and the policies, as the page shows them at first.
    pub fn of(scene: &Scene, coverings: Vec<Covering>) -> Self {
        Self {
            regions: regions::regions(scene, &[], regions::groups(&coverings)),
            coverings,
            overlay: Overlay::default(),
        }
    }
}

pub struct Picture {
    pub bounds: Rect,
    pub shapes: Vec<Figure>,
}

pub enum Figure {
    /// SVG path data, scaled and then moved to `at`. An empty colour paints nothing.
    Path {
        data: String,
        at: Point,
        scale: f64,
        fill: &'static str,
        stroke: &'static str,
        width: f64,
        dashes: &'static str,
    },
    /// `at` is on the baseline. `whole` is what a text that was cut stands for.
    Text {
        text: String,
        whole: Option<String>,
        at: Point,
        size: f64,
        weight: u16,
        is_centred: bool,
        fill: &'static str,
    },
}

fn path(data: String, fill: &'static str, stroke: &'static str, width: f64, dashes: &'static str) -> Figure {
    Figure::Path { data, at: Point::default(), scale: 1.0, fill, stroke, width, dashes }
}

fn rect(
    Rect { x, y, width, height }: Rect,
    r: f64,
    fill: &'static str,
    stroke: &'static str,
    dashes: &'static str,
) -> Figure {
    let w = width - 2.0 * r;
    let h = height - 2.0 * r;
    let arc = format!("a{r},{r} 0 0 1");
    let data = format!(
        "M{:.1},{y:.1}h{w:.1}{arc} {r},{r}v{h:.1}{arc} -{r},{r}h{:.1}{arc} -{r},-{r}v{:.1}{arc} {r},-{r}z",
        x + r,
        -w,
        -h
    );
    path(data, fill, stroke, 1.0, dashes)
}

fn written(text: &str, at: Point, size: f64, weight: u16, fill: &'static str) -> Figure {
    Figure::Text { text: text.into(), whole: None, at, size, weight, is_centred: false, fill }
}

fn centred(area: Rect, text: &str, size: f64, weight: u16, fill: &'static str) -> Figure {
    let at = area.center() + Point::new(0.0, size * 0.35);
    Figure::Text { text: text.into(), whole: None, at, size, weight, is_centred: true, fill }
}

/// A category's icon, in the middle of `area` and this large.
fn icon(category: Category, area: Rect, size: f64, stroke: &'static str) -> Figure {
    let at = area.center() - Point::new(size, size) * 0.5;
    Figure::Path {
        data: look::icon(category).into(),
        at,
        scale: size / 24.0,
        fill: "",
        stroke,
        width: 1.9,
        dashes: "none",
    }
}

/// A dashed line lies on a plain one in the paper's colour, which hides the dashes of others on its track.
fn line(data: &str, line: Line, ink: &'static str) -> impl Iterator<Item = Figure> {
    let under = (line.dashes() != "none").then(|| path(data.into(), "", PAPER, line.width() + 0.4, "none"));
    under.into_iter().chain([path(data.into(), "", ink, line.width(), line.dashes())])
}

fn card(card: &Card, policies: &[String], is_dim: bool) -> Vec<Figure> {
    let (hue, wash) = if is_dim { ("#aab2c2", "#f1f3f7") } else { Hue::of(card.category).ink_and_wash() };
    let [ink, soft] = if is_dim { ["#9aa3b3"; 2] } else { [INK, SOFT] };
    let corner = card.rect.corner();
    let (fill, rim) = if card.form == Form::Bus { (wash, hue) } else { (PAPER, "#b9c1cf") };
    let body = |depth: &f64| {
        let area = card.body().shifted(corner + Point::new(*depth, *depth));
        rect(area, card.corner_radius(), fill, rim, if card.type_is_known || *depth > 0.0 { "none" } else { "5 4" })
    };
    let mut shapes: Vec<_> = card.depths().iter().map(body).collect();
    let area = card.icon().shifted(corner);
    shapes.extend([rect(area, area.width * 0.26, wash, "", "none"), icon(card.category, area, card.glyph_size(), hue)]);
    let [title, rest] = card.texts();
    for (lettering, weight, fill, whole) in [(title, 600, ink, &card.name), (rest, 400, soft, &card.type_name)] {
        for (index, (text, y)) in lettering.lines.into_iter().enumerate() {
            let at = corner + Point::new(lettering.left, y);
            let whole = (index == 0).then(|| whole.clone());
            shapes.push(Figure::Text { text, whole, at, size: lettering.size, weight, is_centred: false, fill });
        }
    }
    for pill in card
        .pills(&Unfolding::default())
        .iter()
        .filter(|pill| pill.state != PortState::Free && pill.handle != Handle::Fold)
    {
        let (fill, stroke, dashes) =
            if pill.state == PortState::Unfilled { ("#fff7e0", "#a15c07", "3 2") } else { (PAPER, "#aab2c2", "none") };
        let area = pill.rect.shifted(corner);
        shapes.extend([rect(area, 11.0, fill, stroke, dashes), centred(area, &pill.label, 11.0, 400, soft)]);
    }
    if let Some((area, label)) = card.policy_flag(policies) {
        let (violet, wash) = Hue::Violet.ink_and_wash();
        let area = area.shifted(corner);
        shapes.extend([
            rect(area, 5.0, wash, "", "none"),
            icon(Category::Security, Rect { width: 18.0, ..area }, 11.0, violet),
            written(&label, Point::new(area.x + 16.0, area.center().y + 3.5), 10.0, 500, violet),
        ]);
    }
    shapes
}

fn tone(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "#13803c",
        Tone::Warning => "#a45200",
        Tone::Error => ERROR,
        Tone::Accent => "#2c5ae9",
    }
}

/// `place` gives the mark's area, for its size.
fn mark(mark: &Mark, place: impl Fn(Point) -> Rect) -> [Figure; 2] {
    let (label, size) = mark.lettering();
    [rect(place(size), 6.0, tone(mark.tone), "", "none"), centred(place(size), &label, 11.5, 600, PAPER)]
}

fn overlay(scene: &Scene, overlay: &Overlay) -> Vec<Figure> {
    let mut shapes = Vec::new();
    let ring = |area: Rect, word: &Mark, dashes| {
        let place = |size: Point| Rect::new(area.corner() + Point::new(8.0, 1.0 - size.y), size);
        [rect(area, 15.0, "", tone(word.tone), dashes)].into_iter().chain(mark(word, place))
    };
    for card in &scene.cards {
        overlay.mark_on(card).iter().for_each(|word| shapes.extend(ring(scene.ring(card.rect), word, "none")));
    }
    for (area, name, word) in &overlay.ghosts {
        shapes.extend(ring(*area, word, "6 5").chain([centred(*area, name, 14.0, 600, ERROR)]));
    }
    for (route, middle, word) in &overlay.wires {
        shapes.push(path(
            route.path.clone(),
            "",
            tone(word.tone),
            2.0,
            if word.tone == Tone::Error { "6 5" } else { "none" },
        ));
        shapes.extend(mark(word, |size| Rect::around(*middle, size)));
    }
    shapes
}

/// In rows under the drawing. Returns the area of both.
fn legend(scene: &Scene, drawing: Rect, shapes: &mut Vec<Figure>) -> Rect {
    let mut all = drawing;
    let mut at = Point::new(drawing.x, drawing.bottom() + 30.0);
    for (kind, words) in scene.legend() {
        let width = text::width(&words, 12.0) + 62.0;
        if at.x > drawing.x && at.x + width > drawing.right() {
            at = Point::new(drawing.x, at.y + 20.0);
        }
        shapes.extend(line(&format!("M{:.1},{:.1} h30", at.x, at.y - 4.0), kind, kind.ink()));
        shapes.push(written(&words, at + Point::new(38.0, 0.0), 12.0, 400, SOFT));
        all = Rect::holding([all, Rect::new(at, Point::new(width - 24.0, 2.0))]).unwrap_or(all);
        at.x += width;
    }
    all
}

/// What the screen shows, without what serves only for editing: free ports, buttons and counts of problems.
pub fn picture(scene: &Scene, annotations: &Annotations) -> Picture {
    let Annotations { regions, coverings, overlay: marks } = annotations;
    let mut shapes = Vec::new();
    for frame in &scene.frames {
        let ink = Hue::of(frame.category).ink_and_wash().0;
        shapes.push(rect(frame.rect, 16.0, "", ink, "none"));
        shapes.extend(
            (!frame.title.is_empty())
                .then(|| written(&frame.title, frame.rect.corner() + Point::new(16.0, 22.0), 14.0, 600, ink)),
        );
    }
    for region in regions {
        shapes.extend(region.boxes.iter().map(|area| rect(*area, 14.0, "", region.hue.ink_and_wash().0, "6 4")));
    }
    for link in &scene.links {
        let ink = if link.is_broken { ERROR } else { link.line.ink() };
        shapes.extend(line(&link.route.path, link.line, ink).chain([path(
            Route::head(&link.route),
            ink,
            "",
            0.0,
            "none",
        )]));
    }
    let of_links =
        scene.links.iter().filter(|link| link.shows_label).map(|link| (link.label_rect, &link.label, 11.0, 400, SOFT));
    let of_regions = regions.iter().flat_map(|region| {
        region.labels.iter().map(|(area, label)| (*area, label, regions::LABEL, 600, region.hue.ink_and_wash().0))
    });
    for (area, label, size, weight, fill) in of_links.chain(of_regions) {
        shapes.extend([rect(area, 3.0, PAPER, "", "none"), centred(area, label, size, weight, fill)]);
    }
    for one in &scene.cards {
        shapes.extend(card(one, &policies_on(one, coverings), marks.dims_others && marks.mark_on(one).is_none()));
    }
    shapes.extend(overlay(scene, marks));
    let around = regions.iter().flat_map(|region| &region.boxes).chain(marks.ghosts.iter().map(|(area, ..)| area));
    let labels = scene.links.iter().filter(|link| link.shows_label).map(|link| link.label_rect);
    let drawing = Rect::holding(scene.bounds().into_iter().chain(around.copied()).chain(labels)).unwrap_or_default();
    let bounds = legend(scene, drawing, &mut shapes).grown(24.0, 32.0);
    shapes.insert(0, rect(bounds, 0.0, PAPER, "", "none"));
    Picture { bounds, shapes }
}
