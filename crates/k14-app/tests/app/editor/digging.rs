//! Caves and hills.

use fastrand::Rng;
use k14_app::editor::{Document, Group, Layout, Part, edits, rings};
use k14_geom::{Vec2, vec2};

use super::{edited, points};

const FLAT: &str = "surface = [[0, 0], [10.0, 0], [20, 0], [30, 0], [40, 0]] # flat\n";

fn dug(text: &str, corners: &[Vec2]) -> String {
    edited(text, |draft, layout| {
        edits::dig(draft, layout, corners).unwrap()
    })
}

fn refusal(text: &str, corners: &[Vec2]) -> String {
    let mut draft = Document::new(text.into()).unwrap().draft().clone();
    let layout = Layout::of(draft.clone());
    edits::dig(&mut draft, &layout, corners)
        .unwrap_err()
        .to_string()
}

#[test]
fn a_shaft_adds_its_points_and_keeps_the_rest() {
    let shaft = rings::rectangle(vec2(12.0, 3.0), vec2(18.0, -8.0));
    let points = "[12, 0], [12, -8], [18, -8], [18, 0]";
    assert_eq!(
        dug(FLAT, &shaft),
        FLAT.replace("[20, 0]", &format!("{points}, [20, 0]"))
    );
    let backwards = "surface = [[40, 0], [20, 0], [0, 0]]";
    assert_eq!(
        dug(backwards, &shaft),
        "surface = [[40, 0], [20, 0], [18, 0], [18, -8], [12, -8], [12, 0], [0, 0]]"
    );
}

#[test]
fn a_tunnel_with_two_mouths_leaves_a_rock() {
    let tunnel = points([
        [12., 2.],
        [12., -9.],
        [28., -9.],
        [28., 2.],
        [25., 2.],
        [25., -4.],
        [15., -4.],
        [15., 2.],
    ]);
    let draft = Document::new(dug(FLAT, &tunnel)).unwrap().draft().clone();
    let (_, rock) = draft.of(Group::Rock).next().unwrap();
    assert_eq!(rings::area(rock.points("outline")).abs(), 40.0);
    assert_eq!(draft[Part::TOP].points("surface").len(), 8);
}

#[test]
fn what_cannot_be_dug_says_why() {
    let refused =
        |from: [f32; 2], to: [f32; 2]| refusal(FLAT, &rings::rectangle(from.into(), to.into()));
    assert!(refused([5.0, -2.0], [9.0, -6.0]).contains("needs a mouth"));
    assert!(refused([5.0, 2.0], [9.0, 6.0]).contains("no rock there"));
    assert!(refused([55.0, 2.0], [65.0, -6.0]).contains("seam"));
    let crossed = "surface = [[0, 0], [20, 0], [10, -5], [10, 5], [40, 0]]";
    assert!(
        refusal(
            crossed,
            &rings::rectangle(vec2(30.0, 5.0), vec2(35.0, -5.0))
        )
        .contains("crosses itself")
    );
}

/// The twin is a point at a time: solid before, and not in the cave; or solid before, or in the hill.
#[test]
fn what_is_solid_changes_by_just_the_shape() {
    let mut made = 0;
    for seed in 0..60 {
        let (mut rng, mut document) = (Rng::with_seed(seed), Document::new(FLAT.into()).unwrap());
        for _ in 0..8 {
            let mut corner = || vec2(rng.u8(1..40).into(), rng.i8(-12..6).into());
            let shape = if seed % 2 == 0 {
                rings::rectangle(corner(), corner())
            } else {
                vec![corner(), corner(), corner()]
            };
            let (before, is_cave) = (Layout::of(document.draft().clone()), rng.u8(..3) > 0);
            let change = if is_cave { edits::dig } else { edits::heap };
            if document
                .edit(|draft| change(draft, &before, &shape))
                .is_err()
            {
                continue;
            }
            made += 1;
            let after = Layout::of(document.draft().clone());
            for _ in 0..200 {
                let point = vec2(40.0 * rng.f32(), 6.0 - 20.0 * rng.f32());
                let (was_solid, is_inside) =
                    (before.edges.is_solid(point), rings::contains(&shape, point));
                let expected = if is_cave {
                    was_solid && !is_inside
                } else {
                    was_solid || is_inside
                };
                // Crossings are rounded, and crumbs are dropped.
                let is_by_an_edge = before.edges.footing(point).unwrap().point.distance(point)
                    < 0.15
                    || rings::sides(&shape).any(|side| side.nearest(point).distance(point) < 0.15);
                assert!(
                    is_by_an_edge || after.edges.is_solid(point) == expected,
                    "seed {seed} at {point}:\n{}",
                    document.text()
                );
            }
        }
    }
    assert!(made > 200, "{made}");
}

#[test]
fn a_point_that_is_dug_away_takes_its_comment() {
    let text = "surface = [\n  [0, 0],\n  [20, 0], # a well\n  [40, 0], # the end\n]";
    let pit = "  [15, 0],\n  [15, -5],\n  [25, -5],\n  [25, 0],\n";
    assert_eq!(
        dug(text, &rings::rectangle(vec2(15.0, 2.0), vec2(25.0, -5.0))),
        text.replace("  [20, 0], # a well\n", pit)
    );
}
