//! Peers that are C libraries, loaded at run time so that the benchmark also runs without them.

/// Declares `Api`, which holds a pointer to each function.
macro_rules! functions {
    ($($field:ident = $symbol:literal ($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $(pub $field: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Api {
            pub fn load(path: &std::path::Path) -> anyhow::Result<Self> {
                // SAFETY: the library's initialisers ask nothing of us, the signatures are those
                // that it declares, and it is never unloaded.
                unsafe {
                    // Unloading Embree would crash the handlers that it leaves for the process's end.
                    let library = std::mem::ManuallyDrop::new(libloading::Library::new(path)?);
                    Ok(Self { $($field: *library.get($symbol.as_bytes())?,)* })
                }
            }
        }
    };
}

pub(super) use functions;
