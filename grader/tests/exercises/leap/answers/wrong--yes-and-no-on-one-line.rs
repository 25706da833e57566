fn main() {
    println!("Year please");
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let y: i32 = s.trim().parse().unwrap();
    if y % 4 == 0 {
        if y % 100 == 0 && y % 400 != 0 {
            println!("yes no");
        } else {
            println!("yes");
        }
    } else {
        println!("no");
    }
}
