//! A line of JSON, then the arrays that its `arrays` field lists by name, type and size.

use serde_json::{Value, json};

pub struct Reply {
    fields: Value,
    listing: Vec<Value>,
    arrays: Vec<u8>,
}

impl Reply {
    pub fn new(fields: Value) -> Self {
        Self {
            fields,
            listing: Vec::new(),
            arrays: Vec::new(),
        }
    }

    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields[name] = value.into();
        self
    }

    pub fn bytes(self, name: &str, bytes: &[u8]) -> Self {
        self.array(name, "u8", |arrays| arrays.extend_from_slice(bytes))
    }

    pub fn integers(self, name: &str, values: impl Iterator<Item = u32>) -> Self {
        self.array(name, "u32", |arrays| {
            arrays.extend(values.flat_map(u32::to_le_bytes))
        })
    }

    pub fn floats(self, name: &str, values: impl Iterator<Item = f32>) -> Self {
        self.array(name, "f32", |arrays| {
            arrays.extend(values.flat_map(f32::to_le_bytes))
        })
    }

    fn array(mut self, name: &str, kind: &str, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let before = self.arrays.len();
        write(&mut self.arrays);
        self.listing
            .push(json!([name, kind, self.arrays.len() - before]));
        self
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.fields["arrays"] = self.listing.into();
        [self.fields.to_string().as_bytes(), b"\n", &self.arrays].concat()
    }
}
