"""Writes what tests/python/test_default_vectors.py holds the NumPy encoder to, from the model's own implementation.

It imports nothing of agelens. Run it where torch and transformers are installed:

    python benchmarks/make_reference_vectors.py > tests/python/reference_vectors.json
"""

import json

import torch
import transformers

MODEL, REVISION = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"
# Of 1 to over 20 pieces, so that distant pieces' attention bias is used too.
WORDS = ["memory", "dependable", "forklift", "antidisestablishmentarianism", "zq" * 20]
EVERY = 96  # of each vector's 768 numbers

tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
model = transformers.AutoModel.from_pretrained(MODEL, revision=REVISION).eval()
vectors = {}
with torch.no_grad():
    for word in WORDS:
        ids = tokenizer(word, return_tensors="pt")["input_ids"]
        views = [model.get_input_embeddings()(ids), model(ids, output_hidden_states=True).hidden_states[4]]
        vectors[word] = [[round(each, 5) for each in view[0, 1:-1].mean(0)[::EVERY].tolist()] for view in views]
made_with = f"benchmarks/make_reference_vectors.py, torch {torch.__version__}, transformers {transformers.__version__}"
rows = ",\n".join(f"  {json.dumps(word)}: {json.dumps(views)}" for word, views in vectors.items())
print(f'{{"made_with": "{made_with}", "every": {EVERY}, "vectors": {{\n{rows}\n}}}}')
