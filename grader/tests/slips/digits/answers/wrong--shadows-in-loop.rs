use std::io;

fn main() {
    let mut entry = String::new();
    io::stdin().read_line(&mut entry).expect("error");
    let mut rest: u64 = entry.trim().parse().expect("error");
    let flipped: String = entry.trim().chars().rev().collect();

    let mut digit_sum: u64 = 0;
    while rest != 0 {
        digit_sum = digit_sum + rest % 10;
        let rest = rest / 10;
    }

    println!("Digits: {}", entry.trim().len());
    println!("Sum: {}", digit_sum);
    println!("Reversed: {}", flipped.parse::<u64>().unwrap());
}
