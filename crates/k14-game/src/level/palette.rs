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
    pub(super) fn parse(text: &str) -> Option<Self> {
        let digits = Some(text.trim().trim_start_matches('#'))
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self([red, green, blue]))
    }
}

impl Palette {
    pub(super) const DEFAULT_RIM: Colour = Colour([0xff, 0xb0, 0x5a]);

    /// Rock and sky as darker shades of the rim.
    pub(super) fn from_rim(rim: Colour) -> Self {
        let shade = |sixty_fourths: u16, base: [u8; 3]| {
            Colour([0, 1, 2].map(|i| (u16::from(rim.0[i]) * sixty_fourths / 64) as u8 + base[i]))
        };
        Self {
            rock: shade(15, [14, 13, 20]),
            rim,
            sky: shade(3, [5, 7, 22]),
        }
    }
}
