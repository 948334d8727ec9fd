"""Each method turns a document into scores of spans."""
