"""The self-contained HTML pages, with their style and script."""
