// All that knows smiles-drawer. It is loaded with the first molecule.
import SmilesDrawer from "smiles-drawer";
import type { Span } from "../base/spans.js";
import type { Atom, Molecule } from "../worker/scheme.js";

export interface Depiction {
  picture: SVGSVGElement;
  viewBox: string;
  width: number;
  height: number;
  atoms: (Span & { x: number; y: number; element: string })[];
}

interface Vertex {
  position: { x: number; y: number };
  value: { element: string; bracket: unknown; isDrawn: boolean };
}

const OPTIONS = {
  scale: 1,
  padding: 16,
  bondThickness: 1.2,
  // A group such as COOH written as one label would leave its atoms without a place.
  compactDrawing: false,
  // On a large bridged ring the layout never settles, and at the defaults it would go on for seconds.
  kkMaxIteration: 1500,
  kkMaxInnerIteration: 10,
  fontSizeLarge: 9,
  fontFamily: '"IBM Plex Sans", sans-serif',
  themes: {
    page: {
      ...Object.fromEntries(["FOREGROUND", "C", "H"].map((name) => [name, "var(--ink)"])),
      ...Object.fromEntries(["F", "CL", "BR", "I"].map((name) => [name, "var(--halogen)"])),
      ...{ N: "var(--nitrogen)", O: "var(--oxygen)", S: "var(--sulfur)", P: "var(--sulfur)" },
    },
  },
};

/** The drawer's own highlighting goes by atom-map class, so we pair its vertices with the written atoms ourselves. */
function locate(written: Atom[], graph: { vertices: Vertex[]; atomIdxToVertexId: number[] }): Depiction["atoms"] {
  const isHydrogen = (vertex: Vertex | undefined): boolean => vertex?.value.element === "H";
  const heavy = graph.atomIdxToVertexId.map((id) => graph.vertices[id]).filter((vertex) => !isHydrogen(vertex));
  // The hydrogen of [C@H] has a vertex too, but no bracket of its own.
  const hydrogens = graph.vertices.filter((vertex) => isHydrogen(vertex) && vertex.value.bracket);
  return written.flatMap(({ start, end, isHydrogen: light }) => {
    const vertex = (light ? hydrogens : heavy).shift();
    if (!vertex || !Number.isFinite(vertex.position.x + vertex.position.y))
      throw new Error("its atoms could not be placed");
    return vertex.value.isDrawn
      ? { start, end, x: vertex.position.x, y: vertex.position.y, element: vertex.value.element }
      : [];
  });
}

/** Throws the reason why there can be no drawing. */
export function depict(molecule: Molecule): Depiction {
  const drawer = new SmilesDrawer.SvgDrawer(OPTIONS);
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  try {
    drawer.draw(SmilesDrawer.Parser.parse(molecule.smiles), picture, "page");
  } catch (cause) {
    throw new Error("the drawing library cannot lay it out", { cause });
  }
  picture.removeAttribute("style");
  const viewBox = picture.getAttribute("viewBox") ?? "";
  const [, , width = 0, height = 0] = viewBox.split(" ").map(Number);
  return { picture, viewBox, width, height, atoms: locate(molecule.atoms, drawer.preprocessor.graph) };
}
