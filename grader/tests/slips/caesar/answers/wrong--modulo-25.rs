use std::io;

fn main() {
    let mut a = String::new();
    let mut b = String::new();
    io::stdin().read_line(&mut a).unwrap();
    io::stdin().read_line(&mut b).unwrap();
    let key: u32 = a.trim().parse().unwrap();

    for ch in b.trim_end().chars() {
        if ch.is_alphabetic() {
            let start = if ch.is_uppercase() { 65 } else { 97 };
            let position = (ch as u32 - start + key) % 25;
            print!("{}", char::from_u32(start + position).unwrap());
        } else {
            print!("{}", ch);
        }
    }
    println!();
}
