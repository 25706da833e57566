use std::io::{self, Write};

fn main() {
    let mut total = 0i64;
    loop {
        print!("\nAdd a number, or 0 to finish.\n> ");
        io::stdout().flush().unwrap();
        let mut s = String::new();
        io::stdin().read_line(&mut s).unwrap();
        match s.trim().parse::<i64>().unwrap() {
            0 => break,
            n => total += n,
        }
        println!("Total: {total}");
    }
}
