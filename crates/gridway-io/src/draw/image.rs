//! A rectangle of pixels, and its PNG form.

use std::collections::HashMap;

use super::palette::Rgb;

pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn filled(width: usize, height: usize, colour: Rgb) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; width * height],
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Rgb]> {
        self.pixels.chunks(self.width)
    }

    /// The bytes of a PNG file. With few colours it lists them, which makes it far smaller.
    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        let samples = match self.indexed() {
            Some((colours, indices)) => {
                let (depth, samples) = pack(&indices, self.width, colours.len());
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(colours.into_flattened());
                encoder.set_depth(depth);
                encoder.set_filter(png::Filter::NoFilter);
                samples
            }
            None => {
                encoder.set_color(png::ColorType::Rgb);
                self.pixels.as_flattened().to_vec()
            }
        };
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&samples)?;
            writer.finish()
        });
        written.expect("the samples fit the header, and a vector takes every write");
        file
    }

    /// The colours and each pixel's index among them, if there are at most 256.
    fn indexed(&self) -> Option<(Vec<Rgb>, Vec<u8>)> {
        let mut colours = Vec::new();
        let mut known = HashMap::new();
        let mut indices = Vec::with_capacity(self.pixels.len());
        for run in self.pixels.chunk_by(PartialEq::eq) {
            let index = *known.entry(run[0]).or_insert_with(|| {
                colours.push(run[0]);
                colours.len() - 1
            });
            indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
        }
        Some((colours, indices))
    }
}

/// Packs indices into as few bits as `colours` need. Each row starts on a new byte.
fn pack(indices: &[u8], width: usize, colours: usize) -> (png::BitDepth, Vec<u8>) {
    let depth = match colours {
        ..=2 => png::BitDepth::One,
        3..=4 => png::BitDepth::Two,
        5..=16 => png::BitDepth::Four,
        _ => png::BitDepth::Eight,
    };
    let bits = depth as usize;
    let byte = |group: &[u8]| {
        let shifted = (1..)
            .zip(group)
            .map(|(nth, index)| index << (8 - nth * bits));
        shifted.sum::<u8>()
    };
    let groups = indices.chunks(width).flat_map(|row| row.chunks(8 / bits));
    (depth, groups.map(byte).collect())
}
