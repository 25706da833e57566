// Put at the end of a Rust source that has probes. ../probe/trace.rs reads what it prints.
mod grader_probe {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    // Older compilers have no other way to fill such an array.
    #[allow(clippy::declare_interior_mutable_const)]
    const ZERO: AtomicU64 = AtomicU64::new(0);
    static TURNS: [AtomicU64; 256] = [ZERO; 256];
    static RECORDS: [AtomicU64; 256] = [ZERO; 256];
    static TOLD: [AtomicU64; 256] = [ZERO; 256];

    static POINTS: AtomicU64 = AtomicU64::new(0);

    fn tell(words: &str) {
        use std::io::Write;
        if POINTS.load(Relaxed) == 0 {
            return eprintln!("@probe {words}");
        }
        let mut options = std::fs::OpenOptions::new();
        if let Ok(mut file) = options.create(true).append(true).open(".grader-values") {
            let _ = file.write_all(format!("@probe {words}\n").as_bytes());
        }
    }

    pub fn at(site: usize) -> bool {
        if POINTS.fetch_add(1, Relaxed) == 800 {
            std::process::abort();
        }
        tell(&format!("turn {site} 0"));
        true
    }

    pub fn enter(site: usize) {
        if TOLD[site].swap(0, Relaxed) == 1 {
            eprintln!("\n@probe left {site}");
        }
        TURNS[site].store(0, Relaxed);
    }

    pub fn is_due(site: usize) -> bool {
        let turn = TURNS[site].load(Relaxed) + 1;
        TURNS[site].store(turn, Relaxed);
        if turn <= RECORDS[site].load(Relaxed) {
            return false;
        }
        RECORDS[site].store(turn, Relaxed);
        if turn == 1 << 25 {
            std::process::abort();
        }
        if (turn & !3).count_ones() > 1 {
            return false;
        }
        TOLD[site].store(1, Relaxed);
        eprintln!("\n@probe turn {site} {turn}");
        true
    }

    pub fn value<T: std::fmt::Debug>(name: &str, value: &T) {
        if std::any::type_name::<T>()
            .chars()
            .all(char::is_alphanumeric)
        {
            tell(&format!("value {name}\t{value:?}"));
        }
    }
}
