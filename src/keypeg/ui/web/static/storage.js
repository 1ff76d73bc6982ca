// What is kept for this tab, so that Back and a reload lose nothing.

/**
 * @param {string} name
 * @returns {any} Null if nothing is kept under that name.
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null; // the browser allows no storage
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // The value then lasts only as long as the page.
  }
}
