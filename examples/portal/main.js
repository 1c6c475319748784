const designer = document.querySelector("tosca-designer");
const output = document.querySelector("output");

async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error("der Katalog ist nicht erreichbar");
  return response;
}

const [words, types] = await Promise.all([
  fetched("de.json").then((response) => response.json()),
  fetched("wolkenwerk.yaml").then((response) => response.text()),
]);

designer.translations = { de: words };
designer.brand = { title: "Wolkenwerk", logo: "icons/logo.svg" };
designer.libraries = { "wolkenwerk.yaml": types };
designer.types = {
  "wolkenwerk.Server": { label: "Server", icon: "icons/server.svg", category: "Rechnen" },
  "wolkenwerk.Webdienst": { label: "Webdienst", icon: "icons/web.svg", category: "Dienste" },
  "wolkenwerk.Datenbank": { label: "Verwaltete Datenbank", icon: "icons/daten.svg", category: "Dienste" },
  "wolkenwerk.Cache": { label: "Zwischenspeicher", icon: "icons/cache.svg", category: "Dienste" },
};

// The images on offer depend on the region.
designer.choices = async ({ name, values }) => {
  if (name !== "region" && name !== "abbild") return null;
  const regions = await (await fetched("regionen.json")).json();
  return name === "region" ? regions : (regions.find(({ value }) => value === values.region)?.images ?? []);
};

designer.actions = [
  { id: "deploy", label: "Bereitstellen", primary: true },
  { id: "restart", label: "Neu starten", place: "node" },
];

// A real portal would send `designer.value` to its orchestrator here, and show what that reports.
designer.addEventListener("action", async ({ detail }) => {
  if (detail.id === "restart") {
    output.value = `${detail.nodes[0]} startet neu`;
  } else if (designer.diagnostics.some(({ severity }) => severity === "error")) {
    output.value = "Der Bauplan hat noch Fehler";
  } else {
    const { order } = designer.graph;
    await designer.setStatus(Object.fromEntries(order.flat().map((node) => [node, { label: "läuft", tone: "good" }])));
    output.value = `Bereitgestellt: ${order.map((wave) => wave.join(" und ")).join(", dann ")}`;
  }
});
