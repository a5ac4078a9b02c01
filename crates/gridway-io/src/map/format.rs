//! The formats that can be read.

use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::plain_symbol;
use crate::{Error, Result};

/// How a map is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One character a cell.
    Text,
    /// A drawing whose walls are lines between the cells.
    ThinWall,
    /// Values with a separator between them, or in nested lists.
    Table,
    /// A NumPy array.
    Npy,
    /// A Moving AI `.map` file.
    MovingAi,
    /// PNG, JPEG, BMP, GIF, WebP, a plain TIFF, PBM, PGM or PPM.
    Picture,
    /// A ROS map: YAML that names a picture.
    Ros,
    /// An ESRI ASCII grid.
    Esri,
    /// A TIFF of one band of numbers.
    GeoTiff,
    /// A map from the Tiled editor, in XML or JSON.
    Tiled,
    /// A Moving AI `.3dmap` file.
    Voxels,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 11] = [
        Self::Text,
        Self::ThinWall,
        Self::Table,
        Self::Npy,
        Self::MovingAi,
        Self::Picture,
        Self::Ros,
        Self::Esri,
        Self::GeoTiff,
        Self::Tiled,
        Self::Voxels,
    ];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::ThinWall => "thin-wall",
            Self::Table => "table",
            Self::Npy => "npy",
            Self::MovingAi => "moving-ai",
            Self::Picture => "picture",
            Self::Ros => "ros",
            Self::Esri => "esri",
            Self::GeoTiff => "geotiff",
            Self::Tiled => "tiled",
            Self::Voxels => "voxels",
        }
    }

    /// Whether each character is a symbol, as opposed to each whole value.
    pub fn is_text(self) -> bool {
        matches!(
            self,
            Self::Text | Self::ThinWall | Self::MovingAi | Self::Voxels
        )
    }

    /// The symbols that a place names on a map of this format.
    pub fn split(self, place: &str) -> Vec<String> {
        if self.is_text() {
            place.graphemes(true).map(plain_symbol).collect()
        } else {
            vec![plain_symbol(place.trim())]
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::ThinWall => "thin-wall drawing",
            Self::Npy => "NumPy array",
            Self::MovingAi => "Moving AI map",
            Self::Ros => "ROS map",
            Self::Esri => "ESRI grid",
            Self::GeoTiff => "GeoTIFF",
            Self::Tiled => "Tiled map",
            Self::Voxels => "voxel map",
            Self::Text | Self::Table | Self::Picture => self.name(),
        }
    }
}

/// The number of symbols in a row of a text map.
pub(crate) fn count_symbols(text: &str) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => text.graphemes(true).count(),
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|format| format.name() == name);
        known.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::input(format!("unknown format {name:?}; the formats are {names}"))
        })
    }
}
