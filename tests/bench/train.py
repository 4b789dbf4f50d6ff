"""The other side of train.js: trains Hugging Face's BpeTrainer on a FASTA file, or on a sequence a line.

python train.py FILE VOCAB_SIZE OUTPUT
"""

import sys
from pathlib import Path

from tokenizers import Tokenizer, models, trainers

text = Path(sys.argv[1]).read_text()
words = (
    [record.partition("\n")[2].replace("\n", "") for record in text.split(">")[1:]] if text[0] == ">" else text.split()
)
tokenizer = Tokenizer(models.BPE(unk_token="[UNK]"))
special_tokens = ["[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"]
tokenizer.train_from_iterator(
    words,
    trainers.BpeTrainer(
        vocab_size=int(sys.argv[2]), min_frequency=2, special_tokens=special_tokens, show_progress=False
    ),
)
tokenizer.save(sys.argv[3])
