fn main() {
    println!("Number to check:");
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let n: u32 = s.trim().parse().unwrap();
    let prime = n > 1 && (2..n).all(|d| n % d != 0);
    println!("{}: {}", n, if prime { "prime" } else { "not prime" });
}
