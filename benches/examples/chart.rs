//! Draws the broadphase comparison as SVG, from the JSON lines on standard input.

use std::error::Error;

use serde_json::Value;

const SETS: [(&str, &str); 4] = [
    ("uniform-10k", "#0b5cad"),
    ("uniform-100k", "#6db3f2"),
    ("clustered-10k", "#b85c00"),
    ("clustered-100k", "#f5b971"),
];
/// In pixels.
const LEFT: f64 = 100.0;
const TOP: f64 = 64.0;
const BAR: f64 = 13.0;
const PER_RATIO: f64 = 80.0;

fn main() -> Result<(), Box<dyn Error>> {
    let lines: Vec<Value> = std::io::stdin()
        .lines()
        .map(|line| Ok(serde_json::from_str(&line?)?))
        .collect::<Result<_, Box<dyn Error>>>()?;
    let mut body = String::new();
    let mut y = TOP;
    for (place, (set, colour)) in (0u8..).zip(SETS) {
        let x = LEFT + 140.0 * f64::from(place);
        body += &format!(
            r#"<rect x="{x}" y="36" width="11" height="11" fill="{colour}"/><text x="{}" y="46">{set}</text>"#,
            x + 16.0
        );
    }
    for row in lines.chunk_by(|a, b| a["row"] == b["row"]) {
        let name = row[0]["row"].as_str().ok_or("a line has no row")?;
        body += &format!(
            "\n<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{name}</text>",
            LEFT - 8.0,
            y + 2.3 * BAR
        );
        for (set, colour) in SETS {
            let line = row
                .iter()
                .find(|line| line["data"] == set)
                .ok_or(format!("{name} has no {set}"))?;
            let (peer, ours) = line["peer_time"]
                .as_f64()
                .zip(line["k14"].as_f64())
                .ok_or("a line has no times")?;
            let ratio = peer / ours;
            let width = PER_RATIO * ratio;
            body += &format!(
                r#"<rect x="{LEFT}" y="{y}" width="{width:.0}" height="{}" fill="{colour}"/>"#,
                BAR - 1.0
            );
            let label = format!("{ratio:.1}× {}", line["peer"].as_str().unwrap_or_default());
            body += &format!(
                r#"<text x="{:.0}" y="{}" font-size="11">{label}</text>"#,
                LEFT + width + 5.0,
                y + BAR - 3.0
            );
            y += BAR;
        }
        y += BAR;
    }
    println!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 {y}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{LEFT}" y="22" font-weight="bold">k14's speed over the fastest peer's. The dashed line is a tie.</text>
{body}
<path d="M{} {}V{}" stroke="#222" stroke-dasharray="3"/></svg>"##,
        LEFT + PER_RATIO,
        TOP - 6.0,
        y - 6.0
    );
    Ok(())
}
