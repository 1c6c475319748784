//! The drawing as a picture that stands alone.

use crate::scene::{Handle, Point, PortState, Rect, Scene, TEXT_LEFT, Unfolding};

fn escaped(text: &str) -> String {
    let legal = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn colour(hue: &str) -> &'static str {
    match hue {
        "violet" => "#7c3aed",
        "blue" => "#2f5bea",
        "orange" => "#c2570c",
        "teal" => "#0f766e",
        "pink" => "#c2256b",
        _ => "#566074",
    }
}

fn rect(area: Rect, radius: f64, paint: &str) -> String {
    format!(
        r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="{radius}" {paint}/>"#,
        area.x, area.y, area.width, area.height
    )
}

fn centered(area: Rect, text: &str) -> String {
    let Point { x, y } = area.center();
    format!(
        r##"<text x="{x:.1}" y="{:.1}" font-size="11" text-anchor="middle" fill="#475063">{}</text>"##,
        y + 4.0,
        escaped(text)
    )
}

pub fn svg(scene: &Scene) -> String {
    let all = scene.bounds().unwrap_or_default().grown(24.0, 24.0);
    let Rect { x, y, width, height } = all;
    let mut out = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" font-family="Inter, system-ui, sans-serif">"#
    );
    let mut line = |shapes: String| out.extend(["\n", &shapes]);
    line(rect(all, 0.0, r##"fill="#fff""##));
    for link in &scene.links {
        let (end, ink) = (link.route.end(), if link.is_broken { "#c62828" } else { "#8892a4" });
        line(format!(
            r#"<path d="{}" fill="none" stroke="{ink}" stroke-width="1.5" stroke-dasharray="{}"/>"#,
            link.route.path,
            link.role.dashes()
        ));
        line(format!(r#"<path d="M{:.1},{:.1} l-4,-7 h8 z" fill="{ink}"/>"#, end.x, end.y));
    }
    for link in scene.links.iter().filter(|link| link.label_has_room) {
        line(rect(link.label_rect, 3.0, r##"fill="#fff""##) + &centered(link.label_rect, &link.label));
    }
    for card in &scene.cards {
        let ink = colour(card.category.hue());
        line(format!(
            r#"<g transform="translate({},{})"><title>{}: {}</title>"#,
            card.rect.x,
            card.rect.y,
            escaped(&card.name),
            escaped(&card.type_name)
        ));
        line(rect(Rect::new(Point::default(), card.rect.size()), 12.0, r##"fill="#fff" stroke="#c9cfdb""##));
        line(rect(
            Rect::new(Point::new(14.0, 21.0), Point::new(34.0, 34.0)),
            9.0,
            &format!(r#"fill="{ink}" fill-opacity=".12""#),
        ));
        line(format!(
            r#"<path transform="translate(21,28) scale(.83)" d="{}" fill="none" stroke="{ink}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/>"#,
            card.category.icon()
        ));
        line(format!(
            r##"<text x="{TEXT_LEFT}" y="36" font-size="14" font-weight="600" fill="#1a2030">{}</text>"##,
            escaped(&card.title)
        ));
        line(format!(
            r##"<text x="{TEXT_LEFT}" y="52" font-size="12" fill="#5b6579">{}</text>"##,
            escaped(&card.subtitle)
        ));
        for pill in card
            .pills(&Unfolding::default())
            .iter()
            .filter(|pill| pill.state != PortState::Free && pill.handle != Handle::Fold)
        {
            let paint = if pill.state == PortState::Unfilled {
                r##"fill="#fff7e0" stroke="#a15c07" stroke-dasharray="3 2""##
            } else {
                r##"fill="#fff" stroke="#aab2c2""##
            };
            line(rect(pill.rect, 11.0, paint) + &centered(pill.rect, &pill.label));
        }
        line("</g>".into());
    }
    out + "\n</svg>\n"
}
