fn analyse(mut x: i64) -> (i64, i64, i64) {
    let (mut places, mut sum, mut rev) = (0, 0, 0);
    loop {
        let d = x % 10;
        places += 1;
        sum += d;
        rev += d;
        rev *= 10;
        x /= 10;
        if x == 0 {
            break;
        }
    }
    (places, sum, rev)
}

fn main() {
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let (places, sum, rev) = analyse(s.trim().parse().unwrap());
    println!("Digits: {places}");
    println!("Sum: {sum}");
    println!("Reversed: {rev}");
}
