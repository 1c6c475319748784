//! Paints a drawing for export. A strict content security policy lets no SVG be loaded as an image.

use leptos::prelude::document;
use tosca_diagram::picture::{Figure, Picture};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, Path2d};

/// Safari paints no more pixels than this on one canvas, and no browser a longer side.
const MOST_PIXELS: f64 = 16e6;
const LONGEST_SIDE: f64 = 16_000.0;

pub fn paint(Picture { bounds, shapes }: &Picture) -> Option<HtmlCanvasElement> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.dyn_into().ok()?;
    let zoom = (MOST_PIXELS / (bounds.width * bounds.height))
        .sqrt()
        .min(LONGEST_SIDE / bounds.width.max(bounds.height))
        .min(2.0);
    canvas.set_width((bounds.width * zoom) as u32);
    canvas.set_height((bounds.height * zoom) as u32);
    let cx: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    cx.set_line_join("round");
    for shape in shapes {
        let (at, scale, fill) = match shape {
            Figure::Path { at, scale, fill, .. } => (*at, *scale, fill),
            Figure::Text { at, fill, .. } => (*at, 1.0, fill),
        };
        cx.set_transform(zoom * scale, 0.0, 0.0, zoom * scale, (at.x - bounds.x) * zoom, (at.y - bounds.y) * zoom)
            .ok()?;
        cx.set_fill_style_str(fill);
        match shape {
            Figure::Path { data, stroke, width, dashes, .. } => {
                let path = Path2d::new_with_path_string(data).ok()?;
                if !fill.is_empty() {
                    cx.fill_with_path_2d(&path);
                }
                if !stroke.is_empty() {
                    cx.set_line_dash(
                        &dashes
                            .split(' ')
                            .filter_map(|length| length.parse::<u8>().ok())
                            .map(JsValue::from)
                            .collect::<js_sys::Array>(),
                    )
                    .ok()?;
                    cx.set_line_cap(if scale == 1.0 { "butt" } else { "round" });
                    cx.set_stroke_style_str(stroke);
                    cx.set_line_width(*width);
                    cx.stroke_with_path(&path);
                }
            }
            Figure::Text { text, size, weight, is_centred, .. } => {
                cx.set_font(&format!("{weight} {size}px 'TOSCA Designer Inter', system-ui, sans-serif"));
                cx.set_text_align(if *is_centred { "center" } else { "start" });
                cx.fill_text(text, 0.0, 0.0).ok()?;
            }
        }
    }
    Some(canvas)
}
