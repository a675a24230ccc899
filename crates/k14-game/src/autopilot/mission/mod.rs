//! Following a level's plan, on a planet that changes under way.
//!
//! `survey` keeps the chart up to date, and `marks` finds what a step is about. `cockpit` has the ways of
//! flying that every job shares, with `gunner` to shoot and `digging` to tunnel. Each job has a module:
//! `shooting`, `hauling`, `refuelling` and `lifting`. `crew` works through the steps, and `attempts` goes
//! back and flies differently whenever that fails.

mod attempts;
mod cockpit;
mod crew;
mod digging;
mod gunner;
mod hauling;
mod lifting;
mod marks;
mod refuelling;
mod shooting;
mod survey;

pub(super) use attempts::Mission;
