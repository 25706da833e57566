fn main() {
    let mut total = 0;
    loop {
        println!("Next number please");
        let mut s = String::new();
        std::io::stdin().read_line(&mut s).unwrap();
        let n: i32 = s.trim().parse().unwrap();
        total += n;
        if n > 0 {
            println!("Total: {}", total);
        } else if n == 0 {
            break;
        }
    }
}
