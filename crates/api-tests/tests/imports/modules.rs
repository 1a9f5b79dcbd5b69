//! Reads a crate's source into its modules: what each defines, imports and mentions.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Lit, Meta, Token, UseTree, Visibility};

/// The segments of a path such as `crate::scene::Scene`.
pub type Segments = Vec<String>;
/// The modules of a crate, by their paths from its root.
pub type Modules = BTreeMap<Segments, Module>;

#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    pub defined: BTreeSet<String>,
    /// Each name that a `use` binds, with its path. A name may be bound once for each platform.
    pub imports: Vec<(String, Segments)>,
    pub globs: Vec<Segments>,
    /// The paths in its code and in its private `use` items.
    pub mentions: BTreeSet<Segments>,
}

/// Follows the `mod` items from the root file in `src`.
pub fn read(src: &Path) -> Modules {
    let mut modules = Modules::new();
    let file = first_that_exists([src.join("lib.rs"), src.join("main.rs")]);
    Reader { modules: &mut modules, path: Vec::new(), file, folder: src.into() }.read_file();
    modules
}

fn first_that_exists(files: [PathBuf; 2]) -> PathBuf {
    let found = files.iter().find(|file| file.is_file());
    found.unwrap_or_else(|| panic!("neither of {files:?} exists")).clone()
}

struct Reader<'a> {
    modules: &'a mut Modules,
    path: Segments,
    file: PathBuf,
    /// Where the files of this module's children lie.
    folder: PathBuf,
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        let new = || Module { file: self.file.clone(), ..Module::default() };
        self.modules.entry(self.path.clone()).or_insert_with(new)
    }

    fn read_file(&mut self) {
        let source = syn::parse_file(&fs::read_to_string(&self.file).unwrap());
        let source = source.unwrap_or_else(|error| panic!("{}: {error}", self.file.display()));
        self.module();
        if !is_test_only(&source.attrs) {
            self.visit_file(&source);
        }
    }

    fn import(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                let each = |tree| self.import(tree, path.clone(), is_reexport);
                return group.items.iter().for_each(each);
            }
            UseTree::Glob(_) => return self.module().globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        // A trait is used by importing it, so its name need not come up again.
        if !is_reexport {
            self.module().mentions.insert(path.clone());
        }
        self.module().imports.push((alias.unwrap_or_else(|| path[path.len() - 1].clone()), path));
    }

    /// Reads a macro's tokens as items if they parse as such, and otherwise takes every path in them.
    fn macro_body(&mut self, tokens: TokenStream, may_hold_items: bool) {
        if may_hold_items && let Ok(items) = syn::parse2::<syn::File>(tokens.clone()) {
            return self.visit_file(&items);
        }
        let (mut path, mut colons, mut follows_dot) = (Segments::new(), 0, false);
        for token in tokens {
            let mark = if let TokenTree::Punct(mark) = &token { mark.as_char() } else { ' ' };
            match token {
                TokenTree::Ident(name) if !follows_dot => {
                    if colons != 2 {
                        path.clear();
                    }
                    path.push(name.to_string());
                    self.module().mentions.insert(path.clone());
                }
                TokenTree::Group(group) => {
                    let is_block = group.delimiter() == Delimiter::Brace;
                    self.macro_body(group.stream(), may_hold_items && is_block);
                }
                _ => {}
            }
            colons = if mark == ':' { colons + 1 } else { 0 };
            follows_dot = mark == '.';
        }
    }
}

/// Overrides visits so that they pass over test-only nodes.
macro_rules! skip_tests {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            if !is_test_only(&node.attrs) {
                visit::$visit(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Reader<'_> {
    skip_tests!(
        visit_impl_item_fn: ImplItemFn, visit_impl_item_const: ImplItemConst, visit_field: Field,
        visit_field_value: FieldValue, visit_variant: Variant, visit_arm: Arm, visit_local: Local,
        visit_stmt_macro: StmtMacro, visit_expr_block: ExprBlock, visit_expr_call: ExprCall,
        visit_expr_method_call: ExprMethodCall, visit_expr_if: ExprIf
    );

    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Mod(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            _ => return visit::visit_item(self, item),
        };
        if !is_test_only(attributes) {
            self.module().defined.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let name = item.ident.to_string();
        let folder = self.folder.join(path_attribute(&item.attrs).unwrap_or(name.clone()));
        let path = [&self.path[..], &[name]].concat();
        let mut child = Reader { modules: self.modules, path, file: self.file.clone(), folder };
        if let Some((_, items)) = &item.content {
            child.module();
            return items.iter().for_each(|item| child.visit_item(item));
        }
        child.file =
            first_that_exists([child.folder.with_extension("rs"), child.folder.join("mod.rs")]);
        child.read_file();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    /// `cfg_select!` and `macro_rules!` may declare modules and names.
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        self.visit_path(&item.mac.path);
        self.macro_body(without_metavariables(item.mac.tokens.clone()), true);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.macro_body(call.tokens.clone(), false);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        self.module().mentions.insert(segments.collect());
        visit::visit_path(self, path);
    }

    /// The path in `pub(in crate::x)` is no use of `x`.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

/// Turns `$name` into `name` and `$(body)*` into `body`, so that a macro's rule reads as code.
fn without_metavariables(tokens: TokenStream) -> TokenStream {
    let is_one_of = |token: &TokenTree, marks: &str| match token {
        TokenTree::Punct(mark) => marks.contains(mark.as_char()),
        _ => false,
    };
    let (mut tokens, mut plain) = (tokens.into_iter().peekable(), TokenStream::new());
    while let Some(token) = tokens.next() {
        if let TokenTree::Group(group) = &token {
            let group = Group::new(group.delimiter(), without_metavariables(group.stream()));
            plain.extend([TokenTree::Group(group)]);
        } else if !is_one_of(&token, "$") {
            plain.extend([token]);
        } else if let Some(TokenTree::Group(repeated)) = tokens.peek() {
            plain.extend(without_metavariables(repeated.stream()));
            tokens.find(|token| is_one_of(token, "*+?"));
        }
    }
    plain
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.path().is_ident("cfg") && needs_test(&attribute.meta))
}

/// Whether a `cfg` condition can hold only under `test`.
fn needs_test(condition: &Meta) -> bool {
    let Meta::List(list) = condition else { return condition.path().is_ident("test") };
    let terms = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    (list.path.is_ident("cfg") || list.path.is_ident("all"))
        && terms.is_ok_and(|terms| terms.iter().any(needs_test))
}
