import assert from "node:assert/strict";

/** @import { TestContext } from "node:test" */

const LEAST_SCANS_A_SECOND = 200;
const LONGEST_GAP_MS = 10;

/**
 * Checks and reports how well a chip kept scanning.
 * @param {TestContext} test
 * @param {number[]} scansNs When each scan was seen at the pins.
 */
export function assertScanRate(test, scansNs) {
  const gapsMs = scansNs.slice(1).map((ns, index) => (ns - scansNs[index]) / 1e6);
  const perSecond = (1000 * gapsMs.length) / gapsMs.reduce((sum, ms) => sum + ms);
  const longestMs = gapsMs.reduce((longest, ms) => Math.max(longest, ms));
  const figures = `${perSecond.toFixed(0)} scans a second, longest gap ${longestMs.toFixed(1)} ms`;
  test.diagnostic(figures);
  assert.ok(perSecond >= LEAST_SCANS_A_SECOND && longestMs <= LONGEST_GAP_MS, figures);
}
