import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { graph } from "tosca-designer/headless";

import { Designer } from "./Designer";
import shop from "./shop.yaml?raw";

function App() {
  const [text, setText] = useState(shop);
  const [summary, setSummary] = useState("");
  const [isLocked, setIsLocked] = useState(false);
  const plan = async () => setSummary(`Order: ${(await graph(text)).order.join(", then ")}`);
  return (
    <>
      <h1>Host the DBMS on the machine</h1>
      <Designer
        initialText={shop}
        readOnly={isLocked}
        onEdit={(edited, diagnostics) => {
          setText(edited);
          setSummary(`Problems: ${diagnostics.length}`);
        }}
      />
      <p>
        <label>
          <input type="checkbox" checked={isLocked} onChange={({ target }) => setIsLocked(target.checked)} /> Locked
        </label>{" "}
        <button onClick={() => plan().catch((error) => setSummary(String(error)))}>Plan</button>{" "}
        <output>{summary}</output>
      </p>
    </>
  );
}

createRoot(document.querySelector("main")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
