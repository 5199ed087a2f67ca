"""Text and files as people type and save them, turned into numbers."""
