use std::io;

fn main() {
    let mut text = String::new();
    io::stdin().read_line(&mut text).expect("input");
    let big: usize = text.trim().parse().expect("number");
    text = String::new();
    io::stdin().read_line(&mut text).expect("input");
    let glyph = text.trim();

    let mut level = 1;
    let mut printed = 1;
    while printed < big * 2 - 1 {
        let left = " ".repeat(big - level);
        let body = glyph.repeat(level * 2);
        println!("{left}{body}");
        if printed < big {
            level += 1;
        } else {
            level -= 1;
        }
        printed += 1;
    }
}
