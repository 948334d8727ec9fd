"""Subtopic as a splitter in other frameworks: one thin module for each."""
