//! Rebuilds the grader when a file is added to its embedded folders, or removed.

fn main() {
    println!("cargo::rerun-if-changed=assignments");
    println!("cargo::rerun-if-changed=demo");
}
