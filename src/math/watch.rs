//! Lets a lesson read the named values of a function while that very function runs.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Bits, Float, Mask, Rgb, Simd, Vector};

/// What one `watch!` saw, in the first lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Watched {
    pub file: &'static str,
    pub line: u32,
    pub values: Vec<(&'static str, Vec<f32>)>,
}

/// Spares the other threads a look at their own record.
static WATCHERS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static RECORD: RefCell<Option<Vec<Watched>>> = const { RefCell::new(None) };
}

/// What `run` shows on this thread. Of a loop or a repeated call, the last round is kept.
pub fn watching(run: impl FnOnce()) -> Vec<Watched> {
    RECORD.set(Some(Vec::new()));
    WATCHERS.fetch_add(1, Ordering::Relaxed);
    run();
    WATCHERS.fetch_sub(1, Ordering::Relaxed);
    RECORD.take().unwrap_or_default()
}

/// Packs of several registers are never watched, so their code has no trace of this.
#[inline(always)]
pub fn is_wanted<S: Simd>() -> bool {
    S::PARTS == 1 && WATCHERS.load(Ordering::Relaxed) > 0
}

#[cold]
pub fn keep(seen: Watched) {
    RECORD.with_borrow_mut(|record| {
        let Some(record) = record else { return };
        record.retain(|old| old.file != seen.file || old.line < seen.line);
        record.push(seen);
    });
}

pub trait Watchable: Copy {
    fn numbers(self) -> Vec<f32>;
}

macro_rules! watchable {
    ($($type:ty => |$value:ident| $numbers:expr),*) => {$(
        impl<S: Simd> Watchable for $type {
            fn numbers(self) -> Vec<f32> {
                let $value = self;
                $numbers.into()
            }
        }
    )*};
}

watchable!(
    Float<S> => |value| [value.first()],
    Bits<S> => |value| [value.first() as f32],
    Mask<S> => |value| [(value.bits() & 1) as f32],
    Rgb<S> => |value| value.first().to_array(),
    Vector<S> => |value| value.first().to_array(),
    [Float<S>; 2] => |value| value.map(Float::first)
);

impl Watchable for f32 {
    fn numbers(self) -> Vec<f32> {
        vec![self]
    }
}

/// Shows these values to whoever is [`watching`]. The first word names the function's lanes.
macro_rules! watch {
    ($simd:ty; $($value:expr),+) => {
        if $crate::math::watch::is_wanted::<$simd>() {
            let values = vec![$((stringify!($value), $crate::math::watch::Watchable::numbers($value))),+];
            $crate::math::watch::keep($crate::math::watch::Watched { file: file!(), line: line!(), values });
        }
    };
}

pub(crate) use watch;
