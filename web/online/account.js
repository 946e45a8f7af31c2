// The masthead's button for an account, and its two dialogs.

import { html, onPress, part, segments, setText } from "../base/dom.js";
import { Dialog, ask } from "../shared/dialog.js";
import { Refusal, call } from "./calls.js";

/** @param {string | null} name the visitor's, if they are signed in */
export function attachAccount(name) {
  const dialog = name ? settings(name) : signIn();
  onPress(part("account"), () => dialog.show());
  setText("account", name ?? "Sign in");
  part("account").hidden = false;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 */
function field(label, name, autocomplete) {
  const type = name === "name" ? "text" : "password";
  const attributes = { type, name, autocomplete, required: true, autocapitalize: "off" };
  return html("label", { class: "field" }, html("span", {}, label), html("input", attributes));
}

/**
 * A new session needs new sockets and lists, and a reload brings both.
 * @param {string} route
 * @param {HTMLFormElement} [form]
 * @param {object} [more] fields
 */
async function send(route, form, more) {
  const fields = Object.fromEntries(new FormData(form));
  // A phone's keyboard puts a space after a word.
  if (typeof fields.name === "string") fields.name = fields.name.trim();
  await call(route, { ...fields, ...more });
  location.reload();
}

/** The server asks for consent if the guest is playing that account. @param {HTMLFormElement} form */
async function enter(form) {
  try {
    await send(form.way.value, form);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 428)) throw error;
    const detail = "You are playing this account as a guest. If you sign in, the guest resigns.";
    if (await ask("Give up your game against this account?", ["Resign and sign in"], { detail }))
      await send("sign-in", form, { resign: true });
  }
}

function signIn() {
  const note = html("p", { class: "quiet" });
  const submit = html("button", { class: "primary" });
  const form = html(
    "form",
    {},
    segments("way", "", { "sign-in": "I have an account", register: "I am new" }),
    field("Name", "name", "username"),
    field("Password", "password", "current-password"),
    note,
    submit,
  );
  const refresh = () => {
    const isNew = form.way.value === "register";
    form.password.autocomplete = isNew ? "new-password" : "current-password";
    setText(submit, isNew ? "Create the account" : "Sign in");
    const warning =
      "We ask for no e-mail, so keep your password safe. It needs 8 characters or more. ";
    setText(note, `${isNew ? warning : ""}Your games as a guest will join the account.`);
  };
  const dialog = new Dialog("sign-in", "Your account", html("div", { class: "body" }, form));
  form.addEventListener("change", refresh);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.attempt(() => enter(form));
  });
  refresh();
  return dialog;
}

/** @param {string} name */
function settings(name) {
  /**
   * @param {() => Promise<unknown>} work
   * @param {HTMLElement[]} parts
   */
  const form = (work, ...parts) => {
    const element = html("form", {}, ...parts);
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      dialog.attempt(work);
    });
    return element;
  };
  /** @type {HTMLFormElement} */
  const change = form(
    () => send("password", change),
    field("Present password", "password", "current-password"),
    field("New password", "newPassword", "new-password"),
    html("button", {}, "Change it, and sign out elsewhere"),
  );
  const detail =
    "Your name and ratings are erased, and you resign any unfinished games. Your games stay, with no name.";
  /** @type {HTMLFormElement} */
  const removal = form(
    async () => {
      if (await ask(`Delete ${name} for good?`, ["Delete"], { detail }))
        await send("delete-account", removal);
    },
    field("Password", "password", "current-password"),
    html("button", { class: "danger" }, "Delete the account"),
  );
  const body = html(
    "div",
    { class: "body" },
    form(() => send("sign-out"), html("button", { class: "primary" }, "Sign out")),
    html(
      "a",
      { class: "button", href: "/api/online/export", download: "steeplechase.pgn" },
      "Export my games as PGN",
    ),
    html("details", {}, html("summary", {}, "Change the password"), change),
    html("details", {}, html("summary", {}, "Delete the account"), removal),
  );
  /** @type {Dialog} */
  const dialog = new Dialog("settings", name, body);
  return dialog;
}
