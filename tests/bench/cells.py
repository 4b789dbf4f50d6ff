"""The other side of cells.js.

make SOURCE.h5ad CELLS COMPRESSION OUT.h5ad   repeats the source's cells, which are in CSR
encode DICTIONARIES IN.h5ad OUT_FOLDER        Geneformer V1 in vectorized NumPy, to ids.npy and offsets.npy
"""

import pickle
import sys
from pathlib import Path

import h5py
import numpy as np

LIMIT = 2048
BATCH = 1000


def make(source: str, cells: str, compression: str, out: str) -> None:
    options = {"compression": "gzip"} if compression == "gzip" else {}
    with h5py.File(source) as small, h5py.File(out, "w") as large:
        sizes = np.resize(np.diff(small["X/indptr"]), int(cells))
        matrix = large.create_group("X")
        matrix.attrs.update({"encoding-type": "csr_matrix", "shape": [len(sizes), small["X"].attrs["shape"][1]]})
        matrix["indptr"] = np.concatenate([[0], np.cumsum(sizes)])
        for name in ("data", "indices"):
            part = np.tile(small["X"][name][:], 16)
            whole = matrix.create_dataset(name, (sizes.sum(),), part.dtype, chunks=True, **options)
            for start in range(0, len(whole), len(part)):
                whole[start : start + len(part)] = part[: len(whole) - start]
        small.copy("var", large)
        large.create_dataset("obs/_index", data=[f"cell-{n}" for n in range(len(sizes))], dtype=h5py.string_dtype())


def encode(dictionaries: str, source: str, out: str) -> None:
    tokens, medians = (
        pickle.loads(next(Path(dictionaries).rglob(f"{stem}_gc30M.pkl")).read_bytes())
        for stem in ("token_dictionary", "gene_median_dictionary")
    )
    with h5py.File(source) as file:
        genes = file["var/ensembl_id"].asstr()[:]
        id_of = np.int32([tokens.get(gene, -1) for gene in genes])
        median_of = np.float64([medians.get(gene, 1) for gene in genes])
        pointers = file["X/indptr"][:]
        ids, lengths = [], []
        for first in range(0, len(pointers) - 1, BATCH):
            starts = pointers[first : first + BATCH + 1]
            columns, counts = (file["X"][name][starts[0] : starts[-1]] for name in ("indices", "data"))
            known = id_of[columns] >= 0
            rows = np.repeat(np.arange(len(starts) - 1, dtype=np.uint64), np.diff(starts))[known]
            columns = columns[known]
            # One key holds the row and the falling score, which sorts several times as fast as lexsort.
            scores = (counts[known] / median_of[columns]).astype(np.float32)
            order = np.argsort(rows << np.uint64(32) | ~scores.view(np.uint32))
            sizes = np.bincount(rows.view(np.int64), minlength=len(starts) - 1)
            ranks = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
            ids.append(id_of[columns[order[ranks < LIMIT]]])
            lengths.append(np.minimum(sizes, LIMIT))
    Path(out).mkdir()
    np.save(f"{out}/ids.npy", np.concatenate(ids))
    np.save(f"{out}/offsets.npy", np.cumsum(np.concatenate([[0], *lengths])))


{"make": make, "encode": encode}[sys.argv[1]](*sys.argv[2:])
