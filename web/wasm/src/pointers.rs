//! Pointer events, over hits that are any JavaScript value.

use pick3d::EventKind::{self, *};
use wasm_bindgen::prelude::*;

use crate::numbers::{ABSENT, encode};

const KINDS: [EventKind; 11] =
    [Enter, Leave, Down, Up, Cancel, Click, DoubleClick, DragStart, Drag, DragEnd, Move];

#[wasm_bindgen(typescript_custom_section)]
const INBOX: &str = "
/** Neither method may throw. */
export interface Inbox {
  exists(hit: unknown): boolean;
  receive(event: Float64Array, hit: unknown): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Inbox")]
    pub type Inbox;

    #[wasm_bindgen(method)]
    fn exists(this: &Inbox, hit: &JsValue) -> bool;
    #[wasm_bindgen(method)]
    fn receive(this: &Inbox, event: Vec<f64>, hit: JsValue);
}

#[wasm_bindgen]
pub struct Probe(pick3d::Probe);

#[wasm_bindgen]
impl Probe {
    pub fn pixel(&self) -> Vec<f64> {
        self.0.pixel().into()
    }
}

/// Each hit comes with the key of its thing.
#[wasm_bindgen]
pub struct Pointers(pick3d::Pointers<(u64, JsValue)>);

#[wasm_bindgen]
impl Pointers {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(pick3d::Pointers::by_key(|hit: &(u64, JsValue)| hit.0).with_moves(true))
    }

    #[wasm_bindgen(js_name = setDragThreshold)]
    pub fn set_drag_threshold(&mut self, pixels: f64) {
        self.0.set_drag_threshold(pixels);
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, pointer: u32, x: f64, y: f64) {
        self.0.move_to(pointer.into(), [x, y]);
    }

    pub fn press(&mut self, pointer: u32, x: f64, y: f64, button: u32, seconds: f64) {
        self.0.press(pointer.into(), [x, y], button, seconds);
    }

    pub fn release(&mut self, pointer: u32, x: f64, y: f64, button: u32) {
        self.0.release(pointer.into(), [x, y], button);
    }

    pub fn leave(&mut self, pointer: u32) {
        self.0.leave(pointer.into());
    }

    pub fn cancel(&mut self, pointer: u32) {
        self.0.cancel(pointer.into());
    }

    pub fn refresh(&mut self) {
        self.0.refresh();
    }

    #[wasm_bindgen(js_name = nextProbe)]
    pub fn next_probe(&mut self) -> Option<Probe> {
        self.0.next_probe().map(Probe)
    }

    /// With no key, nothing was hit.
    pub fn answer(&mut self, probe: &Probe, key: Option<u32>, feature: u32, hit: JsValue) {
        self.0.answer(probe.0, key.map(|key| (u64::from(key) << 32 | u64::from(feature), hit)));
    }

    pub fn poll(&mut self, inbox: &Inbox) {
        for event in self.0.poll(|(_, hit)| inbox.exists(hit)) {
            let numbers = vec![
                encode(&KINDS, event.kind),
                (event.pointer as i32).into(),
                event.button.map_or(ABSENT, f64::from),
                event.pixel[0],
                event.pixel[1],
                event.cancelled.into(),
            ];
            inbox.receive(numbers, event.hit.map_or(JsValue::UNDEFINED, |(_, hit)| hit));
        }
    }
}
