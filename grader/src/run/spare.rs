//! Cores that nothing else is using, on which parts of one program's grading run side by side.
//!
//! These are plain threads. A pool's thread takes up other work while it waits, and that work could
//! wait for a [`Once`](super::Once) which the same thread is filling.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// With none, all work is done in order on the caller's thread.
#[derive(Default)]
pub struct SpareCores(AtomicUsize);

impl SpareCores {
    pub fn add(&self, count: usize) {
        self.0.fetch_add(count, SeqCst);
    }

    fn take(&self) -> bool {
        let fewer = |count: usize| count.checked_sub(1);
        self.0.fetch_update(SeqCst, SeqCst, fewer).is_ok()
    }

    pub fn join<A, B: Send>(
        &self,
        first: impl FnOnce() -> A,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if !self.take() {
            return (first(), second());
        }
        thread::scope(|scope| {
            let other = scope.spawn(|| (second(), self.add(1)).0);
            let (first, second) = (first(), other.join());
            let second = second.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            (first, second)
        })
    }

    /// The results in order, or the earliest item's error. No item is started after an error.
    pub fn try_map<'i, Item: Sync, Done: Send, Error: Send>(
        &self,
        items: &'i [Item],
        work: impl Fn(&'i Item) -> Result<Done, Error> + Sync,
    ) -> Result<Vec<Done>, Error> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let do_next = || {
            let index = next.fetch_add(1, SeqCst);
            let result = work(items.get(index)?);
            if result.is_err() {
                next.fetch_max(items.len(), SeqCst);
            }
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.push((index, result));
            Some(())
        };
        // A core that comes free on the way joins in.
        thread::scope(|scope| {
            loop {
                while next.load(SeqCst) + 1 < items.len() && self.take() {
                    scope.spawn(|| {
                        while do_next().is_some() {}
                        self.add(1);
                    });
                }
                if do_next().is_none() {
                    break;
                }
            }
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn with(count: usize) -> SpareCores {
        SpareCores(AtomicUsize::new(count))
    }

    #[test]
    fn results_are_those_of_working_in_order() {
        let items = Vec::from_iter(0..200);
        for count in 0..4 {
            let spare = with(count);
            let fail_from = |least| spare.try_map(&items, |&n| (n < least).then_some(n).ok_or(n));
            assert_eq!(fail_from(200), Ok(items.clone()));
            assert_eq!(fail_from(70), Err(70));
            assert_eq!(spare.0.into_inner(), count);
        }
    }

    #[test]
    fn a_spare_core_works_at_the_same_time() {
        let (spare, both) = (with(1), Barrier::new(2));
        let meet = || both.wait().is_leader();
        let (first, second) = spare.join(meet, meet);
        assert_ne!(first, second);
        let leaders = spare.try_map(&[(), ()], |()| anyhow::Ok(meet())).unwrap();
        assert_ne!(leaders[0], leaders[1]);
    }

    #[test]
    fn nothing_is_started_after_an_error() {
        let started = AtomicUsize::new(0);
        let failed = with(0).try_map(&[(); 9], |()| Err::<(), _>(started.fetch_add(1, SeqCst)));
        assert_eq!((failed, started.into_inner()), (Err(0), 1));
    }
}
