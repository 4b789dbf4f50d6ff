const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = ({ data }) => (document.body.textContent = data.join(" "));
worker.postMessage("MKTAYIAKQR");
