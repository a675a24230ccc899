//! The float functions that `core` lacks. IEEE 754 fixes the result of each, so the standard library
//! and libm give the same bits.

/// Call these as `Real::sqrt(x)`. A method call would find the standard library's own, and so
/// compile only where there is one.
pub(crate) trait Real {
    fn sqrt(self) -> Self;
    fn ceil(self) -> Self;
    /// Halves go away from zero.
    fn round(self) -> Self;
}

#[cfg(not(any(target_os = "none", k14_no_std)))]
extern crate std;

#[cfg(not(any(target_os = "none", k14_no_std)))]
macro_rules! from_library {
    ($float:ty, $name:ident) => {
        <$float>::$name
    };
}

#[cfg(any(target_os = "none", k14_no_std))]
macro_rules! from_library {
    ($float:ty, $name:ident) => {
        libm::Libm::<$float>::$name
    };
}

macro_rules! implement {
    ($float:ty: $($name:ident),+) => {
        impl Real for $float {$(
            #[inline]
            fn $name(self) -> Self {
                from_library!($float, $name)(self)
            }
        )+}
    };
}

implement!(f32: sqrt, ceil, round);
implement!(f64: sqrt, ceil, round);
