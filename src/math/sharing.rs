//! Costly results that several threads may want at once.

use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Runs `work` on threads of its own. Whatever is computed under a lock needs this: a waiting
/// thread of a shared pool takes on other jobs, and one of those may want the same lock.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().build().expect("the system can start threads");
    std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Remembers the results for the last few keys.
pub struct Recent<K, V, const KEPT: usize = 3>(Mutex<Vec<(K, Arc<V>)>>);

impl<K: PartialEq, V, const KEPT: usize> Recent<K, V, KEPT> {
    pub const fn empty() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries().iter().find(|(known, _)| *known == key).map(|(_, value)| value.clone());
        let value = known.unwrap_or_else(|| Arc::new(make()));
        let mut entries = entries();
        entries.retain(|(known, _)| *known != key);
        entries.insert(0, (key, value.clone()));
        entries.truncate(KEPT);
        value
    }
}

/// Remembers what has been made from each shared value, for as long as that value lasts.
pub struct Derived<K, V>(Mutex<Vec<(Weak<K>, V)>>);

impl<K: Sync + Send, V: Clone + Send> Derived<K, V> {
    pub const fn empty() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get(&self, source: &Arc<K>, make: impl FnOnce(&K) -> V + Send) -> V {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|(source, _)| source.strong_count() > 0);
        match entries.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(source)) {
            Some((_, value)) => value.clone(),
            None => entries.push_mut((Arc::downgrade(source), apart(|| make(source)))).1.clone(),
        }
    }
}
