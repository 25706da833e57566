use std::io::stdin;

fn read() -> String {
    let mut s = String::new();
    stdin().read_line(&mut s).unwrap();
    s.trim_end().to_string()
}

fn main() {
    let k = (read().parse::<u32>().unwrap() % 26) as u8;
    let coded: String = read()
        .bytes()
        .map(|b| match b {
            b'a'..=b'z' => ((b - b'a' + k) % 26 + b'a') as char,
            b'A'..=b'Z' => ((b - b'A' + k) % 26 + b'A') as char,
            _ => b as char,
        })
        .collect();
    println!("{coded}");
}
