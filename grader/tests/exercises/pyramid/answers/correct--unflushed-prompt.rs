use std::io;

fn main() {
    let height = loop {
        print!("Pyramid height: ");
        let mut line = String::new();
        io::stdin().read_line(&mut line).unwrap();
        let h: i32 = line.trim().parse().unwrap();
        if h >= 1 && h <= 8 {
            break h as usize;
        }
    };
    for row in 1..=height {
        println!("{}{}", " ".repeat(height - row), "#".repeat(row));
    }
}
