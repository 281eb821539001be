"""Word lists as editable text, and the script that compiles them with WordNet into the package's data."""
