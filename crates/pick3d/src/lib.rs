//! What is under the pointer? Exact 3D picking for any renderer.
