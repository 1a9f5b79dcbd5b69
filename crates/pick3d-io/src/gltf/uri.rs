//! What a URI in a glTF may name: data inside it, or a file by a relative path.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use crate::error::{Result, bail, fault};

/// The bytes of a data URI, or `None` for any other kind.
pub(super) fn embedded(uri: &str) -> Option<Result<Vec<u8>>> {
    let (scheme, rest) = uri.split_once(':')?;
    scheme.eq_ignore_ascii_case("data").then(|| {
        let (media_type, data) =
            rest.split_once(',').ok_or_else(|| fault!("its data URI has no comma"))?;
        let unescaped = || percent_decode_str(data);
        if !media_type.to_ascii_lowercase().ends_with(";base64") {
            return Ok(unescaped().collect());
        }
        // Wrapped or escaped base64 is rare, and need not slow the rest.
        let tidied = || unescaped().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
        let base64 = STANDARD_NO_PAD_INDIFFERENT;
        let bytes = base64.decode(data).or_else(|_| base64.decode(tidied()));
        bytes.map_err(|error| fault!("its base64 is damaged: {error}"))
    })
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
    // Some tools write the name of a file with a percent sign in it unescaped.
    let (decoded, literal) = (folder.join(decoded), folder.join(uri));
    Ok(if !decoded.exists() && literal.exists() { literal } else { decoded })
}
