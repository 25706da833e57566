use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let length = line.len();
    let mut number: u64 = line.trim().parse().unwrap();
    let mut total = 0;
    let mut back = 0;
    while number > 0 {
        total += number % 10;
        back = back * 10 + number % 10;
        number /= 10;
    }
    println!("Digits: {}", length);
    println!("Sum: {}", total);
    println!("Reversed: {}", back);
}
