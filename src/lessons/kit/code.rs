//! The source of a lesson's key function, taken at compile time from the file that defines it.

pub struct Code {
    pub file: &'static str,
    pub function: &'static str,
    pub source: &'static str,
    /// The arguments that the student can drag beside it.
    pub inputs: &'static [Input],
}

/// An argument's name, its range, and where it starts.
pub struct Input(pub &'static str, pub [f64; 2], pub f64);

macro_rules! code {
    ($file:literal, $function:literal, $inputs:expr) => {
        $crate::lessons::kit::Code {
            file: $file,
            function: $function,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $file)),
            inputs: $inputs,
        }
    };
}

pub(crate) use code;

impl Code {
    /// The function with its documentation; nothing if the file has no function of that name.
    pub fn listing(&self) -> Option<String> {
        let lines: Vec<&str> = self.source.lines().collect();
        let names_it =
            |line: &&str| ['<', '('].iter().any(|after| line.contains(&format!("fn {}{after}", self.function)));
        let signature = lines.iter().position(names_it)?;
        let indent = &lines[signature][..lines[signature].len() - lines[signature].trim_start().len()];
        let is_preamble = |line: &&&str| line.trim_start().starts_with("///") || line.trim_start().starts_with("#[");
        let first = signature - lines[..signature].iter().rev().take_while(is_preamble).count();
        let last = signature + lines[signature..].iter().position(|line| line.strip_prefix(indent) == Some("}"))?;
        let shown = lines[first..=last].iter().filter(|line| !line.contains("#[inline"));
        Some(shown.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n"))
    }
}
