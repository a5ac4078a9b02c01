//! Decodes a picture into bytes, once its claimed size has been checked.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::read::limits::{MAX_PIXELS, check_size};
use crate::{Error, Picture, Result};

/// No format packs pixels tighter than PNG can: 8 to a byte, deflated 1032 to 1.
const MOST_PIXELS_PER_BYTE: usize = 8 * 1032;
/// The most that a decoded picture may take, which only 16-bit colour can reach.
const MAX_DECODED_BYTES: u64 = 4 * MAX_PIXELS as u64;

pub(in crate::read) struct Pixels {
    pub rows: usize,
    pub cols: usize,
    /// 1 for grey, 2 with alpha; 3 for colour, 4 with alpha.
    channels: usize,
    samples: Vec<u8>,
}

pub(super) fn format(bytes: &[u8]) -> Option<ImageFormat> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
        [b'P', b'1'..=b'6', rest @ ..] if has_pnm_size(rest) => Some(ImageFormat::Pnm),
        _ => None,
    }
}

/// Whether two numbers come next, past any comments. A text map may have the title `P1`.
fn has_pnm_size(header: &[u8]) -> bool {
    let lines = header[..header.len().min(4096)].split(|byte| b"\r\n".contains(byte));
    let uncommented = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    let words = uncommented.flat_map(|line| line.split(u8::is_ascii_whitespace));
    let words = words.filter(|word| !word.is_empty()).take(2);
    let numbers = words.filter(|word| word.iter().all(u8::is_ascii_digit));
    header.first().is_some_and(u8::is_ascii_whitespace) && numbers.count() == 2
}

impl Pixels {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let format = format(bytes)
            .ok_or_else(|| Error::input("this is no PNG, JPEG, PBM, PGM or PPM picture"))?;
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
        let (cols, rows) = decoder.dimensions();
        let (rows, cols) = (rows as usize, cols as usize);
        check_size(rows, cols, MAX_PIXELS)?;
        if decoder.total_bytes() > MAX_DECODED_BYTES {
            let message = format!("the picture would take more than {MAX_DECODED_BYTES} bytes");
            return Err(Error::limit(message));
        }
        if rows * cols / MOST_PIXELS_PER_BYTE > bytes.len() || is_cut_jpeg(format, bytes) {
            return Err(Error::input(format!(
                "the file is too short for a {rows}x{cols} picture"
            )));
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(Self {
            rows: image.height() as usize,
            cols: image.width() as usize,
            channels: image.color().channel_count().into(),
            samples: into_bytes(image),
        })
    }

    /// Each pixel's grey level and its opacity.
    pub fn shades(&self) -> impl Iterator<Item = (u8, u8)> {
        self.samples
            .chunks_exact(self.channels)
            .map(|pixel| match *pixel {
                [grey, alpha] => (grey, alpha),
                [red, green, blue] => (luma([red, green, blue]), 255),
                [red, green, blue, alpha] => (luma([red, green, blue]), alpha),
                _ => (pixel[0], 255),
            })
    }

    pub fn over_white(mut self) -> Picture {
        let colours = if self.channels > 2 { 3 } else { 1 };
        if self.channels > colours {
            for pixel in 0..self.rows * self.cols {
                let alpha = u32::from(self.samples[pixel * self.channels + colours]);
                for colour in 0..colours {
                    let ink = 255 - u32::from(self.samples[pixel * self.channels + colour]);
                    self.samples[pixel * colours + colour] =
                        255 - ((ink * alpha + 127) / 255) as u8;
                }
            }
            self.samples.truncate(self.rows * self.cols * colours);
        }
        Picture {
            cols: self.cols,
            channels: colours,
            samples: self.samples,
            path: None,
        }
    }
}

/// The JPEG decoder fills in whatever a cut file lacks, and a map must not be made up. The last
/// scan of a whole file is followed by an end marker.
fn is_cut_jpeg(format: ImageFormat, bytes: &[u8]) -> bool {
    let last = |marker: u8| memchr::memmem::rfind(bytes, &[0xff, marker]);
    format == ImageFormat::Jpeg && last(0xd9) < last(0xda)
}

fn into_bytes(image: DynamicImage) -> Vec<u8> {
    let color = image.color();
    if color.bytes_per_pixel() == color.channel_count() {
        return image.into_bytes();
    }
    let bytes = image.into_bytes();
    let samples = bytes
        .as_chunks::<2>()
        .0
        .iter()
        .map(|&pair| u32::from(u16::from_ne_bytes(pair)));
    // A mask saved with 16 bits may use only the lowest few, and must not round to all black.
    let step = if samples.clone().all(|sample| sample < 256) {
        1
    } else {
        257
    };
    samples
        .map(|sample| ((sample + step / 2) / step) as u8)
        .collect()
}

/// Brightness, by the weights of ITU-R BT.601.
pub(super) fn luma([red, green, blue]: [u8; 3]) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) + 500) / 1000) as u8
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::limit(format!("the picture is too large: {error}")),
            _ => Self::input(format!("the picture is damaged: {error}")),
        }
    }
}
