/** The names that random machines and scripts share. Many are awkward on purpose. */

export const KEYS = [
  "a",
  "b",
  "c",
  "idle",
  "on hold",
  "été",
  "待機",
  "it's",
  "v1.2",
  "2",
  "10",
  "a\\b",
];
export const EVENTS = [
  "go",
  "stop",
  "a",
  "a.b",
  "a.b.c",
  "my event",
  "my event.x",
  "開始",
  "!it's",
];
export const UNMENTIONED_EVENTS = ["a.z", "a.b.z", "go.on", "my event.y", "other"];
export const WILDCARDS = ["*", "a.*", "a.b.*", "my event.*"];
export const GUARDS = ["ready", "is ready", "!ready && `x`", "random", "готов"];
export const ACTIONS = ["beep", "turn on", "点灯", "a.b", "x", "y", "z"];
export const DELAYS = ["pause", "long wait"];
export const ACTORS = ["fetch", "slow walk", "探す"];
export const SEND_IDS = ["first", "second one"];

/** The values that each key of the context may have. */
export const CONTEXT = {
  place: [
    { x: 0, name: "" },
    { name: "far", x: 2 },
  ],
  count: [0, 1, -7, 2.5, 1e21],
  "is on": [true, false],
  名前: ["", "one", 'it\'s \\ "two"'],
};
