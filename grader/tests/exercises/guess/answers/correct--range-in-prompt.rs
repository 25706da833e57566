use std::io::{self, Write};

fn main() {
    let (mut from, mut to, mut turns) = (1, 100, 0);
    loop {
        print!("Pick a number from {} to {}: ", from, to);
        io::stdout().flush().unwrap();
        let mut s = String::new();
        io::stdin().read_line(&mut s).unwrap();
        let g: i32 = s.trim().parse().unwrap();
        turns += 1;
        if g > 42 {
            println!("Too high");
            to = to.min(g - 1);
        } else if g < 42 {
            println!("Too low");
            from = from.max(g + 1);
        } else {
            break;
        }
    }
    println!("Right! Turns taken: {}", turns);
}
