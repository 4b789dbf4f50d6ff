"""Makes the small files of tests/cells/fixtures, and records what each model's rule gives for them in NumPy.

Needs numpy, scipy, pandas, h5py and anndata. All genes, counts and medians are made up.
"""

import json
import pickle
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

OUT = Path(__file__).parent / "fixtures"
CELLS, GENES = 12, 90
rng = np.random.default_rng(5)

IDS = [f"ENSG{n:011d}" for n in range(1, GENES + 1)]
SYMBOLS = [f"GENE{n}" for n in range(1, GENES + 1)]
BARCODES = [f"cell-{n}" for n in range(CELLS)]
# Geneformer knows the first 70 genes. For V2, the next two are other ids of the first two.
KNOWN = IDS[:70]
MEDIANS = {gene: np.float64(rng.uniform(0.5, 9)) for gene in KNOWN}
ALIASES = {IDS[70]: IDS[0], IDS[71]: IDS[1]} | dict(zip(SYMBOLS[:70], KNOWN, strict=True))
SCGPT = {symbol: int(id) for symbol, id in zip(SYMBOLS[10:], rng.permutation(GENES - 10), strict=True)}

COUNTS = rng.geometric(0.3, (CELLS, GENES)) * (rng.random((CELLS, GENES)) < 0.6)
COUNTS[3] = 0
COUNTS[4] = 0
COUNTS[4, 20] = 7


def tokens_of(specials: list[str]) -> dict[str, int]:
    return {token: id for id, token in enumerate(specials + KNOWN[::-1])}


V1 = tokens_of(["<pad>", "<mask>"])
V2 = tokens_of(["<pad>", "<mask>", "<cls>", "<eos>"])


def write_dictionaries() -> None:
    same = dict(zip(KNOWN, KNOWN, strict=True))
    for name, value, protocol in [
        ("token_dictionary_gc30M", {token: np.int16(id) for token, id in V1.items()}, 4),
        ("gene_median_dictionary_gc30M", MEDIANS, 3),
        ("ensembl_mapping_dict_gc30M", same, 5),
        ("gene_name_id_dict_gc30M", dict(zip(SYMBOLS, IDS, strict=True)), 4),
        ("token_dictionary_gc104M", V2, 4),
        ("gene_median_dictionary_gc104M", MEDIANS, 4),
        ("ensembl_mapping_dict_gc104M", same | ALIASES, 4),
    ]:
        (OUT / f"{name}.pkl").write_bytes(pickle.dumps(value, protocol))
    (OUT / "vocab.json").write_text(json.dumps(SCGPT))


def write_anndata() -> None:
    anndata.settings.allow_write_nullable_strings = True
    obs = pd.DataFrame(
        {
            "cell_type": pd.Categorical(["B", "T", None] * 4),
            "age": pd.array([30, None, 52] * 4, dtype="Int64"),
            "score": np.float32([0.1, np.nan, 2.5] * 4),
            "donor": pd.array(["Zoë", None, "d3"] * 4, dtype="string"),
        },
        index=BARCODES,
    )
    var = pd.DataFrame({"gene_ids": IDS, "length": np.arange(GENES)}, index=SYMBOLS)
    logged = np.log1p(COUNTS).astype(np.float32)
    layers = {"counts": sparse.csc_matrix(COUNTS), "dense": COUNTS.astype(np.float32), "scaled": logged - 1}
    data = anndata.AnnData(sparse.csr_matrix(logged), obs=obs, var=var, layers=layers)
    # `raw` has a table of genes of its own, here in the other order and with versions.
    raw_var = pd.DataFrame({"feature_name": SYMBOLS[::-1]}, index=[f"{id}.7" for id in IDS[::-1]])
    data.raw = anndata.AnnData(sparse.csr_matrix(COUNTS[:, ::-1].astype(np.float64)), var=raw_var)
    data.write_h5ad(OUT / "cells.h5ad", compression="gzip")
    anndata.AnnData(COUNTS, obs=obs[[]], var=var[[]]).write_h5ad(OUT / "lzf.h5ad", compression="lzf")


def write_cell_ranger() -> None:
    # An antibody has the name of a gene, and within a cell the indices fall.
    matrix = sparse.csr_matrix(np.hstack([COUNTS, np.full((CELLS, 1), 999)])[:, ::-1])
    with h5py.File(OUT / "cell-ranger.h5", "w") as file:
        file["matrix/data"] = matrix.data.astype(np.int32)
        file["matrix/indices"] = GENES - matrix.indices.astype(np.int64)
        file["matrix/indptr"] = matrix.indptr.astype(np.int64)
        file["matrix/shape"] = np.int32([GENES + 1, CELLS])
        file["matrix/barcodes"] = np.array(BARCODES, dtype="S")
        file["matrix/features/id"] = np.array([*IDS, "GENE20_TotalSeqB"], dtype="S")
        file["matrix/features/name"] = np.array([*SYMBOLS, "GENE20"], dtype="S")
        file["matrix/features/feature_type"] = np.array(["Gene Expression"] * GENES + ["Antibody Capture"], dtype="S")


def geneformer(row: np.ndarray, tokens: dict[str, int], aliases: dict[str, str]) -> list[int]:
    sums = pd.Series(row).groupby([aliases.get(id, id) for id in IDS]).sum()
    sums = sums[sums.index.isin(KNOWN) & (sums > 0)]
    scores = sums / max(row.sum(), 1) * 10_000 / pd.Series(MEDIANS)[sums.index]
    return [tokens[gene] for gene in scores.sort_values(ascending=False).index]


def scgpt(row: np.ndarray) -> dict[str, list[int]]:
    columns = [column for column in np.flatnonzero(row) if SYMBOLS[column] in SCGPT]
    if not columns:
        return {"ids": [], "low": [], "high": [], "seed0": []}
    values = row[columns].astype(np.float32)
    edges = np.quantile(values, np.linspace(0, 1, 50))
    up_to, under = np.digitize(values, edges), np.digitize(values, edges, right=True)
    drawn = np.ceil(up_to + np.random.RandomState(0).rand(len(values)) * (under - up_to))
    ids = [SCGPT[SYMBOLS[column]] for column in columns]
    low = np.minimum(under + 1, up_to)
    return {"ids": ids, "low": low.tolist(), "high": up_to.tolist(), "seed0": drawn.astype(int).tolist()}


def sentence(row: np.ndarray, generator: np.random.RandomState) -> str:
    columns = np.flatnonzero(row)
    generator.shuffle(columns)
    return " ".join(SYMBOLS[column] for column in columns[np.argsort(-row[columns], kind="stable")])


write_dictionaries()
write_anndata()
write_cell_ranger()
running = np.random.RandomState(42)
expected = {
    "ids": IDS,
    "symbols": SYMBOLS,
    "barcodes": BARCODES,
    "medians": MEDIANS,
    "counts": COUNTS.tolist(),
    "geneformer-v1": [geneformer(row, V1, {}) for row in COUNTS],
    "geneformer-v2": [[2, *geneformer(row, V2, ALIASES), 3] for row in COUNTS],
    "scgpt": [scgpt(row) for row in COUNTS],
    "cell2sentence": [sentence(row, running) for row in COUNTS],
}
(OUT / "expected.json").write_text(json.dumps(expected, separators=(",", ":")))
