import { afterEach, expect, test, vi } from "vitest";
import { Clock } from "../src/replay/clock";
import { halted, numbered } from "../src/replay/route";
import { node } from "./trees";

const success = (number: number) => 3 * number;
const failure = (number: number) => 3 * number + 1;
const running = (number: number) => 3 * number + 2;

afterEach(() => vi.unstubAllGlobals());

test("a running node is halted when an earlier branch takes over, and not when it ends", () => {
  const nodes = numbered({ root: node("selector", node("flee"), node("eat")) });
  const eating = [failure(1), running(2), running(0)];
  expect(halted(nodes, eating, [running(1), running(0)])).toEqual([2]);
  expect(halted(nodes, eating, eating)).toEqual([]);
  expect(halted(nodes, eating, [failure(1), success(2), success(0)])).toEqual([]);
});

test("a node is halted once when its parent ends while it runs", () => {
  const nodes = numbered({ root: node("timeout", node("eat")) });
  const timedOut = [running(1), failure(0)];
  expect(halted(nodes, [], timedOut)).toEqual([1]);
  expect(halted(nodes, timedOut, [failure(0)])).toEqual([]);
});

test("each call of a subtree is halted by itself", () => {
  const call = { name: "call", args: { subtree: "feed" } };
  const feed = { ...node("subtree", node("eat")), args: { name: "feed" } };
  const nodes = numbered({ root: node("selector", call, call), definitions: [feed] });
  const through = (caller: number) => [4, 3, caller, 0].map(running);
  expect(halted(nodes, through(2), through(1))).toEqual([2, 3, 4]);
});

/** Plays 100 ticks at 10 a second. Returns the clock, and what shows an animation frame at a time in ms. */
function playing(ready = (_: number) => true): [Clock, (now: number) => void] {
  let next: FrameRequestCallback | undefined;
  vi.stubGlobal("requestAnimationFrame", (callback: FrameRequestCallback) => {
    next = callback;
  });
  vi.stubGlobal("cancelAnimationFrame", () => {
    next = undefined;
  });
  const clock = new Clock(100, 10, ready);
  clock.play();
  next?.(0);
  return [clock, (now) => next?.(now)];
}

test("the clock follows its speed, and skips nothing while the tab is hidden", () => {
  const [clock, frame] = playing();
  clock.setSpeed(4);
  frame(100);
  expect(clock.time).toBe(4);
  frame(60_000);
  expect(clock.time).toBe(14);
});

test("the clock waits for frames that have not come", () => {
  const [clock, frame] = playing((tick) => tick < 3);
  for (const now of [200, 400, 600]) frame(now);
  expect([clock.time, clock.playing]).toEqual([2, true]);
});

test("the clock stops at the end, and plays again from the start", () => {
  const [clock, frame] = playing();
  clock.seek(99);
  frame(200);
  expect([clock.time, clock.playing]).toEqual([100, false]);
  clock.play();
  expect(clock.time).toBe(0);
});
