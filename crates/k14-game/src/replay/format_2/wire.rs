//! Values one after another, each as postcard writes it: whole numbers in as few bytes as they
//! need, and lists and texts after their length.

use k14_geom::Vec2;
use serde::{Deserialize, Serialize};

/// No point of any level is as far from the origin as this, in metres.
const FARTHEST: f32 = 1e6;

#[derive(Default)]
pub(super) struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn put(&mut self, value: impl Serialize) {
        let bytes = std::mem::take(&mut self.bytes);
        self.bytes = postcard::to_extend(&value, bytes).expect("plain data always serialises");
    }

    pub fn put_list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut put_item: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.put(items.len());
        for item in items {
            put_item(self, item);
        }
    }

    pub fn put_point(&mut self, point: Vec2) {
        self.put(point.to_array());
    }

    pub fn put_points(&mut self, points: &[Vec2]) {
        self.put_list(points.iter().copied(), Self::put_point);
    }

    /// A mask with a bit for each field that is not zero, and then those fields.
    pub fn put_fields(&mut self, fields: &[i32]) {
        let highest_first = fields.iter().rev();
        self.put(highest_first.fold(0u32, |mask, &field| mask << 1 | u32::from(field != 0)));
        for field in fields.iter().filter(|&&field| field != 0) {
            self.put(field);
        }
    }
}

/// Each method gives `None` if the bytes are not what it expects.
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn take<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest).ok()?;
        self.rest = rest;
        Some(value)
    }

    /// An item may take far more room in memory than in the file, so every list has a limit.
    pub fn take_count(&mut self, most: usize) -> Option<usize> {
        self.take().filter(|&count| count <= most)
    }

    pub fn take_list<T>(
        &mut self,
        most: usize,
        mut take_item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        (0..self.take_count(most)?)
            .map(|_| take_item(self))
            .collect()
    }

    /// A number that is safe to draw with.
    pub fn take_number(&mut self) -> Option<f32> {
        self.take().filter(|number: &f32| number.abs() <= FARTHEST)
    }

    pub fn take_point(&mut self) -> Option<Vec2> {
        Some(Vec2::new(self.take_number()?, self.take_number()?))
    }

    /// A point takes the same room in memory as in the file, so the bytes are the limit.
    pub fn take_points(&mut self) -> Option<Vec<Vec2>> {
        self.take_list(self.rest.len(), Self::take_point)
    }

    /// Fields past the first `N` are a later release's, and are skipped.
    pub fn take_fields<const N: usize>(&mut self) -> Option<[i32; N]> {
        let mut mask: u32 = self.take()?;
        let mut fields = [0; N];
        while mask != 0 {
            let value = self.take()?;
            if let Some(field) = fields.get_mut(mask.trailing_zeros() as usize) {
                *field = value;
            }
            // This clears the lowest bit that is set.
            mask &= mask - 1;
        }
        Some(fields)
    }
}
