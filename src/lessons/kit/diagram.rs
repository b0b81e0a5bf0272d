//! A small drawing as data, on a canvas 100 wide and 46 high with y upward.

use glam::Vec2;

/// A colour by its role, which each theme draws in its own way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Strong,
    Faint,
    Sun,
    Red,
    Green,
    Blue,
}

impl Ink {
    pub const CHANNELS: [(&str, Self); 3] = [("red", Self::Red), ("green", Self::Green), ("blue", Self::Blue)];
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line(Vec<Vec2>),
    Dashed(Vec<Vec2>),
    /// A line with a head at its end.
    Arrow(Vec<Vec2>),
    /// A convex polygon, tinted and outlined.
    Area(Vec<Vec2>),
    Dot(Vec2, f32),
    /// TeX, centred on the point. Formulas need no translation.
    Formula(Vec2, &'static str),
}

/// The caption is the lesson's message `diagram`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram(pub Vec<(Ink, Mark)>);

fn points(points: impl IntoIterator<Item = [f32; 2]>) -> Vec<Vec2> {
    points.into_iter().map(Vec2::from).collect()
}

impl Diagram {
    pub const SIZE: Vec2 = Vec2::new(100.0, 46.0);

    fn with(mut self, ink: Ink, mark: Mark) -> Self {
        self.0.push((ink, mark));
        self
    }

    pub fn line(self, ink: Ink, through: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Line(points(through)))
    }

    pub fn dashed(self, ink: Ink, through: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Dashed(points(through)))
    }

    pub fn arrow(self, ink: Ink, through: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Arrow(points(through)))
    }

    pub fn area(self, ink: Ink, corners: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Area(points(corners)))
    }

    pub fn block(self, ink: Ink, [left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Self {
        self.area(ink, [[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    pub fn dot(self, ink: Ink, at: [f32; 2], radius: f32) -> Self {
        self.with(ink, Mark::Dot(at.into(), radius))
    }

    pub fn formula(self, ink: Ink, at: [f32; 2], tex: &'static str) -> Self {
        self.with(ink, Mark::Formula(at.into(), tex))
    }

    /// A line through `point(t)` for t from 0 to 1.
    pub fn curve(self, ink: Ink, point: impl Fn(f32) -> [f32; 2]) -> Self {
        self.line(ink, (0..=96).map(|step| point(step as f32 / 96.0)))
    }

    pub fn circle(self, ink: Ink, centre: [f32; 2], radius: f32) -> Self {
        self.curve(ink, |t| (Vec2::from(centre) + radius * Vec2::from_angle(t * std::f32::consts::TAU)).into())
    }

    /// An eye that looks to the right.
    pub fn eye(self, [x, y]: [f32; 2]) -> Self {
        self.line(Ink::Strong, [[x + 0.6, y + 2.2], [x - 4.0, y], [x + 0.6, y - 2.2]]).dot(
            Ink::Strong,
            [x - 0.5, y],
            1.0,
        )
    }
}
