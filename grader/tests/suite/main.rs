//! The grader, run as its users run it: one module for each topic.

mod export;
