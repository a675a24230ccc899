//! Tests that span the crates are in `tests/`.
