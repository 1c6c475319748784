// The designer may be on any other site.
const address = new URL("node_modules/tosca-designer/embed.html", location.href);
address.searchParams.set("origin", location.origin);

const frame = document.querySelector("iframe");
const waiting = new Map();
let lastId = 0;

function call(method, ...args) {
  const id = (lastId += 1);
  frame.contentWindow.postMessage({ tosca: 1, id, method, args }, address.origin);
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

async function onEvent(event) {
  if (event === "ready") {
    await call("configure", { handlesSave: true });
    await call("load", { "shop.yaml": await (await fetch("shop.yaml")).text() });
  } else if (event === "save") {
    document.querySelector("pre").textContent = (await call("read")).value;
  }
}

addEventListener("message", ({ source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== address.origin || data?.tosca !== 1) return;
  if (data.event) onEvent(data.event);
  else if ("error" in data) waiting.get(data.id).reject(new Error(data.error));
  else waiting.get(data.id).resolve(data.result);
  waiting.delete(data.id);
});

frame.src = address;
