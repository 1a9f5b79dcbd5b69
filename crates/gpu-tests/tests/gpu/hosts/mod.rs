//! Small hosts of each back end, behind one trait.

mod gl;

pub use gl::GlHost;
pub use gpu_tests::egl::{Context, Flavour};
use pick3d::{IdFormat, IdRegion, Ids};

use crate::scenes::Item;

#[allow(clippy::duplicate_mod, reason = "one source is compiled for each version of wgpu")]
#[path = "."]
pub mod v30 {
    #[path = "wgpu.rs"]
    mod host;
    pub use host::WgpuHost;
    use {pick3d_wgpu::v30 as ours, wgpu_30 as wgpu};

    impl WgpuHost {
        pub fn on_gl(setup: super::Setup) -> Option<Self> {
            Some(Self::open(wgpu::Backends::GL, setup))
        }
    }
}

#[cfg(feature = "wgpu-31")]
#[path = "."]
pub mod v31 {
    #[path = "wgpu.rs"]
    mod host;
    pub use host::WgpuHost;
    use {pick3d_wgpu::v31 as ours, wgpu_31 as wgpu};
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shader {
    /// The library's, with a matrix for each object.
    Ready,
    /// The host's, with the snippet and the crop matrix.
    Own,
}

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub format: IdFormat,
    pub shader: Shader,
}

/// An error is the `Debug` text of the back end's own.
pub type Outcome<T> = Result<T, String>;

pub fn outcome<T>(result: Result<T, impl std::fmt::Debug>) -> Outcome<T> {
    result.map_err(|error| format!("{error:?}"))
}

pub trait Host: Sized {
    type Ticket;

    fn setup(&self) -> Setup;
    fn draw(&mut self, region: &IdRegion, items: &[Item]) -> Outcome<()>;
    fn read(&mut self, region: &IdRegion) -> Outcome<Self::Ticket>;
    /// Submits what has been recorded, as [`Self::wait`] does too.
    fn poll(&mut self, ticket: &Self::Ticket) -> Outcome<Option<Ids>>;
    fn wait(&mut self, ticket: &Self::Ticket) -> Outcome<Ids>;
    /// Replaces the selection buffer.
    fn renew(&mut self) -> Outcome<()>;
    fn lose(&mut self);
    /// A host like this one, on a new device or context.
    fn reopen(self) -> Self;

    fn request(&mut self, region: &IdRegion, items: &[Item]) -> Outcome<Self::Ticket> {
        self.draw(region, items)?;
        self.read(region)
    }

    fn ids(&mut self, region: &IdRegion, items: &[Item]) -> Ids {
        let ticket = self.request(region, items).unwrap();
        self.wait(&ticket).unwrap()
    }

    fn id(&mut self, region: &IdRegion, items: &[Item]) -> Option<u32> {
        self.ids(region, items).nearest().map(|sample| sample.id)
    }
}

/// `open` gives `None` only for a format that the context is known to lack.
pub fn for_each_setup<H: Host>(open: impl Fn(Setup) -> Option<H>, case: impl Fn(H)) {
    for format in [IdFormat::Rgba8, IdFormat::Wide] {
        for shader in [Shader::Ready, Shader::Own] {
            println!("{format:?} with the {shader:?} shader");
            open(Setup { format, shader }).into_iter().for_each(&case);
        }
    }
}
