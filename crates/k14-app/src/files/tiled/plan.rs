//! The plan's steps, which go by their `order`. Their order in the file is no guide, since Tiled changes
//! that when an object is raised or moved to another layer.

use super::draft::Draft;
use super::remarks::{Remarks, Weight};

pub struct Step {
    pub title: String,
    pub order: Option<f32>,
    pub table: Draft,
}

pub fn in_order(mut steps: Vec<Step>, remarks: &mut Remarks) -> Draft {
    steps.sort_by(|a, b| a.order.unwrap_or(0.0).total_cmp(&b.order.unwrap_or(0.0)));
    if steps.len() > 1 {
        for Step { title, .. } in steps.iter().filter(|it| it.order.is_none()) {
            let words =
                "it does not say when it comes; add an int property `order`: 1 for the first step";
            remarks.add(Weight::Refusal, format_args!("{title}: {words}"));
        }
    }
    for (earlier, later) in steps.iter().zip(steps.iter().skip(1)) {
        if later.order.is_some() && later.order == earlier.order {
            let remark = format_args!(
                "{}: it has the same `order` as {}; give each step its own",
                later.title, earlier.title
            );
            remarks.add(Weight::Refusal, remark);
        }
    }
    let mut plan = Draft::default();
    for step in steps {
        plan.append(step.table);
    }
    plan
}
