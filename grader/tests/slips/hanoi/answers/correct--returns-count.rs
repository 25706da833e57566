use std::io::{self, Read};

fn hanoi(n: u32, from: &str, to: &str, via: &str) -> u32 {
    if n == 0 {
        return 0;
    }
    let before = hanoi(n - 1, from, via, to);
    println!("Move disk {n} from {from} to {to}");
    let after = hanoi(n - 1, via, to, from);
    before + 1 + after
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let t: Vec<&str> = text.split_whitespace().collect();
    let total = hanoi(t[0].parse().unwrap(), t[1], t[2], t[3]);
    println!("Total moves: {total}");
}
