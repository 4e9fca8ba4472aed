//! Writes a module's JavaScript glue and its types: `glue MODULE.wasm FOLDER`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: glue MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("rules").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)?)
}
