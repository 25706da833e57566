use std::io::{self, BufRead};

fn main() {
    for (i, line) in io::stdin().lock().lines().enumerate() {
        let guess: i32 = line.unwrap().trim().parse().unwrap();
        if guess == 42 {
            println!("{}", i + 1);
            break;
        }
        println!("{}", if guess > 42 { "high" } else { "low" });
    }
}
