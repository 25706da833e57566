//! Whose check runs next, and how often a client may ask. `docs/practice.md` states the same numbers.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const MOST_IN_QUEUE: usize = 250;
/// So a lab behind one address fits, and others still do.
const MOST_OF_A_CLIENT: usize = 200;
pub const MOST_A_MINUTE: usize = 1000;
/// A check that has run this long, as an endless loop does, goes on beside the next.
const SLOW: Duration = Duration::from_secs(1);

pub struct Queue {
    /// The oldest first, and the next id.
    entries: Mutex<(Vec<Entry>, u64)>,
    changed: Condvar,
    /// How many may run that are not yet slow.
    most_fresh: usize,
    most_running: usize,
}

struct Entry {
    id: u64,
    client: IpAddr,
    started: Option<Instant>,
}

/// A place in the queue, until it is dropped.
pub struct Place<'q>(&'q Queue, u64);

impl Queue {
    pub fn new(most_fresh: usize, most_running: usize) -> Self {
        Self {
            entries: Mutex::default(),
            changed: Condvar::new(),
            most_fresh,
            most_running,
        }
    }

    fn lock(&self) -> MutexGuard<'_, (Vec<Entry>, u64)> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if there is no room.
    pub fn join(&self, client: IpAddr) -> Option<Place<'_>> {
        let (entries, id) = &mut *self.lock();
        let own = entries.iter().filter(|it| it.client == client).count();
        (entries.len() < MOST_IN_QUEUE && own < MOST_OF_A_CLIENT).then(|| {
            *id += 1;
            entries.push(Entry {
                id: *id,
                client,
                started: None,
            });
            Place(self, *id)
        })
    }

    /// The oldest of the client that has the fewest running, if another may start.
    fn next<'e>(&self, entries: &'e mut [Entry]) -> Option<&'e mut Entry> {
        let running = Vec::from_iter(
            entries
                .iter()
                .filter_map(|it| Some((it.client, it.started?))),
        );
        let fresh = running.iter().filter(|it| it.1.elapsed() < SLOW).count();
        if fresh >= self.most_fresh || running.len() >= self.most_running {
            return None;
        }
        let waiting = entries.iter_mut().filter(|it| it.started.is_none());
        waiting.min_by_key(|entry| running.iter().filter(|it| it.0 == entry.client).count())
    }
}

impl Place<'_> {
    /// Returns whether its turn came. `goes_on` is told now and then how many came before it, and can
    /// end the wait.
    pub fn wait(&self, mut goes_on: impl FnMut(usize) -> bool) -> bool {
        let Self(queue, id) = *self;
        let mut state = queue.lock();
        loop {
            if let Some(entry) = queue.next(&mut state.0).filter(|it| it.id == id) {
                entry.started = Some(Instant::now());
                queue.changed.notify_all();
                return true;
            }
            if !goes_on(state.0.iter().filter(|it| it.id < id).count()) {
                return false;
            }
            state = queue
                .changed
                .wait_timeout(state, SLOW / 5)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.lock().0.retain(|it| it.id != self.1);
        self.0.changed.notify_all();
    }
}

/// The checks of each client in the present minute.
pub struct Rates(Mutex<(Instant, HashMap<IpAddr, usize>)>);

impl Rates {
    pub fn new() -> Self {
        Self(Mutex::new((Instant::now(), HashMap::new())))
    }

    pub fn allow(&self, client: IpAddr) -> bool {
        let (start, counts) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if start.elapsed() > Duration::from_secs(60) {
            (*start, *counts) = (Instant::now(), HashMap::new());
        }
        let count = counts.entry(client).or_default();
        *count += 1;
        *count <= MOST_A_MINUTE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(number: u8) -> IpAddr {
        IpAddr::from([192, 0, 2, number])
    }

    #[test]
    fn a_client_with_nothing_running_goes_first_and_a_slow_check_makes_room() {
        let queue = Queue::new(2, 3);
        let places = [1, 1, 2, 3].map(|it| queue.join(client(it)).unwrap());
        let starts = |at: usize| places[at].wait(|_| false);
        assert_eq!([0, 1, 2, 3].map(starts), [true, false, true, false]);
        for entry in &mut queue.lock().0 {
            entry.started = entry.started.map(|it| it - SLOW);
        }
        assert_eq!([1, 3, 1].map(starts), [false, true, false]);
    }

    #[test]
    fn one_client_cannot_take_all_the_room() {
        let (queue, rates) = (Queue::new(1, 1), Rates::new());
        let places = Vec::from_iter(std::iter::from_fn(|| queue.join(client(1))));
        assert_eq!(places.len(), MOST_OF_A_CLIENT);
        assert!(queue.join(client(2)).is_some());
        assert_eq!(
            (0..2 * MOST_A_MINUTE)
                .filter(|_| rates.allow(client(1)))
                .count(),
            MOST_A_MINUTE
        );
        assert!(rates.allow(client(2)));
    }
}
