//! Marks painted over the model: the hit, the ruler, the outline being dragged, and so on.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use glam::{DVec2, DVec3};
use pick3d::{Curve, Hit, Kind, Snap, SnapKind};

use super::theme;
use super::widgets::numbers;
use crate::model::Bounds;
use crate::viewer::orbit::Shot;
use crate::viewer::press::{Drag, Press};
use crate::viewer::settings::Tool;
use crate::viewer::workbench::Workbench;

// In points.
const NORMAL_LENGTH: f64 = 30.0;
const AXIS_LENGTH: f32 = 24.0;
const SHADOW: Color32 = Color32::from_black_alpha(170);

struct Overlay<'a> {
    painter: &'a Painter,
    shot: &'a Shot,
}

pub fn paint(painter: &Painter, workbench: &Workbench, shot: &Shot, tool: Tool) {
    let overlay = Overlay { painter, shot };
    if workbench.section.is_on {
        let corners = workbench.section.outline(workbench.document.bounds);
        for side in 0..4 {
            let ends = overlay.cut_to_view([corners[side], corners[(side + 1) % 4]]);
            let stroke = Stroke::new(1.0, theme::SECTION.gamma_multiply(0.45));
            painter.extend(ends.map(|ends| Shape::line_segment(ends, stroke)));
        }
    }
    if let Some(hit) = workbench.hovered_hit().filter(|_| tool != Tool::Measure) {
        overlay.hit(&hit, workbench);
    }
    if let Some((hit, 2.., _)) = workbench.chooser.clicked()
        && workbench.chooser.selection.part_count(workbench.document.model.id(hit.tag)) > 0
    {
        overlay.primitive(&hit, workbench);
    }
    workbench.ruler.curve.iter().for_each(|(curve, points)| overlay.curve(curve, points));
    overlay.ruler(workbench);
    if let Some(press) = workbench.dragged() {
        overlay.drag(press);
    }
    overlay.axes();
    hint(painter, tool);
}

/// Large text in the middle of the canvas.
pub fn invitation(painter: &Painter, text: &str) {
    let canvas = painter.clip_rect();
    painter.rect_filled(canvas, 0, theme::WELL.gamma_multiply(0.8));
    let border = Stroke::new(1.5, theme::FAINT.gamma_multiply(0.4));
    painter.rect_stroke(canvas.shrink(16.0), 12, border, StrokeKind::Inside);
    let font = FontId::proportional(20.0);
    painter.text(canvas.center(), Align2::CENTER_CENTER, text, font, theme::FAINT);
}

fn hint(painter: &Painter, tool: Tool) {
    let text = match tool {
        Tool::Select => {
            "Click again to go behind · Drag to orbit · Shift-drag to pan · Scroll to zoom"
        }
        Tool::Rectangle | Tool::Lasso => {
            "Shift adds · Ctrl toggles · Alt subtracts · Right-drag to orbit"
        }
        Tool::Measure => {
            "Point at an edge or a hole · Click two points · Esc clears · Drag to orbit"
        }
    };
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(12.5), theme::FAINT);
    let at = painter.clip_rect().center_bottom() - vec2(0.0, 12.0);
    let rect = Align2::CENTER_BOTTOM.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(10.0, 4.0)), 6, theme::WELL.gamma_multiply(0.75));
    painter.galley(rect.min, galley, theme::FAINT);
}

impl Overlay<'_> {
    fn hit(&self, hit: &Hit, workbench: &Workbench) {
        let position = DVec3::from(hit.position);
        if hit.kind == Kind::Sphere {
            let sphere = workbench.document.spheres.get(hit.object).and_then(|each| each.bounds());
            sphere.into_iter().for_each(|bounds| self.sphere(bounds.into()));
        }
        if let Some(normal) = hit.normal.map(DVec3::from) {
            let tip = position + normal * NORMAL_LENGTH * self.shot.point_size(position);
            self.line([position, tip], Color32::WHITE);
        }
        if let Some(at) = self.project(position) {
            self.painter.circle(at, 3.0, Color32::WHITE, Stroke::new(1.0, SHADOW));
        }
    }

    /// The edges of a primitive that may be hidden.
    fn primitive(&self, hit: &Hit, workbench: &Workbench) {
        let corners = workbench.document.corners(hit.object, hit.primitive);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line([from, to], theme::SELECTED);
        }
    }

    /// Three great circles.
    fn sphere(&self, bounds: Bounds) {
        const STEPS: u32 = 72;
        let radius = (bounds.high.x - bounds.low.x) / 2.0;
        let stroke = Stroke::new(1.0, theme::HOVERED.gamma_multiply(0.6));
        for (axis, step) in (0..3).flat_map(|axis| (0..STEPS).map(move |step| (axis, step))) {
            let ends = [step, step + 1].map(|step| {
                let on_circle =
                    DVec2::from_angle(std::f64::consts::TAU * f64::from(step) / f64::from(STEPS));
                let [u, v] = [axis, (axis + 1) % 3].map(|axis| DVec3::AXES[axis] * radius);
                bounds.centre() + u * on_circle.x + v * on_circle.y
            });
            self.painter
                .extend(self.cut_to_view(ends).map(|ends| Shape::line_segment(ends, stroke)));
        }
    }

    /// With its diameter if it is a circle, its radius if it is an arc, and else its length.
    fn curve(&self, curve: &Curve, points: &[[f64; 3]]) {
        let sides: Vec<_> =
            points.array_windows().filter_map(|it| self.cut_to_view(it.map(DVec3::from))).collect();
        for stroke in [Stroke::new(4.5, SHADOW), Stroke::new(2.5, theme::CURVE)] {
            self.painter.extend(sides.iter().map(|&ends| Shape::line_segment(ends, stroke)));
        }
        let show = |length: f64| numbers(&[length], length);
        let text = match curve.circle {
            Some(circle) if curve.closed => format!("Ø {}", show(2.0 * circle.radius)),
            Some(circle) => format!("R {} · length {}", show(circle.radius), show(curve.length)),
            None => format!("length {}", show(curve.length)),
        };
        if let Some(pointer) = self.painter.ctx().pointer_latest_pos() {
            self.label(pointer + vec2(0.0, 34.0), text, theme::CURVE);
        }
    }

    fn ruler(&self, workbench: &Workbench) {
        let ruler = &workbench.ruler;
        let span = ruler.span();
        span.into_iter().for_each(|span| self.line(span, theme::MEASURE));
        ruler.ends.iter().chain(&ruler.candidate).for_each(|end| self.snap_mark(end));
        if let Some(snap) = &ruler.candidate
            && let Some(at) = self.project(snap.position.into())
        {
            let kind = format!("{:?}", snap.kind).to_lowercase();
            self.label(at + vec2(0.0, -20.0), kind, theme::TEXT);
        }
        if let Some([from, to]) = span.filter(|[from, to]| from != to)
            && let Some([a, b]) = self.cut_to_view([from, to])
        {
            let distance = from.distance(to);
            self.label(a.lerp(b, 0.5), numbers(&[distance], distance), theme::MEASURE);
        }
    }

    fn snap_mark(&self, snap: &Snap) {
        let Some(at) = self.project(snap.position.into()) else { return };
        let (corners, turn) = match snap.kind {
            SnapKind::Vertex => (4_u8, 0.125),
            SnapKind::Midpoint => (3, -0.25),
            SnapKind::Edge => (4, 0.0),
            _ => (16, 0.0),
        };
        let corner = |place| (f32::from(place) / f32::from(corners) + turn) * std::f32::consts::TAU;
        let outline = (0..corners).map(|place| at + 6.0 * Vec2::angled(corner(place))).collect();
        self.painter.add(Shape::convex_polygon(outline, theme::MEASURE, Stroke::new(1.0, SHADOW)));
    }

    fn drag(&self, press: &Press) {
        let outline: Vec<Pos2> = press.outline().into_iter().map(position).collect();
        if press.drag == Drag::Rectangle {
            self.painter.rect_filled(Rect::from_points(&outline), 0, Color32::from_white_alpha(14));
        }
        if let Some(&start) = outline.first() {
            let closed = [outline, vec![start]].concat();
            self.painter.line(closed.clone(), Stroke::new(1.5, SHADOW));
            self.painter.extend(Shape::dashed_line(
                &closed,
                Stroke::new(1.5, theme::TEXT),
                5.0,
                4.0,
            ));
        } else if let Some(at) = self.project(press.grip) {
            self.painter.circle(at, 4.5, SHADOW, Stroke::new(1.5, Color32::WHITE));
        }
    }

    fn axes(&self) {
        let origin = self.painter.clip_rect().left_bottom() + vec2(48.0, -48.0);
        let mut axes =
            [0, 1, 2].map(|axis| (self.shot.view_from_world.col(axis), theme::AXES[axis]));
        axes.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
        for (direction, (name, color)) in axes {
            let tip = origin + vec2(direction.x as f32, -direction.y as f32) * AXIS_LENGTH;
            self.painter.line_segment([origin, tip], Stroke::new(1.5, color));
            self.painter.circle_filled(tip, 7.5, color);
            self.painter.text(
                tip,
                Align2::CENTER_CENTER,
                name,
                FontId::monospace(10.0),
                theme::WELL,
            );
        }
    }

    fn label(&self, at: Pos2, text: String, color: Color32) {
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(13.5), color);
        let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
        self.painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 4, theme::WELL.gamma_multiply(0.9));
        self.painter.galley(rect.min, galley, color);
    }

    fn line(&self, ends: [DVec3; 2], color: Color32) {
        if let Some(ends) = self.cut_to_view(ends) {
            self.painter.line_segment(ends, Stroke::new(3.5, SHADOW));
            self.painter.line_segment(ends, Stroke::new(1.5, color));
        }
    }

    /// The part of a segment that lies within the canvas and in front of the eye.
    fn cut_to_view(&self, ends: [DVec3; 2]) -> Option<[Pos2; 2]> {
        let Shot { view_from_world, clip_from_view, .. } = *self.shot;
        let [a, b] = ends.map(|end| clip_from_view * (view_from_world * end.extend(1.0)));
        let (mut from, mut to) = (0.0_f64, 1.0_f64);
        for (axis, side) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            let [at_a, at_b] = [a, b].map(|end| end.w + side * end[axis]);
            match (at_a < 0.0, at_b < 0.0) {
                (true, true) => return None,
                (true, false) => from = from.max(at_a / (at_a - at_b)),
                (false, true) => to = to.min(at_a / (at_a - at_b)),
                (false, false) => {}
            }
        }
        let [from, to] = (from <= to).then_some([from, to])?.map(|t| ends[0].lerp(ends[1], t));
        Some([self.project(from)?, self.project(to)?])
    }

    fn project(&self, point: DVec3) -> Option<Pos2> {
        self.shot.view.project(point.to_array()).map(|[x, y, _]| position(DVec2::new(x, y)))
    }
}

fn position(pixel: DVec2) -> Pos2 {
    pos2(pixel.x as f32, pixel.y as f32)
}
