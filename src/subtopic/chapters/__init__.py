"""What a recording needs: paced chapters, an edited list of them, and readable paragraphs."""
