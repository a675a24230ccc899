/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

/// A planet's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// The body of the rock.
    pub rock: Colour,
    /// The rock's glowing edge.
    pub rim: Colour,
    /// The air near the ground.
    pub sky: Colour,
}

impl Colour {
    /// Reads `#rrggbb`, with or without its `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        if digits.len() != 6 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self([red, green, blue]))
    }

    /// A dark `base`, tinted with some sixty-fourths of this colour.
    fn tint(self, sixty_fourths: u16, base: [u8; 3]) -> Self {
        Self(std::array::from_fn(|channel| {
            base[channel] + (u16::from(self.0[channel]) * sixty_fourths / 64) as u8
        }))
    }
}

impl Palette {
    pub(crate) const DEFAULT_RIM: Colour = Colour([0xff, 0xb0, 0x5a]);

    /// Rock and sky as darker shades of the rim.
    pub fn from_rim(rim: Colour) -> Self {
        Self {
            rock: rim.tint(15, [14, 13, 20]),
            rim,
            sky: rim.tint(3, [5, 7, 22]),
        }
    }
}
