"""What a corpus teaches: its words, their associations, and the file that holds them."""

from subtopic.model.counts import Counts
from subtopic.model.model import BREAKS, Model, load

__all__ = ["BREAKS", "Counts", "Model", "load"]
