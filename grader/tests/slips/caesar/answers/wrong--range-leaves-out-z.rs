use std::io::{self, BufRead};

fn main() {
    let input: Vec<String> = io::stdin().lock().lines().map(|x| x.unwrap()).collect();
    let amount = input[0].parse::<u8>().unwrap();
    let mut letters: Vec<char> = input[1].chars().collect();

    for i in 0..letters.len() {
        let old = letters[i];
        if ('a'..'z').contains(&old) {
            letters[i] = ((old as u8 - 97 + amount) % 26 + 97) as char;
        }
        if ('A'..'Z').contains(&old) {
            letters[i] = ((old as u8 - 65 + amount) % 26 + 65) as char;
        }
    }
    let answer: String = letters.into_iter().collect();
    println!("{}", answer);
}
