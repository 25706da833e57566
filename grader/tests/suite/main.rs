//! The grader, run as its users run it: one module for each topic.

#[macro_use]
mod support;

mod assignment_faults;
mod build_findings;
mod built_in;
mod call_drivers;
mod calls;
mod cases;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod conformance;
mod corpus;
mod course;
mod dialogues;
mod disguise;
mod downloads;
mod endings;
mod examples;
mod exercises;
mod export;
mod fairness;
mod findings;
mod fixes;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod gradescope;
mod help;
mod imports;
mod junit;
mod kits;
mod languages;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod made_cases;
mod mark_versions;
mod marking;
mod marking_page;
mod notebooks;
mod nothing_lost;
mod own_machine;
mod pages;
mod pictures;
mod practice;
mod prompts;
mod python_suites;
mod recording;
mod short_copies;
#[cfg(target_os = "linux")]
mod shortcuts;
mod silent_grades;
mod similarity;
mod similarity_disguises;
mod sites;
mod student_tests;
mod style;
mod suites;
mod symptoms;
mod term;
mod term_faults;
mod tested_imports;
mod tidiness;
mod trials;
mod two_markers;
mod unset_memory;
mod version_1;
mod wordings;
mod workbooks;
mod wrong_values;
