//! An ordered list whose items have lasting keys, and whose copies share all that they have in common.
//!
//! Copying one costs nothing, and changing or comparing copies costs only what differs. So every undo
//! step and every request to the tracer can hold a whole scene.

use std::ops::{Index, IndexMut};

use imbl::OrdMap;
use imbl::ordmap::DiffItem;

/// Sorts what a file has first, then what has been added since, and last the parts of exhibits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component), component(immutable))]
pub struct Key(u64);

impl Key {
    const FIRST_NEW: Self = Self(1 << 32);
    pub const FIRST_OF_EXHIBITS: Self = Self(1 << 48);

    /// Of the item at this place in its file's list.
    pub fn written(place: usize) -> Self {
        Self(place as u64)
    }

    pub fn of_exhibit(lesson: usize, part: usize) -> Self {
        Self(Self::FIRST_OF_EXHIBITS.0 + ((lesson as u64) << 32) + part as u64)
    }

    /// For a new item. It is never that of one which the file has, so it inherits no comments.
    pub fn after(last: Option<Self>) -> Self {
        last.map_or(Self::FIRST_NEW, |last| Self(last.0 + 1).max(Self::FIRST_NEW))
    }
}

#[derive(Clone, Debug)]
pub struct Keyed<T>(OrdMap<Key, T>);

impl<T: PartialEq> PartialEq for Keyed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0) || self.0 == other.0
    }
}

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

impl<T: Clone + PartialEq> Keyed<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.0.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, item)| item)
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Key> {
        self.0.keys().copied()
    }

    pub fn get(&self, key: Key) -> Option<&T> {
        self.0.get(&key)
    }

    /// An equal item is left alone, and so stays shared.
    pub fn insert(&mut self, key: Key, item: T) {
        if self.get(key) != Some(&item) {
            self.0.insert(key, item);
        }
    }

    pub fn remove(&mut self, key: Key) {
        self.0.remove(&key);
    }

    pub fn push(&mut self, item: T) {
        self.0.insert(Key::after(self.0.get_max().map(|(key, _)| *key)), item);
    }

    /// What must be inserted, or else removed, to make it `other`.
    pub fn changes_to<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Key, Option<&'a T>)> {
        self.0.diff(&other.0).map(|change| match change {
            DiffItem::Add(key, item) | DiffItem::Update { new: (key, item), .. } => (*key, Some(item)),
            DiffItem::Remove(key, _) => (*key, None),
        })
    }
}

/// As if a file listed them.
impl<T: Clone> FromIterator<T> for Keyed<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self((0..).map(Key::written).zip(items).collect())
    }
}

impl<T: Clone, const N: usize> From<[T; N]> for Keyed<T> {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Clone + PartialEq> Extend<T> for Keyed<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

/// By place, which takes as long as counting up to it.
impl<T: Clone + PartialEq> Index<usize> for Keyed<T> {
    type Output = T;

    fn index(&self, place: usize) -> &T {
        self.iter().nth(place).expect("the list is not so long")
    }
}

impl<T: Clone + PartialEq> IndexMut<usize> for Keyed<T> {
    fn index_mut(&mut self, place: usize) -> &mut T {
        let key = self.keys().nth(place);
        key.and_then(|key| self.0.get_mut(&key)).expect("the list is not so long")
    }
}
