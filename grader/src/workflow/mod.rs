//! What the commands do. A front end gives a request, and shows the [`Event`]s and what is
//! returned.

pub mod authoring;
pub mod bundle;
pub mod check;
mod classmates;
pub mod demo;
mod diagnoses;
pub mod doctor;
mod empty_answers;
mod event;
pub mod export;
pub mod grade;
mod guarded;
pub mod mark;
mod pages;
mod parallel;
mod queue;
pub mod record;
mod record_calls;
mod records;
mod seed;
pub mod similarity;
mod take_in;
pub mod verify;

pub use self::event::Event;
