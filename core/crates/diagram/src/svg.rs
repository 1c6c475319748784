//! The drawing as a picture that stands alone.

use tosca_analysis::point::Point;
use tosca_syntax::source::is_control_or_bidi;

use crate::layout::Rect;
use crate::picture::{Figure, Picture};

/// Text as XML and HTML take it, in an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    let legal =
        text.replace(|letter: char| is_control_or_bidi(letter) || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn element(shape: &Figure) -> String {
    let attribute = |name: &str, value: &str| {
        if matches!(value, "" | "none") { String::new() } else { format!(r#" {name}="{value}""#) }
    };
    match shape {
        Figure::Path { data, at, scale, fill, stroke, width, dashes } => {
            let transform = if *at == Point::default() {
                String::new()
            } else {
                format!("translate({},{}) scale({scale:.3})", at.x, at.y)
            };
            let width = if stroke.is_empty() { String::new() } else { width.to_string() };
            let paint = [
                ("transform", &*transform),
                ("fill", fill),
                ("stroke", stroke),
                ("stroke-width", &width),
                ("stroke-dasharray", dashes),
                ("stroke-linecap", if *scale == 1.0 { "" } else { "round" }),
            ];
            format!(r#"<path d="{data}"{}/>"#, paint.map(|(name, value)| attribute(name, value)).concat())
        }
        Figure::Text { text, whole, at: Point { x, y }, size, weight, is_centred, fill } => {
            let title =
                whole.as_ref().filter(|whole| *whole != text).map(|whole| format!("<title>{}</title>", escaped(whole)));
            let anchor = attribute("text-anchor", if *is_centred { "middle" } else { "" });
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" font-weight="{weight}" fill="{fill}"{anchor}>{}{}</text>"#,
                escaped(text),
                title.unwrap_or_default()
            )
        }
    }
}

pub fn svg(Picture { bounds, shapes }: &Picture) -> String {
    let Rect { x, y, width, height } = bounds;
    let head = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" font-family="Inter, system-ui, sans-serif" fill="none" stroke-linejoin="round">"#
    );
    [head].into_iter().chain(shapes.iter().map(element)).chain(["</svg>\n".into()]).collect::<Vec<_>>().join("\n")
}
