//! Finds the circles among a crate's files, and among the entries of each of its folders.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use crate::{modules, resolve};

/// For each file or folder, those that it uses, each with one of the names that it takes.
type Graph = BTreeMap<PathBuf, BTreeMap<PathBuf, String>>;

/// Describes each circle, as `a.rs -> b.rs (B) -> a.rs (A)`.
pub fn find(src: &Path) -> BTreeSet<String> {
    let files = file_graph(src);
    let folders = sibling_graph(&files);
    let circles_in = |graph: &Graph| -> Vec<String> {
        let circles = graph.keys().filter_map(|start| shortest_circle(graph, start));
        circles.map(|circle| describe(graph, circle)).collect()
    };
    [files, folders].iter().flat_map(circles_in).collect()
}

fn file_graph(src: &Path) -> Graph {
    let modules = modules::read(src);
    let file_of = |module: &Vec<String>| modules[module].file.strip_prefix(src).unwrap();
    let mut graph = Graph::new();
    for (scope, module) in &modules {
        // A glob of an enum's variants is a use of the enum.
        for path in module.mentions.iter().chain(&module.globs) {
            for definer in resolve::definers(&modules, scope, path) {
                link(&mut graph, file_of(scope), file_of(&definer), &path[path.len() - 1]);
            }
        }
    }
    graph
}

/// Lifts each use to the two entries of the deepest folder that holds both of its ends.
fn sibling_graph(files: &Graph) -> Graph {
    let mut graph = Graph::new();
    for (user, used) in files {
        for (definer, name) in used {
            let shared = user.iter().zip(definer).take_while(|(a, b)| a == b).count();
            let [from, to] =
                [user, definer].map(|file| file.iter().take(shared + 1).collect::<PathBuf>());
            link(&mut graph, &from, &to, name);
        }
    }
    graph
}

fn link(graph: &mut Graph, from: &Path, to: &Path, name: &str) {
    if from != to {
        graph.entry(from.into()).or_default().entry(to.into()).or_insert_with(|| name.into());
    }
}

/// A breadth-first search, since the shortest circle shows best what to cut.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a Path) -> Option<Vec<&'a Path>> {
    let (mut trails, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(trail) = trails.pop_front() {
        for next in graph.get(trail[trail.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                return Some(trail);
            }
            if seen.insert(next) {
                trails.push_back([&trail[..], &[next]].concat());
            }
        }
    }
    None
}

/// Starts at the least name, so that a circle reads the same from whichever node it was found.
fn describe(graph: &Graph, mut circle: Vec<&Path>) -> String {
    let least = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap();
    circle.rotate_left(least);
    circle.push(circle[0]);
    let step = |ends: &[&Path]| format!(" -> {} ({})", ends[1].display(), graph[ends[0]][ends[1]]);
    format!("{}{}", circle[0].display(), circle.windows(2).map(step).collect::<String>())
}
