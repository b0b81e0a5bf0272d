//! The elements of Mitsuba's XML.

use std::io::Write;

use anyhow::Result;
use glam::{DAffine3, DMat4, DVec3};
use quick_xml::events::{BytesEnd, BytesStart, Event};

pub struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Element>,
}

pub fn element<const N: usize>(
    tag: &'static str,
    attributes: [(&'static str, String); N],
    children: Vec<Element>,
) -> Element {
    Element { tag, attributes: attributes.into(), children }
}

pub fn plugin(tag: &'static str, kind: &str, children: Vec<Element>) -> Element {
    element(tag, [("type", kind.into())], children)
}

pub fn property(tag: &'static str, name: &str, value: impl ToString) -> Element {
    element(tag, [("name", name.into()), ("value", value.to_string())], Vec::new())
}

pub fn list(numbers: impl IntoIterator<Item = f64>) -> String {
    numbers.into_iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(", ")
}

pub fn rgb(name: &str, color: DVec3) -> Element {
    property("rgb", name, list(color.to_array()))
}

pub fn filename(name: &str) -> Element {
    property("string", "filename", name.replace('$', "\\$"))
}

pub fn to_world(step: Element) -> Element {
    element("transform", [("name", "to_world".into())], vec![step])
}

pub fn placed(transform: DAffine3) -> Element {
    to_world(element("matrix", [("value", list(DMat4::from(transform).transpose().to_cols_array()))], Vec::new()))
}

impl Element {
    pub fn write(&self, writer: &mut quick_xml::Writer<impl Write>) -> Result<()> {
        let start = BytesStart::new(self.tag)
            .with_attributes(self.attributes.iter().map(|(key, value)| (*key, value.as_str())));
        if self.children.is_empty() {
            return Ok(writer.write_event(Event::Empty(start))?);
        }
        writer.write_event(Event::Start(start))?;
        self.children.iter().try_for_each(|child| child.write(writer))?;
        Ok(writer.write_event(Event::End(BytesEnd::new(self.tag)))?)
    }
}

/// What Mitsuba will show differently, each thing once.
#[derive(Default)]
pub struct Notes(pub Vec<String>);

impl Notes {
    pub fn add(&mut self, note: &str) {
        if !self.0.iter().any(|known| known == note) {
            self.0.push(note.into());
        }
    }
}
