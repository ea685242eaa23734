// The correct subject: eight small, unrelated operations. bugs.ts breaks copies of this text.
import { createInterface } from "node:readline";

class Invalid extends Error {}
const need = (holds) => {
  if (!holds) throw new Invalid();
};
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function truncate(input) {
  need(typeof input?.text === "string" && Number.isSafeInteger(input.width) && input.width >= 1);
  const characters = [...input.text];
  return characters.length <= input.width ? input.text : `${characters.slice(0, input.width - 1).join("")}…`;
}

function csv(text) {
  need(typeof text === "string");
  const field = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n|$)/y;
  const rows = [];
  for (let row = []; field.lastIndex < text.length || row.length > 0; ) {
    const match = field.exec(text);
    need(match);
    row.push(match[2] ?? match[1].replaceAll('""', '"'));
    if (match[3] === ",") continue;
    rows.push(row);
    row = [];
  }
  return rows;
}

function versionOf(text) {
  const match = typeof text === "string" && /^(\d+)\.(\d+)\.(\d+)(?:-([\da-z]+(?:\.[\da-z]+)*))?$/i.exec(text);
  need(match);
  const core = match.slice(1, 4);
  need(!core.some((part) => /^0\d/.test(part)));
  return { core: core.map(BigInt), tags: match[4]?.split(".") ?? [] };
}

function versions(pair) {
  need(Array.isArray(pair) && pair.length === 2);
  const [a, b] = pair.map(versionOf);
  const order = (x, y) => (x < y ? -1 : x > y ? 1 : 0);
  const numeric = (tag) => /^\d+$/.test(tag);
  const orderTags = (x, y) =>
    numeric(x) && numeric(y) ? order(BigInt(x), BigInt(y)) : order(numeric(y), numeric(x)) || order(x, y);
  const steps = [
    ...a.core.map((part, at) => order(part, b.core[at])),
    order(a.tags.length === 0, b.tags.length === 0),
    ...a.tags.slice(0, b.tags.length).map((tag, at) => orderTags(tag, b.tags[at])),
    order(a.tags.length, b.tags.length),
  ];
  return steps.find((step) => step !== 0) ?? 0;
}

function intervals(list) {
  const isInterval = (each) => Array.isArray(each) && each.length === 2 && each.every(Number.isFinite);
  need(Array.isArray(list) && list.every((each) => isInterval(each) && each[0] <= each[1]));
  const merged = [];
  for (const [start, end] of list.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

function share(input) {
  need(Number.isSafeInteger(input?.cents) && Number.isSafeInteger(input.people) && input.people >= 1);
  const each = Math.floor(input.cents / input.people);
  return { each, left: input.cents - each * input.people };
}

function words(text) {
  need(typeof text === "string");
  const counts = Object.create(null);
  const found = text.normalize("NFC").match(/[\p{L}\p{M}]+/gu) ?? [];
  for (const word of found.map((each) => each.toLowerCase())) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}

function merged(target, patch) {
  if (!isMap(patch)) return patch;
  const members = new Map(isMap(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) members.delete(name);
    else members.set(name, merged(members.get(name), value));
  }
  return Object.fromEntries(members);
}

function merge(input) {
  need(input?.target !== undefined && input.patch !== undefined);
  return merged(input.target, input.patch);
}

/** Keeps the entries that were used last. */
function cache(input, state) {
  if (state.entries === undefined) {
    need(Number.isSafeInteger(input?.capacity) && input.capacity >= 1);
    Object.assign(state, { capacity: input.capacity, entries: new Map() });
    return null;
  }
  const { entries, capacity } = state;
  if (typeof input?.get === "string") {
    const value = entries.get(input.get);
    if (value === undefined) return { hit: false };
    entries.delete(input.get);
    entries.set(input.get, value);
    return { hit: true, value };
  }
  need(typeof input?.set === "string" && input.value !== undefined);
  entries.delete(input.set);
  if (entries.size >= capacity) entries.delete(entries.keys().next().value);
  entries.set(input.set, input.value);
  return entries.size;
}

const KINDS = { truncate, csv, versions, intervals, share, words, merge, cache };
const states = new Map();

function answer({ kind, input, conversation }) {
  if (conversation !== undefined && !states.has(conversation)) states.set(conversation, {});
  try {
    return { value: KINDS[kind](input, states.get(conversation) ?? {}) };
  } catch (error) {
    return error instanceof Invalid ? { error: { name: "Invalid" } } : { fault: String(error) };
  }
}

console.log(JSON.stringify({ invigil: 1, name: "library" }));
createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
});
