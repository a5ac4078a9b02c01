//! Parses Tiled's XML, as in a `.tmx` file.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Chunk, Document, Layer, tile};
use crate::{Error, Result};

pub(super) fn parse(text: &str) -> Result<Document> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    loop {
        let step = match reader.read_event() {
            Ok(Event::Eof) if parser.path.is_empty() => return Ok(parser.document),
            Ok(Event::Eof) => Err(Error::input("the file ends before the map does")),
            Ok(event) => parser.take(event),
            Err(error) => Err(bad_xml(error)),
        };
        step.map_err(|error| {
            let passed = text.bytes().take(reader.buffer_position() as usize);
            error.on_line(1 + passed.filter(|&byte| byte == b'\n').count())
        })?;
    }
}

/// The elements that matter. A tile set has a `tile` and a `data` of its own, which do not.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Group,
    Layer,
    Data,
    Other,
}

#[derive(Default)]
struct Parser {
    document: Document,
    /// The elements that are open.
    path: Vec<Element>,
    is_infinite: bool,
}

impl Parser {
    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Start(start) => {
                let element = self.open(&start)?;
                self.path.push(element);
            }
            Event::End(_) => drop(self.path.pop()),
            Event::Text(text) if self.path.last() == Some(&Element::Data) => {
                self.chunk()
                    .into_iter()
                    .for_each(|chunk| chunk.text += &text);
            }
            _ => {}
        }
        Ok(())
    }

    fn chunk(&mut self) -> Option<&mut Chunk> {
        self.document.layers.last_mut()?.chunks.last_mut()
    }

    fn open(&mut self, start: &BytesStart) -> Result<Element> {
        let get = |name| attribute(start, name);
        let layers = &mut self.document.layers;
        Ok(
            match (self.path.last(), start.name().0, layers.last_mut()) {
                (None, "map", _) => {
                    self.document.orientation = get("orientation")?;
                    self.document.stagger_axis = get("staggeraxis")?;
                    self.document.stagger_index = get("staggerindex")?;
                    self.is_infinite = get("infinite")? == "1";
                    Element::Group
                }
                (None, "svg", _) => {
                    return Err(Error::input("this is an SVG drawing; save it as PNG"));
                }
                (None, root, _) => {
                    let fault =
                        format!("this is the XML of a {root:?}, and only Tiled maps are read");
                    return Err(Error::input(fault));
                }
                (Some(Element::Group), "group", _) => Element::Group,
                (Some(Element::Group), "layer", _) => {
                    let whole = (!self.is_infinite).then(|| chunk(start)).transpose()?;
                    layers.push(Layer {
                        name: get("name")?,
                        chunks: whole.into_iter().collect(),
                        ..Layer::default()
                    });
                    Element::Layer
                }
                (Some(Element::Layer), "data", Some(layer)) => {
                    (layer.encoding, layer.compression) = (get("encoding")?, get("compression")?);
                    Element::Data
                }
                (Some(Element::Data), "chunk", Some(layer)) => {
                    layer.chunks.push(chunk(start)?);
                    Element::Data
                }
                (Some(Element::Data), "tile", _) => {
                    let id = get("gid")?;
                    let id = if id.is_empty() { 0 } else { tile(&id)? };
                    self.chunk().into_iter().for_each(|c| c.tiles.push(id));
                    Element::Other
                }
                _ => Element::Other,
            },
        )
    }
}

fn chunk(start: &BytesStart) -> Result<Chunk> {
    let number = |name| match attribute(start, name)?.as_str() {
        "" => Ok(0),
        text => {
            (text.parse()).map_err(|_| Error::input(format!("`{name}` must be a whole number")))
        }
    };
    Ok(Chunk {
        corner: [number("x")?, number("y")?],
        size: [number("width")?, number("height")?],
        ..Chunk::default()
    })
}

/// An attribute's value, which is empty if it is missing.
fn attribute(start: &BytesStart, name: &str) -> Result<String> {
    let Some(attribute) = start.try_get_attribute(name).map_err(bad_xml)? else {
        return Ok(String::new());
    };
    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
    Ok(value.map_err(bad_xml)?.into_owned())
}

fn bad_xml(error: impl std::fmt::Display) -> Error {
    Error::input(format!("bad XML: {error}"))
}
