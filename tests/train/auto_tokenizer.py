"""Gives check-export.js the ids that AutoTokenizer makes of each folder's texts, or null where it fails."""

import json
import sys

import transformers


def ids_of(tokenizer: transformers.PreTrainedTokenizerBase, text: str) -> list[int] | None:
    try:
        return tokenizer(text)["input_ids"]
    except Exception:  # The Rust library raises nothing narrower.
        return None


results = []
for case in json.load(sys.stdin):
    tokenizer = transformers.AutoTokenizer.from_pretrained(case["folder"])
    results.append([ids_of(tokenizer, text) for text in case["texts"]])
json.dump({"version": transformers.__version__, "results": results}, sys.stdout)
