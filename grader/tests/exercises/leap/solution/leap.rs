use std::io::{self, Write};

fn main() {
    print!("Year: ");
    io::stdout().flush().unwrap();
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let year: u32 = line.trim().parse().unwrap();
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    println!("{}", if leap { "yes" } else { "no" });
}
