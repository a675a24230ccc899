//! k14-geom beside parry2d and earcut. Words after `--` choose the rows.

mod convex;
mod outlines;
mod regions;

use std::process::ExitCode;

use k14_peers::Report;

fn main() -> ExitCode {
    let mut report = Report::new("ns a call, or a point in `triangulate`");
    convex::run(&mut report);
    outlines::run(&mut report);
    regions::triangulate(&mut report);
    regions::carve();
    report.finish()
}
