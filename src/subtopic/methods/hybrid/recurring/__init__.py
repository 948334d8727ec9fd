"""Recurring subtopics: what an unmarked corpus adds to the default method's probabilities.

Documents on one theme return to the same subtopics in a usual order, and open them with the same
words. `learning` finds both in a corpus, and `refinement` applies them to a document.
"""

from subtopic.methods.hybrid.recurring.refinement import familiarity, logit, pooled_votes, refine

__all__ = ["familiarity", "logit", "pooled_votes", "refine"]
