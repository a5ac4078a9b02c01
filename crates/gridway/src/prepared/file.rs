//! A prepared map as bytes. All numbers are little-endian.
//!
//! | Bytes | Holds |
//! | --- | --- |
//! | 8 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 8 | the length of the whole |
//! | 4 each | moves (4 or 8), rows, columns |
//! | 8 each | the floor, each row as in [`Mask::row_words`] |
//! | 4 | the layout of the index |
//! | 4 each | the index |
//! | 4 | the CRC-32 of all that comes before |
//!
//! The version covers this frame alone. An index in a layout that this release does not know is
//! skipped and prepared again from the floor, so a new layout needs only a new number.
//!
//! The checksum catches accidents. It is not what keeps routes right: the index holds only choices
//! that were slow to make, and they are proved against the floor as they are loaded.

use super::Prepared;
use super::preparation::default_memory;
use crate::index::Index;
use crate::index::forest::{Link, Packing};
use crate::index::hubs::Hubs;
use crate::index::meter::Meter;
use crate::{Error, Grid, Mask, MaskBuilder, Moves, Result};

/// As in PNG, a transfer that mangles line ends or the eighth bit changes these.
const MAGIC: [u8; 8] = *b"\x89GWP\r\n\x1a\n";
const VERSION: u32 = 1;
const LENGTH_AT: usize = MAGIC.len() + size_of::<u32>();
const HEADER_BYTES: usize = LENGTH_AT + size_of::<u64>();

/// No index follows.
const REGIONS_LAYOUT: u32 = 1;
/// The forest's links follow. Layout 2 held landmarks, and its number is not to be used again.
const HUBS_LAYOUT: u32 = 3;

/// The subgoal graph of a file may be this many times as large as the file.
const GRAPH_TO_FILE: usize = 16;

impl Prepared {
    /// The map as bytes, with a version, a checksum and the grid itself. The same grid, moves and
    /// budget give the same bytes on every run and CPU.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (floor, mut bytes) = (self.grid.floor(), MAGIC.to_vec());
        let moves = if self.index.diagonals { 8 } else { 4 };
        put(
            &mut bytes,
            [
                VERSION,
                0,
                0,
                moves,
                floor.rows() as u32,
                floor.cols() as u32,
            ],
        );
        let words = (0..floor.rows()).flat_map(|row| floor.row_words(row));
        bytes.extend(words.flat_map(|word| word.to_le_bytes()));
        match &self.index.network {
            None => put(&mut bytes, [REGIONS_LAYOUT]),
            Some((_, hubs)) => {
                put(&mut bytes, [HUBS_LAYOUT]);
                put(
                    &mut bytes,
                    hubs.forest
                        .iter()
                        .flat_map(|link| [link.subgoal, link.parent]),
                );
            }
        }
        let length = (bytes.len() + size_of::<u32>()) as u64;
        bytes[LENGTH_AT..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
        let checksum = crc32fast::hash(&bytes);
        put(&mut bytes, [checksum]);
        bytes
    }

    /// Loads what [`Prepared::to_bytes`] gave, in this release or an earlier one.
    ///
    /// The index is proved against the grid, so no bytes whatever can cause a wrong route or a
    /// panic. To learn whether they were made from a given map, compare [`Prepared::grid`] with it.
    ///
    /// # Errors
    /// [`Error::BadPrepared`] if the bytes are not a prepared map, or are cut short, damaged or
    /// of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut body = Reader(checked_body(bytes)?);
        let moves = match body.number()? {
            4 => Moves::Four,
            8 => Moves::Eight,
            _ => return Err(damaged("its moves are neither 4 nor 8")),
        };
        let grid = Grid::from_floor(body.floor()?);
        let layout = body.number()?;
        let mut index = Index::bare(&grid, moves == Moves::Eight);
        let memory =
            default_memory(&grid).saturating_add(bytes.len().saturating_mul(GRAPH_TO_FILE));
        let survey = match layout {
            REGIONS_LAYOUT if body.0.is_empty() => return Ok(Self::loaded(grid, index)),
            REGIONS_LAYOUT => return Err(misfit()),
            HUBS_LAYOUT => index
                .survey(&grid, &mut Meter::new(u64::MAX, memory, None))
                .ok(),
            _ => None,
        };
        let Some((subgoals, graph)) = survey else {
            let rebuilt = Self::new(grid, moves)?;
            return Ok(Self {
                rebuilt: true,
                ..rebuilt
            });
        };
        let packing = Packing::new(&subgoals).ok_or_else(misfit)?;
        let hubs = Hubs::prove(&graph, packing, body.links()?);
        index.network = Some((subgoals, hubs.ok_or_else(misfit)?));
        Ok(Self::loaded(grid, index))
    }

    fn loaded(grid: Grid, index: Index) -> Self {
        Self {
            grid,
            index,
            rebuilt: false,
        }
    }
}

fn put(bytes: &mut Vec<u8>, numbers: impl IntoIterator<Item = u32>) {
    bytes.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
}

/// What lies between the header and the checksum, if both are right.
fn checked_body(bytes: &[u8]) -> Result<&[u8]> {
    let size = bytes.len();
    if size == 0 || !bytes.starts_with(&MAGIC[..size.min(MAGIC.len())]) {
        return Err(Error::bad_prepared("this is not a prepared map".into()));
    }
    let cut_short = |missing: &str| {
        Error::bad_prepared(format!(
            "the prepared map is cut short: it has {size} {missing}"
        ))
    };
    if size < HEADER_BYTES + size_of::<u32>() {
        return Err(cut_short("bytes, and no whole header"));
    }
    let mut header = Reader(&bytes[MAGIC.len()..]);
    match header.number()? {
        VERSION => {}
        0 => return Err(damaged("its version is 0")),
        version => {
            return Err(Error::bad_prepared(format!(
                "the prepared map has version {version}, which is newer than this release's \
                 {VERSION}; upgrade gridway, or prepare the map again"
            )));
        }
    }
    let length = u64::from(header.number()?) | u64::from(header.number()?) << 32;
    if length > size as u64 {
        return Err(cut_short(&format!("of {length} bytes")));
    }
    let (covered, checksum) = bytes.split_at(size - size_of::<u32>());
    if length < size as u64 {
        return Err(damaged("it is longer than its header says"));
    }
    if crc32fast::hash(covered).to_le_bytes() != checksum {
        return Err(damaged("its checksum does not match"));
    }
    Ok(&covered[HEADER_BYTES..])
}

fn damaged(how: &str) -> Error {
    Error::bad_prepared(format!(
        "the prepared map is damaged: {how}; prepare the map again"
    ))
}

fn misfit() -> Error {
    damaged("its index does not fit its grid")
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, bytes: usize) -> Result<&'a [u8]> {
        self.0
            .split_off(..bytes)
            .ok_or_else(|| damaged("a part of it is missing"))
    }

    fn number(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(
            self.take(size_of::<u32>())?.as_chunks().0[0],
        ))
    }

    fn floor(&mut self) -> Result<Mask> {
        let (rows, cols) = (self.number()? as usize, self.number()? as usize);
        let row_bytes = cols.div_ceil(64).max(1) * size_of::<u64>();
        let mut builder = MaskBuilder::new(cols);
        for row in self
            .take(rows.saturating_mul(row_bytes))?
            .chunks_exact(row_bytes)
        {
            for (word, &bytes) in builder.push_row().iter_mut().zip(row.as_chunks().0) {
                *word = u64::from_le_bytes(bytes);
            }
        }
        builder
            .finish()
            .map_err(|_| damaged("its grid has an impossible size"))
    }

    /// All that is left.
    fn links(self) -> Result<Vec<Link>> {
        let (pairs, _) = self.0.as_chunks().0.as_chunks();
        if size_of_val(pairs) != self.0.len() {
            return Err(misfit());
        }
        let numbers = pairs.iter().map(|pair| pair.map(u32::from_le_bytes));
        Ok(numbers
            .map(|[subgoal, parent]| Link { subgoal, parent })
            .collect())
    }
}
