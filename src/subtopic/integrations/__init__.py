"""Subtopic as a splitter and a loader in other frameworks: one thin module for each."""
