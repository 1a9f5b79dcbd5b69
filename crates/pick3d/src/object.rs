//! One placement of one geometry, with all that decides how it is drawn.

use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec3};

use crate::accel::Class;
use crate::math::{DAabb, Matrix, Transform, affine};
use crate::mesh::Mesh;
use crate::{AlphaMask, Clip, Error, Geometry, Kind, PartRoles};

/// Names an object in the scene that issued it, until it is removed. It is never reused.
///
/// Handles sort in the order of insertion, and in a tie the earliest object wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(crate) serial: u64,
    pub(crate) slot: u32,
}

impl ObjectId {
    /// A small number for indexing the host's own arrays: 0, 1, 2 and so on.
    ///
    /// Unlike the handle, it passes to a new object once this one is removed.
    pub fn index(self) -> u32 {
        self.slot
    }

    /// The handle as a number, to pass through another language. It means nothing in another process.
    pub fn to_bits(self) -> u128 {
        u128::from(self.serial) << 32 | u128::from(self.slot)
    }

    /// The inverse of [`Self::to_bits`]. A scene refuses a number that it did not issue.
    pub fn from_bits(bits: u128) -> Self {
        Self { serial: (bits >> 32) as u64, slot: bits as u32 }
    }
}

/// Which side of a surface is not drawn, and so not picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cull {
    /// Both sides are drawn.
    #[default]
    None,
    /// Only the front is drawn.
    Back,
    /// Only the back is drawn.
    Front,
}

/// A geometry placed in the world. Its settings are checked when it enters a [`Scene`](crate::Scene).
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) geometry: Geometry,
    pub(crate) transform: Transform,
    tag: u64,
    priority: i32,
    layers: u32,
    width: f64,
    visible: bool,
    cull: Cull,
    clip_exempt: bool,
    capped: bool,
    opaque_points: bool,
    depth_tolerance: f64,
    part_roles: Option<PartRoles>,
    clip: Option<Clip>,
    alpha_mask: Option<Arc<AlphaMask>>,
}

impl Object {
    /// A visible, two-sided object at the origin, on layer 0.
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            transform: Transform::translation(DVec3::ZERO),
            tag: 0,
            priority: 0,
            layers: 1,
            width: 1.0,
            visible: true,
            cull: Cull::None,
            clip_exempt: false,
            capped: false,
            opaque_points: false,
            depth_tolerance: 0.0,
            part_roles: None,
            clip: None,
            alpha_mask: None,
        }
    }

    /// Replaces the geometry.
    #[must_use]
    pub fn with_geometry(self, geometry: Geometry) -> Self {
        Self { geometry, ..self }
    }

    /// Any affine transform. It may shear, mirror or flatten.
    #[must_use]
    pub fn with_transform(self, world_from_object: impl Matrix) -> Self {
        let DAffine3 { matrix3, translation } = affine(world_from_object).unwrap_or(DAffine3::NAN);
        Self { transform: Transform::new(matrix3, translation), ..self }
    }

    /// The caller's own number, returned with each hit. Objects may share one.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// A higher priority is drawn on top, whatever its depth, as gizmos and labels are. The default is 0.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// One bit for each layer that the object is on; see [`Filter::with_layers`](crate::Filter::with_layers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The width in pixels of its segments or points. The default is 1.
    #[must_use]
    pub fn with_width(self, pixels: f64) -> Self {
        Self { width: pixels, ..self }
    }

    /// An object that is not visible is absent from every query.
    #[must_use]
    pub fn with_visible(self, visible: bool) -> Self {
        Self { visible, ..self }
    }

    /// The side that is not drawn.
    #[must_use]
    pub fn with_cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Clip planes of its own, which apply as well as a query's.
    #[must_use]
    pub fn with_clip(self, clip: impl Into<Option<Clip>>) -> Self {
        Self { clip: clip.into(), ..self }
    }

    /// Exempts it from a query's clip planes.
    #[must_use]
    pub fn with_clip_exempt(self, clip_exempt: bool) -> Self {
        Self { clip_exempt, ..self }
    }

    /// Declares it a solid, whose cut face is drawn where clip planes open it.
    ///
    /// Its surface must be closed and consistently wound. A pick finds the cut face right under the
    /// pointer only: its radius reaches the drawn surface round the cut.
    #[must_use]
    pub fn with_cap(self, capped: bool) -> Self {
        Self { capped, ..self }
    }

    /// Cuts holes in its triangles. The geometry must have UVs.
    #[must_use]
    pub fn with_alpha_mask(self, mask: impl Into<Option<AlphaMask>>) -> Self {
        Self { alpha_mask: mask.into().map(Arc::new), ..self }
    }

    /// Hides some of its features or primitives, or makes them blockers, in every query.
    #[must_use]
    pub fn with_part_roles(self, roles: impl Into<Option<PartRoles>>) -> Self {
        Self { part_roles: roles.into(), ..self }
    }

    /// Makes its points hide, so that a scanned wall hides the room behind it but not its own points.
    ///
    /// A point hides what lies within its disc on screen, and is deeper than it by more than the
    /// disc's width in the world. A free ray has no screen, and nothing is hidden from it this way.
    #[must_use]
    pub fn with_opaque_points(self, opaque_points: bool) -> Self {
        Self { opaque_points, ..self }
    }

    /// How far behind a surface its segments or points still show, in world units. The default is 0.
    ///
    /// A true curve that is drawn over a coarser mesh dips under it by the mesh's chord error.
    #[must_use]
    pub fn with_depth_tolerance(self, distance: f64) -> Self {
        Self { depth_tolerance: distance, ..self }
    }

    /// What it is made of.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// From object space to the world, column-major.
    pub fn transform(&self) -> [[f64; 4]; 4] {
        DMat4::from_mat3_translation(self.transform.linear, self.transform.offset)
            .to_cols_array_2d()
    }

    /// See [`Self::with_tag`].
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// See [`Self::with_priority`].
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// See [`Self::with_layers`].
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// See [`Self::with_width`].
    pub fn width(&self) -> f64 {
        self.width
    }

    /// See [`Self::with_visible`].
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// See [`Self::with_cull`].
    pub fn cull(&self) -> Cull {
        self.cull
    }

    /// See [`Self::with_clip`].
    pub fn clip(&self) -> Option<&Clip> {
        self.clip.as_ref()
    }

    /// See [`Self::with_clip_exempt`].
    pub fn is_clip_exempt(&self) -> bool {
        self.clip_exempt
    }

    /// See [`Self::with_cap`].
    pub fn is_capped(&self) -> bool {
        self.capped
    }

    /// See [`Self::with_alpha_mask`].
    pub fn alpha_mask(&self) -> Option<&AlphaMask> {
        self.alpha_mask.as_deref()
    }

    /// See [`Self::with_part_roles`].
    pub fn part_roles(&self) -> Option<&PartRoles> {
        self.part_roles.as_ref()
    }

    /// Whether it is made of points, and they are [opaque](Self::with_opaque_points).
    pub fn has_opaque_points(&self) -> bool {
        self.opaque_points && self.mesh().kind == Kind::Point
    }

    /// See [`Self::with_depth_tolerance`]. It is 0 for a surface.
    pub fn depth_tolerance(&self) -> f64 {
        if self.mesh().kind.is_surface() { 0.0 } else { self.depth_tolerance }
    }

    /// The least and greatest world coordinates of its finite primitives, by a pass over them all.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        let (mesh, rows) = (self.mesh().view(), self.transform.linear.transpose());
        let unit_sphere =
            DVec3::new(rows.x_axis.length(), rows.y_axis.length(), rows.z_axis.length());
        let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for id in (0..mesh.count as u32).filter(|&id| mesh.aabb(id).is_some()) {
            let reach = unit_sphere * self.mesh().radius(id);
            for &corner in &mesh.get(id).corners[..mesh.kind.arity()] {
                let point = self.transform.point(corner);
                (min, max) = (min.min(point - reach), max.max(point + reach));
            }
        }
        (min.is_finite() && max.is_finite()).then(|| [min.into(), max.into()])
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        self.geometry.mesh()
    }

    pub(crate) fn class(&self) -> Class {
        let (kind, priority) = (self.mesh().kind, self.priority);
        let width = if kind.is_surface() { 0.0 } else { self.width * self.mesh().max_size };
        Class { kind, priority, width }
    }

    /// How wide a primitive is drawn, in pixels.
    pub(crate) fn width_of(&self, primitive: u32) -> f64 {
        self.geometry
            .size(primitive)
            .map_or(self.class().width, |size| self.width * f64::from(size))
    }

    /// A box around it in the world, unless it has no finite primitive.
    ///
    /// The box has room for the depth tolerance, so that what hides the box hides the object.
    #[inline]
    pub(crate) fn aabb(&self) -> Option<DAabb> {
        let aabb = self.transform.enclose(&self.mesh().aabb)?;
        Some(if self.depth_tolerance > 0.0 { aabb.grown(self.depth_tolerance) } else { aabb })
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.transform.offset.is_nan() {
            return Err(BAD_TRANSFORM);
        }
        if !(self.width.is_finite() && self.width >= 0.0) {
            return Err(Error::Invalid("an object's width must be finite and not negative"));
        }
        if !(0.0..f64::INFINITY).contains(&self.depth_tolerance) {
            return Err(Error::Invalid("a depth tolerance must be finite and not negative"));
        }
        match self.alpha_mask() {
            Some(mask) if !mask.is_valid() => {
                Err(Error::NotFinite("the alpha mask's cut-off or UV transform"))
            }
            Some(_) if self.geometry.kind() != Kind::Triangle || self.mesh().uvs.is_none() => {
                Err(Error::Invalid("an alpha mask needs triangles with UVs"))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) const BAD_TRANSFORM: Error = Error::NotAffine("the object's transform");
