use std::io;

fn rotate(c: char, base: u8, shift: u8) -> char {
    (base + (c as u8 - base + shift) % 26) as char
}

fn main() {
    let mut lines = io::stdin().lines();
    let shift: u8 = lines.next().unwrap().unwrap().trim().parse().unwrap();
    let text = lines.next().unwrap().unwrap();
    let mut result = String::new();
    for c in text.chars() {
        if c.is_ascii_lowercase() {
            result.push(rotate(c, b'a', shift));
        } else if c.is_ascii_uppercase() {
            result.push(rotate(c, b'A', shift));
        } else {
            result.push(c);
        }
    }
    println!("{}", result);
}
