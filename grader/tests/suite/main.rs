//! The grader, run as its users run it: one module for each topic.

mod class;
mod course;
mod disguise;
mod downloads;
mod export;
mod pages;
mod similarity;
mod term;
