// The sounds, made from oscillators as they are played.

/** @import { Ply } from "../base/types.js" */

import { button } from "../base/dom.js";
import { drawIcon } from "./icons.js";
import { StoredItem } from "./storage.js";

/** @typedef {[start: number, length: number, hertz: number, endHertz?: number]} Tone in seconds */

/** A knock is a short tone that falls. @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  move: [[0, 0.07, 330, 140]],
  capture: [
    [0, 0.05, 620, 220],
    [0.045, 0.09, 300, 110],
  ],
  jump: [
    [0, 0.09, 260, 560],
    [0.11, 0.07, 330, 140],
  ],
  check: [
    [0, 0.07, 330, 140],
    [0.05, 0.2, 880],
  ],
  end: [
    [0, 0.3, 587],
    [0.13, 0.3, 494],
    [0.26, 0.55, 392],
  ],
  notice: [
    [0, 0.12, 988],
    [0.16, 0.12, 988],
  ],
  right: [
    [0, 0.18, 659],
    [0.1, 0.35, 988],
  ],
  wrong: [[0, 0.25, 196, 165]],
};

const storage = new StoredItem("settings", 1, { sound: true });
const settings = storage.load();
/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // A browser holds back sound until the first click or key, and would then play it all at once.
  if (!settings.sound || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  for (const [delay, length, hertz, endHertz = hertz] of /** @type {Tone[]} */ (SOUNDS[name])) {
    const [start, end] = [context.currentTime + delay, context.currentTime + delay + length];
    const voice = new OscillatorNode(context, { type: "triangle" });
    const volume = new GainNode(context, { gain: 0 });
    voice.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(endHertz, end);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.3, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    voice.connect(volume).connect(context.destination);
    voice.start(start);
    voice.stop(end);
  }
}

/** @param {Ply} ply */
export function playMove({ san, shape }) {
  if (/[+#]$/.test(san)) playSound("check");
  else playSound(san.includes("x") ? "capture" : shape ? "jump" : "move");
}

/** The button that turns the sounds off and on, for every page of the site. */
export function soundSwitch() {
  const show = () => {
    element.setAttribute("aria-pressed", String(settings.sound));
    element.firstChild?.replaceWith(drawIcon(settings.sound ? "sound" : "mute"));
  };
  const toggle = () => {
    settings.sound = !settings.sound;
    storage.save(settings);
    show();
    playSound("move");
  };
  const attributes = { class: "plain", "aria-label": "Sound", title: "Sound" };
  const element = button(attributes, toggle, drawIcon("sound"));
  show();
  return element;
}
