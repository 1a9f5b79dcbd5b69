//! What a URI in a glTF may name: data inside it, or a file by a relative path.

use std::path::{Path, PathBuf};

use data_url::{DataUrl, DataUrlError};
use percent_encoding::percent_decode_str;

use crate::error::{Locate, Result, bail};

/// The bytes of a data URI, or `None` for any other kind.
pub(super) fn embedded(uri: &str) -> Option<Result<Vec<u8>>> {
    match DataUrl::process(uri) {
        Ok(url) => Some(url.decode_to_vec().map(|(bytes, _)| bytes).at("its base64 is damaged")),
        Err(DataUrlError::NotADataUrl) => None,
        Err(error) => Some(Err(error.into())),
    }
}

pub(super) fn path(uri: &str, folder: Option<&Path>) -> Result<PathBuf> {
    let decoded = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    // This covers URLs, drive letters, and the //host/share that Windows would connect to.
    let has_scheme = decoded.split('/').next().is_some_and(|first| first.contains(':'));
    if has_scheme || decoded.starts_with('/') {
        bail!("only paths relative to the model are followed, never a URL or an absolute path");
    }
    let Some(folder) = folder else {
        bail!(
            "a model loaded from bytes cannot name other files; load it from its path, or use a GLB"
        );
    };
    // A query or a fragment is no part of a name, but exporters also leave these signs unescaped.
    let (whole, name) = (folder.join(decoded), uri.split(['?', '#']).next().unwrap_or(uri));
    if name.len() < uri.len() && !whole.exists() { path(name, Some(folder)) } else { Ok(whole) }
}
