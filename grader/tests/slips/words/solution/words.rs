use std::io;

fn main() {
    let mut lines = 0;
    let mut words = 0;
    let mut longest = String::new();
    for line in io::stdin().lines() {
        let line = line.unwrap();
        if line == "END" {
            break;
        }
        lines += 1;
        for word in line.split_whitespace() {
            words += 1;
            if word.len() > longest.len() {
                longest = word.to_string();
            }
        }
    }
    println!("Lines: {}", lines);
    println!("Words: {}", words);
    println!("Longest: {}", if words == 0 { "-" } else { &longest });
}
