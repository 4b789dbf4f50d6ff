const element = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

/** A table with a column for each residue, and a row for each letter that could stand in its place. */
export function heatMap(residues, { alphabet, scores }) {
  const strongest = scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0) || 1;
  const table = element("table");
  table.insertRow().append(element("td"), ...residues.map((residue) => element("th", residue)));
  for (const [column, letter] of [...alphabet].entries()) {
    const row = table.insertRow();
    row.append(element("th", letter));
    for (const [position, residue] of residues.entries()) {
      const score = scores[position * alphabet.length + column];
      const cell = row.appendChild(element("td", letter === residue ? "·" : ""));
      cell.title = `${residue}${position + 1}${letter}: ${score.toFixed(2)}`;
      cell.style.background = `rgb(${score < 0 ? "178 24 43" : "33 102 172"} / ${Math.abs(score) / strongest})`;
    }
  }
  return table;
}
