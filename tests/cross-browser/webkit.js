// Drives WebKitGTK, the engine of Safari, over WebDriver. It needs a display, such as xvfb-run's.
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../browser/harness.js";

/** WebDriver has no log, so each page keeps its own. */
function recordErrors() {
  window.errors = [];
  addEventListener("error", ({ message }) => window.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
  console.error = (...parts) => window.errors.push(parts.join(" "));
}

export async function start() {
  const free = await listen(() => {});
  free.close();
  const driver = spawn("WebKitWebDriver", [`--port=${new URL(free.url).port}`], { stdio: "ignore" });

  async function call(method, path, body) {
    const { value } = await (await fetch(free.url + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  for (let tries = 0; tries < 100 && !(await call("GET", "status").catch(() => null)); tries++)
    await sleep(100);
  const capabilities = { alwaysMatch: { timeouts: { implicit: 30_000 } } };
  const { sessionId } = await call("POST", "session", { capabilities }).catch((error) => {
    driver.kill();
    throw error;
  });

  const send = (path, body = {}) => call("POST", `session/${sessionId}/${path}`, body);
  const find = async (using, value) => `element/${Object.values(await send("element", { using, value }))[0]}`;
  const evaluate = (script, ...args) =>
    send("execute/sync", { script: `return (${script})(...arguments)`, args });
  const type = async (selector, text) => send(`${await find("css selector", selector)}/value`, { text });
  await send("window/rect", { width: 1280, height: 900 });
  return {
    async goto(url) {
      await send("url", { url });
      // On a busy machine, the driver can answer while another origin's page is still on its way.
      const hasArrived = () => evaluate((origin) => location.origin === origin, new URL(url).origin);
      for (let tries = 0; tries < 100 && !(await hasArrived()); tries++) await sleep(100);
      await evaluate(recordErrors);
    },
    evaluate,
    click: async (xpath) => send(`${await find("xpath", xpath)}/click`),
    type,
    upload: type,
    takeErrors: () => evaluate(() => window.errors.splice(0)),
    close: () => call("DELETE", `session/${sessionId}`).finally(() => driver.kill()),
  };
}
