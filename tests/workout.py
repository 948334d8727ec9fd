"""Put random texts through every kernel, and print a digest of each result.

With --uncompiled the kernels run from their source, as they do where there is no compiler.
"""

import random
import sys
import warnings
from hashlib import sha256
from importlib.abc import MetaPathFinder
from importlib.util import spec_from_file_location
from pathlib import Path


class SourceFinder(MetaPathFinder):
    def find_spec(self, name, path, target=None):
        if name.startswith("subtopic.") and name.endswith("kernel"):
            return spec_from_file_location(name, Path(path[0], name.rpartition(".")[2] + ".py"))
        return None


def results():
    from analyses import keywords, random_text, tokens
    from toy_corpora import themed_corpus

    import subtopic
    from subtopic.limits.tokens_kernel import WordCounter
    from subtopic.samples import corpus
    from subtopic.text import analyze
    from subtopic.writers.json import to_json

    rng = random.Random(0)
    for _ in range(300):
        text, lang = random_text(rng), rng.choice([None, None, "zh", "ja", "de", "th"])
        analysis = analyze(subtopic.Document(text), lang=lang)
        words = analysis.words
        yield analysis.offsets.tolist(), tokens(words), keywords(words), list(words.spellings)
        yield to_json(subtopic.segment(text, lang=lang, titles=True).to_dict())
    for text in (next(iter(corpus(lang))) for lang in ("en", "zh")):
        yield subtopic.segment(text, max_chars=300, embed_text=True, titles=True).to_dict()

    model = {"vocab": "abc", "continuing_subword_prefix": "", "max_input_chars_per_word": 9}
    counter = WordCounter(len, model, True)
    yield [counter.total(f"{random_text(rng)} Cab") for _ in range(50)]

    for lang in ("en", "zh"):
        *essays, unseen = list(corpus(lang))[:4]
        model = subtopic.train(essays, keep_passages=True)
        yield {name: array.tobytes() for name, array in model.learned.items()}
        for method in ("hybrid", "fuzzy", "cohesion", "lca"):
            for options in ({}, {"segments": 3, "depth": 2, "max_chars": 200}):
                yield subtopic.segment(unseen, model, method=method, **options).to_dict()

    model = subtopic.train(themed_corpus(0, 20), breaks="none")
    yield [chain.emissions.tobytes() for chain in model.subtopics.chains]
    yield subtopic.segment(themed_corpus(1, 1)[0], model).to_dict()


if __name__ == "__main__":
    if "--uncompiled" in sys.argv:
        sys.meta_path.insert(0, SourceFinder())
    warnings.simplefilter("ignore")
    for result in results():
        print(sha256(ascii(result).encode()).hexdigest())
    kernels = (module for name, module in sys.modules.items() if name.startswith("subtopic."))
    print(*(Path(m.__file__).suffix for m in kernels if m.__name__.endswith("kernel")))
