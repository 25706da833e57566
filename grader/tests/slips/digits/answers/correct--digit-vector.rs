use std::io;

fn main() {
    let mut input = String::new();
    io::stdin().read_line(&mut input).expect("Failed to read line");
    let digits: Vec<u32> = input.trim().chars().map(|c| c.to_digit(10).unwrap()).collect();
    let mut reversed = 0;
    for d in digits.iter().rev() {
        reversed = reversed * 10 + d;
    }
    println!("Digits: {}", digits.len());
    println!("Sum: {}", digits.iter().sum::<u32>());
    println!("Reversed: {reversed}");
}
