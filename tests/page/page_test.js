// Usage: node page_test.js THRONG CHROMIUM. The tests share a browser, and each has its own host.
import { describe } from "node:test";
import { agentTests } from "./agent.js";
import { chartTests } from "./chart.js";
import { hostTests } from "./host.js";
import { steeringTests } from "./steering.js";

describe("the inspector's page", { concurrency: 3 }, () => {
  hostTests();
  chartTests();
  agentTests();
  steeringTests();
});
