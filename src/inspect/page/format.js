// Numbers for people to read.

const whole = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const shorter = new Intl.NumberFormat("en", { notation: "compact" });
const share = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });

/** @param {number} value */
export const count = (value) => whole.format(value);

/** Three digits, as in 12.3K. @param {number} value */
export const compact = (value) => short.format(value);

/** About two digits, as in 12K. @param {number} value */
export const rough = (value) => shorter.format(value);

/** @param {number} fraction */
export const percent = (fraction) => share.format(fraction);

/** @param {number} value */
export const agents = (value) => `${count(value)} agent${value === 1 ? "" : "s"}`;

/** @param {number} value */
export const seconds = (value) => `${value.toFixed(3)} s`;
