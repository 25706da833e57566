fn main() {
    println!("Say something:");
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let mut best = String::new();
    let mut word = String::new();
    for c in line.trim().chars() {
        if c == ' ' {
            if word.len() > best.len() {
                best = word.clone();
            }
            word.clear();
        } else {
            word.push(c);
        }
    }
    println!("The longest is {}", best);
}
