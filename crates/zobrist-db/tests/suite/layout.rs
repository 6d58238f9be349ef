//! The folders of the crate import only those before them.

use std::{fs, path::Path};

const FOLDERS: [&str; 6] = ["filter", "openings", "search", "index", "collection", "reports"];
const IN_INDEX: [&str; 3] = ["format", "read", "write"];

/// The name and the code of each file in a folder, without its comments.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        vec![(path.display().to_string(), code.collect())]
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { read(&path) }).collect()
}

fn assert_layers(root: &Path, folders: &[&str]) {
    for (place, folder) in folders.iter().enumerate() {
        for (name, code) in sources(&root.join(folder)) {
            let words = code.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
            for module in words.flat_map(|path| path.split("::").zip(path.split("::").skip(1))) {
                assert!(!folders[place + 1..].contains(&module.0), "{name} uses {}", module.0);
            }
        }
    }
}

#[test]
fn each_folder_imports_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_layers(&root, &FOLDERS);
    // An import through the root must not hide that it comes from a later folder.
    let exports = fs::read_to_string(root.join("lib.rs")).unwrap();
    let words =
        |text: &str| Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).map(String::from));
    for (place, folder) in FOLDERS.iter().enumerate() {
        let is_later =
            |export: &&str| FOLDERS[place + 1..].iter().any(|later| export.starts_with(later));
        let later = Vec::from_iter(exports.split("pub use ").filter(is_later).flat_map(words));
        for (name, code) in sources(&root.join(folder)) {
            for import in code.split("use crate::").skip(1) {
                let types = words(import.split(';').next().unwrap()).into_iter();
                let mut types = types.filter(|word| word.starts_with(char::is_uppercase));
                assert_eq!(types.find(|word| later.contains(word)), None, "{name}");
            }
        }
    }
    assert_layers(&root.join("index"), &IN_INDEX);
    assert_eq!(
        fs::read_dir(root).unwrap().count(),
        FOLDERS.len() + 1,
        "only lib.rs stands beside them"
    );
}
