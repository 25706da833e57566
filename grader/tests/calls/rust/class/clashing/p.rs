const n: i32 = 0;
static result: u8 = 1;
static request: u8 = 2;
struct String;
struct Box;
#[derive(Debug)]
struct Point { y: i32, x: i32 }

fn moved(x: i32) -> Option<Point> { Some(Point { x, y: n }) }
fn half(_: u32) -> u32 { panic!() }
fn main() -> Result<(), u8> { Err(1) }
