fn ask(prompt: &str) -> f64 {
    println!("{}", prompt);
    let mut s = String::new();
    std::io::stdin().read_line(&mut s).unwrap();
    s.trim().parse().unwrap()
}

fn main() {
    loop {
        let c = ask("1 - add\n2 - subtract\n3 - multiply\n4 - divide\n5 - quit") as i32;
        if c == 5 {
            break;
        }
        if c < 1 || c > 4 {
            println!("invalid choice");
            continue;
        }
        let a = ask("First?");
        let b = ask("Second?");
        match c {
            1 => println!("Gives {:.2}", a + b),
            2 => println!("Gives {:.2}", b - a),
            3 => println!("Gives {:.2}", a * b),
            _ if b == 0.0 => println!("That is undefined"),
            _ => println!("Gives {:.2}", a / b),
        }
    }
}
