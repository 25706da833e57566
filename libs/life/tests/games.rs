//! Holds growing and skipping to a plain simulation of the endless plane.

use std::collections::{HashMap, HashSet};

use course_life::{Area, Board, Game, pattern};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Cells = HashSet<(i64, i64)>;

fn naive_step(cells: &Cells) -> Cells {
    let mut around = HashMap::new();
    for (row, column) in cells {
        for near in cells_of(Area::cell(*row, *column).with_margin(1)) {
            *around.entry(near).or_insert(0) += u32::from(near != (*row, *column));
        }
    }
    let lives = |(cell, count)| (count == 3 || count == 2 && cells.contains(&cell)).then_some(cell);
    around.into_iter().filter_map(lives).collect()
}

fn cells_of(area: Area) -> impl Iterator<Item = (i64, i64)> {
    area.rows()
        .flat_map(move |row| area.columns().map(move |column| (row, column)))
}

fn live_cells(game: &Game) -> Cells {
    cells_of(game.area().with_margin(1))
        .filter(|&(row, column)| game.is_alive(row, column))
        .collect()
}

#[test]
fn a_growing_board_holds_all_the_life_there_has_been() {
    let mut widest = 0;
    for seed in 1..=24 {
        let mut game = Game::new(Board::random(9, 12, seed, 0.4).unwrap()).growing();
        let (mut cells, mut area) = (live_cells(&game), game.area());
        for round in 1..=400 {
            cells = naive_step(&cells);
            let life = cells
                .iter()
                .map(|&(row, column)| Area::cell(row, column))
                .reduce(Area::union);
            area = life.map_or(area, |life| area.union(life));
            game.advance_to(round).unwrap();
            assert_eq!(
                (game.area(), game.life(), game.population()),
                (area, life, cells.len() as u64)
            );
            assert!(
                cells
                    .iter()
                    .all(|&(row, column)| game.is_alive(row, column)),
                "seed {seed}, t={round}"
            );
        }
        widest = widest.max(area.columns().count());
    }
    assert!(
        widest > 150,
        "no game spread far enough to need a new board"
    );
}

/// A patch of soup anywhere on a board so large that life is sparse from the start.
fn sparse_board(seed: i64, top: usize, left: usize) -> (Board, Cells) {
    let soup = Board::random(12, 12, seed, 0.4).unwrap();
    let mut board = Board::new(300, 333).unwrap();
    let mut cells = Cells::new();
    for (row, column) in (0..144).map(|n| (n / 12, n % 12)) {
        if soup.get(row, column) {
            board.set(top + row, left + column, true);
            cells.insert(((top + row) as i64, (left + column) as i64));
        }
    }
    (board, cells)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(113),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sparse_life_follows_the_rules_with_or_without_edges(
        seed: i64,
        top in prop_oneof![0..40_usize, 270..=288_usize],
        left in prop_oneof![0..40_usize, 300..=321_usize],
        grows: bool,
        strides in prop::collection::vec(1..60_u64, 8),
    ) {
        let (board, mut cells) = sparse_board(seed, top, left);
        let mut game = Game::new(board);
        if grows {
            game = game.growing();
        }
        let mut area = game.area();
        for stride in strides {
            for _ in 0..stride {
                cells = naive_step(&cells);
                cells.retain(|&(row, column)| grows || area.union(Area::cell(row, column)) == area);
                area = (cells.iter()).fold(area, |area, cell| area.union(Area::cell(cell.0, cell.1)));
            }
            game.advance_to(game.round() + stride).unwrap();
            let in_row = |row| game.live_columns(row).into_iter().map(move |column| (row, column));
            prop_assert_eq!(&area.rows().flat_map(in_row).collect::<Cells>(), &cells);
            prop_assert_eq!((game.area(), game.population()), (area, cells.len() as u64));
        }
    }
}

#[test]
fn sparse_life_that_repeats_is_skipped() {
    // Ten in a row become a pentadecathlon, of period 15.
    let board = pattern::parse("x = 300, y = 300\n30$27b10o!")
        .unwrap()
        .unwrap();
    for mut near in [Game::new(board.clone()), Game::new(board).growing()] {
        let mut far = near.clone();
        near.advance_to(7).unwrap();
        far.advance_to(15_000_000_000_007).unwrap();
        assert_eq!(live_cells(&far), live_cells(&near));
    }
}

#[test]
fn skipping_ends_where_stepping_does() {
    let mut starts: Vec<_> = (1..=40)
        .map(|seed| Board::random(10, 13, seed, 0.4).unwrap())
        .collect();
    // Ten in a row become a pentadecathlon, of period 15. A glider repeats its shape but not its
    // place.
    for rle in ["x = 30, y = 21\n10$10b10o!", "bo$2bo$3o!"] {
        starts.push(pattern::parse(rle).unwrap().unwrap());
    }
    for (index, board) in starts.into_iter().enumerate() {
        for start in [Game::new(board.clone()), Game::new(board).growing()] {
            let (mut stepped, mut skipped) = (start.clone(), start);
            for last in [15, 31, 48, 49, 700, 701, 707, 760] {
                (stepped.round()..=last).for_each(|round| stepped.advance_to(round).unwrap());
                skipped.advance_to(last).unwrap();
                assert_eq!((skipped.round(), skipped.area()), (last, stepped.area()));
                assert_eq!(
                    live_cells(&skipped),
                    live_cells(&stepped),
                    "board {index}, t={last}"
                );
            }
        }
    }
}

#[test]
fn a_size_past_either_limit_is_refused() {
    assert!(Board::check_size(65_536, 65_536).is_ok() && Board::check_size(1, 1 << 20).is_ok());
    for (rows, columns) in [
        (65_536, 65_537),
        (1, (1 << 20) + 1),
        (usize::MAX, usize::MAX),
    ] {
        assert!(
            Board::new(rows, columns)
                .unwrap_err()
                .to_string()
                .contains("past the limit")
        );
    }
}
