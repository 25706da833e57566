use std::io;

fn cipher(plain: &str, by: usize) -> String {
    let abc: Vec<char> = ('a'..='z').collect();
    let mut out = String::new();
    for symbol in plain.chars() {
        match abc.iter().position(|&l| l == symbol.to_ascii_lowercase()) {
            Some(i) if symbol.is_uppercase() => out.push(abc[(i + by) % 26].to_ascii_uppercase()),
            Some(i) => out.push(abc[(i + by) % 26]),
            None => out.push(symbol),
        }
    }
    out
}

fn main() {
    let mut by = String::new();
    io::stdin().read_line(&mut by).expect("Failed to read");
    let by: usize = by.trim().parse().expect("Not a number");
    let mut plain = String::new();
    io::stdin().read_line(&mut plain).expect("Failed to read");
    println!("{:?}", cipher(plain.trim(), by));
}
