//! Shares work on a large board among threads, a band of rows each.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// With fewer blocks than this, a thread takes longer to wake than to do its band.
const MIN_BAND_BLOCKS: usize = 1 << 15;

/// There is no pool where threads cannot be started; the caller then does all the work.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// How many bands are worth making of this many blocks. A small board starts no thread.
pub fn bands(blocks: usize) -> usize {
    match blocks / MIN_BAND_BLOCKS {
        0 | 1 => 1,
        most => most.min(POOL.as_ref().map_or(1, ThreadPool::current_num_threads)),
    }
}

/// Does `work` on every band, side by side. The caller takes the first itself.
pub fn for_each<T: Send>(bands: &mut [T], work: impl Fn(&mut T) + Sync) {
    match bands {
        [first, others @ ..]
            if !others.is_empty()
                && let Some(pool) = &*POOL =>
        {
            pool.in_place_scope(|scope| {
                for band in others {
                    scope.spawn(|_| work(band));
                }
                work(first);
            });
        }
        _ => bands.iter_mut().for_each(work),
    }
}
