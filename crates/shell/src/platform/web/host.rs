//! What the page does for a sample. `site/scripts/host.js` says what each function is for.

use std::io;

use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Error, Uint8Array};

/// Does an errand in a worker: takes a request, and returns a reply or a complaint.
pub type Errands = Closure<dyn Fn(Vec<u8>) -> Result<Vec<u8>, String>>;

// The path is from where `cargo xtask site` puts a sample: `run/SAMPLE/`.
#[wasm_bindgen(raw_module = "../../scripts/host.js")]
extern "C" {
    pub fn canvas() -> web_sys::HtmlCanvasElement;
    pub fn link() -> String;
    #[wasm_bindgen(js_name = showLink)]
    pub fn show_link(link: &str);
    #[wasm_bindgen(js_name = showState)]
    pub fn show_state(backend: &str, is_busy: bool, problems: &str);
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(message: &str);
    #[wasm_bindgen(js_name = showNoGraphics)]
    pub fn show_no_graphics();
    pub fn copy(text: &str);

    #[wasm_bindgen(js_name = onInput)]
    pub fn on_input(wake: JsValue);
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Option<String>;
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;

    #[wasm_bindgen(js_name = chooseToOpen)]
    pub async fn choose_to_open(extensions: Vec<String>) -> JsValue;
    #[wasm_bindgen(js_name = chooseToSave)]
    pub async fn choose_to_save(stem: String, extensions: Vec<String>) -> JsValue;
    #[wasm_bindgen(js_name = fileBytes, catch)]
    pub fn file_bytes(name: &str) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(js_name = fileEdition)]
    pub fn file_edition(name: &str) -> u32;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = fetchJacksboro, catch)]
    pub async fn fetch_jacksboro() -> Result<Uint8Array, JsValue>;

    pub async fn pause();
    #[wasm_bindgen(js_name = isWorker)]
    pub fn is_worker() -> bool;
    #[wasm_bindgen(js_name = askWorker, catch)]
    pub async fn ask_worker(
        request: Vec<u8>,
        file: Option<String>,
        on_progress: &Closure<dyn Fn(f32)>,
    ) -> Result<Uint8Array, JsValue>;
    #[wasm_bindgen(js_name = serveErrands)]
    pub fn serve_errands(errands: JsValue);
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(share: f32);
}

/// Something that JavaScript threw, as an error of Rust's.
pub fn complaint(thrown: JsValue) -> io::Error {
    io::Error::other(match thrown.dyn_into::<Error>() {
        Ok(error) => error.message().into(),
        Err(other) => format!("{other:?}"),
    })
}
