//! Soft constraints: making a rigid constraint act as a damped spring that is stable at any
//! stiffness.
//!
//! Give the constraint a spring of angular frequency `ω` and damping ratio `ζ`. Its stiffness is
//! `m ω²` and its damping `2 m ζ ω`, so it behaves the same whatever the masses. Step it by
//! implicit Euler, with the speed `v` and the error `C + h v` as they will be at the end of the
//! substep:
//!
//! ```text
//! λ = -h (m ω² (C + h v) + 2 m ζ ω v)
//!   = -m a (v + b C)          where  a = h ω (2ζ + h ω),  b = ω / (2ζ + h ω)
//! ```
//!
//! The bodies have the speed `C'` now, with the old impulse `λ₀` in it, so `v = C' + (λ - λ₀) / m`.
//! Solving for `λ`:
//!
//! ```text
//! λ = a / (1 + a) · (λ₀ - m (C' + b C))
//! ```
//!
//! The bracket is the impulse of a rigid constraint with the bias `b C`. So softness is two
//! numbers: the bias rate `b` and the mass scale `a / (1 + a)`. Box2D's third, the impulse scale,
//! is one minus the mass scale; it is needed only when the formula is written for the change in
//! `λ`.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness {
    /// The correcting speed for each unit of error, per second.
    pub bias_rate: f32,
    /// The part of the rigid impulse that is applied.
    pub mass_scale: f32,
}

impl Softness {
    /// `omega` is in rad/s.
    pub fn spring(omega: f32, damping_ratio: f32, h: f32) -> Self {
        let damping = 2.0 * damping_ratio + h * omega;
        let a = h * omega * damping;
        Self {
            bias_rate: omega / damping,
            mass_scale: a / (1.0 + a),
        }
    }

    /// No give at all, with Baumgarte's stabilisation: this part of the error is mended in each
    /// substep.
    pub fn rigid(correction: f32, h: f32) -> Self {
        Self {
            bias_rate: correction / h,
            mass_scale: 1.0,
        }
    }
}
