//! Depth conventions.

/// Which normalised depths a projection gives its near and far planes. It is never guessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClipSpace {
    near: i8,
    far: i8,
}

impl ClipSpace {
    /// Near is -1 and far is 1: OpenGL, WebGL, three.js and nalgebra.
    pub const OPENGL: Self = Self { near: -1, far: 1 };
    /// Near is 1 and far is -1.
    pub const OPENGL_REVERSED: Self = Self { near: 1, far: -1 };
    /// Near is 0 and far is 1: wgpu, WebGPU, Direct3D and Metal.
    pub const WGPU: Self = Self { near: 0, far: 1 };
    /// Near is 1 and far is 0: the usual "reversed z".
    pub const WGPU_REVERSED: Self = Self { near: 1, far: 0 };

    /// The normalised depth of the near plane.
    pub fn near(self) -> f64 {
        self.near.into()
    }

    /// The normalised depth of the far plane.
    pub fn far(self) -> f64 {
        self.far.into()
    }
}
