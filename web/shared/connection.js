// Whether the page's questions can be answered now, whichever back end answers them.

/** A question that got no answer, and may get one later. */
export class Interrupted extends Error {}

/** Fires `heard` at each sign of life, and `change` when the server goes or comes back. */
export const connection = Object.assign(new EventTarget(), {
  /** Why there are no answers, or "" while there are. */
  fault: "",
  /** Set while the server must be watched although nothing is asked, as when a clock runs. */
  isNeeded: false,
});

/** @param {string} fault why there are no answers, or "" when one has come */
export function reportFault(fault) {
  const isNews = fault !== connection.fault;
  connection.fault = fault;
  if (isNews) connection.dispatchEvent(new Event("change"));
  if (!fault) connection.dispatchEvent(new Event("heard"));
}
