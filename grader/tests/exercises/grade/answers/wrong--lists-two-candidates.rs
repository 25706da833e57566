fn main() {
    println!("Your result in percent:");
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let score: i32 = s.trim().parse().unwrap();
    let grade = if score >= 80 {
        "A or B"
    } else if score >= 60 {
        "C or D"
    } else {
        "F"
    };
    println!("Grade: {}", grade);
}
