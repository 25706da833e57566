// Writes a line for each test that Node's runner tells of, under its full name.
export default async function* (events) {
  const path = [];
  for await (const { type, data } of events) {
    if (type === "test:start") path.splice(data.nesting, Infinity, data.name);
    if (!["test:pass", "test:fail"].includes(type) || data.details.type === "suite") continue;
    const verdict = data.skip || data.todo ? "skipped" : type === "test:pass" ? "passed" : "failed";
    yield `${verdict} ${path.slice(0, data.nesting + 1).join(" > ")}\n`;
  }
}
