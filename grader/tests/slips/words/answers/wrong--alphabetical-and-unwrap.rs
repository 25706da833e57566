use std::io::{self, BufRead};

fn main() {
    let stdin = io::stdin();
    let mut collected: Vec<String> = vec![];
    let mut rows = 0;
    for row in stdin.lock().lines() {
        let row = row.unwrap();
        match row.as_str() {
            "END" => break,
            other => {
                rows += 1;
                collected.extend(other.split_whitespace().map(String::from));
            }
        }
    }
    let longest = collected.iter().max().unwrap();
    println!("Lines: {}", rows);
    println!("Words: {}", collected.len());
    println!("Longest: {}", longest);
}
