"""From paths to text: folders, archives, encodings, and cutting large files into chunks."""
