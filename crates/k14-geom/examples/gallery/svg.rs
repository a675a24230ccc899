//! Writing the picture to standard output.

use k14_geom::{Error, Pose, Region, Shape, Vec2};

const COLUMNS: usize = 4;

#[derive(Clone, Copy)]
pub struct Colour(&'static str);

pub const BLUE: Colour = Colour("#58a6ff");
pub const AMBER: Colour = Colour("#ffb454");
pub const GREEN: Colour = Colour("#6fdc8c");

/// A title, and what draws the square from -5 to 5 above it.
pub type Panel = (&'static str, fn() -> Result<(), Error>);

pub fn gallery(panels: &[Panel]) -> Result<(), Error> {
    let (width, height) = (10 * COLUMNS, 11 * panels.len().div_ceil(COLUMNS));
    let size = format!(r#"width="{}" height="{}""#, 22 * width, 22 * height);
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size}>"#);
    println!(r##"<rect width="{width}" height="{height}" rx="0.4" fill="#0d1117"/>"##);
    println!(r#"<g stroke-width="0.06" stroke-linejoin="round" fill-opacity="0.22""#);
    println!(r#"   font-size="0.6" font-family="monospace" text-anchor="middle">"#);
    for (index, (title, draw)) in panels.iter().enumerate() {
        let (x, y) = (5 + 10 * (index % COLUMNS), 5 + 11 * (index / COLUMNS));
        println!(r#"<g transform="translate({x} {y})">"#);
        draw()?;
        println!(r##"<text y="5.2" fill="#c9d1d9" fill-opacity="1">{title}</text></g>"##);
    }
    println!("</g></svg>");
    Ok(())
}

fn path(points: &[Vec2]) -> String {
    let pairs = points.iter().map(|p| format!("{:.2},{:.2}", p.x, -p.y));
    format!("M{}", pairs.collect::<Vec<_>>().join(" "))
}

pub fn line(points: &[Vec2], Colour(colour): Colour) {
    println!(
        r#"<path d="{}" stroke="{colour}" fill="none"/>"#,
        path(points)
    );
}

pub fn rings<'a>(rings: impl IntoIterator<Item = &'a [Vec2]>, Colour(colour): Colour) {
    let paths: String = rings.into_iter().map(|ring| path(ring) + "Z").collect();
    println!(r#"<path d="{paths}" stroke="{colour}" fill="{colour}"/>"#);
}

pub fn shape(shape: &Shape, pose: Pose, colour: Colour) -> Result<(), Error> {
    rings(Region::from_shape(shape, pose, 0.01)?.rings(), colour);
    Ok(())
}
