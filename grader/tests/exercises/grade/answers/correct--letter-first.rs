fn main() {
    print!("Mark? ");
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    let letter = match s.trim().parse::<u32>().unwrap() {
        90.. => 'A',
        80..=89 => 'B',
        70..=79 => 'C',
        60..=69 => 'D',
        _ => 'F',
    };
    println!("{} is your grade", letter);
}
