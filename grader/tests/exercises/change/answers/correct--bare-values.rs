use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let v: Vec<f64> = text.split_whitespace().map(|w| w.parse().unwrap()).collect();
    let mut cents = ((v[1] - v[0]) * 100.0).round() as i32;
    println!("{:.2}", cents as f64 / 100.0);
    for coin in [25, 10, 5, 1] {
        println!("{}", cents / coin);
        cents %= coin;
    }
}
