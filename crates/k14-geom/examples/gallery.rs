//! Draws the README's picture: `cargo run --example gallery > gallery.svg`.

use k14_geom::*;

const BLUE: &str = "#58a6ff";
const AMBER: &str = "#ffb454";
const GREEN: &str = "#6fdc8c";

fn polygon(points: impl IntoIterator<Item = Vec2>, colour: &str) {
    let points: Vec<String> = points
        .into_iter()
        .map(|p| format!("{:.2},{:.2}", p.x, -p.y))
        .collect();
    println!(
        r#"<polygon points="{}" stroke="{colour}" fill="{colour}"/>"#,
        points.join(" ")
    );
}

/// Traces any shape by projecting a ring of distant points on to it.
fn draw(shape: &Shape, pose: Pose, colour: &str) {
    let ring = (0..60)
        .map(|step| pose.position + Angle::degrees(6.0 * step as f32 + 1.0).direction() * 1000.0);
    let mut points: Vec<Vec2> = ring.map(|far| shape.project(pose, far).point).collect();
    points.dedup();
    polygon(points, colour);
}

fn panel(
    index: u8,
    title: &str,
    contents: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    println!(r#"<g transform="translate({} 5)">"#, 5 + 10 * index);
    contents()?;
    println!(r##"<text y="5.3" fill="#c9d1d9" fill-opacity="1">{title}</text></g>"##);
    Ok(())
}

fn main() -> Result<(), Error> {
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 11" width="880" height="242">"#
    );
    println!(r##"<rect width="40" height="11" rx="0.4" fill="#0d1117"/>"##);
    println!(
        r#"<g stroke-width="0.07" fill-opacity="0.22" font-size="0.7" font-family="monospace" text-anchor="middle">"#
    );
    let tile = Shape::rect(vec2(1.6, 0.8))?.rounded(0.4)?;
    let wedge = Shape::polygon(&[vec2(-1.5, -1.0), vec2(1.8, -0.6), vec2(0.0, 1.6)])?;

    panel(0, "closest_points", || {
        let (low, high) = (
            Pose::new(vec2(-1.6, -2.0), Angle::degrees(-25.0)),
            Pose::at(2.0, 2.2),
        );
        draw(&tile, low, BLUE);
        draw(&wedge, high, AMBER);
        if let Some(nearest) = closest_points(&tile, low, &wedge, high) {
            polygon([nearest.a, nearest.b], GREEN);
        }
        Ok(())
    })?;
    panel(1, "shape_cast", || {
        let pill = Shape::capsule(vec2(-0.7, -0.3), vec2(0.7, 0.3), 0.5)?;
        let (start, travel, target) = (Pose::at(-2.8, 3.2), vec2(5.0, -7.0), Pose::at(1.6, -2.6));
        draw(&wedge, target, AMBER);
        draw(&pill, start, BLUE);
        if let Some(hit) = shape_cast(&pill, start, travel, &wedge, target) {
            draw(&pill, start.translated(travel * hit.fraction), GREEN);
            polygon(
                [start.position, start.position + travel * hit.fraction],
                GREEN,
            );
        }
        Ok(())
    })?;
    panel(2, "convex_pieces", || {
        let reach = [4.0, 3.6, 1.6, 3.9, 3.0, 1.2, 3.8, 4.0, 2.0, 3.4, 1.5, 2.4];
        let corners: Vec<Vec2> = (0u8..)
            .zip(reach)
            .map(|(i, r)| Angle::degrees(30.0 * f32::from(i)).direction() * r)
            .collect();
        let pieces = Outline::new(&corners)?.convex_pieces();
        for (piece, colour) in pieces.iter().zip([BLUE, AMBER, GREEN].iter().cycle()) {
            polygon(piece.points().iter().copied(), colour);
        }
        Ok(())
    })?;
    panel(3, "visibility_polygon", || {
        let walls = [
            [-1.0, 0.6, -0.2, 2.0],
            [0.5, -0.2, 1.4, -1.4],
            [-1.5, -3.0, 0.0, -2.2],
        ];
        let walls = walls.map(|[x0, y0, x1, y1]| Segment::new(vec2(x0, y0), vec2(x1, y1)));
        let cone = Cone::new(vec2(-4.0, 0.0), Angle::ZERO, Angle::degrees(62.0), 8.0)?;
        polygon(visibility_polygon(&cone, &walls, 0.01)?, AMBER);
        for wall in walls {
            polygon([wall.a, wall.b], BLUE);
        }
        Ok(())
    })?;
    println!("</g></svg>");
    Ok(())
}
