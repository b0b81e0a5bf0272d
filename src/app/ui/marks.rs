//! What is drawn over the picture in 3D, and the camera that it is seen through.

use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DVec3, UVec2};

use super::widgets::badge;
use crate::scene::Camera;
use crate::transport::Pinhole;

/// A pane, and the camera of the picture in it.
#[derive(Clone, Copy)]
pub struct Window3d {
    pub rect: Rect,
    pub eye: DVec3,
    pub pinhole: Pinhole,
    /// In the picture's own pixels.
    pub size: UVec2,
}

impl Window3d {
    pub fn new(rect: Rect, camera: &Camera, size: UVec2) -> Self {
        Self { rect, eye: camera.position, pinhole: camera.pinhole(), size }
    }

    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let share = self.pinhole.project(self.size, (point - self.eye).as_vec3())? / self.size.as_vec2();
        Some(self.rect.lerp_inside(vec2(share.x, share.y)))
    }

    /// Of the pane's width and height.
    pub fn share(&self, pointer: Pos2) -> glam::Vec2 {
        let share = (self.rect.clamp(pointer) - self.rect.min) / self.rect.size();
        glam::Vec2::new(share.x, share.y)
    }

    pub fn pixel(&self, pointer: Pos2) -> UVec2 {
        (self.share(pointer) * self.size.as_vec2()).as_uvec2().min(self.size - 1)
    }

    /// The direction from the eye through `pointer`.
    pub fn sight(&self, pointer: Pos2) -> DVec3 {
        self.pinhole.through(self.size, self.pixel(pointer).as_vec2() + 0.5).as_dvec3()
    }

    /// The length at `point` that spans this share of the pane's height.
    pub fn span(&self, point: DVec3, share: f64) -> f64 {
        2.0 * share * point.distance(self.eye) * f64::from(self.pinhole.half_height)
    }

    /// The part of the segment that is in view, and a little more.
    pub fn segment(&self, mut ends: [DVec3; 2]) -> Option<[Pos2; 2]> {
        let Pinhole { forward, right, up, .. } = self.pinhole;
        let half = 0.55 * self.pinhole.pixel_size(self.size) * self.size.as_vec2();
        let (right, up) = (right / half.x, up / half.y);
        for side in [right, -right, up, -up] {
            let inward = forward.as_dvec3() + side.as_dvec3();
            let [a, b] = ends.map(|end| (end - self.eye).dot(inward) - 1e-3);
            if a < 0.0 && b < 0.0 {
                return None;
            } else if a < 0.0 || b < 0.0 {
                ends[usize::from(b < 0.0)] = ends[0].lerp(ends[1], a / (a - b));
            }
        }
        Some([self.project(ends[0])?, self.project(ends[1])?])
    }

    pub fn line(&self, painter: &Painter, ends: [DVec3; 2], stroke: Stroke) {
        painter.extend(self.segment(ends).map(|ends| Shape::line_segment(ends, stroke)));
    }
}

#[derive(Clone)]
pub enum Mark {
    Line([DVec3; 2], Stroke),
    Dashed([DVec3; 2], Stroke),
    /// Its radius is in points.
    Dot(DVec3, f32, Color32),
    Label(DVec3, String),
    /// A sheet of so many points a row, each with its colour.
    Sheet(usize, Vec<(DVec3, Color32)>),
}

pub fn paint(painter: &Painter, window: &Window3d, marks: &[Mark]) {
    for mark in marks {
        match mark {
            Mark::Line(ends, stroke) => window.line(painter, *ends, *stroke),
            Mark::Dashed(ends, stroke) => painter
                .extend(window.segment(*ends).iter().flat_map(|ends| Shape::dashed_line(ends, *stroke, 6.0, 4.0))),
            Mark::Dot(point, radius, color) => {
                let outline = Stroke::new(0.3 * radius, Color32::from_black_alpha(200));
                window.project(*point).into_iter().for_each(|at| _ = painter.circle(at, *radius, *color, outline));
            }
            Mark::Label(point, words) => {
                let at = window.project(*point).filter(|&at| window.rect.contains(at));
                at.into_iter()
                    .for_each(|at| _ = badge(painter, at, Align2::CENTER_CENTER, words.clone(), f32::INFINITY));
            }
            Mark::Sheet(across, points) => {
                let Some(places) = points.iter().map(|(point, _)| window.project(*point)).collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                let mut mesh = Mesh::default();
                places.into_iter().zip(points).for_each(|(at, (_, color))| mesh.colored_vertex(at, *color));
                for first in (0..points.len() - across).filter(|first| (first + 1) % across != 0) {
                    mesh.indices.extend([0, 1, *across, 1, *across, across + 1].map(|corner| (first + corner) as u32));
                }
                painter.add(mesh);
            }
        }
    }
}
