//! The parts of a pipeline that draws into the buffer.

use pick3d::IdFormat;

use super::target::DEPTH_FORMAT;
use super::{IdBuffer, wgpu};

impl IdBuffer {
    /// A vertex stage for geometry that no shader of yours moves. `buffers` must supply:
    ///
    /// | Location | Type | Meaning |
    /// |---|---|---|
    /// | 0 | `vec3f` | The position in object space |
    /// | 1 to 4 | `vec4f` | The columns of [`IdRegion::clip_from_object`](pick3d::IdRegion::clip_from_object) |
    /// | 5 | `u32` | The id |
    /// | 6 | `u32` | 3, 2 or 1 numbers the primitives of a list drawn without indices. At 0 they are unknown |
    pub fn vertex<'a>(
        &'a self,
        buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    ) -> wgpu::VertexState<'a> {
        wgpu::VertexState {
            module: &self.shaders,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers,
        }
    }

    /// A fragment stage that writes this buffer's format.
    ///
    /// It follows any vertex shader that returns the `Pick3dVertex` of [`WGSL_SNIPPET`](crate::WGSL_SNIPPET).
    /// For a fragment shader of your own, keep its `targets` and replace its `module` and `entry_point`.
    pub fn fragment(&self) -> wgpu::FragmentState<'_> {
        wgpu::FragmentState {
            module: &self.shaders,
            entry_point: Some(if self.format() == IdFormat::Wide { "wide" } else { "rgba8" }),
            compilation_options: Default::default(),
            targets: &self.color_targets,
        }
    }

    /// The depth test that suits the buffer's convention. In a tie, what was drawn first stays.
    pub fn depth_stencil(&self) -> wgpu::DepthStencilState {
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(match self.clip_space.near() < self.clip_space.far() {
                true => wgpu::CompareFunction::Less,
                false => wgpu::CompareFunction::Greater,
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }

    /// The layout of [`Cropped::bind_group`](super::Cropped::bind_group), for your pipeline layout.
    pub fn crop_layout(&self) -> &wgpu::BindGroupLayout {
        &self.crop_layout
    }
}
