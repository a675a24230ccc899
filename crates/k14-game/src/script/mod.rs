//! Behaviours written in rhai. Scripts come from strangers, so they reach nothing but a
//! [`Context`](crate::Context), under budgets.

mod call;
mod functions;
mod scripted;

pub(crate) use scripted::assemble;
