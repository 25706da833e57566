use std::io::{self, Write};

fn ask(prompt: &str) -> f64 {
    print!("{}", prompt);
    io::stdout().flush().unwrap();
    let mut s = String::new();
    io::stdin().read_line(&mut s).unwrap();
    s.trim().parse().unwrap()
}

fn main() {
    let n = ask("Size of the list - ");
    let mut sum = 0.0;
    for _ in 0..n as usize {
        sum += ask("Item - ");
    }
    println!("Average: {:.2}", (sum / n).abs());
}
