//! What is drawn of a primitive, as convex pieces, and the spot on them that is nearest to a pointer.

use glam::DVec3;
use smallvec::SmallVec;

use super::drawn::Instance;
use super::intersection::Intersection;
use crate::intersect::{Contact, ConvexPolygon, Emit, Nearest, SurfacePoint, Touch};
use crate::math::{Flow, NOISE, Plane, sort_by};
use crate::mesh::Primitive;
use crate::topology::Side;
use crate::view::{Beam, Camera};
use crate::{Clip, Cull, Kind};

type Visit<'a> = &'a mut dyn FnMut(&ConvexPolygon) -> Flow;

impl<'a> Instance<'a> {
    /// The nearest spot on the outline of what is drawn, if it is in reach.
    ///
    /// The object must be placed from the origin of the beam's camera.
    pub fn beside(&self, beam: &Beam, primitive: &Primitive) -> Option<Intersection<'a>> {
        let width = self.object.width_of(primitive.id);
        let (reach, frustum) = beam.around(width);
        let mut nearest = Nearest::new(&beam.camera, beam.centre);
        _ = self.pieces(&beam.camera, &frustum, primitive, &mut |piece| nearest.offer(piece));
        let mut found = self.intersection_beside(&beam.camera, primitive, nearest.within(reach)?);
        found.contact.gap = (found.contact.gap - beam.half_of(width)).max(0.0);
        Some(found)
    }

    /// An intersection that only says where a spot is. A sphere's spot is its centre.
    pub fn intersection_at(&self, primitive: &Primitive, corner: SurfacePoint) -> Intersection<'a> {
        let coords = if self.kind == Kind::Sphere { DVec3::ZERO } else { corner.coords };
        let (spot, touch) = (SurfacePoint { coords, ..corner }, Touch::Beside);
        self.intersection(primitive, Contact { spot, distance: 0.0, gap: 0.0, back: false, touch })
    }

    /// An intersection at a spot that is `gap` from the pointer.
    pub fn intersection_beside(
        &self,
        camera: &Camera,
        primitive: &Primitive,
        (gap, spot): (f64, SurfacePoint),
    ) -> Intersection<'a> {
        let back = match self.kind {
            Kind::Triangle => self.shows_back(camera, primitive).unwrap_or(false),
            Kind::Sphere if self.cull == Cull::None => {
                self.ellipsoid(primitive).is_past_silhouette(camera, spot.coords)
            }
            _ => self.culls(false),
        };
        let (distance, touch) = (camera.distance(spot.at), Touch::Beside);
        self.intersection(primitive, Contact { spot, distance, gap, back, touch })
    }

    /// The vertices of a triangle, a segment or a point.
    pub fn corners(&self, primitive: &Primitive) -> [SurfacePoint; 3] {
        let points = primitive.corners.map(|corner| self.transform.point(corner));
        [0, 1, 2].map(|at| SurfacePoint { at: points[at], coords: DVec3::AXES[at] })
    }

    pub fn corner(&self, primitive: &Primitive, at: usize) -> SurfacePoint {
        SurfacePoint { at: self.transform.point(primitive.corners[at]), coords: DVec3::AXES[at] }
    }

    pub fn ends(&self, side: &Side) -> [SurfacePoint; 2] {
        side.corners().map(|at| self.corner(&side.primitive, at))
    }

    /// What [`Self::trim`] leaves of a stretch on a primitive: parts that are in order and apart.
    pub fn spans(
        &self,
        ends @ [from, to]: [SurfacePoint; 2],
        bounds: &[Plane],
        id: u32,
    ) -> SmallVec<[[SurfacePoint; 2]; 2]> {
        let along = |spot: &SurfacePoint| (spot.coords - from.coords).dot(to.coords - from.coords);
        let order = |a: &SurfacePoint, b: &SurfacePoint| along(a).total_cmp(&along(b));
        let mut spans = SmallVec::<[_; 2]>::new();
        _ = self.trim(&ends, bounds, id, &mut |piece| {
            let (first, last) =
                (piece.iter().copied().min_by(order), piece.iter().copied().max_by(order));
            spans.extend(first.zip(last).map(<[_; 2]>::from));
            Flow::Continue(())
        });
        if spans.len() > 1 {
            sort_by(&mut spans, |a, b| order(&a[0], &b[0]));
        }
        spans.dedup_by(|next, kept| {
            let overlaps = along(&next[0]) <= along(&kept[1]) + NOISE;
            if overlaps && order(&kept[1], &next[1]).is_lt() {
                kept[1] = next[1];
            }
            overlaps
        });
        spans
    }

    /// Emits what is drawn of a primitive within `bounds`, in convex pieces.
    ///
    /// A sphere gives its outline only: the silhouette, and the rims that planes cut.
    pub fn pieces(&self, camera: &Camera, bounds: &[Plane], of: &Primitive, emit: Emit) -> Flow {
        if !self.is_proper(of) || self.is_culled(camera, of) {
            Flow::Continue(())
        } else if self.kind == Kind::Sphere {
            self.outline(camera, bounds, of, emit)
        } else {
            self.trim(&self.corners(of)[..self.kind.arity()], bounds, of.id, emit)
        }
    }

    /// The same with no view, whichever way the primitive faces.
    ///
    /// A sphere gives the rims that planes cut, and its extremes: by their distance from the origin,
    /// and against each of `sides`.
    pub fn pieces_in_space(
        &self,
        [bounds, sides]: [&[Plane]; 2],
        of: &Primitive,
        emit: Emit,
    ) -> Flow {
        if !self.is_proper(of) {
            return Flow::Continue(());
        } else if self.kind != Kind::Sphere {
            let corners = &self.corners(of)[..self.kind.arity()];
            let is_whole = bounds.is_empty() && self.is_uncut();
            return if is_whole { emit(corners) } else { self.trim(corners, bounds, of.id, emit) };
        }
        let ellipsoid = self.ellipsoid(of);
        for spot in
            ellipsoid.extremes().into_iter().chain(sides.iter().map(|it| ellipsoid.lowest(it)))
        {
            self.trim_solid(&[spot], bounds, emit)?;
        }
        let planes = self.clip_planes().chain(bounds.iter().copied());
        let mut chords = planes.flat_map(|plane| ellipsoid.circle(ellipsoid.section(&plane)));
        chords.try_for_each(|chord| self.trim_solid(&chord, bounds, emit))
    }

    pub fn clip_planes(&self) -> impl Iterator<Item = Plane> {
        self.clips().flat_map(Clip::half_spaces).map(|plane| plane.seen_from(self.origin))
    }

    /// Emits what `bounds`, the clip planes and the alpha mask leave of a part of a primitive.
    pub fn trim(&self, part: &[SurfacePoint], bounds: &[Plane], id: u32, emit: Emit) -> Flow {
        let Some(masked) = self.masked(id) else {
            return self.trim_solid(part, bounds, emit);
        };
        let whole = ConvexPolygon::within(part, bounds);
        self.clip(whole, &self.clips, &mut |piece| masked.opaque_parts(piece, emit))
    }

    /// Like [`Self::trim`], for what has no texture.
    pub fn trim_solid(&self, part: &[SurfacePoint], bounds: &[Plane], emit: Emit) -> Flow {
        self.clip(ConvexPolygon::within(part, bounds), &self.clips, &mut |piece| emit(&piece.0))
    }

    fn clip(&self, mut piece: ConvexPolygon, clips: &[Option<&Clip>], emit: Visit) -> Flow {
        for (done, clip) in clips.iter().enumerate() {
            let Some(clip) = clip else { continue };
            let mut planes = clip.half_spaces().map(|plane| plane.seen_from(self.origin));
            if clip.is_union() {
                return planes.try_for_each(|plane| {
                    let mut part = piece.clone();
                    part.cut_by(&plane);
                    // The later planes get only what this one leaves, so that no area counts twice.
                    piece.cut(|corner| -plane.margin(corner.at));
                    self.clip(part, &clips[done + 1..], emit)
                });
            }
            planes.for_each(|plane| piece.cut_by(&plane));
        }
        if piece.0.is_empty() { Flow::Continue(()) } else { emit(&piece) }
    }

    fn outline(&self, camera: &Camera, bounds: &[Plane], sphere: &Primitive, emit: Emit) -> Flow {
        let ellipsoid = self.ellipsoid(sphere);
        let facing = ellipsoid.facing(camera);
        for chord in ellipsoid.circle(facing) {
            self.trim_solid(&chord, bounds, emit)?;
        }
        let drawn_side = match self.cull {
            Cull::None => Plane::ONE,
            Cull::Back => facing.scaled(-1.0),
            Cull::Front => facing,
        };
        for plane in self.clip_planes().chain(camera.ends) {
            for chord in ellipsoid.circle(ellipsoid.section(&plane)) {
                let mut piece = ConvexPolygon::within(&chord, &[]);
                piece.cut(|corner| drawn_side.at(corner.coords));
                self.trim_solid(&piece.0, bounds, emit)?;
            }
        }
        Flow::Continue(())
    }
}
