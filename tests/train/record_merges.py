"""Records what Hugging Face's BpeTrainer learns from generated sequences into merges.jsonl.

    python tests/train/record_merges.py

It needs tokenizers.
"""

import json
import random
import re
from pathlib import Path

from tokenizers import Tokenizer, models, processors, trainers

SPECIAL_TOKENS = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"]
GROUPS = "C CC O N Cl Br c1ccccc1 C(=O)O C(=O)N [C@@H](C) C1CCCC1 c1cc[nH]c1 [N+](=O)[O-] S(=O)(=O) C=C".split()
rng = random.Random(1)


def texts(parts: str | list[str], count: int, longest: int, weights: list[int] | None = None) -> list[str]:
    return ["".join(rng.choices(parts, weights, k=rng.randint(longest // 3, longest))) for _ in range(count)]


def record(name: str, kind: str, size: int, sequences: list[str], others: list[str]) -> str:
    bases = {"dna": "ACGT", "rna": "ACGU"}.get(kind)
    words = [word for text in sequences for word in re.findall(f"[{bases}]+", text.upper())] if bases else sequences
    tokenizer = Tokenizer(models.BPE(unk_token="[UNK]"))
    trainer = trainers.BpeTrainer(vocab_size=size, min_frequency=2, special_tokens=SPECIAL_TOKENS, show_progress=False)
    tokenizer.train_from_iterator(words, trainer)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    model = json.loads(tokenizer.to_str())["model"]
    tokens = sorted(model["vocab"], key=model["vocab"].get)
    rows = [[text, tokenizer.encode(text).ids] for text in others]
    fields = {"name": name, "kind": kind, "vocabSize": size, "sequences": sequences, "tokens": tokens}
    return json.dumps({**fields, "merges": model["merges"], "rows": rows}, separators=(",", ":"))


REPEATS = ["A" * 301, "AT" * 99, "CAG" * 70, "TTAGGG" * 40 + "C", "AAT" * 33 + "A" * 17, "GGGG", "ACGT" * 64]
RESIDUES = "LAGVSERTIDPKQNFYMHWCX"
lines = [
    record("DNA with gaps", "dna", 400, texts("ACGTacgtNR", 8, 1500, [30] * 8 + [2, 1]), texts("ACGTN", 5, 90)),
    record("RNA", "rna", 150, texts("ACGU", 40, 90), texts("ACGU", 5, 90)),
    record("proteins", "protein", 400, texts(RESIDUES, 30, 400, list(range(21, 0, -1))), texts(RESIDUES + "J", 5, 60)),
    record("SMILES", "molecule", 300, texts(GROUPS, 150, 9), texts([*GROUPS, "[Se]"], 5, 9)),
    record("runs and repeats", "dna", 500, REPEATS + REPEATS[:3], ["A" * 77, "CAG" * 31 + "TATATA"]),
    record("short runs", "dna", 200, texts(["A", "AAAA", "AT", "TTT", "CACA"], 30, 40), texts("AT", 5, 60)),
]
Path(__file__).with_name("merges.jsonl").write_text("\n".join(lines) + "\n")
