//! The arrows of docs/architecture.md, and the licences of what is shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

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
        ["fastrand", "memchr", "percent-encoding", "yore"]
    );
    for (package, banned) in [
        ("checkmate-domain", &["serde", "poem", "tokio"][..]),
        ("checkmate-ports", &["serde", "poem", "tokio"]),
        ("checkmate-application", &["serde", "poem"]),
    ] {
        let built_in = names(package, 99);
        assert!(banned.iter().all(|name| !built_in.contains(*name)), "{package} has {built_in:?}");
    }
}

#[test]
fn arrows_point_inward() {
    let own = |package: &str| {
        names(package, 1)
            .into_iter()
            .filter_map(|name| Some(name.strip_prefix("checkmate-")?.to_owned()))
    };
    let shared = ["sources", "binding-kit"].map(String::from);
    let crates: Vec<String> = own("checkmate").chain(shared).collect();
    assert!(crates.len() > 10, "{crates:?}");
    for name in crates {
        let allowed: &[&str] = match name.as_str() {
            "domain" => &[],
            "ports" => &["domain"],
            "application" | "documents" | "store-kit" => &["domain", "ports"],
            "sources" | "binding-kit" | "rest" => &["domain", "ports", "documents"],
            "cli" => &["domain", "ports", "documents", "sources"],
            _ => &["domain", "ports", "store-kit"],
        };
        for dependency in own(&format!("checkmate-{name}")) {
            assert!(allowed.contains(&dependency.as_str()), "{name} depends on {dependency}");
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
    let adapters = Path::new("adapters").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let crates = adapters.chain([".", "domain", "ports", "application"].map(Into::into));
    let mut folders: Vec<_> = crates.map(|root| (root.join("src"), "crate".to_owned())).collect();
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
    let mut binaries = Vec::new();
    for folder in [".", "fuzz", "adapters/python", "adapters/wasm"] {
        let manifest = &format!("{folder}/Cargo.toml");
        let metadata = cargo(&["metadata", "--no-deps", "--manifest-path", manifest]);
        let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
        for package in metadata["packages"].as_array().unwrap() {
            let targets = package["targets"].as_array().unwrap().iter();
            let is_binary = |target: &&serde_json::Value| target["kind"][0] == "bin";
            binaries.extend(targets.filter(is_binary).map(|target| target["name"].clone()));
        }
    }
    assert_eq!(binaries, ["checkmate"]);
}
