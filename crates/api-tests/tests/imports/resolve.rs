//! Follows a path through imports and re-exports to the modules that define what it names.

use crate::modules::{Modules, Segments};

/// The modules that define the item that `path` names in `scope`. There are none for a local
/// variable, a module or another crate's item, and may be one for each platform.
pub fn definers(modules: &Modules, scope: &[String], path: &[String]) -> Vec<Segments> {
    let targets = Resolver { modules, open: Vec::new() }.path(scope, path);
    let definer = |target| if let Target::ItemIn(module) = target { Some(module) } else { None };
    targets.into_iter().filter_map(definer).collect()
}

#[derive(Clone)]
enum Target {
    Module(Segments),
    ItemIn(Segments),
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The look-ups under way. Globs may import each other, and `use a as a` names itself.
    open: Vec<(Segments, String)>,
}

impl Resolver<'_> {
    fn path(&mut self, scope: &[String], path: &[String]) -> Vec<Target> {
        let mut targets = vec![Target::Module(scope.to_vec())];
        for name in path {
            let mut next = Vec::new();
            for target in &targets {
                if let Target::Module(module) = target {
                    next.extend(self.name(module, name));
                }
            }
            // What follows an item, such as a variant or a method, belongs to that item.
            if targets.iter().all(|target| matches!(target, Target::ItemIn(_))) {
                break;
            }
            targets = next;
        }
        targets
    }

    fn name(&mut self, module: &[String], name: &str) -> Vec<Target> {
        match (name, module) {
            ("crate", _) => return vec![Target::Module(Vec::new())],
            ("self", same) | ("super", [same @ .., _]) => return vec![Target::Module(same.into())],
            _ => {}
        }
        let look_up = (module.to_vec(), name.to_owned());
        let mut targets = self.declared(module, name);
        if !self.open.contains(&look_up) {
            self.open.push(look_up);
            targets.extend(self.imported(module, name));
            if targets.is_empty() {
                targets = self.globbed(module, name);
            }
            self.open.pop();
        }
        targets
    }

    /// A module and a function may share a name.
    fn declared(&self, module: &[String], name: &str) -> Vec<Target> {
        let child = [module, &[name.to_owned()]].concat();
        let child = self.modules.contains_key(&child).then_some(Target::Module(child));
        let is_item = self.modules[module].defined.contains(name);
        child.into_iter().chain(is_item.then(|| Target::ItemIn(module.into()))).collect()
    }

    fn imported(&mut self, module: &[String], name: &str) -> Vec<Target> {
        let imports = self.modules[module].imports.iter().filter(|(bound, _)| bound == name);
        imports.flat_map(|(_, path)| self.path(module, path)).collect()
    }

    fn globbed(&mut self, module: &[String], name: &str) -> Vec<Target> {
        let mut targets = Vec::new();
        for glob in &self.modules[module].globs {
            for source in self.path(module, glob) {
                if let Target::Module(source) = source {
                    targets.extend(self.name(&source, name));
                }
            }
        }
        targets
    }
}
