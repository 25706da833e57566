//! Jupyter notebooks. Each is turned into a Python script as it is read, so that the rest of the
//! grader has only scripts to deal with.

mod file;
mod magics;
mod script;

pub use self::file::{Cell, Notebook, as_script, is_notebook, script_in, script_name};
pub use self::script::{Script, ScriptCell, runnable, without_skip_mark};
