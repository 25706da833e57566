use std::io::{self, Read};

fn main() {
    let mut all = String::new();
    io::stdin().read_to_string(&mut all).unwrap();
    let mut v: Vec<i32> = all.split_whitespace().skip(1).map(|t| t.parse().unwrap()).collect();
    v.sort();
    let parts: Vec<String> = v.iter().map(|x| x.to_string()).collect();
    println!("Sorted: {}", parts.join(" "));
    let m = v.len() / 2;
    let median = if v.len() % 2 == 1 {
        v[m] as f64
    } else {
        (v[m - 1] + v[m]) as f64 / 2.0
    };
    println!("Median: {:.1}", median);
}
