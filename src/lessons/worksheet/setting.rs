//! The value of one of a worksheet's controls, whose type is known only once its file has been read.

use glam::DVec3;

use crate::parameters::{Choice, Slot};

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Number(f64),
    Count(u32),
    Limit(Option<u32>),
    Switch(bool),
    Triple(DVec3),
    Choice(Among),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Among {
    names: &'static [&'static str],
    chosen: &'static str,
}

impl Choice for Among {
    fn names(&self) -> &'static [&'static str] {
        self.names
    }

    fn name(&self) -> &'static str {
        self.chosen
    }

    fn choose(&mut self, name: &str) -> Option<()> {
        self.names.iter().find(|known| **known == name).map(|known| self.chosen = known)
    }
}

impl Setting {
    /// Nothing for text, which has no control.
    pub fn like(slot: &Slot) -> Option<Self> {
        Some(match slot {
            Slot::Number(number) => Self::Number(**number),
            Slot::Count(count) => Self::Count(**count),
            Slot::Limit(limit) => Self::Limit(**limit),
            Slot::Switch(on) => Self::Switch(**on),
            Slot::Triple(triple) => Self::Triple(**triple),
            Slot::Choice(choice) => Self::Choice(Among { names: choice.names(), chosen: choice.name() }),
            Slot::Text(_) => return None,
        })
    }

    pub fn slot(&mut self) -> Slot<'_> {
        match self {
            Self::Number(number) => Slot::Number(number),
            Self::Count(count) => Slot::Count(count),
            Self::Limit(limit) => Slot::Limit(limit),
            Self::Switch(on) => Slot::Switch(on),
            Self::Triple(triple) => Slot::Triple(triple),
            Self::Choice(among) => Slot::Choice(among),
        }
    }

    pub fn is_numeric(&self) -> bool {
        !matches!(self, Self::Switch(_) | Self::Choice(_))
    }

    /// What its name stands for in a formula. A choice counts from 1, and no limit is infinite.
    pub fn in_formulas(&self) -> DVec3 {
        DVec3::splat(match self {
            Self::Triple(triple) => return *triple,
            Self::Number(number) => *number,
            Self::Count(count) => f64::from(*count),
            Self::Limit(limit) => limit.map_or(f64::INFINITY, f64::from),
            Self::Switch(on) => f64::from(*on),
            Self::Choice(Among { names, chosen }) => {
                names.iter().take_while(|name| *name != chosen).count() as f64 + 1.0
            }
        })
    }
}
