//! What a program's source must and must not contain.

/// Rules that share one deduction: breaking any or all of them costs `penalty` percent once.
#[derive(Debug)]
pub struct RuleSet {
    pub rules: Vec<Rule>,
    pub penalty: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    NoLoops,
    Recursion,
    DynamicAllocation,
    Pledge,
    Collaboration,
    RequireCall(String),
    ForbidCall(String),
    RequireInclude(String),
    ForbidInclude(String),
}

impl Rule {
    /// The name of its check.
    pub fn name(&self) -> String {
        match self {
            Self::NoLoops => "no-loops".to_owned(),
            Self::Recursion => "recursion".to_owned(),
            Self::DynamicAllocation => "dynamic-allocation".to_owned(),
            Self::Pledge => "pledge".to_owned(),
            Self::Collaboration => "collaboration".to_owned(),
            Self::RequireCall(name) => format!("calls-{name}"),
            Self::ForbidCall(name) => format!("no-call-{name}"),
            Self::RequireInclude(name) => format!("includes-{name}"),
            Self::ForbidInclude(name) => format!("no-include-{name}"),
        }
    }
}
