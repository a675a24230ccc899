use k14_game::Colour;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(pub [u8; 4]);

impl Ink {
    pub const WHITE: Self = Self::hex(0xf2f6ff);
    pub const GREY: Self = Self::hex(0x98a4bd);
    pub const NIGHT: Self = Self::hex(0x06080f);
    pub const AMBER: Self = Self::hex(0xffc25e);
    pub const RED: Self = Self::hex(0xff5d5d);
    pub const GREEN: Self = Self::hex(0x74ee9a);
    pub const CYAN: Self = Self::hex(0x6fdcff);
    pub const VIOLET: Self = Self::hex(0xc98bff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([
            red,
            green,
            blue,
            (alpha as f32 * opacity.clamp(0.0, 1.0)) as u8,
        ])
    }

    /// This many times as bright.
    pub fn times(self, gain: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        let [red, green, blue] = [red, green, blue].map(|it| (f32::from(it) * gain) as u8);
        Self([red, green, blue, alpha])
    }

    pub fn towards(self, other: Self, part: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) + (f32::from(other.0[i]) - f32::from(self.0[i])) * part) as u8
        }))
    }
}

impl From<Colour> for Ink {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self([red, green, blue, 255])
    }
}
