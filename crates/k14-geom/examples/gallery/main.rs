//! Draws the README's picture: `cargo run --example gallery --features booleans > gallery.svg`.

mod queries;
mod regions;
mod svg;

fn main() -> Result<(), k14_geom::Error> {
    svg::gallery(&[
        ("triangulate", regions::triangles),
        ("booleans", regions::booleans),
        ("offset", regions::offsets),
        ("move_and_slide", queries::slide),
        ("convex_pieces", regions::pieces),
        ("repair_polygons", regions::repair),
        ("simplified", regions::simplified),
        ("visibility, sees_past", queries::sight),
        ("closest_points", queries::nearest),
        ("contacts", queries::contacts),
        ("cast, cast_among", queries::casts),
        ("Aabb::raycast", queries::rays),
    ])
}
