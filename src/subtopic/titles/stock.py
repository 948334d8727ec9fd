"""Headings that name a segment's part in the whole, and that its own words seldom hold."""

import numpy as np

from subtopic.arrays import Ints
from subtopic.rows import owners
from subtopic.titles.network import Inputs, Network, columns
from subtopic.titles.tagged import Tagged

# In English and Chinese. The network's class 0 is any other heading.
STOCK = (
    ("Introduction", "引言"),
    ("Conclusion", "总结"),
    ("Methods", "方法"),
    ("Results", "结果"),
    ("Discussion", "讨论"),
    ("Acknowledgements", "致谢"),
    ("Questions and answers", "问答"),
    ("History", "历史"),
    ("Etymology", "词源"),
    ("Early life", "早年生活"),
    ("Geography", "地理"),
    ("Demographics", "人口"),
    ("Economy", "经济"),
    ("Plot", "情节"),
    ("Reception", "评价"),
)
WORDS = 3000  # the commonest, by which a segment is judged
SIBLINGS = range(4, 200)  # with fewer, each part's subject says more; more are a book's chunks
FEWEST_TOKENS = 600  # in them all
SURE = 0.5


def stock_inputs(tagged: Tagged, edges: Ints) -> Inputs:
    rows = tagged.rows[edges[0] : edges[-1]]
    cells, counts = np.unique((owners(edges) * WORDS + rows)[rows < WORDS], return_counts=True)
    weights, segments = np.log1p(counts), cells // WORDS
    bags = np.zeros((len(edges) - 1, WORDS), np.float32)
    bags.put(cells, weights / np.sqrt(np.bincount(segments, weights**2)).clip(1)[segments])
    before, sizes = np.arange(len(bags)), np.diff(edges)
    place = columns(
        *(steps == step for steps in (before, before[::-1]) for step in (0, 1)),
        (edges[:-1] - edges[0]) / (edges[-1] - edges[0]),
        np.log(sizes) / 5,
        np.log(sizes / sizes.mean()) / 2,
    )
    return Inputs(np.zeros((len(bags), 0), np.int64), np.hstack([bags, place]))


def stock_titles(tagged: Tagged, edges: Ints, network: Network) -> dict[int, str]:
    """Return the stock headings that are likelier than not, by segment. Each is given once."""
    has_parts = len(edges) - 1 in SIBLINGS and edges[-1] - edges[0] >= FEWEST_TOKENS
    if tagged.lang not in ("en", "zh") or not has_parts:
        return {}
    logits = network.logits(stock_inputs(tagged, edges))
    likely = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))[:, 1:]
    return {
        int(column.argmax()): tagged.in_own_script(names[tagged.lang == "zh"])
        for names, column in zip(STOCK, likely.T, strict=True)
        if column.max() > SURE
    }
