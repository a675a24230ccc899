//! Behaviours written in rhai. Scripts come from strangers, so they reach nothing but a
//! [`Context`](crate::Context), under budgets.

mod advice;
mod call;
mod charging;
mod functions;
mod literals;
mod proofreading;
mod scripted;
mod size;

pub(crate) use proofreading::proofread;
pub(crate) use scripted::assemble;
