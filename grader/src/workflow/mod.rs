//! What the commands do. A front end gives a request, and shows the [`Event`]s and what is
//! returned.

mod add_cases;
pub mod authoring;
pub mod bundle;
pub mod check;
mod class_check;
mod classmates;
pub mod course;
pub mod demo;
mod diagnoses;
pub mod doctor;
mod empty_answers;
mod event;
pub mod export;
mod from_model;
pub mod grade;
mod guarded;
mod http;
pub mod mark;
mod pages;
mod parallel;
mod queue;
pub mod record;
mod record_calls;
mod records;
mod seed;
pub mod serve;
pub mod similarity;
pub mod suggest;
mod take_in;
pub mod verify;
mod version;

pub use self::event::{DIAGNOSING, Event};
