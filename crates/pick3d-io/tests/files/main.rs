//! Loads small files that the tests write themselves, and checks what comes out.

mod compression;
mod dialects;
mod document;
mod features;
mod findings;
mod gltf;
mod gltf_refusals;
mod las;
mod loading;
mod masks;
mod memory;
mod obj;
mod parts;
mod ply;
mod stl;
mod support;
