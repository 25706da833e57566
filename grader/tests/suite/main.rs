//! The grader, run as its users run it: one module for each topic.

mod built_in;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod corpus;
mod course;
mod disguise;
mod downloads;
mod export;
mod help;
mod lab;
#[cfg(target_os = "linux")]
mod limits;
mod pages;
mod similarity;
mod term;
mod version_1;
