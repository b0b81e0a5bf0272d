//! What the interface calls objects.

use crate::parameters::Kinds;
use crate::scene::{Key, Name, Shape};
use crate::text::Text;

/// An exhibit's objects have words in each language, and one with no name is called by its shape.
pub fn of_object(key: Key, Name { name }: &Name, shape: &Shape, text: &Text) -> String {
    match () {
        () if name.is_empty() => text.of("kind", shape.kind()),
        () if key >= Key::FIRST_OF_EXHIBITS => text.of("part", &name.replace(' ', "_")),
        () => name.clone(),
    }
}
