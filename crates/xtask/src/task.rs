//! What each task tells the command line about itself.

use anyhow::Result;

pub struct Task {
    pub name: &'static str,
    pub arguments: &'static str,
    pub about: &'static str,
    pub run: fn(&[String]) -> Result<()>,
}
