//! Names the files that people take for maps, but that no reader reads.

use crate::{Error, Result};

/// The first bytes of each, and what to do with it.
const FOREIGN: [(&[u8], &str); 10] = [
    (
        b"PK\x03\x04",
        "a zip archive, such as .xlsx or .npz; save it as .csv or .npy",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an Office document; save it as .csv or plain text",
    ),
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"%PDF-", "a PDF; save the maze as PNG"),
    (b"{\\rtf", "rich text; save it as plain text"),
    (b"\x89HDF", "an HDF5 or NetCDF file; save it as GeoTIFF"),
    (b"CDF\x01", "a NetCDF file; save it as GeoTIFF"),
    (b"DSAA\r\n", "a Surfer grid; save it as GeoTIFF"),
    (b"DSAA\n", "a Surfer grid; save it as GeoTIFF"),
    (b"/* XPM */", "an XPM picture; save it as PNG"),
];

pub(super) fn refuse(bytes: &[u8]) -> Result<()> {
    match FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some((_, advice)) => Err(Error::input(format!("this is {advice}"))),
        None => Ok(()),
    }
}
