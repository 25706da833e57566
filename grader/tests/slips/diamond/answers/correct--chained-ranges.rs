use std::io;

fn main() {
    let mut size = String::new();
    let mut mark = String::new();
    io::stdin().read_line(&mut size).expect("no size");
    io::stdin().read_line(&mut mark).expect("no character");
    let size: usize = size.trim().parse().expect("not a number");
    for k in (1..=size).chain((1..size).rev()) {
        println!("{}{}", " ".repeat(size - k), mark.trim().repeat(2 * k - 1));
    }
}
