//! The drawing as a list of shapes in fixed colours, from which both SVG and PNG are made.

use tosca_analysis::point::Point;

use crate::layout::Rect;
use crate::scene::look::{self, Hue};
use crate::scene::{Handle, PortState, Scene, TEXT_LEFT, Unfolding};

pub struct Picture {
    pub bounds: Rect,
    pub shapes: Vec<Shape>,
}

pub enum Shape {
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

fn path(data: String, fill: &'static str, stroke: &'static str, width: f64, dashes: &'static str) -> Shape {
    Shape::Path { data, at: Point::default(), scale: 1.0, fill, stroke, width, dashes }
}

fn rect(
    Rect { x, y, width, height }: Rect,
    r: f64,
    fill: &'static str,
    stroke: &'static str,
    dashes: &'static str,
) -> Shape {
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

fn centred(area: Rect, text: &str) -> Shape {
    Shape::Text {
        text: text.into(),
        whole: None,
        at: area.center() + Point::new(0.0, 4.0),
        size: 11.0,
        weight: 400,
        is_centred: true,
        fill: "#475063",
    }
}

pub fn picture(scene: &Scene) -> Picture {
    let bounds = scene.bounds().unwrap_or_default().grown(24.0, 24.0);
    let mut shapes = vec![rect(bounds, 0.0, "#fff", "", "none")];
    shapes.extend(
        scene
            .frames
            .iter()
            .map(|(frame, category)| rect(*frame, 18.0, "", Hue::of(*category).ink_and_wash().0, "none")),
    );
    for link in &scene.links {
        let end = link.route.end();
        let ink = if link.is_broken { "#c62828" } else { "#8892a4" };
        shapes.push(path(link.route.path.clone(), "", ink, 1.5, look::dashes(link.role)));
        shapes.push(path(format!("M{:.1},{:.1} l-4,-7 h8 z", end.x, end.y), ink, "", 0.0, "none"));
    }
    for link in scene.links.iter().filter(|link| link.label_has_room) {
        shapes.extend([rect(link.label_rect, 3.0, "#fff", "", "none"), centred(link.label_rect, &link.label)]);
    }
    for card in &scene.cards {
        let (ink, wash) = Hue::of(card.category).ink_and_wash();
        let at = |x, y| card.rect.corner() + Point::new(x, y);
        let line = |text: &str, whole: &str, y, size, weight, fill| Shape::Text {
            text: text.into(),
            whole: Some(whole.into()),
            at: at(TEXT_LEFT, y),
            size,
            weight,
            is_centred: false,
            fill,
        };
        shapes.extend([
            rect(card.rect, 12.0, "#fff", "#c9cfdb", "none"),
            rect(Rect::new(at(14.0, 21.0), Point::new(34.0, 34.0)), 9.0, wash, "", "none"),
            Shape::Path {
                data: look::icon(card.category).into(),
                at: at(21.0, 28.0),
                scale: 0.83,
                fill: "",
                stroke: ink,
                width: 1.8,
                dashes: "none",
            },
            line(&card.title, &card.name, 36.0, 14.0, 600, "#1a2030"),
            line(&card.subtitle, &card.type_name, 52.0, 12.0, 400, "#5b6579"),
        ]);
        for pill in card
            .pills(&Unfolding::default())
            .iter()
            .filter(|pill| pill.state != PortState::Free && pill.handle != Handle::Fold)
        {
            let (fill, stroke, dashes) = if pill.state == PortState::Unfilled {
                ("#fff7e0", "#a15c07", "3 2")
            } else {
                ("#fff", "#aab2c2", "none")
            };
            let area = pill.rect.shifted(card.rect.corner());
            shapes.extend([rect(area, 11.0, fill, stroke, dashes), centred(area, &pill.label)]);
        }
    }
    Picture { bounds, shapes }
}
