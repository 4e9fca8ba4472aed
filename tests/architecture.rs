//! The arrows of docs/architecture.md, and the licences of what is shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn cargo(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// One line in `format` for each crate that is built into `package`, down to `depth`.
fn dependencies(package: &str, depth: u32, format: &str) -> BTreeSet<String> {
    let tree = ["tree", "--locked", "--edges", "normal", "--prefix", "none"];
    let choice = ["--package", package, "--depth", &depth.to_string(), "--format", format];
    cargo(&[&tree[..], &choice].concat()).lines().skip(1).map(str::to_owned).collect()
}

fn names(package: &str, depth: u32) -> BTreeSet<String> {
    dependencies(package, depth, "{p}")
        .iter()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_core_knows_no_runtime_format_or_driver() {
    assert_eq!(
        Vec::from_iter(names("checkmate-domain", 1)),
        ["memchr", "percent-encoding", "wide", "yore"]
    );
    // The application without its features, as the bindings have it, and all that lies inside it.
    let inside = names("checkmate-application", 99);
    assert!(inside.contains("checkmate-domain"), "{inside:?}");
    assert!(["serde", "poem", "tokio"].iter().all(|name| !inside.contains(*name)), "{inside:?}");
}

/// The packages of the workspace that `folder` holds.
fn packages(folder: &str) -> Vec<Value> {
    let metadata =
        cargo(&["metadata", "--no-deps", "--manifest-path", &format!("{folder}/Cargo.toml")]);
    serde_json::from_str::<Value>(&metadata).unwrap()["packages"].as_array().unwrap().clone()
}

/// The folder of each crate that is shipped, with its package.
fn crates() -> Vec<(PathBuf, Value)> {
    let packages = [".", "adapters/python", "adapters/wasm"].into_iter().flat_map(packages);
    let with_folder = |package: Value| {
        (in_project(&package["manifest_path"]).parent().unwrap().to_owned(), package)
    };
    let is_tool = |folder: &Path| folder.starts_with("benchmarks") || folder.ends_with("glue");
    packages.map(with_folder).filter(|(folder, _)| !is_tool(folder)).collect()
}

fn in_project(path: &Value) -> &Path {
    Path::new(path.as_str().unwrap()).strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap()
}

#[test]
fn arrows_point_inward() {
    const CORE: [&str; 3] = ["domain", "analysis", "ports"];
    let crates = crates();
    assert!(crates.len() > 20, "only {} crates were found", crates.len());
    for (folder, package) in crates {
        let folder = folder.to_str().unwrap();
        let (core, others): (&[_], &[_]) = match folder {
            "" => continue,
            "domain" | "pool" => (&[], &[]),
            "analysis" => (&CORE[..1], &[]),
            "application" => (&CORE, &["pool"]),
            "adapters/python" | "adapters/wasm" => (
                &CORE,
                &["application", "adapters/shared", "adapters/openings", "adapters/table-cache"],
            ),
            "adapters/rest" => (&CORE, &["pool", "adapters/shared"]),
            _ if folder == "adapters/cli" || folder.starts_with("adapters/shared") => {
                (&CORE, &["adapters/shared"])
            }
            _ if folder.starts_with("adapters/stores") => (&CORE, &["adapters/stores/kit"]),
            _ => (&CORE, &[]),
        };
        for dependency in package["dependencies"].as_array().unwrap() {
            let name = dependency["name"].as_str().unwrap();
            if dependency["path"].is_string() {
                let path = in_project(&dependency["path"]);
                let is_allowed = core.iter().chain(others).any(|allowed| path.starts_with(allowed));
                assert!(is_allowed, "{folder} depends on {name}");
            } else if folder == "application" {
                assert!(!name.contains("serde") && !name.contains("poem"), "{folder} has {name}");
            }
        }
    }
}

/// For each module in `folder`, the modules beside it that it or its children import from.
fn imports(folder: &Path, path: &str) -> BTreeMap<String, BTreeSet<String>> {
    fn code(path: &Path) -> Vec<(usize, String)> {
        let Ok(children) = path.read_dir() else {
            return vec![(1, std::fs::read_to_string(path).unwrap())];
        };
        let child = |path: &Path| {
            let deeper = usize::from(!path.ends_with("mod.rs"));
            code(path).into_iter().map(move |(depth, text)| (depth + deeper, text))
        };
        children.flat_map(|entry| child(&entry.unwrap().path())).collect()
    }
    let mut graph = BTreeMap::new();
    for module in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let mut imported = BTreeSet::new();
        for (depth, text) in code(&module) {
            let starts = [format!("use {path}::"), format!("use {}", "super::".repeat(depth))];
            let paths = text
                .lines()
                .filter_map(|it| starts.iter().find_map(|start| it.strip_prefix(start)));
            imported.extend(paths.flat_map(|rest| match rest.strip_prefix('{') {
                Some(list) => list.split([',', ' ', '}']).map(str::to_owned).collect(),
                None => vec![rest.split([':', ';']).next().unwrap().to_owned()],
            }));
        }
        let name = module.file_stem().unwrap().to_str().unwrap().to_owned();
        imported.remove(&name);
        graph.insert(name, imported);
    }
    graph
}

#[test]
fn no_modules_import_each_other() {
    let sources = crates().into_iter().map(|(folder, _)| (folder.join("src"), "crate".to_owned()));
    let mut folders = Vec::from_iter(sources);
    let mut edges = 0;
    while let Some((folder, path)) = folders.pop() {
        let mut graph = imports(&folder, &path);
        let inner = graph.keys().map(|name| (folder.join(name), format!("{path}::{name}")));
        folders.extend(inner.filter(|(folder, _)| folder.is_dir()));
        edges += graph.values().flatten().filter(|name| graph.contains_key(*name)).count();
        // Modules that import none of the rest are taken away, until only circles could be left.
        let is_leaf = |graph: &BTreeMap<_, BTreeSet<_>>, name: &String| {
            graph[name].iter().all(|imported| !graph.contains_key(imported))
        };
        while let Some(leaf) = graph.keys().find(|name| is_leaf(&graph, name)).cloned() {
            graph.remove(&leaf);
        }
        assert!(graph.is_empty(), "in {}: {:?}", folder.display(), graph.keys());
    }
    assert!(edges > 200, "only {edges} imports were found");
}

#[test]
fn nothing_gpl_is_shipped() {
    let shipped = dependencies("checkmate", 99, "{p}: {l}");
    assert!(shipped.len() > 100);
    for line in shipped {
        let licences = line.rsplit_once(": ").map_or("", |(_, licences)| licences);
        assert!(licences.split(" OR ").any(|licence| !licence.contains("GPL")), "{line}");
    }
}

/// `cargo install --git` searches the whole repository, and stops if two packages have a binary.
#[test]
fn only_the_product_has_a_binary() {
    let packages = [".", "fuzz", "adapters/python", "adapters/wasm"].into_iter().flat_map(packages);
    let targets = packages.flat_map(|package| package["targets"].as_array().unwrap().clone());
    let binaries =
        Vec::from_iter(targets.filter(|it| it["kind"][0] == "bin").map(|it| it["name"].clone()));
    assert_eq!(binaries, ["checkmate"]);
}
