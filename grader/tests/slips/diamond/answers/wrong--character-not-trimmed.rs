use std::io;

fn show(pad: usize, count: usize, piece: &str) {
    for _ in 0..pad {
        print!(" ");
    }
    for _ in 0..count {
        print!("{}", piece);
    }
    println!();
}

fn main() {
    let mut first = String::new();
    io::stdin().read_line(&mut first).unwrap();
    let n: usize = first.trim().parse().unwrap();
    let mut second = String::new();
    io::stdin().read_line(&mut second).unwrap();
    let piece = second.as_str();

    for i in 0..n {
        show(n - 1 - i, 2 * i + 1, piece);
    }
    for i in (0..n - 1).rev() {
        show(n - 1 - i, 2 * i + 1, piece);
    }
}
