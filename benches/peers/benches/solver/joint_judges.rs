//! What counts as quality in the scenes of hinges and wheels.

use k14_benches::scenes::{Freedom, Joint, Part};
use k14_geom::Pose;

use crate::figure::{Figure, Limit, mean, worst};
use crate::judges::{MM, awake, energy_gained, falling, overlap};
use crate::moment::Moment;

/// Each joint, with its frame on the second body as seen from its frame on the first.
fn joints<'a>(moment: &'a Moment) -> impl Iterator<Item = (&'a Joint, Pose)> {
    let scene = &moment.script.scene;
    scene.joints.iter().map(|joint| {
        let [on_a, on_b] = joint.frames(&scene.bodies);
        // Subtracting the positions first keeps the digits that the world's size would take.
        let b = (moment.engine.pose(joint.b)).relative_to(moment.engine.pose(joint.a));
        (joint, (b * on_b).relative_to(on_a))
    })
}

fn mean_and_worst(names: [&'static str; 2], values: &[f32], limits: [Limit; 2]) -> [Figure; 2] {
    let values = || values.iter().copied();
    [
        Figure::mean(names[0], mean(values()), limits[0]),
        Figure::worst(names[1], worst(values()), limits[1]),
    ]
}

/// How far the joints have come apart, in the directions that they should hold.
fn gaps(moment: &Moment) -> [Figure; 2] {
    let gap = |(joint, offset): (&Joint, Pose)| match joint.freedom {
        Freedom::Hinge(_) => MM * offset.position.length(),
        Freedom::Wheel(_) => MM * offset.position.y.abs(),
    };
    let names = ["joint gap, mean, mm", "joint gap, worst, mm"];
    mean_and_worst(
        names,
        &Vec::from_iter(joints(moment).map(gap)),
        [Limit::Box2d; 2],
    )
}

/// How far each joint is past its limits: in degrees for a hinge, and in mm for a wheel.
fn overshoots(moment: &Moment) -> Vec<f32> {
    let overshoot = |(joint, offset): (&Joint, Pose)| match joint.freedom {
        Freedom::Hinge(None) => 0.0,
        Freedom::Hinge(Some([lower, upper])) => {
            let half_range = (upper - lower) * 0.5;
            let from_middle = (offset.rotation.angle() - lower - half_range).normalized();
            (from_middle.to_degrees().abs() - half_range.to_degrees()).max(0.0)
        }
        Freedom::Wheel(suspension) => MM * (offset.position.x.abs() - suspension.travel).max(0.0),
    };
    joints(moment).map(overshoot).collect()
}

pub fn joint_grid(moment: &Moment) -> Vec<Figure> {
    let movers = moment.movers();
    let fall = mean(movers.iter().map(|it| it.plan.position.y - it.position.y));
    let mut figures = vec![
        Figure::worst("greatest mean fall, m", fall, Limit::None),
        energy_gained(&movers),
    ];
    figures.extend(gaps(moment));
    figures
}

pub fn ragdolls(moment: &Moment) -> Vec<Figure> {
    let names = [
        "past a limit, mean, degrees",
        "past a limit, worst, degrees",
    ];
    let mut figures = falling(moment);
    figures.extend(gaps(moment));
    // The worst is one blow among thousands.
    let limits = [Limit::Box2d, Limit::NearBox2d(0.0)];
    figures.extend(mean_and_worst(names, &overshoots(moment), limits));
    figures
}

pub fn cars(moment: &Moment) -> Vec<Figure> {
    let (mut lane, mut sunk, mut overturned, mut distances) = (None, 0.0, 0.0, Vec::new());
    for (body, plan) in moment.script.scene.bodies.iter().enumerate() {
        let pose = moment.engine.pose(body);
        match plan.parts[0] {
            Part::Hills(hills) => lane = Some((plan.position, hills)),
            Part::Rect(..) => {
                distances.push(pose.position.x - plan.position.x);
                overturned += f32::from(pose.rotation.y_axis().y < 0.0);
            }
            _ => {}
        }
        let (origin, hills) = lane.expect("the ground comes before its cars");
        let at = pose.position - origin;
        let is_above = at.y > hills.height(at.x) || plan.position == origin;
        sunk += f32::from(!is_above);
    }
    let driven = mean(distances.into_iter());
    let mut figures = vec![
        awake(moment, &moment.movers()),
        Figure::worst("through the ground", sunk, Limit::AtMost(0.0)),
        Figure::worst("overturned", overturned, Limit::AtMost(0.0)),
        Figure::last("driven, mean, m", driven, Limit::LikeBox2d(0.03)),
    ];
    figures.extend(overlap(&moment.overlaps()));
    figures.extend(gaps(moment));
    let names = ["past a limit, mean, mm", "past a limit, worst, mm"];
    // A stop is soft, and gives by a little under a car's weight.
    let limits = [Limit::NearBox2d(0.02), Limit::NearBox2d(2.0)];
    figures.extend(mean_and_worst(names, &overshoots(moment), limits));
    figures
}
