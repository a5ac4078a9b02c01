//! Parses Tiled's JSON, as in a `.tmj` file.

use serde_json::Value;

use super::{Chunk, Document, Layer, tile};
use crate::{Error, Result};

pub(super) fn parse(text: &str) -> Result<Document> {
    let map: Value =
        serde_json::from_str(text).map_err(|error| Error::input(format!("bad JSON: {error}")))?;
    let mut layers = Vec::new();
    gather(&map, &mut layers)?;
    Ok(Document {
        orientation: string(&map["orientation"]),
        stagger_axis: string(&map["staggeraxis"]),
        stagger_index: string(&map["staggerindex"]),
        layers,
    })
}

/// Adds the tile layers of a map or a group. The JSON parser has bounded their depth.
fn gather(group: &Value, layers: &mut Vec<Layer>) -> Result<()> {
    for layer in items(&group["layers"]) {
        gather(layer, layers)?;
        if layer["type"] == "tilelayer" {
            let chunks = match layer.get("chunks") {
                Some(chunks) => items(chunks),
                None => std::slice::from_ref(layer),
            };
            layers.push(Layer {
                name: string(&layer["name"]),
                encoding: string(&layer["encoding"]),
                compression: string(&layer["compression"]),
                chunks: chunks.iter().map(chunk).collect::<Result<_>>()?,
            });
        }
    }
    Ok(())
}

fn chunk(chunk: &Value) -> Result<Chunk> {
    let numbers = |keys: [&str; 2]| keys.map(|key| chunk[key].as_i64().unwrap_or(0));
    let tiles = items(&chunk["data"]).iter();
    Ok(Chunk {
        corner: numbers(["x", "y"]),
        size: numbers(["width", "height"]),
        tiles: tiles
            .map(|id| tile(&id.to_string()))
            .collect::<Result<_>>()?,
        text: string(&chunk["data"]),
    })
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
