"""The build: from the sources and pinned downloads to one HTML file. Standard library only."""
