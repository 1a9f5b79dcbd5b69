//! What `select` is asked about: an outline on the screen, or a sphere or a box in the world.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pick3d::{Area, OverlapQuery, View};

use crate::usage::{Usage, require};
use crate::{pointers, values};

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct OutlineOptions {
    /// A rectangle, by two opposite corners in pixels from the top left
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = values::numbers::<4>)]
    #[arg(allow_hyphen_values = true)]
    rect: Option<[f64; 4]>,
    /// A circle, by its centre and radius
    #[arg(long, value_name = "X,Y,R", value_parser = values::ball::<3>, allow_hyphen_values = true)]
    circle: Option<[f64; 3]>,
    /// A closed outline, in quotes; it may be concave or cross itself
    #[arg(long, value_name = "X,Y X,Y ...", value_parser = values::pixels)]
    #[arg(allow_hyphen_values = true)]
    lasso: Option<Box<[[f64; 2]]>>,
    /// The same from a file, one X,Y a line; - is standard input
    #[arg(long, value_name = "PATH")]
    lasso_file: Option<PathBuf>,
    /// A sphere in the model's coordinates, by its centre and radius
    #[arg(long, value_name = "X,Y,Z,R", value_parser = values::ball::<4>, allow_hyphen_values = true)]
    #[arg(conflicts_with = "visible")]
    sphere: Option<[f64; 4]>,
    /// A box in the model's coordinates, by two opposite corners
    #[arg(long = "box", value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = values::numbers::<6>)]
    #[arg(allow_hyphen_values = true, conflicts_with = "visible")]
    aabb: Option<[f64; 6]>,
}

/// In pixels.
pub enum Outline {
    Rectangle { from: [f64; 2], to: [f64; 2] },
    Circle { centre: [f64; 2], radius: f64 },
    Lasso(Vec<[f64; 2]>),
}

impl OutlineOptions {
    /// The sphere or the box, if that is what was given.
    pub fn solid(&self) -> Result<Option<OverlapQuery<'static>>> {
        let sphere = self.sphere.map(|[x, y, z, radius]| OverlapQuery::sphere([x, y, z], radius));
        let aabb = self.aabb.map(|[a, b, c, x, y, z]| OverlapQuery::aabb([a, b, c], [x, y, z]));
        Ok(sphere.or(aabb).transpose()?)
    }

    pub fn read(&self) -> Result<Outline> {
        if let Some([x0, y0, x1, y1]) = self.rect {
            return Ok(Outline::Rectangle { from: [x0, y0], to: [x1, y1] });
        }
        if let Some([x, y, radius]) = self.circle {
            return Ok(Outline::Circle { centre: [x, y], radius });
        }
        let (option, points) = match &self.lasso_file {
            Some(path) => ("--lasso-file", pointers::read_list("--lasso-file", path)?),
            None => ("--lasso", self.lasso.as_deref().unwrap_or_default().to_vec()),
        };
        let (count, most) = (points.len(), Area::MAX_OUTLINE_POINTS);
        require!(count > 0, "{option} has no points");
        require!(count <= most, "{option} has {count} points, over the limit of {most}");
        Ok(Outline::Lasso(points))
    }
}

impl Outline {
    pub fn area<'a>(&self, view: &'a View) -> Result<Area<'a>> {
        let area = match self {
            Self::Rectangle { from, to } => view.rectangle(*from, *to),
            Self::Circle { centre, radius } => view.circle(*centre, *radius),
            Self::Lasso(points) => view.lasso(points),
        };
        Ok(area.map_err(|cause| Usage(format!("the area cannot be used: {cause}")))?)
    }
}
