use std::io::{self, Write};

fn main() {
    print!("Text: ");
    io::stdout().flush().unwrap();
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let mut best = "";
    for word in line.split_whitespace() {
        if word.len() > best.len() {
            best = word;
        }
    }
    println!("Longest word: {}", best);
}
