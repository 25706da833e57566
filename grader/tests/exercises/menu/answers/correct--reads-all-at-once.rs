use std::io;

fn main() {
    println!("1 add, 2 subtract, 3 multiply, 4 divide, 5 quit");
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let Some(choice) = words.next() {
        match choice {
            "5" => break,
            "1" | "2" | "3" | "4" => {
                let a: f64 = words.next().unwrap().parse().unwrap();
                let b: f64 = words.next().unwrap().parse().unwrap();
                match choice {
                    "1" => println!("{:.2}", a + b),
                    "2" => println!("{:.2}", a - b),
                    "3" => println!("{:.2}", a * b),
                    _ if b == 0.0 => println!("undefined"),
                    _ => println!("{:.2}", a / b),
                }
            }
            _ => println!("invalid"),
        }
    }
}
