//! Lists that threads hand in, each under its index.

use std::mem::take;
use std::sync::Mutex;

use crate::runtime::job::lock;

pub(crate) struct Shards<T>(Mutex<Vec<Vec<T>>>);

// `put` and `take` are not inlined, so that they are compiled only once for each kind of item.
impl<T> Shards<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    #[inline(never)]
    pub fn put(&self, index: usize, items: Vec<T>) {
        let shards = &mut *lock(&self.0);
        while shards.len() <= index {
            shards.push(Vec::new());
        }
        shards[index] = items;
    }

    #[inline(never)]
    pub fn take(&self) -> Vec<Vec<T>> {
        take(&mut lock(&self.0))
    }
}
