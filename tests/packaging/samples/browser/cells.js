// The test writes h5ad.js, which holds a small file in Base64.
import { loadCellTokenizer, readCells } from "scitok/cells";
import h5ad from "./h5ad.js";

const sentences = await loadCellTokenizer("cell2sentence");
const file = new File([Uint8Array.from(atob(h5ad), (byte) => byte.charCodeAt(0))], "cells.h5ad");
const texts = [];
for await (const cell of readCells(file)) texts.push(sentences.encode(cell).text);

export const shown = texts.map((text) => text.split(" ").sort().join(" ")).join();
if (globalThis.document) document.body.textContent = shown;
