use std::io::{self, Write};

fn main() {
    print!("Test which number? ");
    io::stdout().flush().unwrap();
    let mut s = String::new();
    io::stdin().read_line(&mut s).unwrap();
    let n: u32 = s.trim().parse().unwrap();
    if n < 2 || (2..=n).any(|d| n % d == 0) {
        println!("{} is not prime", n);
    } else {
        println!("{} is prime", n);
    }
}
