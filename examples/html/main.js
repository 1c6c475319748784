const designer = document.querySelector("tosca-designer");
const output = document.querySelector("output");

designer.addEventListener("change", () => (output.value = "Not deployed"));

// A portal would send `designer.value` to its orchestrator here, and show what that reports.
document.querySelector("button").addEventListener("click", async () => {
  await designer.settled();
  const error = designer.diagnostics.find(({ severity }) => severity === "error");
  if (error) {
    output.value = `Line ${error.line}: ${error.message}`;
    return;
  }
  const { order } = designer.graph;
  await designer.setStatus(
    Object.fromEntries(
      order.flatMap((wave, index) => wave.map((node) => [node, index === 0 ? "deploying" : "waiting"])),
    ),
  );
  output.value = `Order: ${order.map((wave) => wave.join(" and ")).join(", then ")}`;
});
