fn cents(prompt: &str) -> i64 {
    println!("{}", prompt);
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    (s.trim().parse::<f64>().unwrap() * 100.0).round() as i64
}

fn main() {
    let price = cents("How much is the bill?");
    let mut left = cents("How much was paid?") - price;
    println!("Change: ${}.{}", left / 100, left % 100);
    for (name, worth) in [("quarters", 25), ("dimes", 10), ("nickels", 5), ("pennies", 1)] {
        println!("{} {}", left / worth, name);
        left %= worth;
    }
}
