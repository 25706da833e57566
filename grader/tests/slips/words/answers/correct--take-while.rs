use std::io::{self, BufRead};

fn main() {
    let text: Vec<String> = io::stdin()
        .lock()
        .lines()
        .map(|l| l.unwrap())
        .take_while(|l| l != "END")
        .collect();
    let all: Vec<&str> = text.iter().flat_map(|l| l.split_whitespace()).collect();
    let mut best = *all.first().unwrap_or(&"-");
    for w in &all {
        if w.len() > best.len() {
            best = w;
        }
    }
    println!("Lines: {}\nWords: {}\nLongest: {}", text.len(), all.len(), best);
}
