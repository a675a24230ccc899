//! DejaVu Sans, which has the letters of Latin, Greek and Cyrillic. Lengths here are in heights of a
//! capital, with y down from the baseline.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use harfrust::{ShapeOptions, ShaperData, UnicodeBuffer};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use vello_cpu::kurbo::{BezPath, Point, Vec2};

/// The height of its `H`, in the font's own units.
const CAPITAL_HEIGHT: f64 = 1493.0;
/// A clock makes a new word on every tick, so the words are all forgotten once there are this many.
const MAX_WORDS_KEPT: usize = 2048;

thread_local! {
    static FONT: RefCell<Font> = RefCell::new(Font::new());
}

/// Letters that have been kerned, and given their accents.
pub struct Word {
    /// Each outline, and how far it is from the word's start.
    pub glyphs: Vec<(Rc<BezPath>, Vec2)>,
    pub width: f32,
}

impl Word {
    pub fn of(text: &str) -> Rc<Self> {
        FONT.with_borrow_mut(|font| font.word(text))
    }
}

struct Font {
    file: FontRef<'static>,
    shaping: ShaperData,
    outlines: HashMap<GlyphId, Rc<BezPath>>,
    words: HashMap<String, Rc<Word>>,
}

impl Font {
    fn new() -> Self {
        let file = FontRef::new(dejavu::sans::regular()).expect("the font is built in");
        Self {
            shaping: ShaperData::new(&file),
            file,
            outlines: HashMap::new(),
            words: HashMap::new(),
        }
    }

    fn word(&mut self, text: &str) -> Rc<Word> {
        if let Some(word) = self.words.get(text) {
            return word.clone();
        }
        if self.words.len() >= MAX_WORDS_KEPT {
            self.words.clear();
        }
        let word = Rc::new(self.shape(text));
        self.words.insert(text.into(), word.clone());
        word
    }

    fn shape(&mut self, text: &str) -> Word {
        let mut letters = UnicodeBuffer::new();
        letters.push_str(text);
        letters.guess_segment_properties();
        let shaper = self.shaping.shaper(&self.file).build();
        let shaped = shaper.shape(letters, ShapeOptions::new());

        let (mut glyphs, mut across) = (Vec::new(), 0.0);
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let offset = from_font_units(across + place.x_offset as f32, place.y_offset as f32);
            glyphs.push((self.outline(glyph.glyph_id.into()), offset.to_vec2()));
            across += place.x_advance as f32;
        }
        let width = across / CAPITAL_HEIGHT as f32;
        Word { glyphs, width }
    }

    fn outline(&mut self, id: GlyphId) -> Rc<BezPath> {
        let trace = || {
            let mut pen = Pen::default();
            if let Some(glyph) = self.file.outline_glyphs().get(id) {
                // Only a damaged font can fail.
                _ = glyph.draw((Size::unscaled(), LocationRef::default()), &mut pen);
            }
            Rc::new(pen.0)
        };
        self.outlines.entry(id).or_insert_with(trace).clone()
    }
}

fn from_font_units(x: f32, y: f32) -> Point {
    Point::new(
        f64::from(x) / CAPITAL_HEIGHT,
        -f64::from(y) / CAPITAL_HEIGHT,
    )
}

#[derive(Default)]
struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(from_font_units(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(from_font_units(x, y));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        (self.0).quad_to(from_font_units(x0, y0), from_font_units(x, y));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let [first, second] = [from_font_units(x0, y0), from_font_units(x1, y1)];
        self.0.curve_to(first, second, from_font_units(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
